"""One round of hands against a mix of opponents, and the lessons that the two networks draw from it."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import BITS, Flags, Floats, Ints, count, planes
from gin.computer.expert.beliefs import DEADWOOD_STEPS, LOOSE_STEPS, Beliefs, Clues, read, reader_inputs
from gin.computer.expert.features import KNOCK, NO_CARD, PLAY_ON, POINTS, Options, Setting, judge_inputs
from gin.computer.expert.network import Brain, activations
from gin.computer.expert.stakes import TRAINED_FOR, stakes, worth
from gin.core.cards import ONE_RANK
from gin.core.legality import discardable, may_knock
from training.learner import Lessons
from training.tables import Tables


class Style(IntEnum):
    LEARNER = 0
    EAGER = 1  # the learner's cards, but it knocks as soon as it may
    BASELINE = 2
    PATIENT = 3  # the baseline's cards, but it waits for gin once the stock is below PATIENCE


MIX = (0.35, 0.1, 0.35, 0.2)
PATIENCE = 24
TRACE = 0.4  # the lambda of TD(lambda)
NOISE = 0.15 / POINTS
# How often the learner tries a move that it does not believe in, so that it can put a value on those too.
ODD_PICKUP, ODD_DISCARD, ODD_ENDING = 0.04, 0.015, 0.05
# An upcard that is high and makes no meld is seldom worth taking, so to save time it is seldom weighed.
LOW_CARDS, SECOND_LOOK = 0b111 * ONE_RANK, 0.2
READER_SHARE = 0.25  # of the turns; the reader learns much sooner than the judge


class Step(NamedTuple):
    """The learner's choices of one kind in one turn."""

    seat: int
    at: Ints
    inputs: Floats
    chosen: Floats  # the judge's value of the move made
    best: Floats  # and of the best move
    plays_on: Flags
    knock: Floats  # what a knock with these cards would really bring, or NaN


class Choices(NamedTuple):
    """Legal discards, grouped by table in rising order."""

    options: Options
    deadwood: Ints
    inputs: Floats
    values: Floats


def _best(scores: np.ndarray, table: Ints) -> Ints:
    """For each table, the row with the highest score."""
    starts = np.flatnonzero(np.diff(table, prepend=-1))
    highest = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[table])
    return highest[np.diff(table[highest], prepend=-1) > 0]


def _discards(hands: Ints, kept: Ints) -> tuple[Options, Ints]:
    table, cards = batch.pairs(discardable(hands, kept))
    left = hands[table] ^ BITS[cards]
    return Options(table, left, cards), batch.meld(left).deadwood


class Round:
    def __init__(self, brain: Brain, size: int, rng: np.random.Generator) -> None:
        self.brain, self.rng = brain, rng
        self.tables = Tables(rng.permuted(np.tile(np.arange(52), (size, 1)), axis=1))
        self.opponent = rng.choice(len(MIX), size, p=MIX)
        self.learner = rng.integers(2, size=size)
        self.styles = self.opponent * (np.arange(2)[:, None] != self.learner)
        self.scores = rng.integers(TRAINED_FOR.target, size=(2, size)) * (rng.random((2, size)) > 0.3)
        self.points, self.open = self.tables.points, self.tables.open
        self.steps: list[Step] = []
        self.readings: list[Lessons] = []

    def play(self) -> None:
        seat = 0
        while self.open.any():
            simple = self.styles[seat] >= Style.BASELINE
            self._simple_turn(seat, np.flatnonzero(self.open & simple))
            self._learned_turn(seat, np.flatnonzero(self.open & ~simple))
            seat = 1 - seat

    def _worth(self, seat: int, at: Ints, points: Ints) -> Floats:
        own, theirs = self.scores[seat, at], self.scores[1 - seat, at]
        return worth(self.brain.equity, own, theirs, points) / np.float32(POINTS)

    def _pick_up(self, seat: int, at: Ints, takes: Flags) -> tuple[Ints, Ints]:
        """Returns which of the tables must now discard, and the card that each must keep."""
        self.tables.take(seat, at[takes])
        drew = np.isin(at, self.tables.refuse(seat, at[~takes]))
        going = np.flatnonzero(takes | drew)
        return going, (self.tables.upcard[at] * takes)[going]

    def _simple_turn(self, seat: int, at: Ints) -> None:
        tables = self.tables
        melds = tables.upcard[at] & batch.outs(tables.held[seat, at]) != 0
        going, kept = self._pick_up(seat, at, melds & tables.may_take(seat, at))
        if not len(at := at[going]):
            return
        options, left = _discards(tables.held[seat, at], kept)
        rows = _best(self.rng.random(len(left)) - left, options.table)
        waits = (self.styles[seat, at] == Style.PATIENT) & (tables.stock[at] < PATIENCE)
        knocks = may_knock(left[rows], tables.knock_limit[at]) & ~(waits & (left[rows] > 0))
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
            stakes(self.brain.equity, self.scores[seat, at], self.scores[1 - seat, at]),
        )

    def _judge(self, setting: Setting, options: Options) -> tuple[Floats, Floats]:
        inputs = judge_inputs(setting, options)
        return inputs, activations(self.brain.judge, inputs)[-1]

    def _choices(self, at: Ints, setting: Setting, hands: Ints, kept: Ints, odd: Flags) -> Choices:
        """The discards that break no meld; at an `odd` table, all of them."""
        options, left = _discards(hands, kept)
        least = left[_best(-left, options.table)]
        ceiling = np.maximum(batch.meld(hands).deadwood, least)
        worthwhile = (left <= ceiling[options.table]) | odd[options.table]
        options, left = Options(*(column[worthwhile] for column in options)), left[worthwhile]
        inputs, values = self._judge(setting, options)
        values[~may_knock(left, self.tables.knock_limit[at][options.table]), KNOCK] = -np.inf
        values[setting.stock[options.table] <= TRAINED_FOR.dead_stock, PLAY_ON] = 0
        return Choices(options, left, inputs, values)

    def _learned_turn(self, seat: int, at: Ints) -> None:
        if not len(at):
            return
        clues = self.tables.clues(seat, at)
        self._note_reading(clues, self.tables.held[1 - seat, at])
        beliefs = read(self.brain.reader, clues)
        going, kept = self._pick_up(seat, at, self._takes(seat, at, beliefs))
        if len(going):
            self._learned_discard(seat, at[going], kept, Beliefs(*(field[going] for field in beliefs)))

    def _takes(self, seat: int, at: Ints, beliefs: Beliefs) -> Flags:
        tables, size = self.tables, len(at)
        hands, upcards, allowed = tables.held[seat, at], tables.upcard[at], tables.may_take(seat, at)
        setting = self._setting(seat, at, beliefs)
        inputs, values = self._judge(setting, Options(np.arange(size), hands, np.full(size, NO_CARD)))
        refusing = values[:, PLAY_ON]
        taking = np.full(size, -np.inf, np.float32)
        tempting = (upcards & (batch.outs(hands) | LOW_CARDS) != 0) | (self.rng.random(size) < SECOND_LOOK)
        if len(some := np.flatnonzero(allowed & tempting)):
            setting = self._setting(seat, at[some], Beliefs(*(field[some] for field in beliefs)))
            setting = setting._replace(shown=setting.shown | upcards[some])
            taken = self._choices(
                at[some], setting, (hands | upcards)[some], upcards[some], np.zeros(size, np.bool_)
            )
            each = taken.values.max(axis=1)
            taking[some] = each[_best(each, taken.options.table)]
        takes = taking + self.rng.normal(0, 2 * NOISE, size) > refusing
        takes = np.isfinite(taking) & (takes ^ (self.rng.random(size) < ODD_PICKUP))
        chosen, best = np.where(takes, taking, refusing), np.maximum(taking, refusing)
        self._note(Step(seat, at, inputs, chosen, best, ~takes, np.full(size, np.nan, np.float32)))
        return np.asarray(takes)

    def _learned_discard(self, seat: int, at: Ints, kept: Ints, beliefs: Beliefs) -> None:
        tables, rng, size = self.tables, self.rng, len(at)
        odd = rng.random(size) < ODD_DISCARD
        setting = self._setting(seat, at, beliefs)
        options, left, inputs, values = self._choices(at, setting, tables.held[seat, at], kept, odd)
        table = options.table
        noise = rng.normal(0, NOISE, len(table)) * np.where(odd, 1000, 1)[table]
        on, out = _best(values[:, PLAY_ON] + noise, table), _best(values[:, KNOCK] - left * 1e-3, table)
        knocks = (values[out, KNOCK] > values[on, PLAY_ON]) | (left[out] == 0)
        knocks ^= rng.random(size) < ODD_ENDING * np.where(knocks, 1, 0.1)
        knocks = (knocks | (self.styles[seat, at] == Style.EAGER)) & may_knock(
            left[out], tables.knock_limit[at]
        )
        rows = np.where(knocks, out, on)

        # The opponent's cards are at hand here, so a knock is scored whether it is made or not.
        real = np.full(size, np.nan, np.float32)
        low = may_knock(left[rows], tables.knock_limit[at])
        points = tables.knock_points(seat, at[low], BITS[options.discard[rows[low]]])
        real[low] = self._worth(seat, at[low], points)
        best = np.maximum(values[_best(values[:, PLAY_ON], table), PLAY_ON], values[out, KNOCK])
        chosen = values[rows, np.where(knocks, KNOCK, PLAY_ON)]
        self._note(Step(seat, at, inputs[rows], chosen, best, ~knocks, real))
        tables.discard(seat, at, BITS[options.discard[rows]], knocks)

    def _note(self, step: Step) -> None:
        learning = self.styles[step.seat, step.at] == Style.LEARNER
        self.steps.append(Step._make([step.seat, *(column[learning] for column in step[1:])]))

    def _note_reading(self, clues: Clues, theirs: Ints) -> None:
        some = self.rng.random(len(theirs)) < READER_SHARE
        if some.any():
            clues = Clues(*(column[some] for column in clues))
            self.readings.append(Lessons(reader_inputs(clues), _truth(clues, theirs[some])))

    def judge_lessons(self) -> Lessons:
        """Each choice's target is a blend of the later values and the result, worked backwards."""
        everywhere = np.arange(len(self.points))
        returns = [self._worth(0, everywhere, self.points), self._worth(1, everywhere, -self.points)]
        inputs, targets = [], []
        for step in reversed(self.steps):
            later = returns[step.seat][step.at]
            useful = step.plays_on | ~np.isnan(step.knock)
            inputs.append(step.inputs[useful])
            targets.append(np.column_stack([np.where(step.plays_on, later, np.nan), step.knock])[useful])
            # Starting from the best value keeps the cost of trying odd moves out of earlier targets.
            returns[step.seat][step.at] = step.best + TRACE**0.5 * (later - step.chosen)
        return Lessons(np.concatenate(inputs), np.concatenate(targets))

    def reader_lessons(self) -> Lessons:
        return Lessons(*(np.concatenate(column) for column in zip(*self.readings, strict=True)))


def _truth(clues: Clues, theirs: Ints) -> Floats:
    """The right answers for the reader, laid out as `read` expects them."""
    size = len(theirs)
    left, loose = batch.meld(theirs)
    rows, cards = batch.pairs(batch.outs(theirs))
    after = batch.meld(theirs[rows] | BITS[cards], discarding=True)
    wanted, fatal = np.zeros((2, size, 52), dtype=np.bool_)
    wanted[rows, cards] = count(after.loose) <= count(loose)[rows]
    fatal[rows, cards] = after.deadwood == 0
    answers = np.stack([planes(theirs), planes(loose), wanted, fatal], axis=1)
    asked = planes(np.stack([clues.unseen, clues.unseen | clues.known, ~theirs, ~theirs], axis=1))
    by_suit = np.where(asked, answers, np.nan).reshape(size, -1, 4, 13).transpose(0, 2, 1, 3)
    progress = np.hstack([left[:, None] <= DEADWOOD_STEPS, count(loose)[:, None] <= LOOSE_STEPS])
    return np.hstack([by_suit.reshape(4 * size, -1), np.repeat(progress, 4, axis=0)], dtype=np.float32)
