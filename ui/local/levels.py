"""Choosing the computer's level for a saved match."""

from dataclasses import replace

from gin import Match
from gin.computer import LEVELS
from gin.core.deal import shuffle
from gin.core.head_start import carried_over
from gin.core.rules import STANDARD, Rules
from gin.players.finished import counted_level

DEFAULT = "medium"
_OPENING_MOVES = 2  # a level that made no more than these has not really played


def against_computer(match: Match, default: str) -> Match:
    """With the level that its header names, or else the default."""
    return match if match.header.level in LEVELS else match.with_header(match.header.against(default))


def between_people(match: Match) -> Match:
    return match.with_header(match.header.against(""))


def at_level(match: Match, level: str, rules: Rules = STANDARD) -> Match:
    """An unfinished match goes on at this level. After a finished one a new one begins, under `rules`."""
    header = match.header
    if match.winner:
        fresh = match.new_round(shuffle(), carried_over(match.rules, rules))  # as New round does
        return fresh.with_header(fresh.header.against(level))
    if header.level == level:
        return match
    played = match.earlier or len(match.hand.moves) > _OPENING_MOVES
    return match.with_header(
        replace(header.against(level), easiest=counted_level(match.header) if played else "")
    )


def next_level(match: Match, wins: int, losses: int) -> str:
    """For a player who has won this match unaided, and holds their own against its level; or else empty."""
    level = counted_level(match.header)
    won = level in LEVELS[:-1] and match.winner == match.header.seat and level == match.header.level
    return LEVELS[LEVELS.index(level) + 1] if won and wins >= losses and not match.is_handicapped else ""
