"""The computer's levels: a view goes in, a move comes out."""

from collections.abc import Callable
from random import Random

from gin.computer import easy, expert, hard, medium
from gin.computer.certain import certain_move
from gin.computer.turn import require_turn
from gin.core.match import Match
from gin.core.moves import Move
from gin.core.view import View

_PLAYERS: dict[str, Callable[[View, Random], Move]] = {
    "easy": easy.move,
    "medium": medium.move,
    "hard": hard.move,
    "expert": expert.move,
}
LEVELS = tuple(_PLAYERS)  # from the easiest
_SLOW = {expert.move}


def thinks_long(level: str) -> bool:
    """Whether a server should ask this level in a worker process."""
    return _PLAYERS[level] in _SLOW


def choose(view: View, level: str, rng: Random | None = None) -> Move:
    """The move of a level: easy, medium, hard or expert. Pass a seeded `rng` for a repeatable choice.

    Raises IllegalMove unless it is the turn of the view's seat.

    >>> from gin import new_match
    >>> choose(new_match(Random(1)).view(1), "hard", Random(1)).action in ("take", "pass")
    True
    """
    if level not in LEVELS:
        raise ValueError(f"{level!r} is not a level; choose one of {', '.join(LEVELS)}")
    require_turn(view)
    return certain_move(view) or _PLAYERS[level](view, rng or Random())


def generator_at(match: Match) -> Random:
    """Seeded by the position, so that two tabs make the same move and a reload cannot reroll it."""
    return Random(f"{match.hand.deal.salt} {match.number} {len(match.hand.log)}")
