"""The exact meld solver: least deadwood, deadwood after each discard, and the melds behind them.

Once the sets are chosen, the suits are independent, and a table gives each suit's deadwood after runs.
So the search is over the sets alone, and a hand has at most three ranks that could be one.

The two hot functions spell out the four suits (`s, h, d, c`), since a loop or a call would cost more than
the work. They halve the hand first, since CPython is quickest with integers below 2**30.
`+hand` and `%` give plain integers from `Cards`, whose set operators are slower.
"""

from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

from gin.core.cards import DECK, ONE_RANK, ONE_SUIT, RANK_VALUES, Card, each

_Way: TypeAlias = tuple[int, int, int, int]  # a mask for each suit: what stays when some sets are taken out
_Effect: TypeAlias = tuple[Card, int, int]  # a card, its index, and what its loss adds to the deadwood


def _in_runs(suit: int) -> int:
    starts = suit & suit >> 1 & suit >> 2
    return starts | starts << 1 | starts << 2


def _suit_tables() -> tuple[list[int], list[int]]:
    values = [0]
    for value in RANK_VALUES:
        values += [total + value for total in values]
    return values, [values[suit & ~_in_runs(suit)] for suit in range(ONE_SUIT + 1)]


_VALUE, _AFTER_RUNS = _suit_tables()


@cache
def _ways(ranks: int, fours: int) -> tuple[_Way, ...]:
    """Every way to take out one set or more, given the ranks held at least three times, and four times."""
    ways = [(ONE_SUIT, ONE_SUIT, ONE_SUIT, ONE_SUIT)]
    for one in each(ranks):
        sets: list[_Way] = [(one, one, one, one)]
        if one & fours:
            sets += [(0, one, one, one), (one, 0, one, one), (one, one, 0, one), (one, one, one, 0)]
        ways += [(s ^ w, h ^ x, d ^ y, c ^ z) for s, h, d, c in ways for w, x, y, z in sets]
    return tuple(ways[1:])


_WAYS_WITH_THREES = [_ways(ranks, 0) if ranks.bit_count() <= 3 else () for ranks in range(ONE_SUIT + 1)]
_KEPT_WITH_THREES = [
    tuple(way[0] for way in ways) for ways in _WAYS_WITH_THREES
]  # every suit's mask is alike


def _effect_table(ace: int) -> list[tuple[_Effect, ...]]:
    """The effect of each discard, for every holding in the suit whose ace has this index."""
    table: list[tuple[_Effect, ...]] = [()]
    for suit in range(1, ONE_SUIT + 1):
        # Blocks of neighbouring cards do not bear on each other, so only a lone block needs working out.
        top = suit.bit_length()
        start = (suit ^ (1 << top) - 1).bit_length()
        lower = suit & (1 << start) - 1
        if lower:
            table.append(table[lower] + table[suit ^ lower])
        else:
            changes = [
                (rank, _AFTER_RUNS[suit ^ 1 << rank] - _AFTER_RUNS[suit]) for rank in range(start, top)
            ]
            table.append(tuple((DECK[ace + rank], ace + rank, change) for rank, change in changes))
    return table


_SPADES, _HEARTS, _DIAMONDS, _CLUBS = map(_effect_table, (0, 13, 26, 39))
_NOT_YET = [999] * len(DECK)


def total_value(mask: int) -> int:
    """What the cards count with no melds at all."""
    return _VALUE[mask & 8191] + _VALUE[mask >> 13 & 8191] + _VALUE[mask >> 26 & 8191] + _VALUE[mask >> 39]


def deadwood(hand: int) -> int:
    """The least deadwood that any melding of these cards leaves.

    >>> from gin import cards
    >>> deadwood(cards("AS 2S 3S 7H 7D 7C 9C TC KD KH"))
    39
    """
    low, high = hand % 0x4000000, hand >> 26
    s, h = low & 8191, low >> 13
    d, c = high & 8191, high >> 13
    least = _AFTER_RUNS[s] + _AFTER_RUNS[h] + _AFTER_RUNS[d] + _AFTER_RUNS[c]
    # Any three suits include spades and diamonds, or hearts and clubs, and many hands have no such pair.
    if low & high and (ranks := s & h & (d | c) | d & c & (s | h)):
        if not s & h & d & c and (simple := _KEPT_WITH_THREES[ranks]):  # the usual case
            for w in simple:
                left = _AFTER_RUNS[s & w] + _AFTER_RUNS[h & w] + _AFTER_RUNS[d & w] + _AFTER_RUNS[c & w]
                if left < least:
                    least = left
            return least
        for w, x, y, z in _ways(ranks, s & h & d & c):
            left = _AFTER_RUNS[s & w] + _AFTER_RUNS[h & x] + _AFTER_RUNS[d & y] + _AFTER_RUNS[c & z]
            if left < least:
                least = left
    return least


def deadwood_after_discards(hand: int) -> dict[Card, int]:
    """For each card of the hand, by suit and then rank, the least deadwood of the others.

    >>> from gin import cards
    >>> min(deadwood_after_discards(cards("4S 5S 6S 3H 4H 5H 3D 4D 5D 6D 6C")).values())
    0
    """
    low, high = hand % 0x4000000, hand >> 26
    s, h = low & 8191, low >> 13
    d, c = high & 8191, high >> 13
    whole = _AFTER_RUNS[s] + _AFTER_RUNS[h] + _AFTER_RUNS[d] + _AFTER_RUNS[c]
    effects = _SPADES[s] + _HEARTS[h] + _DIAMONDS[d] + _CLUBS[c]
    found = {}
    if not (ranks := s & h & (d | c) | d & c & (s | h)):
        for one, _, change in effects:
            found[one] = whole + change
        return found
    with_sets = _NOT_YET.copy()  # a list, because powers of two collide as the keys of a dict
    fours = s & h & d & c
    for w, x, y, z in (not fours and _WAYS_WITH_THREES[ranks]) or _ways(ranks, fours):
        w, x = s & w, h & x
        y, z = d & y, c & z
        rest = _AFTER_RUNS[w] + _AFTER_RUNS[x] + _AFTER_RUNS[y] + _AFTER_RUNS[z]
        for _, index, change in _SPADES[w] + _HEARTS[x] + _DIAMONDS[y] + _CLUBS[z]:
            if rest + change < with_sets[index]:
                with_sets[index] = rest + change
    for one, index, change in effects:
        found[one] = with_sets[index] if with_sets[index] < whole + change else whole + change
    return found


def _after_runs(hand: int) -> int:
    table = _AFTER_RUNS
    return table[hand & 8191] + table[hand >> 13 & 8191] + table[hand >> 26 & 8191] + table[hand >> 39]


def _set_choices(hand: int) -> list[int]:
    """Every way to take sets out of the hand, as the cards taken; the first takes none."""
    s, h, d, c = hand & 8191, hand >> 13 & 8191, hand >> 26 & 8191, hand >> 39
    ways = _ways(s & h & (d | c) | d & c & (s | h), s & h & d & c)
    return [0, *[hand & ~(w | x << 13 | y << 26 | z << 39) for w, x, y, z in ways]]


def _runs(hand: int) -> Iterator[int]:
    for shift in (0, 13, 26, 39):
        suit = _in_runs(hand >> shift & ONE_SUIT)
        while suit:
            run = suit & ~(suit + (suit & -suit))  # the carry clears the lowest block of cards
            suit ^= run
            yield run << shift


def arrangements(hand: int) -> list[tuple[int, ...]]:
    """Every melding with the least deadwood, each as its melds in rising order. Runs are never split."""
    hand, least = +hand, deadwood(hand)
    found = []
    for sets in _set_choices(hand):
        if _after_runs(hand ^ sets) == least:
            melds = [sets & ONE_RANK << rank for rank in range(13) if sets & ONE_RANK << rank] if sets else []
            found.append(tuple(sorted([*melds, *_runs(hand ^ sets)])))
    return found


def is_run(meld: int) -> bool:
    return bool(meld & meld >> 1)


_ACES, _KINGS = ONE_RANK, ONE_RANK << 12


def above(mask: int) -> int:
    """The cards one rank higher in the same suit."""
    return (mask & ~_KINGS) << 1


def below(mask: int) -> int:
    """The cards one rank lower in the same suit."""
    return (mask & ~_ACES) >> 1


def fits(meld: int) -> int:
    """The cards that would extend this meld directly."""
    if is_run(meld):
        return (above(meld) | below(meld)) & ~meld
    return ONE_RANK << (meld.bit_length() - 1) % 13 & ~meld


def arrange(hand: int, unseen: int = 0) -> tuple[int, ...]:
    """The melds that the game shows.

    Among equal arrangements it is the one that the fewest `unseen` cards fit, then the one with the fewest
    melds, then the lowest as a tuple of masks. Saved matches are scored with this order: never change it.
    """

    def exposure(melds: tuple[int, ...]) -> tuple[int, int, tuple[int, ...]]:
        fitting = 0
        for meld in melds:
            fitting |= fits(meld)
        return (fitting & unseen).bit_count(), len(melds), melds

    found = arrangements(hand)
    return found[0] if len(found) == 1 else min(found, key=exposure)


def outs(hand: int) -> int:
    """The cards outside the hand that would be part of some meld with it."""
    hand = +hand
    s, h, d, c = hand & 8191, hand >> 13 & 8191, hand >> 26 & 8191, hand >> 39
    paired = (s | h) & (d | c) | s & h | d & c
    up, down = (hand & ~_KINGS) << 1, (hand & ~_ACES) >> 1
    runs = up & down | (up & hand & ~_KINGS) << 1 | (down & hand & ~_ACES) >> 1
    return (runs | paired * ONE_RANK) & ~hand


def loose(hand: int) -> int:
    """The cards that one of the best meldings leaves as deadwood."""
    hand = +hand
    rest = hand ^ min(_set_choices(hand), key=lambda sets: _after_runs(hand ^ sets))
    middles = rest & (rest & ~_KINGS) << 1 & (rest & ~_ACES) >> 1
    return rest & ~(middles | middles << 1 | middles >> 1)
