"""Expert's turns at many tables at once. It goes by its first impressions here, and looks no further."""

from collections.abc import Sequence

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import Flags, Floats, Ints
from gin.computer.expert.beliefs import Beliefs, read
from gin.computer.expert.judging import (
    VALUE,
    Judged,
    best_endings,
    judge,
    leaving_the_upcard,
    sound_discards,
    taking_the_upcard,
)
from gin.computer.expert.network import Brain
from gin.computer.expert.setting import setting_of
from gin.computer.expert.stakes import Situation
from gin.computer.expert.tables import OVER, Tables
from gin.core.hand import Hand


class Simulator:
    def __init__(self, brain: Brain, tables: Tables) -> None:
        self.brain, self.tables = brain, tables

    def turn(self, side: int, at: Ints) -> None:
        """Or what is left of it."""
        if not len(at):
            return
        tables = self.tables
        beliefs = read(self.brain.reader, tables.sight(side, at))
        if (drawing := tables.discarding[at] == 0).any():
            self.pick_up(side, at[drawing], batch.rows(beliefs, drawing))
        if (going := tables.discarding[at] > 0).any():
            self.discard(side, at[going], batch.rows(beliefs, going))

    def worth_weighing(self, side: int, at: Ints) -> Flags:
        return self.tables.may_take(side, at)

    def weigh_piles(self, side: int, at: Ints, beliefs: Beliefs) -> tuple[Judged, Floats]:
        """Leaving the upcard, and taking it."""
        sight = self.tables.sight(side, at)
        setting, taking = setting_of(sight, beliefs), np.full((len(at), 4), -np.inf, np.float32)
        if (some := self.worth_weighing(side, at)).any():
            taking[some] = taking_the_upcard(
                self.brain, batch.rows(setting, some), sight.hand[some], sight.upcard[some]
            )
        return leaving_the_upcard(self.brain, setting, sight.hand), taking

    def weigh_discards(
        self, side: int, at: Ints, beliefs: Beliefs, everything: Flags | bool = False
    ) -> Judged:
        sight = self.tables.sight(side, at)
        return judge(
            self.brain, setting_of(sight, beliefs), sound_discards(sight.hand, sight.taken, everything)
        )

    def pick_up(self, side: int, at: Ints, beliefs: Beliefs) -> None:
        leaving, taking = self.weigh_piles(side, at, beliefs)
        self.tables.pick_up(side, at, taking[:, VALUE] > leaving.play_on[:, VALUE])

    def discard(self, side: int, at: Ints, beliefs: Beliefs) -> None:
        judged = self.weigh_discards(side, at, beliefs)
        on, out, knocks = best_endings(judged)
        self.tables.discard(side, at, judged.options.discard[np.where(knocks, out, on)], knocks)


def played_out(brain: Brain, hands: Sequence[Hand], terms: Sequence[Situation]) -> list[Hand]:
    """With Expert on both sides. `terms` is by side."""
    tables = Tables(hands, terms)
    player = Simulator(brain, tables)
    while (tables.turn != OVER).any():
        for side in range(2):
            player.turn(side, np.flatnonzero(tables.turn == side))
    return tables.hands
