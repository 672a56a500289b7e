"""What a player's ledger adds up to: the figures against the computer, and the tallies with people."""

from collections.abc import Sequence
from typing import NamedTuple

from gin.computer import LEVELS
from gin.core.head_start import Meeting
from gin.core.rules import Rules
from gin.players.finished import FinishedMatch, Kind, rules_in
from gin.players.people import People
from gin.players.tallies import Tally, streak_of, tallies_of

_MOST_RULE_SETS, _MEETINGS = 40, 40


class Statistics(NamedTuple):
    matches: int
    wins: int
    streak: int  # the latest wins in a row; below zero if they are the computer's
    points_per_hand: float  # the player's points less the computer's
    gins: int
    undercuts: int

    @property
    def win_rate(self) -> float:
        return self.wins / self.matches


Figures = dict[Rules, dict[str, Statistics]]  # by rules, the latest first, and then by level


class Career(NamedTuple):
    by_rules: dict[str, dict[str, Statistics]]  # the same by the rules' text
    meetings: dict[str, list[Meeting]]  # the latest with each level, the player first
    tallies: list[Tally]

    @property
    def figures(self) -> Figures:
        return {rules: found for text, found in self.by_rules.items() if (rules := rules_in(text))}


def career_of(matches: Sequence[FinishedMatch], people: People) -> Career:
    """`matches` has the oldest first."""
    counted = [one for one in matches if one.kind is Kind.COMPUTER and not one.imported]
    by_rules: dict[str, dict[str, list[FinishedMatch]]] = {}  # the latest first, like its matches
    meetings: dict[str, list[Meeting]] = {level: [] for level in LEVELS}
    for match in reversed(counted):
        if (level := match.level) in LEVELS:
            by_rules.setdefault(match.rules or "", {}).setdefault(level, []).append(match)
            if len(meetings[level]) < _MEETINGS:
                meetings[level].insert(0, Meeting(match.is_win, match.own_head_start))
    figures = {
        text: {level: _statistics(played[level][::-1]) for level in LEVELS if level in played}
        for text, played in list(by_rules.items())[:_MOST_RULE_SETS]
    }
    return Career(figures, meetings, tallies_of(matches, people))


def _statistics(played: Sequence[FinishedMatch]) -> Statistics:
    wins = [one.is_win for one in played]
    return Statistics(
        matches=len(played),
        wins=sum(wins),
        streak=streak_of(wins),
        points_per_hand=sum(one.lead for one in played) / max(1, sum(one.hands for one in played)),
        gins=sum(one.own.gins for one in played),
        undercuts=sum(one.own.undercuts for one in played),
    )
