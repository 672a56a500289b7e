"""Takes the signs of life from the pages at tables, and passes them between instances."""

import time
from collections.abc import Iterable, Mapping, Sequence

from gin.core.rules import Seat, other
from storage.live.instance import Instance, News
from storage.live.open_room import OpenRoom
from storage.live.presence import WATCHER, heartbeat_for

_PER_NOTICE = 100  # NOTIFY carries less than 8,000 bytes


class Heartbeats:
    def __init__(self, instance: Instance, open_rooms: Mapping[str, OpenRoom], grace: float) -> None:
        self._instance, self._open, self._grace = instance, open_rooms, grace
        self._heard: set[tuple[str, Seat]] = set()  # since the other instances were last told
        self._watchers_told = 0.0

    def beat(self, live: OpenRoom, seat: Seat, looking: bool = True) -> None:
        live.presence.hear(seat, time.monotonic(), looking)
        self._heard.add((live.room.id, seat))
        if seat not in live.presence.here:
            live.update_presence()

    def sit_down(self, live: OpenRoom, seat: Seat) -> None:
        """A player's page has opened, and the other instances say who they have."""
        self.beat(live, seat)
        self._tell_of_seats([(live.room.id, seat)], asking=True)

    def count_watcher(self, live: OpenRoom, page: object, watching: bool) -> None:
        live.presence.hold(page, WATCHER if watching else None)
        self._tell_of_watchers([live])
        live.update_presence()

    def pass_on(self) -> None:
        heard, self._heard = self._heard, set()
        if self._instance.rooms.shared:
            self._tell_of_seats(heard)
            if (now := time.monotonic()) - self._watchers_told >= heartbeat_for(self._grace):
                self._watchers_told = now
                self._tell_of_watchers(live for live in self._open.values() if live.presence.own)

    def hear(self, news: News) -> None:
        now = time.monotonic()
        for room_id, count in news.get("watchers", ()):
            if live := self._open.get(room_id):
                live.presence.report(news["from"], [WATCHER] * count, now)
        for room_id, seat, silence, looked_away in news.get("seats", ()):
            if live := self._open.get(room_id):
                live.presence.hear(seat, now - silence, looking=False)
                live.presence.hear(seat, now - looked_away)
                if news["asking"]:
                    self._tell_of_seats([(room_id, other(seat))])
                live.update_presence()

    def _tell_of_seats(self, seats: Iterable[tuple[str, Seat]], asking: bool = False) -> None:
        now, here = time.monotonic(), []
        for room_id, seat in seats:
            if (live := self._open.get(room_id)) and (
                silence := live.presence.silence(seat, now)
            ) < self._grace:
                looked_away = min(self._grace, live.presence.looked_away(seat, now))
                here.append((room_id, seat, round(silence, 1), round(looked_away, 1)))
        self._announce("seats", here, asking)

    def _tell_of_watchers(self, rooms: Iterable[OpenRoom]) -> None:
        self._announce("watchers", [(live.room.id, len(live.presence.own)) for live in rooms])

    def _announce(self, kind: str, items: Sequence[object], asking: bool = False) -> None:
        for start in range(0, len(items), _PER_NOTICE):
            self._instance.announce({kind: items[start : start + _PER_NOTICE], "asking": asking})
