"""The history page's tallies. It also counts matches in the history that no tally has yet."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial

from nicegui import html

from gin import Match, RecordError
from gin.core.result import Result
from storage.browser import history, tallies
from storage.browser.filing import pair_at
from storage.browser.history import Entry
from storage.browser.tally import Sums, Tally, outline, played
from storage.replays import in_thread
from storage.store import StoreError
from ui.shell.dialogs import asking_button
from ui.shell.sections import Paged
from ui.shell.tab import Tab
from ui.table.tally_view import show_tally

_AT_ONCE = 5
_Row = tuple[Tally, Sums, Tally | None]  # with its namesake


class TalliesPanel:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t = tab, tab.t
        with html.div().classes("panel") as self._root:
            html.h2(tab.t("Between two people"))
            self._list = Paged(tab, "tallies", html.ul().classes("stack"), self._show_one, _AT_ONCE)
        self._root.visible = False

    async def refresh(self, entries: Mapping[str, Entry], load: Callable[[str], Awaitable[Match]]) -> None:
        try:
            await self._show(known := await tallies.update(self._tab.browser))
            if missing := await self._uncounted(known, entries, load):
                await self._change(lambda before: tallies.merged(before, missing))
        except StoreError as error:
            with self._root.set_visibility(True):
                html.p(self._t.say(error.message)).classes("warning")

    async def _uncounted(
        self, known: tallies.Tallies, entries: Mapping[str, Entry], load: Callable[[str], Awaitable[Match]]
    ) -> tallies.Tallies:
        counted, missing = await in_thread(partial(tallies.identities, known)), []
        for key, entry in entries.items():
            match_id, you = history.id_in(key), entry.seat if entry.kind == "online" else None
            between_people = entry.kind in ("online", "same-device")
            if between_people and outline(match_id, entry.totals or entry.scores).identity not in counted:
                with suppress(RecordError):
                    if result := Result.of(await load(key), entry.finished):
                        outcome = played(result)._replace(mark=outline(match_id, result.points).mark)
                        missing.append(
                            tallies.of_one(
                                pair_at(entry.names, you), outcome.turned() if you == 2 else outcome
                            )
                        )
        return tuple(missing)

    async def _change(self, change: Callable[[tallies.Tallies], tallies.Tallies]) -> None:
        await self._show(await tallies.update(self._tab.browser, change))

    async def _show(self, known: tallies.Tallies) -> None:
        def rows() -> list[_Row]:
            latest = sorted((one for one in known if one.counted), key=lambda one: -one.played[-1].finished)
            return [(one, one.sums(), tallies.namesake(known, one)) for one in latest]

        self._list.fill(found := await in_thread(rows))
        self._root.visible = bool(found)

    def _show_one(self, row: _Row) -> None:
        tally, sums, namesake = row
        t, (first, second) = self._t, tally.names
        if tally.online:
            names = first or t("You"), second or t("A friend")
            html.h3(t("Online with {name}", name=second) if second else t("Online"))
        else:
            names = first or t("Player {seat}", seat=1), second or t("Player {seat}", seat=2)
            html.h3(t("{first} against {second}", first=names[0], second=names[1]))
        show_tally(t, names, sums)
        warning = t(
            "{first} and {second} start again at 0–0. Their matches stay in the history.",
            first=names[0],
            second=names[1],
        )

        def reset() -> None:
            self._tab.spawn(self._change(lambda before: tallies.reset(before, tally)))

        asking_button(self._tab, t("Reset this tally"), warning, t("Yes, reset it"), reset, "quiet")
        if namesake:
            question = t(
                "Two tallies are with a friend called {name}. If that is one person in two browsers, "
                "they can become one. This cannot be undone.",
                name=second,
            )

            def combine() -> None:
                self._tab.spawn(self._change(lambda before: tallies.combined(before, tally, namesake)))

            title = t("Combine the tallies with {name}", name=second)
            asking_button(self._tab, title, question, t("Combine"), combine)
