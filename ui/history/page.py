"""The history page: finished matches, tallies, import and backup."""

import asyncio
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from nicegui import html, ui

from gin import Match, RecordError
from gin.core.header import Header
from gin.core.message import Plural
from gin.core.rules import other
from storage.browser import history, past, totals
from storage.browser.history import Entry
from storage.browser.mending import mend
from storage.browser.past import own_seat
from storage.store import StoreError
from ui.history.import_dialogs import ImportDialogs
from ui.history.tallies import TalliesPanel
from ui.shell import widgets
from ui.shell.export import export
from ui.shell.feature import Features
from ui.shell.sections import Paged, Section
from ui.shell.storage_warning import storage_warning
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, label, link_button, page_frame, small_print
from ui.table.narration import PlayerNames, player_names, resignation
from ui.text.rule_words import name_of

_PAGE = 20  # matches listed at a time


class HistoryPage:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t, self._features = tab, tab.t, tab.site.shared(Features)
        t = tab.t
        self._counting: asyncio.Task[Any] | None = None
        with page_frame(tab, t("History"), back=self._features.above(t)):
            self._tallies = TalliesPanel(tab)
            with html.div().classes("panel"):
                html.h2(t("Finished matches"))
                self._matches = Paged(tab, "matches", html.ul().classes("stack"), self._show_match, _PAGE)
                self._unreadable = Section(self._show_unreadable)
                kept = t(
                    "This browser keeps your last {n} matches, and the figures of all.", n=history.MAX_MATCHES
                )
                small_print(kept)
            self._show_backup()
        ImportDialogs(tab, self._refresh)
        tab.when_ready(self._start)

    def _show_backup(self) -> None:
        t = self._t
        with html.div().classes("panel"):
            html.h2(t("Import and backup"))
            html.p(t("A backup holds your saves, history, settings and seat keys. Keep it private."))
            storage_warning(t)
            html.p(t("This browser may delete the game's data when it runs short of space.")).classes(
                "if-storage-evictable"
            )
            with html.div().classes("buttons"):
                button(t("Import a file"), data_file="choose")
                button(t("Download a backup"), data_file="backup")
            described(html.input_(type="file"), aria_label=t("Import a file")).classes("hidden")

    async def _start(self) -> None:
        await self._features.catch_up(self._tab)
        await self._refresh()

    async def _refresh(self) -> None:
        browser, found = self._tab.browser, await self._tab.browser.history()
        with suppress(StoreError):  # the panel of the tallies says what is wrong with them
            found = await browser.history() if await mend(browser, found) else found
        readable = [(key, entry) for key, entry in found.items() if entry]
        self._matches.fill(sorted(readable, key=lambda item: -item[1].finished))
        self._unreadable.show(len(found) - len(readable) or None)
        if self._counting:
            self._counting.cancel()  # an import may have added matches
        self._counting = self._tab.spawn(self._tallies.refresh(dict(readable), self._load))

    async def _load(self, key: str) -> Match:
        return (await past.load(self._tab.browser, key, waited_for=False))[1]

    def _show_unreadable(self, count: int) -> None:
        damaged = Plural(
            "{n} match is damaged or from a newer version. It is kept, but not shown.",
            "{n} matches are damaged or from a newer version. They are kept, but not shown.",
            count,
        )
        html.p(self._t.say(damaged)).classes("warning")

    def _show_match(self, listed: tuple[str, Entry]) -> None:
        tab, t, (key, entry) = self._tab, self._t, listed
        names = player_names(t, entry.header_for(Header(history.id_in(key))), own_seat(entry))
        first, second = names.of(entry.seat), names.of(other(entry.seat))
        points = entry.totals or entry.scores
        scores = f"{points[entry.seat - 1]}–{points[other(entry.seat) - 1]}"
        facts = [t.say(Plural("{n} hand", "{n} hands", entry.hands))]
        if entry.rules and (rules := totals.rules_in(entry.rules)):
            facts.append(t.say(name_of(rules)))
        if entry.winner:  # who need not have the most points
            facts.append(t("Winner: {name}", name=first if entry.winner == entry.seat else second))
        facts += [t("With help")] if entry.helped else []
        facts += ([t("Imported")] if entry.kind == "imported" else []) + (
            [t("Not finished")] if not entry.is_finished else []
        )

        async def download() -> None:
            await export(tab, (await past.load(tab.browser, key))[1])

        with widgets.entry(f"{first} {scores} {second}") as about:
            with about:
                if entry.winner and entry.kind in ("online", "imported"):
                    tab.spawn(self._say_who_gave_up(key, names, label("span")))
                with html.span(" · ".join([*facts, ""])):
                    described(html.time(), data_time=str(entry.finished))
            if entry.hands and self._features.reviews:
                link_button(t("Review"), "/history/" + quote(key.removeprefix(history.PREFIX), safe=""))
            button(t("Export this match"), lambda: tab.spawn(download()), "icon icon-export")

    async def _say_who_gave_up(self, key: str, names: PlayerNames, line: ui.label) -> None:
        """Only the record knows."""
        with suppress(RecordError):  # its review and its export say what is wrong with it
            header = (await self._load(key)).header
            if header.resigned:
                line.text = resignation(self._t, names, header.resigned, header.timeout)[0]
