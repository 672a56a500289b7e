"""Ratings, as a function of a club's results in the order of their dates.

The formula is that of the backgammon server FIBS. docs/ratings.md has the comparison that chose it.
"""

import math
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

from gin.club.result import ClubResult

START = 1500.0
RANKED_FROM = 5  # rated matches
_POINTS_PER_LENGTH = 20  # a match to 100 counts as one to 5 does in backgammon


class Rating(NamedTuple):
    value: float = START
    wins: int = 0
    losses: int = 0
    draws: int = 0
    experience: float = 0  # the sum of the lengths
    latest: tuple[float, int] = (0, 0)  # the place of its last result in the order

    @property
    def is_ranked(self) -> bool:
        return self.wins + self.losses + self.draws >= RANKED_FROM


NEW = Rating()
Ratings = Mapping[int, Rating]  # by member, for those who have one


def chance(first: float, second: float, target: int) -> float:
    """That the player with the first rating wins."""
    return 1 / (1 + math.pow(10, (second - first) * math.sqrt(target / _POINTS_PER_LENGTH) / 2000))


def ratings_of(results: Iterable[ClubResult]) -> Ratings:
    ratings: dict[int, Rating] = {}
    for result in _in_order(results):
        _count(ratings, result)
    return ratings


def with_result(ratings: Ratings, result: ClubResult) -> Ratings | None:
    """None if one of its players has a later result, so that all must be worked out again."""
    if not result.moves_ratings:
        return ratings
    if any(ratings.get(number, NEW).latest > (result.played_at, result.id) for number in result.players):
        return None
    after = dict(ratings)
    _count(after, result)
    return after


def line_of(member: int, results: Iterable[ClubResult]) -> list[tuple[float, float]]:
    """The time of each of a member's rated matches, and their rating after it."""
    ratings: dict[int, Rating] = {}
    line = []
    for result in _in_order(results):
        _count(ratings, result)
        if member in result.players:
            line.append((result.played_at, ratings[member].value))
    return line


def _in_order(results: Iterable[ClubResult]) -> list[ClubResult]:
    rated = sorted((one for one in results if one.moves_ratings), key=attrgetter("id"))
    rated.sort(key=attrgetter("played_at"))  # two sorts need no pair of keys for each result
    return rated


def _count(ratings: dict[int, Rating], result: ClubResult) -> None:
    winner, loser = ratings.get(result.winner, NEW), ratings.get(result.loser, NEW)
    length, place = result.target / _POINTS_PER_LENGTH, (result.played_at, result.id)
    drawn, decided = (1, 0) if result.is_draw else (0, 1)
    surprise = math.sqrt(length) * (chance(loser.value, winner.value, result.target) - drawn / 2)
    won, lost = winner.value + _stake(winner) * surprise, loser.value - _stake(loser) * surprise
    ratings[result.winner] = Rating(
        won, winner.wins + decided, winner.losses, winner.draws + drawn, winner.experience + length, place
    )
    ratings[result.loser] = Rating(
        lost, loser.wins, loser.losses + decided, loser.draws + drawn, loser.experience + length, place
    )


def _stake(rating: Rating) -> float:
    return 4 * max(1, 5 - rating.experience / 100)
