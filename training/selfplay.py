"""One round of hands against a mix of opponents, with a note of each choice that the learner makes.

Each table has a twin. At some discards the twin is made a copy of it, throws another card, and is played
for one turn. Both meet the same luck, so the gap between them shows what the choice was worth.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import BITS, Flags, Ints
from gin.computer.expert.beliefs import Beliefs
from gin.computer.expert.judging import VALUE, Judged, best_endings, best_of, best_rows
from gin.computer.expert.network import Brain
from gin.computer.expert.stakes import terms_of
from gin.computer.expert.tables import OVER, Tables, endings
from gin.core.deal import shuffle
from gin.core.hand import Hand
from gin.core.moves import KNOCKS
from gin.core.rules import SEATS, Rules
from gin.core.view import view_of
from training.learner import Lessons
from training.lessons import Choices, Notes
from training.luck import Discounter, luck
from training.opponents import Hasty, Opponents, Style
from training.readings import Readings
from training.settings import drawn_scores

LEARNER = 0  # its side. Against itself the other side learns too, but has no twins and makes no odd moves
# How often the learner tries a move that it does not believe in, so that it can put a value on those too.
EXPLORING = 0.4  # of the hands
ODD_PICKUP, ODD_WAIT, ODD_TWIN = 0.08, 0.1, 0.2
SECOND_LOOK = 0.2  # of the upcards that do not tempt it
TWINS = 0.2  # of the discards
TWIN_SPREAD = 0.15  # units; the twin's card is e times less likely for each such step down in value
KNOCKS_SCORED = 0.3  # of those that are not made


def dealt(rules: Sequence[Rules], cards: Random) -> Tables:
    """A table for each of the rules, and then a twin for each."""
    hands = [Hand.start(one, shuffle(cards), cards.choice(SEATS)) for one in rules]
    scores = [drawn_scores(one, cards) for one in rules]
    terms = [terms_of(*map(view_of, hands, [seat] * len(hands), scores)) for seat in SEATS]
    tables = Tables(2 * hands, [batch.rows(one, np.tile(np.arange(len(hands)), 2)) for one in terms])
    tables.turn[len(hands) :] = OVER
    return tables


class Round(Hasty):
    def __init__(
        self, brain: Brain, rival: Brain, rules: Sequence[Rules], opponents: Ints, seed: int
    ) -> None:
        """A table for each of the rules, with an opponent of that style."""
        super().__init__(brain, dealt(rules, Random(seed)), np.tile(opponents, 2))
        self._size, self._rng = len(rules), np.random.default_rng(seed)
        self._opponents = Opponents(brain, rival, self.tables, self.styles, self._rng)
        main, itself = np.arange(2 * self._size) < self._size, self.styles == Style.ITSELF
        explores = main & (self._rng.random(len(main)) < EXPLORING)
        self._explores = np.stack([explores, np.zeros_like(main)])
        self._learns = np.stack([np.ones_like(main), itself & main & ~explores])
        self._notes = [Notes(terms, itself) for terms in self.tables.terms]
        self.readings = Readings(self.tables, self.styles, self._rng)
        self.tables.on_draw = self._note_luck

    def play(self) -> None:
        tables = self.tables
        while (tables.turn != OVER).any():
            self.readings.note(np.flatnonzero(tables.turn[: self._size] == LEARNER))
            for side in range(2):
                at = np.flatnonzero(tables.turn == side)
                self.turn(side, at[self._learns[side, at]])
                self._opponents.turn(side, at[~self._learns[side, at]])
                self._note_endings(at if side != LEARNER else at[at < self._size])

    def lessons(self, discounter: Discounter) -> Lessons:
        found = [one for notes in self._notes for one in notes.lessons(discounter)]
        return Lessons(*(np.concatenate(column) for column in zip(*found, strict=True)))

    def _note_endings(self, at: Ints) -> None:
        at = at[self.tables.turn[at] == OVER]
        results = [self.tables.hands[table].result for table in at.tolist()]
        for side, notes in enumerate(self._notes):
            notes.ended(at, endings(results, side))

    def _note_luck(self, side: int, drawing: Ints) -> None:
        eager = (side != LEARNER) & np.isin(self.styles, (Style.EAGER, Style.BASELINE))
        for viewer, notes in enumerate(self._notes):
            if len(at := drawing[self._learns[viewer, drawing]]):
                notes.drew(at, luck(self.tables, side, at, viewer, notes.expected[at], eager[at]))

    def tempted(self, side: int, at: Ints) -> Flags:
        return super().tempted(side, at) | (self._rng.random(len(at)) < SECOND_LOOK)

    def pick_up(self, side: int, at: Ints, beliefs: Beliefs) -> None:
        leaving, taking = self.weigh_piles(side, at, beliefs)
        gain = taking[:, VALUE] - leaving.play_on[:, VALUE]
        odd = self._rng.random(len(at)) < ODD_PICKUP * self._explores[side, at]
        takes = np.isfinite(gain) & ((gain > 0) ^ odd)
        chosen, best = (np.where(which[:, None], taking, leaving.play_on) for which in (takes, gain > 0))
        unscored = np.full((len(at), 4), np.nan)
        self._notes[side].chose(
            Choices(at, leaving.inputs, chosen, best, ~takes, unscored, self.tables.stock[at])
        )
        self.tables.pick_up(side, at, takes)
        self._note_endings(at[at >= self._size])

    def discard(self, side: int, at: Ints, beliefs: Beliefs) -> None:
        tables, rng, main = self.tables, self._rng, at < self._size
        forks = main & (rng.random(len(at)) < TWINS * (side == LEARNER))
        odd = forks & (rng.random(len(at)) < ODD_TWIN)
        judged = self.weigh_discards(side, at, beliefs, odd)
        best, (on, out, knocks) = best_of(judged), best_endings(judged)
        self._notes[side].closed(at[~main], best[~main])
        tables.turn[at[~main]] = OVER

        play_on, table = judged.play_on[:, VALUE], judged.options.table
        waits = rng.random(len(at)) < ODD_WAIT * self._explores[side, at]
        knocks &= ~waits | np.isinf(play_on[on]) | (judged.deadwood[out] == 0)
        appeal = play_on + rng.gumbel(size=len(table)) * np.where(odd, 100, TWIN_SPREAD)[table]
        appeal[on[~knocks]] = -np.inf
        second = best_rows(appeal, table)
        forks &= np.isfinite(appeal[second])
        tables.copy(at[forks], at[forks] + self._size)

        at = np.concatenate([at[main], at[forks] + self._size])
        rows = np.concatenate([np.where(knocks, out, on)[main], second[forks]])
        knocks = np.concatenate([knocks[main], np.zeros(forks.sum(), dtype=np.bool_)])
        chosen = np.where(knocks[:, None], judged.knock[rows], judged.play_on[rows])
        real, best = (
            self._knock_endings(side, at, judged, rows, knocks),
            np.concatenate([best[main], best[forks]]),
        )
        self._notes[side].chose(
            Choices(at, judged.inputs[rows], chosen, best, ~knocks, real, tables.stock[at])
        )
        tables.discard(side, at, judged.options.discard[rows], knocks)
        self._note_endings(at[at >= self._size])

    def _knock_endings(self, side: int, at: Ints, judged: Judged, rows: Ints, knocks: Flags) -> np.ndarray:
        """The opponent's cards are at hand here, so a knock can be scored whether it is made or not."""
        real, hands = np.full((len(at), 4), np.nan), self.tables.hands
        picked = (self._rng.random(self._size) < KNOCKS_SCORED)[at % self._size]
        some = np.isfinite(judged.knock[rows, VALUE]) & (picked | knocks)
        tried = zip(at[some].tolist(), BITS[judged.options.discard[rows[some]]].tolist(), strict=True)
        real[some] = endings([hands[table].play(KNOCKS[card]).result for table, card in tried], side)
        return real
