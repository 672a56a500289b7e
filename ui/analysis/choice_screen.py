"""One decision with the value of every move, as plain data."""

from typing import NamedTuple

from gin.coach.deeper import Playouts
from ui.table.board.state import BoardState
from ui.table.screen import Commands


class ListedMove(NamedTuple):
    """One of a list of moves."""

    action: str  # what a tap on it sends
    name: str
    loss: str
    verdict: str  # empty if it was not graded
    look: str = ""  # in a hand's list: "far" for the opponent's, and "ending" for the end of a turn


class Bar(NamedTuple):
    name: str
    size: float  # of the room that it has; below zero for a loss
    figure: str


class Held(NamedTuple):
    card: str
    suit: int
    chance: str
    is_right: bool | None  # whether it is in the other row too; None if there is none


class Holdings(NamedTuple):
    probable: tuple[Held, ...]
    real: tuple[Held, ...]


class ChoiceScreen(NamedTuple):
    """One decision."""

    moves: tuple[ListedMove, ...]  # the best first
    asked: str  # the action of the one whose chances are shown
    name: str
    chances: tuple[Bar, ...]
    reason: str
    holdings: Holdings | None
    board: BoardState  # the figures on the cards
    summary: str  # of the chances
    commands: Commands
    playouts: Playouts  # that Look deeper would begin with
