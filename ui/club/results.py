"""Entering a result, agreeing to it, and its own page, where an organiser corrects it."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from nicegui import html, ui

from gin.club import scorekeeping
from gin.club.result import ClubResult, State, result_id
from gin.club.scorekeeping import MOST_POINTS, Entered
from gin.core.message import Plural
from gin.core.table import Refusal
from gin.rooms.room import Fixture
from gin.rooms.tokens import new_secret
from storage.store import Listener
from ui.club import words
from ui.club.hosting import ClubHosting
from ui.club.lists import member_options
from ui.club.visit import ClubVisit
from ui.shell.dialogs import asking_button, close_dialogs, dialog
from ui.shell.feature import Features
from ui.shell.fields import Choice
from ui.shell.sections import Section
from ui.shell.widgets import button, described, entry, link_button, page_frame, small_print

_DAY = 24 * 3600
_DAYS_BACK, _AS_BEFORE = 60, -1


class _Form:
    """Days are counted back from now, which is right in every time zone."""

    def __init__(
        self,
        visit: ClubVisit,
        was: ClubResult | None,
        save: Callable[[Entered], Coroutine[Any, Any, None]],
        players: tuple[int, int] | None = None,
    ) -> None:
        """An event's match has its `players`."""
        self._visit, self._was, t, club = visit, was, visit.t, visit.club
        me = club.member(visit.key)
        first, second = self._given = players or (was.players if was else (me.number, 0))
        everyone = member_options(t, club, also=(first, second))
        self._first = (
            Choice(t("Player"), everyone, first, self._name) if me.organises and not players else None
        )
        opponents = everyone if me.organises else member_options(t, club, but=me.number)
        self._second = None if players else Choice(t("Opponent"), opponents, second, self._name)
        with html.div().classes("stack") as self._details:
            html.h3(t("Who won?"))
            self._winner = described(
                ui.radio({0: "", 1: ""}, value=0 if was else None), aria_label=t("Who won?")
            )
            html.h3(t("Points"))
            before = (was.winners_points, was.losers_points) if was else (0, 0)
            self._points = [ui.input(value=str(one) if any(before) else "") for one in before]
            for field in self._points:
                described(
                    field.props("outlined stack-label"),
                    inputmode="numeric",
                    maxlength="5",
                    autocomplete="off",
                )
            days = {_AS_BEFORE: t("As before")} if was else {}
            days |= {0: t("Today"), 1: t("Yesterday")}
            days |= {n: t.say(Plural("{n} day ago", "{n} days ago", n)) for n in range(2, _DAYS_BACK + 1)}
            with html.div().classes("stack") as further:
                self._days = Choice(t("When"), days, next(iter(days)))
                is_friendly = bool(was and not was.rated and not players)
                self._friendly = ui.switch(t("Friendly match, not rated"), value=is_friendly)
            further.visible = not players
            with html.div().classes("dialog-foot"):
                button(t("Save the result"), visit.tab.once(partial(self._save, save)), "primary")
        self._name()

    @property
    def _players(self) -> tuple[int, int]:
        first, second = self._given
        return self._first.value if self._first else first, self._second.value if self._second else second

    def _name(self) -> None:
        t = self._visit.t
        self._details.visible = all(self._players)
        names = [words.name_of(t, self._visit.club, number) for number in self._players]
        self._winner.set_options(dict(enumerate(names)))
        for field, name in zip(self._points, names, strict=True):
            described(field, aria_label=t("Points for {name}", name=name)).label = name

    async def _save(self, save: Callable[[Entered], Coroutine[Any, Any, None]]) -> None:
        texts, won = [str(field.value or "").strip() or "0" for field in self._points], self._winner.value
        if won not in (0, 1):
            raise Refusal("Please say who won.")
        if not all(text.isdecimal() and len(text) <= 5 for text in texts):
            raise Refusal("Points are a number from 0 to {n}.", n=MOST_POINTS)
        keeps_its_date = self._was and self._days.value == _AS_BEFORE
        when = (
            self._was.played_at if self._was and keeps_its_date else self._visit.now - _DAY * self._days.value
        )
        players, points = self._players, [int(text) for text in texts]
        await save(
            Entered(
                when, players[won], players[1 - won], points[won], points[1 - won], not self._friendly.value
            )
        )
        close_dialogs(self._visit.tab)


def enter(visit: ClubVisit, fixture: Fixture | None = None, players: tuple[int, int] | None = None) -> None:
    t, new_id = visit.t, result_id(new_secret())

    async def save(facts: Entered) -> None:
        visit.tab.site.shared(ClubHosting).count("results", visit.key)
        await visit.change(lambda club, key: scorekeeping.entered(club, key, new_id, facts, fixture))
        visit.tab.notify(
            t("The result is saved.") if visit.organises else t("It counts once your opponent agrees.")
        )

    with dialog(visit.tab, t("Enter a result")):
        small_print(t("For a match with real cards. Online matches are counted by themselves."))
        _Form(visit, None, save, players)


def _correct(visit: ClubVisit, result: ClubResult) -> None:
    async def save(facts: Entered) -> None:
        facts = facts._replace(
            forfeit=result.is_forfeit and not (facts.winners_points or facts.losers_points)
        )
        await visit.change(lambda club, key: scorekeeping.corrected(club, key, result, facts))

    with dialog(visit.tab, visit.t("Correct the result")):
        _Form(visit, result, save, result.players if result.fixture else None)


def show_unsettled(visit: ClubVisit, result: ClubResult, outcome: str) -> None:
    t, me, once = visit.t, visit.club.member(visit.key), visit.tab.once
    other = words.name_of(t, visit.club, sum(result.players) - result.entered_by)
    is_own, is_disputed = me.number == result.entered_by, result.state is State.DISPUTED

    def answer(agrees: bool) -> Callable[[], None]:
        return once(partial(visit.change, partial(scorekeeping.answered, seen=result, agrees=agrees)))

    with entry(outcome, kind="answered") as about:
        with about:
            with html.span():
                described(html.time(), data_time=str(int(result.played_at)))
                html.span("".join(f" · {mark}" for mark in words.marks(t, visit.club, result)))
            if is_disputed:
                html.mark(t("{name} says that it is wrong", name=other))
            elif is_own or me.number not in result.players:
                html.span(t("Waiting for {name} to agree.", name=other))
        if me.organises or not is_own:
            button(t("That is right"), answer(True), "primary")
        if not (is_own or is_disputed) and me.number in result.players:
            button(t("That is wrong"), answer(False))
        if me.organises or is_own:
            button(t("Withdraw"), once(partial(visit.change, partial(scorekeeping.withdrawn, seen=result))))


def result_page(visit: ClubVisit, wanted: int) -> Listener:
    tab, t = visit.tab, visit.t

    def show(shown: tuple[ClubResult | None, str]) -> None:
        result, outcome = shown
        if result is None:
            html.p(t("There is no such result."))
            return
        html.h2(outcome).classes("void" if result.state is State.VOID else "")
        described(html.time(), data_time=str(int(result.played_at)))
        html.p(" · ".join(words.marks(t, visit.club, result)))
        is_own = visit.club.member(visit.key).number in result.players
        if is_own and not result.entered_by and tab.site.shared(Features).reviews:
            link_button(t("Review"), f"{visit.path}/review/{result.id}", "primary")
        if visit.organises:
            button(t("Correct the result"), partial(_correct, visit, result))
        if visit.organises and result.state is not State.VOID:
            question = t("It no longer counts, and the club sees that. Correcting it brings it back.")
            void = partial(visit.ask, partial(scorekeeping.voided, seen=result))
            title = t("Make it void")
            asking_button(tab, title, question, t("Yes, make it void"), void)

    def update() -> None:
        result = visit.live.book.results.get(wanted)
        panel.show(
            (result, words.outcome(t, visit.club, result)) if result and result.is_public else (None, "")
        )

    fixture = found.fixture if (found := visit.live.book.results.get(wanted)) else None
    back = (
        (t("To the event"), f"{visit.path}?event={fixture.event}")
        if fixture
        else (t("To the club"), visit.path)
    )
    with page_frame(tab, t("Result"), "narrow", back):
        panel = Section(show, "panel")
    return update
