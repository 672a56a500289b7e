"""Drawing an event's next round. A large Swiss takes a moment, so do it off the event loop."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from gin.club import bracket
from gin.club.event import Event, Form, Pairing
from gin.club.matchings import cheapest_that_goes_on
from gin.club.standings import byes, standings

# What a Swiss pair costs. Each outweighs any sum of the later ones.
_SECOND_BYE, _REMATCH, _BYE_TOO_HIGH, _SCORES_APART, _REFUSED = 10**22, 10**18, 10**15, 10**10, 10**6


def draw(
    event: Event, seeding: Sequence[int], refusals: Collection[tuple[int, int]] = ()
) -> tuple[Pairing, ...]:
    """`seeding` has the active players, the best rated first."""
    if event.form is Form.LEAGUE:
        return ()
    if event.form is Form.SWISS:
        return _swiss(event, seeding, refusals)
    if event.rounds:
        return bracket.next_round(event, len(event.rounds))
    return bracket.paired([seeding[seed] if seed < len(seeding) else 0 for seed in _seeds(len(seeding))])


def _seeds(players: int) -> list[int]:
    """From 0, so that the best meet last. Those past the players are byes.

    >>> _seeds(5)
    [0, 7, 3, 4, 1, 6, 2, 5]
    """
    seeds = [0]
    while len(seeds) < players:
        seeds = [one for seed in seeds for one in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds


def _swiss(
    event: Event, seeding: Sequence[int], refusals: Collection[tuple[int, int]]
) -> tuple[Pairing, ...]:
    """A bye is a match against a last player, who is nobody."""
    rows, had = {row.member: row for row in standings(event)}, byes(event)
    order = sorted(seeding, key=lambda member: rows[member].place)
    met = Counter(frozenset(one.players) for pairings in event.rounds for one in pairings)
    likely_bye = [min(reversed(order), key=had.__getitem__)] if len(order) % 2 else []
    playing = [member for member in order if member not in likely_bye]
    rank = {member: sum(order.index(one) < index for one in playing) for index, member in enumerate(order)}
    level = Counter(rows[member].wins for member in playing)

    def cost(high: int, low: int) -> int:
        """Among equals the upper half meets the lower."""
        if low == len(order):
            return _SECOND_BYE * had[order[high]] + _BYE_TOO_HIGH * (low - high)
        first, second = order[high], order[low]
        apart, between = rows[first].wins - rows[second].wins, rank[second] - rank[first]
        return (
            _REMATCH * met[frozenset((first, second))]
            + _SCORES_APART * apart**2
            + (_REFUSED if (first, second) in refusals or (second, first) in refusals else 0)
            + (between if apart else abs(between - level[rows[first].wins] // 2))
        )

    places = [*order, *([0] if likely_bye else [])]
    costs = {pair: cost(*pair) for pair in combinations(range(len(places)), 2)}
    new = {pair for pair, its in costs.items() if its < _REMATCH}
    pairs = cheapest_that_goes_on(len(places), costs, new, event.terms.length - len(event.rounds))
    pairings = [Pairing(places[high], places[low]) for high, low in sorted(pairs)]
    return tuple(sorted(pairings, key=lambda one: one.is_a_bye))
