"""What the opponent's moves say about their hand."""

from typing import NamedTuple

import numpy as np

from gin.computer.expert.batch import Floats, Ints, count, planes
from gin.computer.expert.network import Network, activations

DEADWOOD_STEPS = (2, 5, 10, 20, 35)
LOOSE_STEPS = (1, 2, 4)
CARD_QUESTIONS = 4  # the first fields of Beliefs


class Clues(NamedTuple):
    """The public facts at the start of a turn, with an entry for each table. All but `stock` are masks."""

    unseen: Ints
    known: Ints
    thrown: Ints  # every discard of the opponent's
    thrown_lately: Ints  # their last three
    thrown_last: Ints
    refused: Ints  # the upcards that they left lying
    stock: Ints


class Beliefs(NamedTuple):
    """Chances, with a row for each table and, but for `progress`, a column for each card."""

    held: Floats  # the opponent holds it
    spare: Floats  # they hold it as deadwood
    wanted: Floats  # it would meld for them
    fatal: Floats  # it would give them gin
    progress: Floats  # they are within each of DEADWOOD_STEPS, then of LOOSE_STEPS


def reader_inputs(clues: Clues) -> Floats:
    """A row for each suit of each table. The suits share one network, so that none is special."""
    tables = len(clues.stock)
    cards = planes(np.stack(clues[:-1], axis=1)).reshape(tables, -1, 4, 13)
    own = cards.transpose(0, 2, 1, 3).reshape(tables, 4, -1).astype(np.float32)
    totals = np.stack([clues.stock / 15 - 1, count(clues.known) / 3, count(clues.thrown) / 8], axis=1)
    shared = np.concatenate([own.sum(axis=1) / 2, totals], axis=1, dtype=np.float32)
    rows = np.concatenate([own, np.repeat(shared[:, None], 4, axis=1)], axis=2)
    return rows.reshape(4 * tables, -1)


def chance(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), dtype=np.float32)


def read(reader: Network, clues: Clues) -> Beliefs:
    tables = len(clues.stock)
    answers = chance(activations(reader, reader_inputs(clues))[-1]).reshape(tables, 4, -1)
    by_card = answers[:, :, : 13 * CARD_QUESTIONS].reshape(tables, 4, CARD_QUESTIONS, 13)
    held, spare, wanted, fatal = by_card.transpose(2, 0, 1, 3).reshape(CARD_QUESTIONS, tables, 52)
    unseen, known = planes(clues.unseen), planes(clues.known)
    progress = answers[:, :, 13 * CARD_QUESTIONS :].mean(axis=1)
    return Beliefs(held * unseen + known, spare * (unseen | known), wanted, fatal, progress)
