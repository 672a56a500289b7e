"""The history page's tallies."""

from collections.abc import Callable
from functools import partial

from nicegui import html

from gin.players import tallies
from gin.players.people import People
from gin.players.tallies import Tally
from ui.shell.dialogs import asking_button
from ui.shell.sections import Paged
from ui.shell.tab import Tab
from ui.table.tally_view import show_tally

_AT_ONCE = 5


class TalliesPanel:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t = tab, tab.t
        with html.div().classes("panel") as self._root:
            html.h2(tab.t("Between two people"))
            self._list = Paged(tab, "tallies", html.ul().classes("stack"), self._show_one, _AT_ONCE)
        self._root.visible = False

    async def refresh(self) -> None:
        async def with_namesakes(start: int, most: int) -> list[tuple[Tally, Tally | None]]:
            return [(one, tallies.namesake(found, one)) for one in found[start:][:most]]

        found = (await self._tab.ledger.career()).tallies
        await self._list.fill_from(len(found), with_namesakes)
        self._root.visible = bool(found)

    async def _change(self, change: Callable[[People], People]) -> None:
        await self._tab.ledger.people(change)
        await self.refresh()

    async def _reset(self, tally: Tally) -> None:
        await self._change(
            partial(tallies.reset, tally.persons, tally.latest, await self._tab.ledger.matches())
        )

    def _show_one(self, listed: tuple[Tally, Tally | None]) -> None:
        tally, namesake = listed
        t, (first, second) = self._t, tally.names
        if tally.is_online:
            names = first or t("You"), second or t("A friend")
            html.h3(t("Online with {name}", name=second) if second else t("Online"))
        else:
            names = first or t("Player {seat}", seat=1), second or t("Player {seat}", seat=2)
            html.h3(t("{first} against {second}", first=names[0], second=names[1]))
        show_tally(t, names, tally)
        warning = t(
            "{first} and {second} start again at 0–0. Their matches stay in the history.",
            first=names[0],
            second=names[1],
        )
        asking_button(
            self._tab,
            t("Reset this tally"),
            warning,
            t("Yes, reset it"),
            lambda: self._tab.spawn(self._reset(tally)),
            "quiet",
        )
        if namesake:
            question = t(
                "Two tallies are with a friend called {name}. If that is one person in two browsers, "
                "they can become one. This cannot be undone.",
                name=second,
            )
            combine = self._tab.once(partial(self._change, partial(tallies.combined, tally, namesake)))
            title = t("Combine the tallies with {name}", name=second)
            asking_button(self._tab, title, question, t("Combine"), combine)
