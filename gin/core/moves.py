"""Moves and their notation, which is the same in records, on the wire and in code."""

from dataclasses import dataclass, field
from enum import StrEnum

from gin.core.cards import DECK, Card, card, words
from gin.core.message import CardError, IllegalMove, quoted


class Action(StrEnum):
    PASS = "pass"
    TAKE = "take"
    DRAW = "draw"
    DISCARD = "discard"
    KNOCK = "knock"


@dataclass(frozen=True, slots=True)
class Move:
    """One move. Only a discard and a knock name a card, and a knock without one is Big Gin.

    >>> str(Move.parse("Discard  10♥"))
    'discard TH'
    """

    action: Action
    card: Card | None = None
    text: str = field(init=False, compare=False)  # kept, since every save spells every move

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "text", str(self.action) if self.card is None else f"{self.action} {self.card}"
        )

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Move {self}>"

    @staticmethod
    def parse(text: str) -> "Move":
        """Read a move. Raises IllegalMove if the text is not one."""
        if move := _BY_TEXT.get(text):
            return move
        action, *rest = words(text) or [""]
        try:
            move = _BY_TEXT.get(" ".join([action.lower(), *(str(card(word)) for word in rest[:2])]))
        except CardError as error:
            if action.lower() in (Action.DISCARD, Action.KNOCK):
                raise IllegalMove("{cause}", cause=error.message) from None
        if move is None:
            raise IllegalMove(
                "{text} is not a move; write pass, take, draw, discard KS or knock KS", text=quoted(text)
            )
        return move


PASS, TAKE, DRAW = Move(Action.PASS), Move(Action.TAKE), Move(Action.DRAW)
BIG_GIN = Move(Action.KNOCK)
DISCARDS: dict[int, Move] = {one: Move(Action.DISCARD, one) for one in DECK}
KNOCKS: dict[int, Move] = {one: Move(Action.KNOCK, one) for one in DECK}
_BY_TEXT = {str(move): move for move in (PASS, TAKE, DRAW, BIG_GIN, *DISCARDS.values(), *KNOCKS.values())}
