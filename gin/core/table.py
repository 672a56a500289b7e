"""Who controls which seat, and what needs whose consent. Every mode changes its match through here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from gin.core.deal import Deal, shuffle
from gin.core.header import Header
from gin.core.legality import legal_moves
from gin.core.match import Match
from gin.core.message import Problem
from gin.core.moves import Move
from gin.core.record import has_room_for_a_hand
from gin.core.rules import SEATS, Rules, Seat


class Refusal(Problem):
    """Something that the table does not let this occupant do now."""


class Stale(Refusal):
    """An action that was meant for an earlier position."""


@dataclass(frozen=True, slots=True)
class Human:
    """One browser. On one device the same human holds both seats."""

    label: str


@dataclass(frozen=True, slots=True)
class Computer:
    level: str


Occupant = Human | Computer


class Offer(StrEnum):
    NEXT_HAND = "next hand"
    NEW_ROUND = "new round"
    DECLINE = "decline"  # clears the other's offer, and stays so that they can be told
    WITHDRAW = "withdraw"


@dataclass(frozen=True, slots=True)
class NewRound:
    """The offer of a new round under these rules. A plain `Offer.NEW_ROUND` means those of the match."""

    rules: Rules


Offers = tuple[Offer | None, Offer | None]  # by seat
_NO_OFFERS: Offers = (None, None)


def seating_of(header: Header, human: Human) -> tuple[Occupant, Occupant]:
    """A table at one browser, whose human holds every seat that is not the computer's."""
    first, second = (Computer(player.level) if player.level else human for player in header.players)
    return first, second


@dataclass(frozen=True, slots=True)
class Table:
    match: Match
    seating: tuple[Occupant, Occupant]
    position: int = 0  # rises with every change of the match; offers leave it alone, so that they can cross
    offers: Offers = _NO_OFFERS
    proposal: Rules | None = None  # of a new round on offer, if they are not those of the match

    def seats_of(self, occupant: Occupant) -> tuple[Seat, ...]:
        return tuple([seat for seat in SEATS if self.seating[seat - 1] == occupant])

    @property
    def in_turn(self) -> Occupant | None:
        turn = self.match.turn
        return self.seating[turn - 1] if turn else None

    def act(
        self, by: Occupant, position: int, action: Move | Offer | NewRound, deal: Callable[[], Deal] = shuffle
    ) -> "Table":
        """The table after a move or an offer made at `position`. Raises Refusal or IllegalMove."""
        if by not in self.seating:
            raise Refusal("You have no seat at this table.")
        if position != self.position:
            raise Stale("The table has moved on.")
        if isinstance(action, NewRound):
            return self._offer(by, Offer.NEW_ROUND, action.rules, deal)
        if isinstance(action, Offer):
            return self._offer(by, action, self.match.rules, deal)
        if by != self.in_turn:
            raise Refusal("It is not your turn.")
        return self._showing(self.match.play(action))

    def resigned(self, seat: Seat) -> "Table":
        """It needs no consent. A match that is over stays as it is."""
        match = self.match
        return (
            self if match.winner else self._showing(match.with_header(replace(match.header, resigned=seat)))
        )

    def dealt_again(self) -> "Table":
        """Without the hand in play, if there is one."""
        return self._showing(self.match.dealt_again(shuffle())) if self.match.turn else self

    def taken_back(self, by: Occupant, position: int) -> "Table":
        """The table before this occupant's last choice in the hand. Raises Refusal."""
        if position != self.position:
            raise Stale("The table has moved on.")
        for step, hand in reversed(list(enumerate(self.match.hand.positions()[:-1]))):
            if hand.turn in self.seats_of(by) and len(legal_moves(hand, hand.held[hand.turn - 1])) > 1:
                return self._showing(self.match.rewound(self.match.number, step))
        raise Refusal("There is no move of yours to take back.")

    def _showing(self, match: Match) -> "Table":
        return Table(match, self.seating, self.position + 1)

    def _offer(self, by: Occupant, offer: Offer, rules: Rules, deal: Callable[[], Deal]) -> "Table":
        if offer is Offer.NEXT_HAND:
            if self.match.turn or self.match.winner:
                raise Refusal("There is no next hand to deal now.")
            if not has_room_for_a_hand(self.match):
                raise Refusal("This match is too long to save another hand. Start a new round.")
        declines = offer is Offer.DECLINE
        if declines and not any(self.offers):
            return self
        mine = None if offer is Offer.WITHDRAW else offer
        proposal = self.proposal
        if offer is Offer.NEW_ROUND:
            proposal = None if rules == self.match.rules else rules
        # Whoever agreed to a round under some rules has not agreed to one under others.
        void = (Offer.DECLINE,) if proposal == self.proposal else (Offer.DECLINE, Offer.NEW_ROUND)
        first, second = (
            mine if occupant == by else None if declines or standing in void else standing
            for occupant, standing in zip(self.seating, self.offers, strict=True)
        )
        offers = (first, second)
        agreed = all(offers[seat - 1] is offer for seat in SEATS if isinstance(self.seating[seat - 1], Human))
        if agreed and offer is Offer.NEXT_HAND:
            return self._showing(self.match.dealt(deal()))
        if agreed and offer is Offer.NEW_ROUND:
            return self._showing(self.match.new_round(deal(), rules))
        return replace(self, offers=offers, proposal=proposal if Offer.NEW_ROUND in offers else None)
