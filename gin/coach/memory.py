"""The drill for remembering: some turns to watch, and then cards to place."""

from enum import StrEnum
from random import Random
from typing import NamedTuple

from gin.core.cards import DECK, Card

FEWEST_TURNS, MOST_TURNS = 2, 10
_TURNS_PER_PICKUP = 4


class Place(StrEnum):
    PILE = "pile"
    TAKEN = "taken"
    UNSEEN = "unseen"


class Turn(NamedTuple):
    own: Card  # the player's discard
    is_taken: bool  # by the opponent
    theirs: Card


class Round(NamedTuple):
    turns: list[Turn]
    asked: list[tuple[Card, Place]]


def round_of(count: int, rng: Random) -> Round:
    """It asks for five cards, and at least one of each place."""
    deck, pickups = rng.sample(DECK, len(DECK)), rng.sample(range(count), 1 + count // _TURNS_PER_PICKUP)
    turns = [Turn(deck.pop(), number in pickups, deck.pop()) for number in range(count)]
    taken = [(turn.own, Place.TAKEN) for turn in turns if turn.is_taken]
    thrown = [turn.theirs for turn in turns] + [turn.own for turn in turns if not turn.is_taken]
    pile = [(card, Place.PILE) for card in rng.sample(thrown, 3)]
    unseen = [(card, Place.UNSEEN) for card in deck[:2]]
    asked = [taken.pop(), pile.pop(), unseen.pop(), *rng.sample([*taken, *pile, *unseen], 2)]
    return Round(turns, rng.sample(asked, len(asked)))
