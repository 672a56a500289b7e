"""The exact meld solver: least deadwood, deadwood after each discard, and the melds behind them.

Once the sets are chosen, the suits are independent, and a table gives each suit's deadwood after runs.
So the search is over the sets alone, and a hand has at most three ranks that could be one.
"""

from collections.abc import Iterator

from gin._cards import ONE_RANK, ONE_SUIT, RANK_VALUES, Card, each


def _in_runs(suit: int) -> int:
    starts = suit & suit >> 1 & suit >> 2
    return starts | starts << 1 | starts << 2


def _suit_tables() -> tuple[list[int], list[int]]:
    values = [0]
    for value in RANK_VALUES:
        values += [total + value for total in values]
    return values, [values[suit & ~_in_runs(suit)] for suit in range(ONE_SUIT + 1)]


_VALUE, _AFTER_RUNS = _suit_tables()


def total_value(mask: int) -> int:
    """What the cards count with no melds at all."""
    return sum(_VALUE[mask >> shift & ONE_SUIT] for shift in (0, 13, 26, 39))


def _after_runs(hand: int) -> int:
    table = _AFTER_RUNS
    return table[hand & 8191] + table[hand >> 13 & 8191] + table[hand >> 26 & 8191] + table[hand >> 39]


def _set_choices(hand: int) -> list[int]:
    """Every way to take sets out of the hand, as the cards taken; the first takes none."""
    s, h, d, c = hand & 8191, hand >> 13 & 8191, hand >> 26 & 8191, hand >> 39
    ranks = s & h & (d | c) | d & c & (s | h)
    choices = [0]
    while ranks:
        rank = ranks & -ranks
        ranks ^= rank
        held = hand & rank * ONE_RANK
        sets = [held] if held.bit_count() == 3 else [held, *(held ^ one for one in each(held))]
        choices += [chosen | meld for chosen in choices for meld in sets]
    return choices


def deadwood(hand: int) -> int:
    """The least deadwood that any melding of these cards leaves.

    >>> from gin import cards
    >>> deadwood(cards("AS 2S 3S 7H 7D 7C 9C TC KD KH"))
    39
    """
    return min(_after_runs(hand ^ sets) for sets in _set_choices(hand))


def deadwood_after_discards(hand: int) -> dict[Card, int]:
    """For each card of the hand, the least deadwood of the others.

    >>> from gin import cards
    >>> min(deadwood_after_discards(cards("4S 5S 6S 3H 4H 5H 3D 4D 5D 6D 6C")).values())
    0
    """
    choices = _set_choices(hand)
    return {
        one: min(_after_runs(hand ^ sets ^ one) for sets in choices if not sets & one) for one in each(hand)
    }


def _runs(hand: int) -> Iterator[int]:
    for shift in (0, 13, 26, 39):
        suit = _in_runs(hand >> shift & ONE_SUIT)
        while suit:
            run = suit & ~(suit + (suit & -suit))  # the carry clears the lowest block of cards
            suit ^= run
            yield run << shift


def arrangements(hand: int) -> list[tuple[int, ...]]:
    """Every melding with the least deadwood, each as its melds in rising order. Runs are never split."""
    least = deadwood(hand)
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
    s, h, d, c = hand & 8191, hand >> 13 & 8191, hand >> 26 & 8191, hand >> 39
    paired = (s | h) & (d | c) | s & h | d & c
    up, down = (hand & ~_KINGS) << 1, (hand & ~_ACES) >> 1
    runs = up & down | (up & hand & ~_KINGS) << 1 | (down & hand & ~_ACES) >> 1
    return (runs | paired * ONE_RANK) & ~hand


def loose(hand: int) -> int:
    """The cards that one of the best meldings leaves as deadwood."""
    rest = hand ^ min(_set_choices(hand), key=lambda sets: _after_runs(hand ^ sets))
    middles = rest & (rest & ~_KINGS) << 1 & (rest & ~_ACES) >> 1
    return rest & ~(middles | middles << 1 | middles >> 1)
