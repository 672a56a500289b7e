"""The history page: statistics, finished matches, import and backup. And the review of one of them."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote

from nicegui import ui

from gin import Match, RecordError
from gin.coach import Grade, accuracy, decisions
from gin.computer import LEVELS
from gin.core.message import Plural
from gin.core.names import clean_name
from gin.core.rules import other
from storage.local import history
from storage.local.history import Entry, Statistics
from storage.replays import in_thread, replayed
from ui.dialogs.importing import ImportDialogs
from ui.dialogs.menu import export
from ui.dialogs.storage_warning import storage_warning
from ui.plot import line_plot
from ui.tab import Tab
from ui.table.components import TableComponents
from ui.table.narration import PlayerNames, player_names
from ui.table.review import Review
from ui.table.screen import TableFacts
from ui.widgets import box, button, described, link_button, page_frame, table, text
from ui.workers import Busy, Priority

_PAGE = 20  # matches listed at a time


def _cast(tab: Tab, entry: Entry) -> PlayerNames:
    computer = other(entry.seat) if entry.kind == "computer" else None
    you = entry.seat if entry.kind in ("computer", "online") else None
    return player_names(tab.t, (clean_name(entry.names[0]), clean_name(entry.names[1])), computer, you)


async def _load(tab: Tab, key: str, waited_for: bool = True) -> tuple[Entry, Match]:
    entry = Entry.read((await tab.browser.read(key, history.MAX_ENTRY)).text)
    match = (await replayed(entry.record, waited_for)).without_open_hand() if entry else None
    if entry is None or match is None:
        raise RecordError("this match is not in this browser's history")
    return entry, match


def review(tab: Tab, entry_id: str) -> None:
    components = TableComponents(tab, menu=False)

    async def start() -> None:
        try:
            entry, match = await _load(tab, history.PREFIX + entry_id)
        except RecordError as error:
            components.root.delete()
            with page_frame(tab, tab.t("Review")), box("panel"):
                text("p", tab.t("There is nothing to show: {cause}.", cause=error.message))
            return
        scene = TableFacts(
            tab.t, _cast(tab, entry), level=entry.level.title() if entry.level in LEVELS else ""
        )
        shown = Review(tab, components, match, entry.seat, scene, partial(tab.go, "/history"))
        components.on_action = shown.on_action
        shown.open(1)

    tab.when_ready(start)


class HistoryPage:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t = tab, tab.t
        t = tab.t
        self._entries: dict[str, Entry] = {}
        self._unreadable = 0
        self._grading: asyncio.Task[Any] | None = None
        with page_frame(tab, t("History")):
            with box("panel"):
                text("h2", t("Against the computer"))
                self._progress = box("", "progress", aria_label=t("Progress of the review"))
                self._progress.visible = False
                self._statistics = box("stack")
            with box("panel"):
                text("h2", t("Finished matches"))
                self._matches = box("stack")
            with box("panel"):
                text("h2", t("Import and backup"))
                text(
                    "p",
                    t("A backup holds your saves, history, settings and seat keys. Keep it private."),
                )
                storage_warning(t)
                text(
                    "p",
                    t("This browser may delete the game's data when it runs short of space."),
                    "if-storage-evictable",
                )
                with box("buttons"):
                    button(t("Import a file"), data_file="choose")
                    button(t("Download a backup"), data_file="backup")
                box("hidden", "input", type="file", aria_label=t("Import a file"))
        ImportDialogs(tab, self._refresh)
        tab.when_ready(self._refresh)

    async def _refresh(self) -> None:
        found = await self._tab.browser.history()
        readable = [(key, entry) for key, entry in found.items() if entry]
        self._entries = dict(sorted(readable, key=lambda item: -item[1].finished))
        self._unreadable = len(found) - len(readable)
        self._show_statistics()
        self._show_matches()
        if self._grading:
            self._grading.cancel()  # an import may have added matches
        self._grading = self._tab.spawn(self._grade())

    def _show_statistics(self) -> None:
        t = self._t
        by_level: dict[str, Statistics] = {
            level.title(): found
            for level in LEVELS
            if (found := history.statistics(self._entries.values(), level))
        }
        self._statistics.clear()
        with self._statistics:
            if not by_level:
                text("p", t("Finish a match against the computer, and your figures appear here."))
                return
            figures = by_level.values()
            rows = [
                [t("Matches"), *(str(s.matches) for s in figures)],
                [t("Won"), *(f"{s.win_rate:.0%}" for s in figures)],
                [t("Net points per hand"), *(t.number(s.points_per_hand, "+.1f") for s in figures)],
                [t("Your gins"), *(str(s.gins) for s in figures)],
                [t("Your undercuts"), *(str(s.undercuts) for s in figures)],
            ]
            table(["", *by_level], rows)
            for level, found in by_level.items():
                if scores := found.accuracies:
                    facts = {"level": level, "first": round(scores[0]), "last": round(scores[-1])}
                    text("h3", t("Accuracy against {level}: first {first}%, latest {last}%", **facts))
                    ui.html(
                        line_plot([scores], top=100, bottom=min(90, min(scores) // 10 * 10)), sanitize=False
                    )

    def _show_matches(self) -> None:
        t = self._t
        self._matches.clear()
        with self._matches:
            self._list = box("stack")
            self._more = button(t("Show more"), self._show_more)
            self._show_more()
            if self._unreadable:
                damaged = Plural(
                    "{n} match is damaged or from a newer version. It is kept, but not shown.",
                    "{n} matches are damaged or from a newer version. They are kept, but not shown.",
                    self._unreadable,
                )
                text("p", t.say(damaged), "warning")
            text("p", t("This browser keeps your last {n} matches.", n=history.MAX_MATCHES), "small")

    def _show_more(self) -> None:
        """The button stays, and with it the focus."""
        with self._list:
            for key, entry in list(self._entries.items())[len(self._list.default_slot.children) :][:_PAGE]:
                self._show_match(key, entry)
        self._more.visible = len(self._list.default_slot.children) < len(self._entries)

    def _show_match(self, key: str, entry: Entry) -> None:
        tab, t, cast = self._tab, self._t, _cast(self._tab, entry)
        first = cast.name(entry.seat)
        second = entry.level.title() if entry.level in LEVELS else cast.name(other(entry.seat))
        scores = f"{entry.scores[entry.seat - 1]}–{entry.scores[other(entry.seat) - 1]}"

        async def download() -> None:
            await export(tab, (await _load(tab, key))[1])

        with box("entry"):
            with box() as about:
                text("b", f"{first} {scores} {second}")
                with text("span", t.say(Plural("{n} hand", "{n} hands", entry.hands)) + " · "):
                    box(tag="time", data_time=str(entry.finished))
            path = "/history/" + quote(key.removeprefix(history.PREFIX), safe="")
            link_button(t("Review"), path, aria_describedby=about.html_id)
            button(
                t("Export this match"),
                lambda: tab.spawn(download()),
                "icon icon-export",
                aria_describedby=about.html_id,
            )

    async def _grade(self) -> None:
        """Work out the accuracy of matches that have none yet, newest first, and store it with them."""
        waiting = [
            key for key, entry in self._entries.items() if entry.kind == "computer" and not entry.graded
        ]
        self._progress.visible = bool(waiting)
        for done, key in enumerate(waiting):
            described(self._progress, value=f"{done / len(waiting):.2f}")
            with suppress(RecordError, Busy):
                await self._grade_match(key)
            if done % _PAGE == 0 or key == waiting[-1]:
                self._show_statistics()
        self._progress.visible = False

    async def _grade_match(self, key: str) -> None:
        entry, match = await _load(self._tab, key, waited_for=False)
        grades: list[Grade] = []
        for number, hand in enumerate(match.hands, 1):
            found = await in_thread(partial(decisions, hand, match.scores_before(number)), waited_for=False)
            own = [decision for decision in found if decision.view.seat == entry.seat]
            grades += await self._tab.site.workers.grade(own, priority=Priority.BACKGROUND)
        graded = entry.model_copy(update={"accuracy": accuracy(grades), "graded": True})
        await self._tab.browser.rewrite(key, graded.model_dump_json())
        self._entries[key] = graded.model_copy(update={"record": ""})
