"""Drawing an event's next round. A large Swiss takes a moment, so do it off the event loop."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from gin.club import bracket
from gin.club.event import Event, Form, Pairing
from gin.club.matchings import cheapest_that_goes_on
from gin.club.standings import byes, standings

# What a Swiss pair costs. Each outweighs any sum of the later ones.
_SECOND_BYE, _REMATCH, _EARLIER_BYE, _BYE_TOO_HIGH = 10**31, 10**27, 10**22, 10**19
_SCORES_APART, _MET_LAST_TIME, _REFUSED = 10**13, 10**10, 10**6


class EarlierEvenings(NamedTuple):
    byes: Mapping[int, int] = {}  # by member, in this season
    pairs: Collection[frozenset[int]] = ()  # of the last one


_NONE = EarlierEvenings()


def draw(
    event: Event,
    seeding: Sequence[int],
    refusals: Collection[tuple[int, int]] = (),
    earlier: EarlierEvenings = _NONE,
) -> tuple[Pairing, ...]:
    """`seeding` has the active players, the best rated first."""
    if event.form is Form.LEAGUE:
        return ()
    if event.form is Form.SWISS:
        return _swiss(event, seeding, refusals, earlier)
    if event.rounds:
        return bracket.next_round(event, len(event.rounds))
    seeded = bracket.paired([seeding[seed] if seed < len(seeding) else 0 for seed in _seeds(len(seeding))])
    return _avoiding(earlier.pairs, seeded, seeding)


def _avoiding(
    pairs: Collection[frozenset[int]], seeded: Sequence[Pairing], seeding: Sequence[int]
) -> tuple[Pairing, ...]:
    """The lower seed of such a pair changes places with the nearest seed that gives two new pairs."""
    pairings = list(seeded)
    places = [index for index, one in enumerate(seeded) if one.is_a_match]
    for index in (index for index in places if frozenset(pairings[index].players) in pairs):
        own = pairings[index]
        for place in sorted(
            places, key=lambda at: abs(seeding.index(pairings[at].second) - seeding.index(own.second))
        ):
            new = own._replace(second=pairings[place].second), pairings[place]._replace(second=own.second)
            if not any(frozenset(one.players) in pairs for one in new):
                pairings[index], pairings[place] = new
                break
    return tuple(pairings)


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
    event: Event, seeding: Sequence[int], refusals: Collection[tuple[int, int]], earlier: EarlierEvenings
) -> tuple[Pairing, ...]:
    """A bye is a match against a last player, who is nobody."""
    rows, had = {row.member: row for row in standings(event)}, byes(event)
    order = sorted(seeding, key=lambda member: rows[member].place)
    met = Counter(frozenset(one.players) for pairings in event.rounds for one in pairings)
    likely_bye = (
        [min(reversed(order), key=lambda one: (had[one], earlier.byes.get(one, 0)))] if len(order) % 2 else []
    )
    playing = [member for member in order if member not in likely_bye]
    rank = {member: sum(order.index(one) < index for one in playing) for index, member in enumerate(order)}
    level = Counter(rows[member].wins for member in playing)

    def cost(high: int, low: int) -> int:
        """Among equals the upper half meets the lower."""
        if low == len(order):
            member = order[high]
            return (
                _SECOND_BYE * had[member]
                + _EARLIER_BYE * earlier.byes.get(member, 0)
                + _BYE_TOO_HIGH * (low - high)
            )
        first, second = order[high], order[low]
        apart, between = round(2 * (rows[first].wins - rows[second].wins)), rank[second] - rank[first]
        return (
            _REMATCH * met[frozenset((first, second))]
            + _SCORES_APART * apart**2
            + (_MET_LAST_TIME if not event.rounds and frozenset((first, second)) in earlier.pairs else 0)
            + (_REFUSED if (first, second) in refusals or (second, first) in refusals else 0)
            + (between if apart else abs(between - level[rows[first].wins] // 2))
        )

    places = [*order, *([0] if likely_bye else [])]
    costs = {pair: cost(*pair) for pair in combinations(range(len(places)), 2)}
    new = {pair for pair, its in costs.items() if its < _REMATCH}
    pairs = cheapest_that_goes_on(len(places), costs, new, event.terms.length - len(event.rounds))
    pairings = [Pairing(places[high], places[low]) for high, low in sorted(pairs)]
    return tuple(sorted(pairings, key=lambda one: one.is_a_bye))
