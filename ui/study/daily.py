"""The deals of the day: the table for each, and Expert's way with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import partial

from nicegui import html

from gin import Match
from gin.coach.daily import DEALS, Day, points_of, with_expert
from gin.core.consent import Matter
from gin.core.header import Origin
from gin.core.message import Message
from gin.core.rules import rules_text
from gin.core.table import Table
from storage.db.documents import set_aside
from storage.documents.days import DOCUMENT, DailyStore, Played
from storage.documents.document import Unreadable
from storage.store import MemoryStore
from ui.server.shared_work import SharedWork
from ui.server.site import Site
from ui.shell.dialogs import close_dialogs
from ui.shell.tab import Tab
from ui.shell.widgets import button, link_button, page_frame
from ui.study.daily_result import rules_of, show_result, show_to_others
from ui.table.mode import Mode
from ui.table.page import TablePage
from ui.table.screen import Additions, Notice, Priority


def _experts_hands(site: Site) -> SharedWork[Match, Match]:
    """Each deal, played out with Expert in the player's seat."""
    return SharedWork(site.workers, lambda dealt, job: job.run(1, with_expert, dealt))


class DailyPage:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t = tab, tab.t
        self._table = TablePage(tab, "/daily")
        self._instead = html.div()
        tab.when_ready(self._open)

    async def _open(self) -> None:
        tab, t = self._tab, self._t
        try:
            days = await DOCUMENT.update(tab.device)
            when = days.to_play(tab.now, tab.query.get("day", ""))
            day = Day(when, await tab.site.open_rooms.instance.secret("daily"))
            played = days.days.get(day.date) or Played(rules=rules_text(tab.rules))
            asked, done = tab.query.get("deal", ""), len(played.results)
            number = min(int(asked), done + 1) if asked in map(str, range(1, DEALS + 1)) else done + 1
            if number > DEALS:
                with self._in_place_of_the_table():
                    show_result(tab, day.date, played, days.streak(day.date))
            else:
                await self._sit(day, number, played)
        except Unreadable as problem:
            with self._in_place_of_the_table():
                html.p(t.say(problem.message), role="alert")
                html.p(t("If you start afresh, they are set aside."))
                button(t("Start afresh"), lambda: tab.spawn(self._start_afresh()), "primary")

    @contextmanager
    def _in_place_of_the_table(self) -> Iterator[None]:
        self._table.close()
        close_dialogs(self._tab)
        self._table.components.root.visible = False
        with (
            self._instead.clear(),
            page_frame(self._tab, self._t("Daily deals")),
            html.div().classes("panel"),
        ):
            yield
        self._tab.browser.tell("screenChanged", True)

    async def _start_afresh(self) -> None:
        try:
            await DOCUMENT.update(self._tab.device)  # another tab may have dealt with it
        except Unreadable:
            await self._tab.device.change(partial(set_aside, name=DOCUMENT.key))
        self._tab.go("/daily")

    def _end_the_day(self) -> None:
        with self._in_place_of_the_table():
            html.p(self._t("That day is over, and its deals can no longer be played."), role="alert")
            link_button(self._t("Today's deals"), "/daily", "primary")

    async def _sit(self, day: Day, number: int, played: Played) -> None:
        tab, dealt = self._tab, day.match(number, rules_of(played.rules))
        experts = await tab.site.shared(_experts_hands).get(dealt, lambda done: None)
        finished, by_expert = number <= len(played.results), tab.query.get("by") == "expert"
        home = f"/daily?day={day.date}"
        self._table.address = f"{home}&deal={number}" + ("&by=expert" if finished and by_expert else "")
        tab.set_query(day=str(day.date), deal=str(number))
        if finished and by_expert:
            shown = experts.with_header(
                replace(experts.header.named(*[self._t("Expert")] * 2), origin=Origin.PRACTICE)
            )
            return self._table.open(MemoryStore(Table(shown)), Mode(after_review=home))
        store = DailyStore(tab.device, day.date, number, dealt, points_of(experts), lambda: tab.now)
        await store.load()
        store.watch(partial(self._follow, store, day.date))
        onwards = f"{home}&deal={number + 1}" if number < DEALS and not played.is_complete else home
        banner = Notice(Priority.NEWS, self._t("Daily deal {n} of {all}", n=number, all=DEALS))
        mode = Mode(
            secret_deck=True,
            exits=dict.fromkeys((Matter.NEXT_HAND, Matter.NEW_ROUND), onwards),
            additions=lambda match: Additions((banner,)),
            ending=Message(
                "With your cards Expert made {points}.", points=self._t.points(points_of(experts))
            ),
            one_hand=True,
        )
        self._table.open(store, mode)
        tab.browser.listen("changed", lambda key: key is None and tab.spawn(store.load()))
        return None

    def _follow(self, store: DailyStore, day: date) -> None:
        if store.is_over:
            self._end_the_day()
        elif store.table.match.turn is None:
            self._tab.spawn(self._show_to_others(day))

    async def _show_to_others(self, day: date) -> None:
        if played := (await DOCUMENT.update(self._tab.device)).days.get(day):
            await show_to_others(self._tab, day, played)
