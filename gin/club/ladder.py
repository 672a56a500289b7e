"""The ladder, and a member's record against each of the others."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from gin.club.club import Club
from gin.club.ratings import NEW, Ratings
from gin.club.result import ClubResult, State
from gin.core.names import folded


class LadderRow(NamedTuple):
    place: int  # 0 for someone with too few matches. Equal ratings share one
    member: int
    name: str
    rating: int
    wins: int
    losses: int


def ladder(club: Club, ratings: Ratings) -> tuple[LadderRow, ...]:
    """A row for each member: the ranked first, and in either part the best first."""
    rated = [(ratings.get(one.number, NEW), one) for one in club.present]
    rated.sort(key=lambda pair: (not pair[0].is_ranked, -pair[0].value, folded(pair[1].name)))
    places: dict[int, int] = {}
    rows = []
    for number, (rating, one) in enumerate(rated, 1):
        shown = round(rating.value)
        place = places.setdefault(shown, number) if rating.is_ranked else 0
        rows.append(LadderRow(place, one.number, one.name, shown, rating.wins, rating.losses))
    return tuple(rows)


def record_of(member: int, results: Iterable[ClubResult]) -> dict[int, tuple[int, int]]:
    """Wins and losses by opponent, the most frequent first. Friendly matches count here."""
    counted = [one for one in results if one.state is State.COUNTED]
    wins = Counter(one.loser for one in counted if one.winner == member)
    losses = Counter(one.winner for one in counted if one.loser == member)
    return {other: (wins[other], losses[other]) for other, _ in (wins + losses).most_common()}
