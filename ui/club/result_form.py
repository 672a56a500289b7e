"""The form in which someone says how a match ended."""

from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import html, ui

from gin.club.recording import MOST_POINTS, Entered
from gin.club.result import ClubResult, Reason
from gin.core.message import Plural
from gin.core.table import Refusal
from gin.rooms.room import Fixture
from ui.club import words
from ui.club.lists import member_options
from ui.club.visit import ClubVisit
from ui.shell.fields import Choice
from ui.shell.widgets import button, described, small_print

Save = Callable[[Entered], Awaitable[object]]
_DAY = 24 * 3600
_DAYS_BACK, _AS_BEFORE = 60, -1
_DRAWN = 2  # after the two players
_REASONS = (Reason.NONE, Reason.RESIGNED, Reason.TIME, Reason.BONUSES)


def points_field(value: str = "") -> ui.input:
    field = ui.input(value=value).props("outlined stack-label")
    return described(field, inputmode="numeric", maxlength="5", autocomplete="off")


def typed_points(first: object, second: object) -> tuple[int, int] | None:
    """None if both are empty. Raises Refusal."""
    texts = [str(one or "").strip() for one in (first, second)]
    if not any(texts):
        return None
    if not all(texts):
        raise Refusal("Give the points of both players, or of neither. For no points, type 0.")
    if not all(text.isdecimal() and len(text) <= 5 for text in texts):
        raise Refusal("Points are a number from 0 to {n}.", n=MOST_POINTS)
    return int(texts[0]), int(texts[1])


class ResultForm:
    """Days are counted back from now, which is right in every time zone."""

    def __init__(
        self,
        visit: ClubVisit,
        save: Save,
        players: tuple[int, int] | None = None,
        was: ClubResult | None = None,
        is_chosen: bool = True,
        fixture: Fixture | None = None,
        points: tuple[int, int] | None = None,
    ) -> None:
        """The `players` are fixed if they are given. The winner `is_chosen` as it `was`."""
        self._visit, self._was, t, club = visit, was, visit.t, visit.club
        fixture = was.fixture if was else fixture
        self._may_draw = bool(
            (fixture and club.events[fixture.event].terms.has_draws) or (was and was.is_draw)
        )
        self._suggested = (
            (_DRAWN if was.is_draw else 0) if was and is_chosen else None
        )  # the winner, until someone chooses another
        me = club.member(visit.key)
        first, second = self._given = players or (was.players if was else (me.number, 0))
        everyone = member_options(t, club, also=(first, second))
        self._first = (
            Choice(t("Player"), everyone, first, self._name) if me.organises and not players else None
        )
        opponents = everyone if me.organises else member_options(t, club, but=me.number)
        self._second = None if players else Choice(t("Opponent"), opponents, second, self._name)
        with html.div().classes("stack") as self._details:
            html.h3(t("Points"))
            points = points or (was.points if was and any(was.points) else None)
            before = [*map(str, points)] if points else ["", ""]
            with html.div().classes("two-fields"):
                self._points = [points_field(one) for one in before]
            html.h3(t("Who won?"))
            self._winner = described(
                ui.radio(dict.fromkeys(range(3), ""), value=self._suggested), aria_label=t("Who won?")
            )
            reasons = {place: words.reason(t, one) or t("By points") for place, one in enumerate(_REASONS)}
            why = _REASONS.index(was.reason) if was and was.reason in _REASONS else 0
            self._reason = Choice(
                t("How was it won?") if why else t("The winner has not got more points. Why?"), reasons, why
            )
            self._further(is_of_an_event=bool(fixture))
            with html.div().classes("dialog-foot"):
                button(t("Save the result"), visit.tab.once(partial(self._save, save)), "primary")
        for field in self._points:
            field.on_value_change(self._follow_the_points)
        self._winner.on_value_change(self._ask_why)
        self._name()
        if not was:
            self._follow_the_points()
        self._ask_why()

    def _further(self, is_of_an_event: bool) -> None:
        t, was = self._visit.t, self._was
        days = {_AS_BEFORE: t("As before")} if was else {}
        days |= {0: t("Today"), 1: t("Yesterday")}
        days |= {n: t.say(Plural("{n} day ago", "{n} days ago", n)) for n in range(2, _DAYS_BACK + 1)}
        self._days = Choice(t("When"), days, next(iter(days)))
        self._friendly = ui.switch(t("Friendly match, not rated"), value=bool(was and not was.rated))
        self._days.visible = not is_of_an_event
        self._friendly.visible = not is_of_an_event and (was is None or was.may_be_rated)
        if was and not was.may_be_rated:
            small_print(t("This match is not rated."))

    @property
    def _players(self) -> tuple[int, int]:
        first, second = self._given
        return self._first.value if self._first else first, self._second.value if self._second else second

    @property
    def _figures(self) -> list[int]:
        """Both, once they are typed."""
        texts = [str(field.value or "").strip()[:5] for field in self._points]
        return [*map(int, texts)] if all(map(str.isdecimal, texts)) else []

    def _name(self) -> None:
        t = self._visit.t
        self._details.visible = all(self._players)
        names = [words.name_of(t, self._visit.club, number) for number in self._players]
        self._winner.set_options(dict(enumerate([*names, t("A draw")] if self._may_draw else names)))
        for field, name in zip(self._points, names, strict=True):
            described(field, aria_label=t("Points for {name}", name=name)).label = name

    def _follow_the_points(self) -> None:
        if (figures := self._figures) and self._winner.value == self._suggested:
            if figures[0] != figures[1]:
                self._suggested = self._winner.value = figures.index(max(figures))
            elif self._may_draw:
                self._suggested = self._winner.value = _DRAWN
        self._ask_why()

    def _ask_why(self) -> None:
        figures, won = self._figures, self._winner.value
        has_one = bool(self._was and self._was.reason in _REASONS[1:])
        self._reason.visible = won in (0, 1) and (
            has_one or (any(figures) and figures[won] <= figures[1 - won])
        )

    async def _save(self, save: Save) -> None:
        was, points, won = (
            self._was,
            typed_points(*(field.value for field in self._points)) or (0, 0),
            self._winner.value,
        )
        is_draw, won = won == _DRAWN, 0 if won == _DRAWN else won
        if won not in (0, 1):
            raise Refusal("Please say who won.")
        days, players = self._days.value, self._players
        when = was.played_at if was and days == _AS_BEFORE else self._visit.now - _DAY * days
        reason = _REASONS[self._reason.value] if self._reason.visible else Reason.NONE
        facts = when, players[won], players[1 - won], points[won], points[1 - won], bool(self._friendly.value)
        await save(Entered(*facts, reason=Reason.DRAW if is_draw else reason))


def offer_forfeits(visit: ClubVisit, players: tuple[int, int], save: Save) -> None:
    t, (first, second) = visit.t, players

    def offer(title: str, winner: int, loser: int, reason: Reason = Reason.NONE) -> None:
        facts = Entered(visit.now, winner, loser, forfeit=True, reason=reason)

        async def give() -> None:
            await save(facts)

        button(title, visit.tab.once(give))

    for winner, loser in (players, (second, first)):
        offer(t("{name} wins by forfeit", name=words.name_of(t, visit.club, winner)), winner, loser)
    offer(t("Both are absent"), first, second, Reason.BOTH_ABSENT)
