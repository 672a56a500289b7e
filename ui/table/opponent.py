"""The computer at one tab's table. Its turn follows from the saved table, so a reload picks it up."""

import asyncio
from typing import Any

from gin import Match, Move, choose
from gin.computer import generator_at, thinks_long
from gin.computer.pace import effort
from gin.core.message import Problem
from gin.core.table import Table
from storage.store import Store, commit
from ui.table.mode import Script
from ui.table.services import Services

_TRIES, _RETRY = 10, 2  # at one move, and the seconds between them
_SECONDS_PER_MOVE = {"slow": 1.5, "normal": 0.7, "fast": 0.3, "instant": 0.0}
_DEALING = 1.4  # ordinary moves that a deal takes


class Opponent:
    def __init__(self, services: Services, store: Store, script: Script | None) -> None:
        self._services = services
        self._store = store
        self._script = script
        self._playing: asyncio.Task[Any] | None = None

    def wake(self) -> None:
        """Start playing, if it is the computer's turn and it is not at it already."""
        if self._store.table.level_in_turn and (self._playing is None or self._playing.done()):
            self._playing = self._services.spawn(self._play())

    def stop(self) -> None:
        if self._playing:
            self._playing.cancel()

    async def _play(self) -> None:
        failures = 0
        while (table := self._store.table).level_in_turn:
            try:
                await self._move(table)
                failures = 0
            except Problem as problem:
                if self._store.table is not table:
                    continue  # it moved on while the computer thought
                if (failures := failures + 1) == _TRIES:
                    return self._services.stop(problem)
                self._services.complain(problem)
                await asyncio.sleep(_RETRY)
        return None

    async def _move(self, table: Table) -> None:
        view = table.match.view(table.match.hand.turn)
        weight = effort(view.seat, view.phase, view.stock, view.upcard, view.log) + (
            _DEALING if not view.log else 0
        )
        pause = _SECONDS_PER_MOVE[self._services.preferences.pace] * weight
        move, _ = await asyncio.gather(self._choose(table.match, table.level_in_turn), asyncio.sleep(pause))
        await commit(self._store, lambda latest: latest.act([view.seat], table.position, move))

    async def _choose(self, match: Match, level: str) -> Move:
        if self._script:
            return self._script.step(match).move
        view, rng = match.view(match.hand.turn), generator_at(match)
        if thinks_long(level):
            return await self._services.workers.think(choose, view, level, rng)
        return choose(view, level, rng)
