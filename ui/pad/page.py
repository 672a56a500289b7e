"""The pad's page: the scores, the next hand, and the sheet."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from nicegui import html

from gin.core.head_start import with_share
from gin.core.pad import Pad, PadHand
from gin.core.rules import SEATS, Rules, Seat, other
from gin.core.score_sheet import Scores
from gin.players.tallies import Tally, between
from storage.browser.pad import DOCUMENT
from storage.documents.document import Unreadable
from storage.store import StoreError
from ui.pad.book import PadBook
from ui.pad.form import HandForm, PointsForm
from ui.shell import rules
from ui.shell.dialogs import asking_button, close_dialogs, dialog
from ui.shell.feature import Features
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, label, page_frame, small_print, subtitled
from ui.table.handicaps import choose_head_start
from ui.table.naming import AtTheSeats, NameDialog, Seating
from ui.table.sheet import Row, pad_sheet
from ui.table.sheet_dialog import show_sheet
from ui.table.tally_view import show_tally
from ui.text.rule_words import name_of


class PadPage:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t, self._book = tab, tab.t, tab.own(PadBook(tab))
        self._takes_points: bool | None = None  # until the players choose, as the last hand was given
        self._across = described(Section(self._show_across, "pad-across"), aria_hidden="true")
        with page_frame(tab, tab.t("Score pad"), "wide pad"), html.div().classes("columns"):
            with html.div(), html.div().classes("panel"):
                self._scores = Section(self._show_scores, "pad-scores")
                self._news = described(label("p", "reason"), role="status")
                self._form = Section(self._show_form)
            with html.div():
                for feature in tab.site.shared(Features).all:
                    feature.at_pad(tab, self._book)
                self._sheet = Section(self._show_sheet, "panel")
        self._book.listeners.insert(0, self._update)
        tab.when_ready(self._load)
        tab.browser.listen("changed", lambda key: key in (None, DOCUMENT.key) and tab.spawn(self._load()))

    async def _load(self) -> None:
        async def afresh() -> None:
            await self._tab.browser.set_aside(DOCUMENT.key)
            close_dialogs(self._tab)
            await self._book.load()

        try:
            await self._book.load()
        except Unreadable as error:
            if error.message.template != DOCUMENT.unreadable.template:
                raise
            with dialog(self._tab, self._t("Score pad"), closable=False):
                html.p(self._t.say(error.message))
                html.p(self._t("If you start afresh, it is set aside in this browser."))
                button(self._t("Start a new pad"), self._tab.once(afresh), "primary")

    def _names(self, pad: Pad) -> tuple[str, str]:
        first, second = (pad.names[seat - 1] or self._t("Player {seat}", seat=seat) for seat in SEATS)
        return first, second

    def _update(self, own: bool) -> None:
        pad, names = self._book.pad, self._names(self._book.pad)
        self._scores.show(pad)
        self._news.text = self._what_stands(pad, names)
        self._across.show((names, pad.standing.scores, self._news.text))
        scored = [one for one in pad.entries if one.knocker]
        if self._takes_points is None and scored:
            self._takes_points = scored[-1].points is not None
        self._form.show((pad.id, pad.rules, names, len(pad.entries), bool(pad.winner), self._takes_points))
        self._sheet.show((pad, self._book.tally))
        if own:
            self._tab.browser.tell("screenChanged", True)

    def _what_stands(self, pad: Pad, names: tuple[str, str]) -> str:
        t, last = self._t, pad.lines[-1].score if pad.lines else None
        if pad.winner:
            return t("{name} wins the match.", name=names[pad.winner - 1])
        deals = t("{name} deals.", name=names[pad.dealer - 1])
        if last and last.winner:
            return f"{t('{name} scores {n}.', name=names[last.winner - 1], n=last.points)} {deals}"
        return deals

    def _asking(self, change: Callable[[Pad], Pad], seen: Pad | None = None) -> Callable[[], None]:
        """For a button. A dialog says which pad it showed."""

        async def work() -> None:
            await self._book.change(seen or self._book.pad, change)
            close_dialogs(self._tab)

        return self._tab.once(work)

    def _show_scores(self, pad: Pad) -> None:
        for seat, name, points in zip(SEATS, self._names(pad), pad.standing.scores, strict=True):
            if pad.link:  # the names are the club's
                with html.div(name):
                    html.small(str(points))
            else:
                subtitled(
                    button(name, partial(self._rename, seat), title=self._t("Change the name")), str(points)
                )

    def _show_form(self, _shown: object) -> None:
        t, pad, clock = self._t, self._book.pad, self._tab.site.clock
        if pad.winner:
            button(t("New match"), self._asking(lambda _: self._book.fresh()), "primary")
            return
        form = (PointsForm if self._takes_points else HandForm)(t, pad.rules, self._names(pad), PadHand())
        add = self._asking(lambda pad: pad.added(form.entry, clock()))
        form.last_field.on("keydown.enter", add, [])
        with html.div().classes("buttons"):
            button(t("Add hand"), add, "primary")
            button(t("Void hand"), self._asking(lambda pad: pad.added(PadHand(), clock())))
        other_way = (
            t("Give the deadwoods instead") if self._takes_points else t("Just give the winner's points")
        )
        button(other_way, self._change_the_form, "quiet underlined")

    def _change_the_form(self) -> None:
        self._takes_points = not self._takes_points
        self._update(own=True)

    def _show_across(self, shown: tuple[tuple[str, str], Scores, str]) -> None:
        """On a tablet that lies on the table, for the player at the far side."""
        names, scores, news = shown
        with html.div().classes("pad-scores"):
            for name, points in zip(names, scores, strict=True):
                with html.div(name):
                    html.small(str(points))
        html.p(news)

    def _show_sheet(self, shown: tuple[Pad, Tally | None]) -> None:
        (pad, tally), t = shown, self._t
        sheet = pad_sheet(t, pad, names := self._names(pad))

        def opener(number: int, row: Row) -> Callable[[], object]:
            name = f"{row.title}: {t('Correct hand {n}', n=number)}"
            return partial(
                button, row.title, partial(self._correct, pad, number), "quiet hand", aria_label=name
            )

        html.h2(t("Score sheet"))
        show_sheet(t, pad.rules, sheet, opener, range(len(pad.lines)))
        if len(pad.entries) > len(pad.lines):
            html.p(
                t(
                    "After the correction, the match ended with hand {n}. Later hands do not count.",
                    n=len(pad.lines),
                )
            ).classes("warning")
        if pad.entries:
            small_print(t("Choose a hand to correct it."))
        if tally:
            html.h3(t("All your matches"))
            show_tally(t, names, tally)
        with html.div().classes("buttons"):
            self._show_options(pad, names)

    def _show_options(self, pad: Pad, names: tuple[str, str]) -> None:
        t, dealer = self._t, other(pad.first_dealer)
        if not pad.entries:
            button(
                t("{name} deals first", name=names[dealer - 1]),
                self._asking(partial(replace, first_dealer=dealer)),
            )
        if not (pad.entries or pad.link):
            button(t("Rules: {name}", name=name_of(pad.rules)), self._choose_rules)
        elif not pad.winner:
            question, afresh = (
                t("This match is not finished, and is not counted."),
                self._asking(lambda _: self._book.fresh(), pad),
            )
            asking_button(self._tab, t("New match"), question, t("Yes, start again"), afresh)

    def _choose_rules(self) -> None:
        def follow(_chosen: Rules) -> None:
            self._tab.spawn(self._book.load())

        async def head_start(chosen: Rules) -> None:
            pad = self._book.pad
            tally, ledger = None, self._tab.ledger
            with suppress(StoreError):  # a head start can be chosen without a suggestion
                tally = between((await ledger.career()).tallies, *(await ledger.people()).persons(pad.names))
            finish = self._t("Done"), lambda under: self._asking(partial(replace, rules=under), pad)()
            choose_head_start(self._tab, chosen, self._names(pad), tally.meetings if tally else (), finish)

        note = self._t("These rules hold for every new match in this browser.")
        rules.choose_rules(
            self._tab,
            self._book.pad.rules,
            note,
            on_change=follow,
            head_start=lambda chosen: self._tab.spawn(head_start(chosen)),
        )

    def _correct(self, pad: Pad, number: int) -> None:
        t, clock = self._t, self._tab.site.clock

        def to(entry: Callable[[], PadHand | None]) -> Callable[[], None]:
            return self._asking(lambda pad: pad.corrected(number - 1, entry(), clock()), pad)

        with dialog(self._tab, t("Correct hand {n}", n=number)):
            was = pad.entries[number - 1]
            by_points = was.points is not None if was.knocker else self._takes_points
            form = (PointsForm if by_points else HandForm)(t, pad.rules, self._names(pad), was)
            with html.div().classes("buttons"):
                button(t("It was void"), to(PadHand))
                button(t("Take this hand out"), to(lambda: None))
            with html.div().classes("dialog-foot"):
                button(t("Save the hand"), to(lambda: form.entry), "primary")

    def _rename(self, seat: Seat) -> None:
        pad, has_a_head_start = self._book.pad, any(self._book.pad.rules.head_start)

        async def seat_as(seating: Seating) -> None:
            seated = replace(pad, names=seating.names)
            # A finished match keeps those who played it, and a head start goes with the last pair.
            if not seating.is_the_same and (pad.winner or has_a_head_start or not pad.entries):
                fresh = self._book.fresh()
                seated = replace(
                    fresh, names=seating.names, rules=with_share(fresh.rules, seating.head_start)
                )
            await self._book.change(pad, lambda _: seated)

        now = AtTheSeats(
            pad.names, has_a_head_start, has_a_head_start and bool(pad.entries) and not pad.winner
        )
        self._tab.spawn(NameDialog(self._tab, now, seat, seat_as).show())
