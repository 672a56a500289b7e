"""What the opponent's moves say about their hand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gin.computer.expert.batch import Floats, Ints, count, planes
from gin.computer.expert.network import Network, activations
from gin.computer.expert.stakes import Terms

DEADWOOD_STEPS = (2, 5, 10, 20, 35)
LOOSE_STEPS = (1, 2, 4)
FINER_STEPS = (0, 1, 3, 4, 7, 14, 27)  # of deadwood
CARD_QUESTIONS = 4  # the first fields of Beliefs


class Clues(NamedTuple):
    """The public facts at the start of a turn, with an entry for each table. The first seven are masks."""

    unseen: Ints
    known: Ints
    thrown: Ints  # every discard of the opponent's
    thrown_lately: Ints  # their last three
    thrown_last: Ints
    refused: Ints  # the upcards that they left lying
    thrown_early: Ints  # their first three discards
    stock: Ints
    quiet: Ints  # their discards since they last took one


class Beliefs(NamedTuple):
    """Chances, with a row for each table and, but for `progress`, a column for each card."""

    held: Floats  # the opponent holds it
    spare: Floats  # they hold it as deadwood
    wanted: Floats  # it would meld for them
    fatal: Floats  # it would give them gin
    progress: Floats  # they are within each of DEADWOOD_STEPS, of LOOSE_STEPS, and of FINER_STEPS


def reader_inputs(clues: Clues, terms: Terms) -> Floats:
    """A row for each suit of each table. The suits share one network, so that none is special.

    Here and in the judge's inputs, add at the end: training can then start from earlier weights.
    """
    totals = [clues.stock / 15 - 1, count(clues.known) / 3, count(clues.thrown) / 8]
    rules = [
        1 - terms.limit / 10,
        terms.limit == 0,
        terms.gin / terms.unit - 1,
        terms.undercut / terms.unit - 1,
    ]
    needs = [np.exp(-need / terms.unit) for need in (terms.own_need, terms.their_need)]
    further = [np.exp(-clues.quiet / 2), clues.quiet / 8, *rules, *needs]
    parts = [_by_suit(clues[:6], totals), _by_suit([clues.thrown_early], further)]
    return np.concatenate(parts, axis=2).reshape(4 * len(clues.stock), -1)


def _by_suit(masks: Sequence[Ints], totals: Sequence[np.ndarray]) -> Floats:
    """For each table and suit: that suit's cards, all four suits summed, and the totals."""
    cards = planes(np.stack(masks, axis=1)).reshape(-1, len(masks), 4, 13)
    own = cards.transpose(0, 2, 1, 3).reshape(len(cards), 4, -1).astype(np.float32)
    shared = np.concatenate([own.sum(axis=1) / 2, np.stack(totals, axis=1)], axis=1, dtype=np.float32)
    return np.concatenate([own, np.repeat(shared[:, None], 4, axis=1)], axis=2)


def chance(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), dtype=np.float32)


def read(reader: Network, clues: Clues, terms: Terms) -> Beliefs:
    tables = len(clues.stock)
    answers = chance(activations(reader, reader_inputs(clues, terms))[-1]).reshape(tables, 4, -1)
    by_card = answers[:, :, : 13 * CARD_QUESTIONS].reshape(tables, 4, CARD_QUESTIONS, 13)
    held, spare, wanted, fatal = by_card.transpose(2, 0, 1, 3).reshape(CARD_QUESTIONS, tables, 52)
    unseen, known = planes(clues.unseen), planes(clues.known)
    progress = answers[:, :, 13 * CARD_QUESTIONS :].mean(axis=1)
    return Beliefs(held * unseen + known, spare * (unseen | known), wanted, fatal, progress)
