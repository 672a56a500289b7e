"""The meld solver for whole arrays of hands at once."""

from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from gin.core.cards import ALL_CARDS, ONE_RANK, ONE_SUIT, RANK_VALUES

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Columns = TypeVar("Columns", bound=tuple[Any, ...])

BITS: Ints = 1 << np.arange(52, dtype=np.int64)
VALUES: Ints = np.array(RANK_VALUES * 4, dtype=np.int64)
_NOT_ACES, _NOT_KINGS = ALL_CARDS & ~ONE_RANK, ALL_CARDS & ~(ONE_RANK << 12)


def rows(columns: Columns, which: np.ndarray) -> Columns:
    """Some rows of a named tuple of arrays, or of further such tuples."""
    return type(columns)(*(rows(one, which) if isinstance(one, tuple) else one[which] for one in columns))


def planes(masks: Ints) -> Flags:
    """A row of 52 flags for each mask."""
    octets = np.ascontiguousarray(masks, dtype="<i8").view(np.uint8).reshape(*masks.shape, 8)
    return np.unpackbits(octets, axis=-1, count=52, bitorder="little").view(np.bool_)


def count(masks: Ints) -> Ints:
    return np.bitwise_count(masks).astype(np.int64)


def above(masks: Ints) -> Ints:
    return (masks & _NOT_KINGS) << 1


def below(masks: Ints) -> Ints:
    return (masks & _NOT_ACES) >> 1


def in_runs(masks: Ints) -> Ints:
    middles = masks & above(masks) & below(masks)
    return middles | middles << 1 | middles >> 1


_SUIT_CARDS = planes(np.arange(ONE_SUIT + 1))[:, :13] * VALUES[:13]
_SUIT_VALUE, _SUIT_HIGHEST = _SUIT_CARDS.sum(axis=1), _SUIT_CARDS.max(axis=1)


def _suits(masks: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    return masks & ONE_SUIT, masks >> 13 & ONE_SUIT, masks >> 26 & ONE_SUIT, masks >> 39


def highest(masks: Ints) -> Ints:
    """The value of each mask's costliest card."""
    s, h, d, c = _suits(masks)
    found: Ints = _SUIT_HIGHEST[s | h | d | c]
    return found


def outs(hands: Ints) -> Ints:
    """The cards outside each hand that would be part of some meld with it."""
    s, h, d, c = _suits(hands)
    up, down = above(hands), below(hands)
    paired = (s | h) & (d | c) | s & h | d & c
    fitting: Ints = up & down | above(up & hands) | below(down & hands) | paired * ONE_RANK
    return fitting & ~hands


def of_their_ranks(masks: Ints) -> Ints:
    s, h, d, c = _suits(masks)
    return (s | h | d | c) * ONE_RANK


def beside(masks: Ints) -> Ints:
    return above(masks) | below(masks)


def extensions(melded: Ints) -> Ints:
    """The cards that lengthen melds. Three cards in a row are taken for a run."""
    runs = in_runs(melded)
    return (beside(runs) | of_their_ranks(melded & ~runs)) & ~melded


def mask_of(flags: Flags) -> Ints:
    """The reverse of `planes`."""
    return flags @ BITS


def _without_sets(hands: Ints) -> tuple[Ints, Ints]:
    """Every way to take sets out of every hand: whose hand it is, and the cards that remain."""
    s, h, d, c = _suits(hands)
    ranks = s & h & (d | c) | d & c & (s | h)
    owners, rests = np.arange(len(hands)), hands
    while len(some := np.flatnonzero(ranks)):
        rank = ranks[some] & -ranks[some]
        ranks[some] ^= rank
        held = rests[some] & rank * ONE_RANK
        fours = np.flatnonzero(np.bitwise_count(held) == 4)
        if len(fours):  # any three of the four will do too
            threes = held[fours] ^ rank[fours] << np.arange(0, 52, 13)[:, None]
            some, held = np.concatenate([some, *[some[fours]] * 4]), np.concatenate([held, *threes])
        owners = np.concatenate([owners, owners[some]])
        rests = np.concatenate([rests, rests[some] ^ held])
        ranks = np.concatenate([ranks, ranks[some]])
    return owners, rests


class Melded(NamedTuple):
    deadwood: Ints
    loose: Ints


def meld(hands: Ints, *, discarding: bool = False) -> Melded:
    """The least deadwood of each hand, and the cards that make it up.

    With `discarding`, the costliest loose card is left out of the deadwood, though not out of `loose`.
    """
    owners, rests = _without_sets(hands)
    loose = rests & ~in_runs(rests)
    s, h, d, c = _suits(loose)
    left = _SUIT_VALUE[s] + _SUIT_VALUE[h] + _SUIT_VALUE[d] + _SUIT_VALUE[c]
    if discarding:
        left -= _SUIT_HIGHEST[s | h | d | c]
    keys = left << 52 | loose  # one minimum finds the deadwood and carries its cards along
    best = keys[: len(hands)].copy()
    np.minimum.at(best, owners[len(hands) :], keys[len(hands) :])
    return Melded(best >> 52, best & ALL_CARDS)


def pairs(masks: Ints) -> tuple[Ints, Ints]:
    """Every card of every mask, as the index of the mask and the index of the card."""
    owners, cards = np.divmod(np.flatnonzero(planes(masks)), 52)
    return owners, cards
