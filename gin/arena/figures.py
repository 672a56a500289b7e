"""What the arena's matches add up to. No pair is kept, so memory does not grow with their number."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gin.arena.playing import Pair, Side
from gin.core.scoring import GINS, Outcome

Z_95 = 1.96


def interval(pairs_by_wins: Mapping[int, int]) -> tuple[float, float]:
    """A 95% interval for the win rate, from how many pairs brought no, one and two wins.

    The two matches of a pair share their decks, so the pair is the unit. As in Agresti and Coull's interval,
    made-up results (one pair won, one lost) keep it honest for few matches and for a clean sweep.
    """
    pairs = Counter(pairs_by_wins) + Counter((0, 2))
    count = pairs.total()
    mean = sum(wins / 2 * times for wins, times in pairs.items()) / count
    spread = math.fsum((wins / 2 - mean) ** 2 * times for wins, times in pairs.items())
    margin = Z_95 * math.sqrt(spread / (count - 1) / count)
    return max(mean - margin, 0.0), min(mean + margin, 1.0)


class Figures(NamedTuple):
    """One player's figures. The three rates are the shares of all hands that it won in that way."""

    name: str
    wins: int
    win_rate: float
    interval: tuple[float, float]
    points_per_hand: float
    knock_rate: float
    gin_rate: float
    undercut_rate: float
    ms_per_move: float


class ContestReport(NamedTuple):
    matches: int
    hands: int
    void_rate: float
    players: tuple[Figures, ...]


class Totals:
    """One player's."""

    def __init__(self) -> None:
        self.side, self.matches, self.hands = Side(), 0, 0
        self.wins_against = Counter[int]()
        self._pairs_by_wins = Counter[int]()

    def add(self, side: Side, hands: int, opponent: int) -> None:
        self.side, self.matches, self.hands = self.side + side, self.matches + 2, self.hands + hands
        self.wins_against[opponent] += side.wins
        self._pairs_by_wins[side.wins] += 1

    def figures(self, name: str) -> Figures:
        side, hands = self.side, max(1, self.hands)
        return Figures(
            name,
            side.wins,
            side.wins / self.matches,
            interval(self._pairs_by_wins),
            side.points / hands,
            side.hands_won[Outcome.KNOCK] / hands,
            sum(side.hands_won[outcome] for outcome in GINS) / hands,
            side.hands_won[Outcome.UNDERCUT] / hands,
            1000 * side.seconds / max(1, side.moves),
        )


def added_up(count: int, played: Iterable[tuple[tuple[int, int], Pair]]) -> list[Totals]:
    """Of so many players. Each pair comes with the places of its two among them."""
    totals = [Totals() for _ in range(count)]
    for places, pair in played:
        for own, opponent, side in zip(places, places[::-1], pair.sides, strict=True):
            totals[own].add(side, pair.hands, opponent)
    return totals


def report_of(names: Sequence[str], totals: Sequence[Totals]) -> ContestReport:
    matches, hands = sum(one.matches for one in totals) // 2, sum(one.hands for one in totals) // 2
    scored = sum(one.side.hands_won.total() for one in totals)
    players = tuple(one.figures(name) for name, one in zip(names, totals, strict=True))
    return ContestReport(matches, hands, 1 - scored / hands if hands else 0, players)
