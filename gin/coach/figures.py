"""Kinds of fact that a page words in its own way."""

from typing import NamedTuple

from gin.core.cards import Card, Cards
from gin.core.message import Message


class Corner(Card):
    """A card that is named as on its corner, to keep a sentence short."""

    __slots__ = ()


class Percent(int):
    """A chance.

    >>> str(Percent.of(0.416)), str(Percent.of(0.999)), str(Percent.of(1))
    ('42%', '99%', '100%')
    """

    __slots__ = ()

    @staticmethod
    def of(chance: float) -> "Percent":
        """Only what is certain rounds to 0 or 100."""
        return Percent(100 * chance if chance in (0, 1) else min(99, max(1, round(100 * chance))))

    def __str__(self) -> str:
        return f"{int(self)}%"


class Tenths(int):
    """A number with one decimal.

    >>> str(Tenths(105))
    '10.5'
    """

    __slots__ = ()

    def __str__(self) -> str:
        return f"{self / 10:.1f}"


class Clue(NamedTuple):
    """Cards that a sentence counts or argues from. It is one of its facts, which a page draws beside it."""

    about: Message
    cards: Cards


def clues_in(message: Message) -> list[Clue]:
    found: list[Clue] = []
    for fact in message.facts.values():
        if isinstance(fact, Message):
            found += clues_in(fact)
        elif isinstance(fact, Clue) and fact.cards:
            found.append(fact)
    return found
