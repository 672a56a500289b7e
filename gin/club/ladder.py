"""The ladder, and a member's record against each of the others."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gin.club.club import Club
from gin.club.ratings import NEW, Ratings
from gin.club.result import ClubResult, State
from gin.core.names import folded

_A_YEAR = 365 * 24 * 3600


class LadderRow(NamedTuple):
    place: int  # 0 for someone with too few matches, or none in a year. Equal ratings share one
    member: int
    name: str
    rating: int
    wins: int
    losses: int
    is_resting: bool = False  # they have had no match in a year


def ladder(club: Club, ratings: Ratings, played: Mapping[int, float], now: float) -> tuple[LadderRow, ...]:
    """A row for each member: the ranked first, and in either part the best first."""
    resting = {number for number, when in played.items() if now - when > _A_YEAR}
    rated = [(ratings.get(one.number, NEW), one) for one in club.regulars]
    ranked = {one.number for rating, one in rated if rating.is_ranked} - resting
    rated.sort(key=lambda pair: (pair[1].number not in ranked, -pair[0].value, folded(pair[1].name)))
    places: dict[int, int] = {}
    rows = []
    for number, (rating, one) in enumerate(rated, 1):
        shown, rests = round(rating.value), rating.is_ranked and one.number in resting
        place = places.setdefault(shown, number) if one.number in ranked else 0
        rows.append(LadderRow(place, one.number, one.name, shown, rating.wins, rating.losses, rests))
    return tuple(rows)


def last_matches(
    results: Iterable[ClubResult], earlier: Mapping[int, float] | None = None
) -> dict[int, float]:
    """When each member last played. A friendly match counts, and a forfeit does not."""
    found = dict(earlier or {})
    for one in results:
        if one.state is State.COUNTED and not one.is_forfeit:
            for member in one.players:
                found[member] = max(found.get(member, 0), one.played_at)
    return found


def record_of(member: int, results: Iterable[ClubResult]) -> dict[int, tuple[int, int]]:
    """Wins and losses by opponent, the most frequent first. Friendly matches count here."""
    counted = [one for one in results if one.state is State.COUNTED and one.has_a_winner]
    wins = Counter(one.loser for one in counted if one.winner == member)
    losses = Counter(one.winner for one in counted if one.loser == member)
    return {other: (wins[other], losses[other]) for other, _ in (wins + losses).most_common()}
