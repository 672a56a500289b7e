"""Opening a new room."""

import asyncio

from nicegui import ui

from gin.rooms.room import Room
from gin.rooms.tokens import new_key, new_secret
from storage.db import holdings
from storage.db.players import Access
from ui.shell.tab import Tab
from ui.shell.widgets import button


def friend_button(tab: Tab, kind: str) -> ui.button:
    room_id = new_secret()
    opening = asyncio.Lock()

    async def open_once() -> None:
        if not opening.locked():  # a double tap opens one room
            async with opening:
                if await tab.site.open_rooms.peek(room_id) is None:
                    await _open_room(tab, room_id)
                tab.go(f"/room/{room_id}")

    return button("Play with a friend", lambda: tab.spawn(open_once()), kind)


async def _open_room(tab: Tab, room_id: str) -> None:
    tab.site.count("rooms", tab.client.ip)
    key = new_key()

    def create(access: Access) -> None:
        room = Room.open(room_id, key, tab.preferences.name, tab.rules, access.now)
        tab.site.open_rooms.rooms.insert(access.connection, room)
        holdings.hold(access, room_id, key)

    await tab.device.keep(create)
