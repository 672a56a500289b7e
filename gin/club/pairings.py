"""Drawing an event's next round. A large Swiss takes a moment, so do it off the event loop."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from gin.club.event import Event, Form, Pairing
from gin.club.standings import byes, standings

# What a Swiss pair costs. Each outweighs any sum of the later ones.
_REMATCH, _SCORES_APART, _REFUSED = 10**16, 10**10, 10**6
_MOST = 2 * _REMATCH * 100


def draw(
    event: Event, seeding: Sequence[int], refusals: Collection[tuple[int, int]] = ()
) -> tuple[Pairing, ...]:
    """`seeding` has the active players, the best rated first."""
    if event.form is Form.LEAGUE:
        return ()
    if event.form is Form.SWISS:
        return _swiss(event, seeding, refusals)
    if event.rounds:
        winners = (event.winner_of(len(event.rounds), one) for one in event.current)
        places = [one if one in event.active else 0 for one in winners]
    else:
        places = [seeding[seed] if seed < len(seeding) else 0 for seed in _bracket(len(seeding))]
    return tuple(
        Pairing(first, second) if first else Pairing(second)
        for first, second in zip(places[::2], places[1::2], strict=True)
    )


def _bracket(players: int) -> list[int]:
    """The seeds from 0, so that the best meet last. Those past the players are byes.

    >>> _bracket(5)
    [0, 7, 3, 4, 1, 6, 2, 5]
    """
    seeds = [0]
    while len(seeds) < players:
        seeds = [one for seed in seeds for one in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds


def _swiss(
    event: Event, seeding: Sequence[int], refusals: Collection[tuple[int, int]]
) -> tuple[Pairing, ...]:
    import rustworkx  # only the worker that pairs a round needs it

    rows, had = {row.member: row for row in standings(event)}, byes(event)
    order = sorted(seeding, key=lambda member: rows[member].place)
    bye = [min(reversed(order), key=had.__getitem__)] if len(order) % 2 else []
    order = [member for member in order if member not in bye]
    met = Counter(frozenset(one.players) for pairings in event.rounds for one in pairings)
    level = Counter(rows[member].wins for member in order)

    def cost(high: int, low: int) -> int:
        """Among equals the upper half meets the lower."""
        first, second = order[high], order[low]
        apart = rows[first].wins - rows[second].wins
        return (
            _REMATCH * met[frozenset((first, second))]
            + _SCORES_APART * apart**2
            + (_REFUSED if (first, second) in refusals or (second, first) in refusals else 0)
            + (low - high if apart else abs(low - high - level[rows[first].wins] // 2))
        )

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(order)
    graph.add_edges_from(
        [(high, low, _MOST - cost(high, low)) for high, low in combinations(range(len(order)), 2)]
    )
    pairs = sorted(map(sorted, rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)))
    return (*(Pairing(order[high], order[low]) for high, low in pairs), *map(Pairing, bye))
