"""The deals of a day, which only the holder of a secret can work out, and what Expert makes of them."""

import hmac
from datetime import date
from typing import NamedTuple

from gin.computer import choose, generator_at
from gin.core.cards import DECK
from gin.core.deal import Deal
from gin.core.header import Header, new_id
from gin.core.match import Match
from gin.core.rules import SEATS, Rules

DEALS = 3
OPPONENT = "hard"


class Day(NamedTuple):
    date: date
    secret: str

    def deal(self, number: int) -> Deal:
        """Each card gets a keyed hash, and the deck is in the order of those. Never change this."""

        def keyed(name: object) -> str:
            return hmac.new(
                self.secret.encode(), f"{self.date} {number} {name}".encode(), "sha256"
            ).hexdigest()

        return Deal(tuple(sorted(DECK, key=keyed)), keyed("salt")[:32])

    def match(self, number: int, rules: Rules) -> Match:
        """Counted from 1. The player begins the first deal, the computer the second, and so on."""
        deal = self.deal(number)
        return Match.start(deal, Header(new_id(deal), rules).against(OPPONENT, SEATS[1 - number % 2]))


def with_expert(match: Match) -> Match:
    """The hand played out with Expert in the player's seat."""
    while seat := match.turn:
        level = "expert" if seat == match.header.seat else match.header.level
        match = match.play(choose(match.view(seat), level, generator_at(match)))
    return match


def points_of(match: Match) -> int:
    """Of its one hand, for the player."""
    seat = match.header.seat
    return match.scores[seat - 1] - match.scores[2 - seat]
