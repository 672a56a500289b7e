"""What the opponent's moves say about their hand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gin.computer.expert.batch import Floats, count, planes
from gin.computer.expert.network import Network, activations
from gin.computer.expert.sight import Sight

DEADWOOD_STEPS = (2, 5, 10, 20, 35)
LOOSE_STEPS = (1, 2, 4)
FINER_STEPS = (0, 1, 3, 4, 7, 14, 27)  # of deadwood
SOON = 3  # turns
_PROGRESS = len(DEADWOOD_STEPS) + len(LOOSE_STEPS) + len(FINER_STEPS)
_ENDS = np.cumsum([4 * 13, _PROGRESS, 2 * 13])  # of the groups of the reader's answers


class Beliefs(NamedTuple):
    """Chances, with a row for each table and, but for `progress` and `habits`, a column for each card."""

    held: Floats  # the opponent holds it
    spare: Floats  # they hold it as deadwood
    wanted: Floats  # it would meld for them
    fatal: Floats  # it would give them gin
    progress: Floats  # they are within each of DEADWOOD_STEPS, of LOOSE_STEPS, and of FINER_STEPS
    offered: Floats  # they will discard it SOON
    completing: Floats  # it would make them a new meld
    habits: Floats  # they knock as soon as they may, they discard by deadwood alone, they will knock next


def reader_inputs(sight: Sight) -> Floats:
    """A row for each suit of each table, with the facts as they were at the start of the turn.

    The suits share one network, so that none is special. Here, in the answers and in the judge's inputs,
    add at the end: training can then start from earlier weights.
    """
    terms, from_stock = sight.terms, sight.drawn & ~sight.taken
    thrown, refused, taken = sight.deeds.transpose(1, 0, 2)
    turns, ever = thrown.max(axis=1, keepdims=True), thrown > 0
    masks = [sight.unseen | from_stock, sight.known, sight.pile | sight.taken, sight.shown & ~sight.taken]
    unseen, known, pile, shown = planes(np.stack(masks))
    first = [unseen, known, ever, ever & (thrown > turns - 3), ever & (thrown == turns), refused > 0]
    totals = [(sight.stock + (from_stock > 0)) / 15 - 1, count(sight.known) / 3, ever.sum(axis=1) / 8]

    took = np.zeros((len(turns), 128), dtype=np.bool_)  # by turn
    np.put_along_axis(took, taken, taken > 0, axis=1)
    fresh = (sight.deeds > 0) * np.exp((sight.deeds - turns[:, None]) / np.float32(4))
    second = [pile, shown, np.take_along_axis(took, thrown, axis=1), *fresh.transpose(1, 0, 2)]
    second.append(np.minimum(thrown, 20) / np.float32(8))
    quiet = np.minimum(turns[:, 0] - np.maximum(taken.max(axis=1) - 1, 0), 16)
    rules = [
        1 - terms.limit / 10,
        terms.limit == 0,
        terms.gin / terms.unit - 1,
        terms.undercut / terms.unit - 1,
    ]
    needs = [np.exp(-need / terms.unit) for need in (terms.own_need, terms.their_need)]
    parts = [*_by_suit(first, totals), *_by_suit(second, [np.exp(-quiet / 2), quiet / 8, *rules, *needs])]
    return np.concatenate(parts, axis=2).reshape(4 * len(turns), -1)


def _by_suit(by_card: Sequence[np.ndarray], totals: Sequence[np.ndarray]) -> tuple[Floats, Floats]:
    """For each table and suit: that suit's cards; and all four suits summed, with the totals."""
    own = np.concatenate([one.reshape(-1, 4, 13) for one in by_card], axis=2, dtype=np.float32)
    shared = np.concatenate([own.sum(axis=1) / 2, np.stack(totals, axis=1)], axis=1, dtype=np.float32)
    return own, np.broadcast_to(shared[:, None], (len(own), 4, shared.shape[1]))


def chance(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), dtype=np.float32)


def _by_card(answers: Floats) -> Floats:
    return answers.reshape(len(answers), 4, -1, 13).transpose(2, 0, 1, 3).reshape(-1, len(answers), 52)


def read(reader: Network, sight: Sight) -> Beliefs:
    answers = chance(activations(reader, reader_inputs(sight))[-1]).reshape(len(sight.hand), 4, -1)
    first, progress, second, habits = np.split(answers, _ENDS, axis=2)
    (held, spare, wanted, fatal), (offered, completing) = _by_card(first), _by_card(second)
    unseen, known = planes(sight.unseen | sight.drawn & ~sight.taken), planes(sight.known)
    return Beliefs(
        held * unseen + known,
        spare * (unseen | known),
        wanted,
        fatal,
        progress.mean(axis=1),
        offered * (unseen | known),
        completing,
        habits.mean(axis=1),
    )
