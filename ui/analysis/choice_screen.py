"""One decision with the value of every move, as plain data."""

from typing import NamedTuple

from gin import Cards
from gin.coach.course import Rule
from gin.coach.deeper import Playouts
from gin.coach.figures import clues_in
from gin.core.message import Message
from ui.table.board.state import BoardState
from ui.table.screen import Commands
from ui.text import Translator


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


class Reason(NamedTuple):
    words: str
    clues: tuple[tuple[str, Cards], ...] = ()  # the cards that it counts, each under a caption
    rule: Rule | None = None  # of the course, if one says the same

    @staticmethod
    def of(t: Translator, message: Message, rule: Rule | None = None) -> "Reason":
        return Reason(
            t.say(message), tuple((t.say(about), cards) for about, cards in clues_in(message)), rule
        )


class ChoiceScreen(NamedTuple):
    """One decision."""

    moves: tuple[ListedMove, ...]  # the best first
    asked: str  # the action of the one whose chances are shown
    name: str
    chances: tuple[Bar, ...]
    reason: Reason
    shows_all: bool  # or else only the reason, and marks for the played and the best move
    holdings: Holdings | None
    board: BoardState  # the figures on the cards
    summary: str  # of the chances
    commands: Commands
    playouts: Playouts  # that Look deeper would begin with
