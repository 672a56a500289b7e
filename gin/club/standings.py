"""An event's standings: by wins, then by the sum of the point margins, then by the match between two."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from gin.club.event import Event


class Placing(NamedTuple):
    place: int
    member: int
    wins: int  # with byes
    losses: int
    margin: int


def byes(event: Event) -> Counter[int]:
    return Counter(one.first for pairings in event.rounds for one in pairings if not one.second)


def standings(event: Event) -> list[Placing]:
    """Those who share a place stand in the order of the entrants."""
    wins, losses, margins, beaten = byes(event), Counter[int](), Counter[int](), Counter[tuple[int, int]]()
    for result in event.counted.values():
        margin = result.winners_points - result.losers_points
        wins[result.winner] += 1
        losses[result.loser] += 1
        margins[result.winner] += margin
        margins[result.loser] -= margin
        beaten[result.players] += 1

    def merit(member: int) -> tuple[int, int]:
        return -wins[member], -margins[member]

    rows: list[Placing] = []
    for _, group in groupby(sorted(event.entrants, key=merit), merit):
        level, place = list(group), len(rows) + 1
        lead = beaten[level[0], level[1]] - beaten[level[1], level[0]] if len(level) == 2 else 0
        for index, member in enumerate(level[::-1] if lead < 0 else level):
            rows.append(
                Placing(place + (index if lead else 0), member, wins[member], losses[member], margins[member])
            )
    return rows
