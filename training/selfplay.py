"""One round of hands against a mix of opponents, with a note of each choice that the learner makes."""

from collections.abc import Sequence
from enum import IntEnum
from random import Random

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import BITS, Flags, Ints
from gin.computer.expert.beliefs import Beliefs, read
from gin.computer.expert.features import NO_CARD, Options, Setting
from gin.computer.expert.judging import VALUE, best_of, best_rows, discards, judge, sound_discards
from gin.computer.expert.network import Brain
from gin.computer.expert.stakes import stakes, terms_of
from gin.core.cards import ONE_RANK
from gin.core.deal import shuffle
from gin.core.hand import Hand
from gin.core.legality import may_knock
from gin.core.rules import SEATS, Rules
from gin.core.view import view_of
from training.lessons import Notes, Step
from training.settings import drawn_scores
from training.tables import Tables


class Style(IntEnum):
    LEARNER = 0
    RIVAL = 1  # an earlier version
    EAGER = 2  # the learner's cards, but it knocks as soon as it may
    BASELINE = 3
    PATIENT = 4  # the baseline's cards, but it waits for gin once the stock is below PATIENCE


PATIENCE = 24
NOISE = 0.006  # units
# How often the learner tries a move that it does not believe in, so that it can put a value on those too.
ODD_PICKUP, ODD_DISCARD, ODD_ENDING = 0.04, 0.015, 0.05
EXPLORING = 0.75  # of the hands; only one seat does, so that it meets its true self in the other
# An upcard that is high and makes no meld is seldom worth taking, so to save time it is seldom weighed.
LOW_CARDS, SECOND_LOOK = 0b1111 * ONE_RANK, 0.2


class Round:
    def __init__(
        self,
        brain: Brain,
        rival: Brain,
        rules: Sequence[Rules],
        opponents: Ints,
        seed: int,
        exploring: float = EXPLORING,
    ) -> None:
        """A table for each of the rules, with an opponent of that style."""
        size, cards = len(rules), Random(seed)
        self.brain, self.rival, self.rng = brain, rival, np.random.default_rng(seed)
        hands = [Hand.start(one, shuffle(cards), one.first_dealer) for one in rules]
        scores = [drawn_scores(one, cards) for one in rules]
        self.terms = [terms_of(*map(view_of, hands, [seat] * size, scores)) for seat in SEATS]
        self.stakes = [stakes(terms) for terms in self.terms]
        self.tables = Tables(hands)
        self.learner = np.arange(size) % 2
        is_learner = np.arange(2)[:, None] == self.learner
        self.styles = opponents * ~is_learner
        self.explores = is_learner & (self.rng.random(size) < exploring)
        # Chances are forecasts for Expert against itself.
        true_self = (opponents == Style.LEARNER) & ~self.explores[::-1]
        self.notes = Notes(self.terms, true_self, self.rng)

    def play(self) -> None:
        seat, playing = 0, self.tables.open
        while playing.any():
            styles = self.styles[seat]
            self._simple_turn(seat, np.flatnonzero(playing & (styles >= Style.BASELINE)))
            self._learned_turn(self.rival, seat, np.flatnonzero(playing & (styles == Style.RIVAL)))
            own = (styles == Style.LEARNER) | (styles == Style.EAGER)
            self._learned_turn(self.brain, seat, np.flatnonzero(playing & own))
            seat = 1 - seat

    def _pick_up(self, seat: int, at: Ints, takes: Flags) -> None:
        self.tables.take(seat, at[takes])
        self.tables.refuse(seat, at[~takes])

    def _simple_turn(self, seat: int, at: Ints) -> None:
        tables = self.tables
        drawing = at[~tables.discarding[at]]
        melds = tables.upcard[drawing] & batch.outs(tables.held[seat, drawing]) != 0
        last = tables.stock[drawing] <= Rules.dead_stock
        self._pick_up(seat, drawing, (melds | last) & tables.may_take(seat, drawing))
        if not len(at := at[tables.discarding[at]]):
            return
        options = discards(tables.held[seat, at], tables.taken[at])
        left = batch.meld(options.hand).deadwood
        rows = best_rows(self.rng.random(len(left)) - left, options.table)
        patient = (self.styles[seat, at] == Style.PATIENT) & (tables.stock[at] > Rules.dead_stock)
        waits = patient & (tables.stock[at] < PATIENCE) & (left[rows] > 0)
        knocks = may_knock(left[rows], self.terms[seat].limit[at]) & ~waits
        tables.discard(seat, at, BITS[options.discard[rows]], knocks)

    def _setting(self, seat: int, at: Ints, beliefs: Beliefs) -> Setting:
        tables = self.tables
        return Setting(
            beliefs,
            tables.unseen(seat, at),
            tables.shown[1 - seat, at],
            tables.shown[seat, at],
            tables.stock[at],
            tables.offers[at],
            tables.taken[at],
            batch.rows(self.terms[seat], at),
            self.stakes[seat][at],
        )

    def _learned_turn(self, brain: Brain, seat: int, at: Ints) -> None:
        if not len(at):
            return
        tables = self.tables
        clues, terms = tables.clues(seat, at), batch.rows(self.terms[seat], at)
        self.notes.reading(clues, terms, tables.held[1 - seat, at], self.styles[seat, at] == Style.LEARNER)
        beliefs = read(brain.reader, clues, terms)
        if (drawing := ~tables.discarding[at]).any():
            self._pick_up(
                seat, at[drawing], self._takes(brain, seat, at[drawing], batch.rows(beliefs, drawing))
            )
        if (going := tables.discarding[at]).any():
            self._learned_discard(brain, seat, at[going], batch.rows(beliefs, going))

    def _takes(self, brain: Brain, seat: int, at: Ints, beliefs: Beliefs) -> Flags:
        tables, size, explores = self.tables, len(at), self.explores[seat, at]
        hands, upcards = tables.held[seat, at], tables.upcard[at]
        setting = self._setting(seat, at, beliefs)
        refusing = judge(brain, setting, Options(np.arange(size), hands, np.full(size, NO_CARD)))
        taking = np.full((size, 4), -np.inf, np.float32)
        tempting = (upcards & (batch.outs(hands) | LOW_CARDS) != 0) | (self.rng.random(size) < SECOND_LOOK)
        tempting |= setting.stock <= Rules.dead_stock + 2
        if len(some := np.flatnonzero(tempting & tables.may_take(seat, at))):
            taken = batch.rows(setting._replace(shown=setting.shown | upcards, took=upcards), some)
            taking[some] = best_of(
                judge(brain, taken, sound_discards((hands | upcards)[some], upcards[some]))
            )
        gain = taking[:, VALUE] - refusing.play_on[:, VALUE]
        takes = gain + self.rng.normal(0, 2 * NOISE, size) * explores > 0
        takes = np.isfinite(gain) & (takes ^ (self.rng.random(size) < ODD_PICKUP * explores))
        chosen, best = (np.where(which[:, None], taking, refusing.play_on) for which in (takes, gain > 0))
        self._note(Step(seat, at, refusing.inputs, chosen, best, ~takes, np.full((size, 4), np.nan)))
        return np.asarray(takes)

    def _learned_discard(self, brain: Brain, seat: int, at: Ints, beliefs: Beliefs) -> None:
        tables, rng, size, explores = self.tables, self.rng, len(at), self.explores[seat, at]
        odd = rng.random(size) < ODD_DISCARD * explores
        options = sound_discards(tables.held[seat, at], tables.taken[at], odd)
        judged = judge(brain, self._setting(seat, at, beliefs), options)
        table, left, play_on, knock = options.table, judged.deadwood, judged.play_on, judged.knock
        noise = rng.normal(0, NOISE, len(table)) * np.where(odd, 1000, explores)[table]
        on, out = (
            best_rows(play_on[:, VALUE] + noise, table),
            best_rows(knock[:, VALUE] - left * 1e-3 + 100 * (left == 0), table),
        )
        knocks = (knock[out, VALUE] > play_on[on, VALUE]) | (left[out] == 0)
        knocks ^= rng.random(size) < ODD_ENDING * np.where(knocks, 1, 0.1) * explores
        knocks |= (self.styles[seat, at] == Style.EAGER) | np.isinf(play_on[on, VALUE])
        knocks &= np.isfinite(knock[out, VALUE])
        rows = np.where(knocks, out, on)

        # The opponent's cards are at hand here, so a knock is scored whether it is made or not.
        real = np.full((size, 4), np.nan)
        low = np.isfinite(knock[rows, VALUE]) & (self.styles[seat, at] == Style.LEARNER)
        real[low] = tables.knock_endings(seat, at[low], BITS[options.discard[rows[low]]])
        chosen = np.where(knocks[:, None], knock[rows], play_on[rows])
        self._note(Step(seat, at, judged.inputs[rows], chosen, best_of(judged), ~knocks, real))
        tables.discard(seat, at, BITS[options.discard[rows]], knocks)

    def _note(self, step: Step) -> None:
        learning = self.styles[step.seat, step.at] == Style.LEARNER
        self.notes.steps.append(Step._make([step.seat, *(column[learning] for column in step[1:])]))
