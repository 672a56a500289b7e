"""Pairing an even number of places, numbered from 0, so that later rounds can still do without a rematch."""

import heapq
import random
from collections.abc import Iterator, Mapping, Set
from itertools import count, islice

Pair = tuple[int, int]  # the lower first
Round = frozenset[Pair]
_CANDIDATES = 60  # rounds that are looked at, the cheapest first
_TRIES = 40  # at filling the later rounds


def cheapest_that_goes_on(places: int, costs: Mapping[Pair, int], new: Set[Pair], rounds: int) -> Round:
    """`costs` has every pair, and `new` those that have not met. `rounds` are to come, with this one."""
    cheapest = _cheapest(places, costs)
    assert cheapest is not None
    fewest = min(sum(place in pair for pair in new) for place in range(places)) if places < 64 else places
    # While everyone can still meet half of the others, a round without a rematch exists (Dirac's theorem).
    if rounds == 1 or not cheapest <= new or fewest - (rounds - 1) >= places / 2:
        return cheapest
    schedule = _schedule(places, new, min(rounds, fewest))
    for one in islice(_by_cost(places, {pair: costs[pair] for pair in new}), _CANDIDATES):
        if one in schedule or len(_schedule(places, new - one, len(schedule) - 1)) == len(schedule) - 1:
            return one
    return min(schedule, key=lambda one: sum(map(costs.__getitem__, one)))


def _cheapest(places: int, costs: Mapping[Pair, int]) -> Round | None:
    """None if these pairs cannot seat everyone."""
    import rustworkx  # only the worker that pairs a round needs it

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(places))
    most = max(costs.values(), default=0) + 1
    graph.add_edges_from([(*pair, most - cost) for pair, cost in sorted(costs.items())])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return frozenset((min(pair), max(pair)) for pair in pairs) if 2 * len(pairs) == places else None


def _by_cost(places: int, costs: Mapping[Pair, int]) -> Iterator[Round]:
    """Every round, the cheapest first. Each later one does without some pair of an earlier one."""
    queue: list[tuple[int, int, Round, frozenset[Pair]]] = []
    order, tried, given = count(), set[Round](), set[Round]()

    def add(banned: frozenset[Pair]) -> None:
        if banned not in tried and len(tried) < 50 * _CANDIDATES:
            tried.add(banned)
            if found := _cheapest(places, {pair: cost for pair, cost in costs.items() if pair not in banned}):
                heapq.heappush(queue, (sum(map(costs.__getitem__, found)), next(order), found, banned))

    add(frozenset())
    while queue:
        *_, found, banned = heapq.heappop(queue)
        if found not in given:
            given.add(found)
            yield found
        for pair in sorted(found):
            add(banned | {pair})


def _schedule(places: int, pairs: Set[Pair], rounds: int) -> list[Round]:
    """Up to so many rounds of these pairs, in which none meets twice. It searches by seeded chance."""
    rng, longest = random.Random(0), list[Round]()
    for _ in range(_TRIES):
        left, found = sorted(pairs), list[Round]()
        while len(found) < rounds and (one := _cheapest(places, {pair: rng.randrange(99) for pair in left})):
            found.append(one)
            left = [pair for pair in left if pair not in one]
        longest = max(longest, found, key=len)
        if len(longest) == rounds or not longest:
            break
    return longest
