"""Watching a table by its link. The page gets the public view, and nothing of the room but its names."""

from collections.abc import Callable
from functools import partial

from nicegui import html

from gin.core.rules import SEATS
from gin.rooms.room import Room
from storage.live.open_room import OpenRoom
from storage.store import Pause, StoreError
from ui.online.clocks import Clocks, faces
from ui.online.notices import watching
from ui.shell import help
from ui.shell.dialogs import close_dialogs
from ui.shell.tab import Tab
from ui.shell.widgets import dead_end
from ui.table.commands import Show
from ui.table.components import TableComponents
from ui.table.facts import Past, TableFacts
from ui.table.log import show_log
from ui.table.menu import show_menu
from ui.table.mode import Group, MenuEntry
from ui.table.narration import player_names
from ui.table.play_screen import play_screen
from ui.table.screen import Additions, Screen


class WatchPage:
    def __init__(self, tab: Tab, admits: Callable[[Room], bool]) -> None:
        tab.own(self)
        self._admits = admits
        self._tab, self._t, self._token, self._open_rooms = tab, tab.t, tab.path["token"], tab.site.open_rooms
        self._live: OpenRoom | None = None
        self._table = TableComponents(tab)
        for command, handler in {Show.MENU: self._menu, Show.LOG: self._log, Show.HELP: self._help}.items():
            self._table.dispatcher.when(command, handler)
        self._table.root.classes("watching")
        Clocks(tab.t, self._table, warns=False)
        self._listener = tab.guarded(self.update)
        self._instead = html.div()
        tab.client.on_connect(partial(self._count, True))
        tab.client.on_disconnect(partial(self._count, False))
        tab.client.on_delete(self._leave)

    async def open(self) -> None:
        t, most = self._t, self._tab.site.settings.limits.watchers
        try:
            room_id = await self._open_rooms.watched_by(self._token)
            self._live = await self._open_rooms.enter(room_id, self._listener) if room_id else None
        except StoreError as error:
            self._end(t.say(error.message))
            return
        if self._live and self._live.presence.watchers >= most:
            self._tab.site.refusals["watchers"] += 1
            self._end(t("{n} people are watching already, which is the limit. Try again later.", n=most))
            return
        self._count(True)
        self.update()

    def _count(self, present: bool) -> None:
        if self._live:
            self._open_rooms.heartbeats.count_watcher(self._live, self, present)

    def _leave(self) -> None:
        if live := self._live:
            self._live = None
            self._open_rooms.heartbeats.count_watcher(live, self, False)
            self._open_rooms.leave(live, self._listener)

    def _end(self, reason: str) -> None:
        self._leave()
        close_dialogs(self._tab)
        self._table.show(Screen())
        self._table.root.visible = False
        with self._instead.clear():
            dead_end(self._tab, self._t("Nothing to watch"), reason)

    def update(self) -> None:
        t, live = self._t, self._live
        if live is None or live.gone or live.room.watch != self._token or not self._admits(live.room):
            if self._table.root.visible:
                self._end(t("The players no longer allow watchers, or part of the link is missing."))
            return
        table = live.room.table
        names, view = (
            player_names(t, table.match.header, None).showing(live.room.faces),
            table.match.public_view(),
        )
        away = next((seat for seat in SEATS if live.room.waits_for(seat, live.presence.here)), None)
        added = Additions(
            terms=tuple(watching(t, live.room, live.presence)),
            clocks=faces(live.room, self._open_rooms.rooms.uptime.time),
        )
        facts = TableFacts(
            t, names, table.position, Past.of(table.match), added, pause=Pause(away) if away else None
        )
        self._table.show(play_screen(view, facts))

    def _menu(self) -> None:
        t = self._t
        entries = [
            MenuEntry(t("Moves of this hand"), Show.LOG, "list", Group.MATCH),
            MenuEntry(t("Settings"), Show.SETTINGS, "settings", Group.GAME),
            MenuEntry(t("Rules and tips"), Show.HELP, "help", Group.GAME),
        ]
        show_menu(self._tab, entries, self._table.send)

    def _help(self) -> None:
        if self._live:
            help.show(self._tab, self._live.room.table.match.rules)

    def _log(self) -> None:
        if self._live:
            match, t = self._live.room.table.match, self._t
            show_log(self._tab, t("Moves of this hand"), match.hand.log, player_names(t, match.header, None))
