"""Views as arrays, with an entry for each table."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gin.computer.expert.batch import Floats, Ints
from gin.computer.expert.stakes import Situation, stakes, terms_of
from gin.core.cards import ALL_CARDS
from gin.core.hand import Event
from gin.core.legality import Phase
from gin.core.moves import Action
from gin.core.rules import Seat, other
from gin.core.view import View

Turns: TypeAlias = NDArray[np.int8]  # by Deed and card: the number of a seat's turn, from 1, or 0 for never


class Deed(IntEnum):
    THROWN = 0
    REFUSED = 1  # left lying as the upcard
    TAKEN = 2


class Sight(NamedTuple):
    hand: Ints
    pile: Ints  # with the knock card, which is as dead
    upcard: Ints
    known: Ints
    shown: Ints  # the player's own pickups that they still hold, which the opponent knows
    drawn: Ints
    taken: Ints
    stock: Ints
    offers: Ints  # how many players may still pass the first upcard
    deeds: Turns  # the opponent's
    terms: Situation
    stakes: Floats

    @property
    def unseen(self) -> Ints:
        return ALL_CARDS & ~(self.hand | self.pile | self.known)


def deeds_of(log: Iterable[Event], seat: Seat) -> Turns:
    deeds, turn, top = np.zeros((len(Deed), 52), dtype=np.int8), 1, 0
    for mover, action, card in log:
        top = card or top
        if mover == seat and top:
            deed = {Action.DISCARD: Deed.THROWN, Action.TAKE: Deed.TAKEN}.get(action, Deed.REFUSED)
            deeds[deed, top.bit_length() - 1] = turn
            turn += action is Action.DISCARD
    return deeds


def pickups_of(log: Iterable[Event], seat: Seat) -> int:
    return sum({card for mover, action, card in log if card and (mover, action) == (seat, Action.TAKE)})


def offers_left(phase: Phase, log: tuple[Event, ...]) -> int:
    return 2 - len(log) if phase is Phase.OFFER else 0


def sight_of(*views: View) -> Sight:
    facts = [
        [
            *(
                view.hand,
                sum(view.pile) + (view.knock_card or 0),
                view.upcard or 0,
                view.known,
                pickups_of(view.log, view.seat) & view.hand,
            ),
            *(view.drawn or 0, view.taken or 0, view.stock, offers_left(view.phase, view.log)),
        ]
        for view in views
    ]
    deeds = np.stack([deeds_of(view.log, other(view.seat)) for view in views])
    terms = terms_of(*views)
    return Sight._make([*np.array(facts, dtype=np.int64).T, deeds, terms, stakes(terms)])
