"""The computer's level as a saved match notes it."""

from gin import Match
from gin.computer import LEVELS
from storage.local.history import key_of

DEFAULT = "medium"


def level_of(match: Match) -> str:
    level = match.note("level")
    return level.strip().lower() if isinstance(level, str) and level.strip().lower() in LEVELS else DEFAULT


def counted_level(match: Match, level: str) -> str:
    """A match whose level changed on the way counts for the easiest one that played in it."""
    match match.note("easiest"):
        case [str(easiest), str(key)] if easiest in LEVELS and level in LEVELS and key == key_of(match):
            return min(easiest, level, key=LEVELS.index)
    return level


def at_level(match: Match, level: str) -> Match:
    if match.note("level") == level:
        return match
    begun = match.note("level") and (match.earlier or len(match.hand.moves) > 2)
    # The key ties the note to this match: a new round keeps its notes.
    easiest = [counted_level(match, level_of(match)), key_of(match)] if begun else None
    return match.noting(level=level, easiest=easiest)
