"""The numbers by which the judge network sees ten cards. None of them tells one suit from another."""

from typing import NamedTuple

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import BITS, VALUES, Floats, Ints, count, planes
from gin.computer.expert.beliefs import Beliefs

POINTS = 25  # one unit of the judge's outputs
PLAY_ON, KNOCK = 0, 1  # its two outputs
NO_CARD = -1

_OWN_DEADWOOD = np.array([0, 1, 2, 3, 4, 6, 8, 10, 15])[:, None]
_OWN_LOOSE = np.arange(1, 7)[:, None]
_STOCK = np.array([2, 3, 4, 5, 6, 8, 12, 16, 20, 24, 28])[:, None]
_DEADWOOD_BAND = np.searchsorted([0, 2, 5, 10, 17, 27], np.arange(101))


class Setting(NamedTuple):
    """What a player knows besides their cards, with an entry for each table."""

    beliefs: Beliefs
    unseen: Ints
    known: Ints
    shown: Ints  # the player's own pickups, which the opponent saw
    stock: Ints
    offers: Ints  # how many players may still pass the first upcard
    stakes: Floats


class Options(NamedTuple):
    """Ten-card hands to be valued, each either after a discard or about to leave the upcard lying."""

    table: Ints
    hand: Ints
    discard: Ints  # a card's index, or NO_CARD


def judge_inputs(setting: Setting, options: Options) -> Floats:
    """A row for each option. The parts are built a row for each feature, which NumPy does much faster."""
    table, hand, discard = options
    beliefs = setting.beliefs
    in_stock = planes(setting.unseen) * (1 - beliefs.held)
    # Scaled so that an ordinary live card counts about 1.
    drawn = in_stock * (25 / (in_stock.sum(axis=1, keepdims=True) + 1e-6))
    melded = batch.meld(hand)
    discarding = discard != NO_CARD
    wanted = beliefs.wanted[table, discard] * discarding
    parts = [
        *_by_rank(drawn + 0.5 * beliefs.spare, beliefs.wanted, table, hand, melded.loose),
        *_next_card(setting, drawn, table, hand, melded),
        _surroundings(setting).take(table, axis=1),
        melded.deadwood <= _OWN_DEADWOOD,
        count(melded.loose) <= _OWN_LOOSE,
        np.stack(
            [
                melded.deadwood / 25 - 1,
                count(melded.loose) / 3 - 1,
                count(setting.shown[table] & hand) / 2,
                ~discarding,
                setting.offers[table] * ~discarding,
                VALUES[discard] * discarding / 10,
                3 * wanted,
                wanted * VALUES[discard] / 3,
                10 * beliefs.fatal[table, discard] * discarding,
            ]
        ),
    ]
    return np.concatenate(parts, dtype=np.float32).T


def _surroundings(setting: Setting) -> Floats:
    stock = setting.stock
    totals = np.stack([stock / 15 - 1, stock % 2, count(setting.known) / 3])
    parts = [stock <= _STOCK, totals, 2 * setting.beliefs.progress.T, setting.stakes.T]
    return np.concatenate(parts, dtype=np.float32)


def _grid(by_card: np.ndarray) -> Floats:
    """Rows of 52 as an array by suit, rank and row."""
    return np.ascontiguousarray(by_card.T, dtype=np.float32).reshape(4, 13, -1)


def _neighbours(grid: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The entries two ranks below, one below, one above and two above."""
    padded = np.zeros((4, 17, grid.shape[2]), dtype=np.float32)
    padded[:, 2:15] = grid
    return padded[:, :13], padded[:, 1:14], padded[:, 3:16], padded[:, 4:]


def _by_rank(coming: Floats, wanted: Floats, table: Ints, hand: Ints, loose: Ints) -> list[Floats]:
    """For each rank: the loose cards, how near they are to melds, and whether the opponent wants them."""
    supply = _grid(coming)
    low, under, over, high = _neighbours(supply)
    others = supply.sum(axis=0) - supply
    two_away = under * (low + over) + over * high + (others**2 - (supply**2).sum(axis=0) + supply**2) / 2
    two_away, supply = two_away.take(table, axis=2), supply.take(table, axis=2)
    low, under, over, high = _neighbours(supply)

    mine = _grid(planes(loose))
    my_low, my_under, my_over, my_high = _neighbours(mine)
    counts, rank_supply = mine.sum(axis=0), supply.sum(axis=0)
    one_away = my_under * (low + over) + my_over * (high + under) + my_low * under + my_high * over
    one_away += (counts >= 2) * rank_supply
    hopeless = np.exp(-one_away - 0.3 * two_away)
    aspects = (0.4 * one_away, 0.25 * two_away, 2 * hopeless, 3 * _grid(wanted).take(table, axis=2))
    return [
        counts,
        rank_supply / 2 - 1,
        _grid(planes(hand ^ loose)).sum(axis=0) / 2,
        *(np.einsum("srn,srn->rn", mine, aspect) for aspect in aspects),
    ]


def _next_card(
    setting: Setting, drawn: Floats, table: Ints, hand: Ints, melded: batch.Melded
) -> list[np.ndarray]:
    """What each live card that would meld leads to, tallied by where it may come from."""
    options = len(hand)
    rows, cards = batch.pairs(batch.outs(hand) & (setting.unseen | setting.known)[table])
    after = batch.meld(hand[rows] | BITS[cards], discarding=True)
    loose = np.maximum(count(after.loose) - 1, 0)
    freed = np.clip(count(melded.loose)[rows] - loose, 0, 3)
    gain = (melded.deadwood[rows] - after.deadwood) / 30
    places = table[rows], cards
    from_stock, held, spare = drawn[places], setting.beliefs.held[places], setting.beliefs.spare[places]
    in_melds = hand ^ melded.loose
    layoff = (batch.outs(in_melds)[rows] & BITS[cards] != 0) * held

    def tally(weights: np.ndarray, kinds: Ints | int = 0, size: int = 1) -> np.ndarray:
        return np.bincount(kinds * options + rows, weights, size * options).reshape(size, options)

    return [
        tally(from_stock / 2, _DEADWOOD_BAND[after.deadwood], 7),
        tally(from_stock / 2, freed, 4),
        tally(from_stock / 2, np.minimum(loose, 4), 5),
        tally(spare, freed, 4),
        tally(spare, np.minimum(loose, 2), 3),
        tally(from_stock * gain),
        tally(spare * gain),
        tally(layoff),
        tally(layoff * VALUES[cards] / 5),
    ]
