"""Changing a typed position by tapping cards."""

from contextlib import suppress
from typing import Literal

from gin import Card
from gin.coach.position import LONGEST, PositionError, Typed, with_english_courts
from gin.coach.story import retold
from gin.core.cards import card, words
from gin.core.message import CardError
from gin.core.rules import Rules
from gin.core.table import Refusal

Place = Literal["hand", "pile", "known"]
PLACES: tuple[Place, ...] = ("hand", "pile", "known")


def _card(word: str) -> Card | None:
    with suppress(CardError):
        return card(with_english_courts(word))
    return None


def cards_in(typed: Typed, place: Place) -> list[Card]:
    """Words that are no cards are passed over."""
    return [one for one in map(_card, words(getattr(typed, place)[:LONGEST])) if one]


def tapped(typed: Typed, one: Card, place: Place) -> Typed:
    """The card goes there from wherever it is, or if it is there, back into the pack. Raises Refusal."""
    there = cards_in(typed, place)
    if one not in there and place == "hand" and len(there) > Rules.hand_size:
        raise Refusal("The hand is full. Tap one of its cards to take it out.")
    texts = {name: [word for word in words(getattr(typed, name)) if _card(word) != one] for name in PLACES}
    texts[place] += [] if one in there else [str(one)]
    return typed._replace(**{name: " ".join(text) for name, text in texts.items()})


def tidied(typed: Typed) -> Typed:
    """Without a stock that the cards imply anyway, which would be in the way of changing them."""
    with suppress(PositionError):
        if typed.view().stock == (implied := typed._replace(stock="")).view().stock:
            return implied
    return typed


def for_sharing(typed: Typed) -> Typed:
    """Without moves that no longer lead to it. Raises PositionError."""
    return typed if retold(typed.view(), typed.log) else typed._replace(log="")
