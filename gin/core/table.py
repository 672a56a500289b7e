"""A match in play: who may do what at which position. Every mode changes its match through here."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from gin.core.consent import NEW_ROUND, NEXT_HAND, NO_OFFERS, TAKE_BACK, Consent, Matter, Offer, Stance
from gin.core.deal import Deal, shuffle
from gin.core.legality import legal_moves
from gin.core.match import Match
from gin.core.message import Problem
from gin.core.moves import Action, Move
from gin.core.record import has_room_for_a_hand
from gin.core.rules import SEATS, Seat

_LENIENT = ("easy", "medium")


class Refusal(Problem):
    """Something that a player cannot do now."""


class Stale(Refusal):
    """An action that was meant for an earlier position."""


@dataclass(frozen=True, slots=True)
class Table:
    match: Match
    position: int = 0  # rises with every change of the match; offers leave it alone, so that they can cross
    consent: Consent = NO_OFFERS  # to a next hand or a new round; any move ends it

    @property
    def people(self) -> tuple[Seat, ...]:
        """The seats that are not the computer's."""
        return tuple([seat for seat in SEATS if not self.match.header.players[seat - 1].level])

    @property
    def level_in_turn(self) -> str:
        """Empty unless the computer is to move."""
        turn = self.match.turn
        return self.match.header.players[turn - 1].level if turn else ""

    def act(
        self, by: Collection[Seat], position: int, action: Move | Stance, deal: Callable[[], Deal] = shuffle
    ) -> "Table":
        """After an action taken for these seats at `position`. Raises Refusal or IllegalMove."""
        if position != self.position:
            raise Stale("The table has moved on.")
        if not isinstance(action, Move):
            return self._after(by, action, deal)
        if self.match.turn not in by:
            raise Refusal("It is not your turn.")
        return self._showing(self.match.play(action))

    def waits_for(self, seat: Seat) -> bool:
        """To move, or to go on to the next hand."""
        return self.match.turn == seat if self.match.turn else self.consent.of(seat) != NEXT_HAND

    def resigned(self, seat: Seat, timeout: bool = False) -> "Table":
        """It needs no consent. A match that is over stays as it is."""
        match = self.match
        return (
            self
            if match.winner
            else self._showing(match.with_header(replace(match.header, resigned=seat, timeout=timeout)))
        )

    def after_a_hint(self, position: int) -> "Table":
        """The position stays, since no card has moved. Raises Stale."""
        if position != self.position:
            raise Stale("The table has moved on.")
        match = self.match.after_a_hint()
        return self if match is self.match else replace(self, match=match)

    def dealt_again(self) -> "Table":
        """Without the hand in play, if there is one."""
        return self._showing(self.match.dealt_again(shuffle())) if self.match.turn else self

    def taken_back(self, by: Collection[Seat], position: int) -> "Table":
        """The table before the last choice that these seats made in the hand. Raises Refusal."""
        if position != self.position:
            raise Stale("The table has moved on.")
        for step, hand in reversed(list(enumerate(self.match.hand.positions()[:-1]))):
            if hand.turn in by and len(legal_moves(hand, hand.held[hand.turn - 1])) > 1:
                return self._showing(self.match.rewound(self.match.number, step))
        raise Refusal("There is no move of yours to take back.")

    @property
    def slip(self) -> int | None:
        """The step of the discard that could be taken back now."""
        match, log = self.match, self.match.hand.log
        if not match.turn or (match.header.level and match.header.level not in _LENIENT):
            return None
        # The computer's answer goes back with it.
        latest = (step for step in reversed(range(len(log))) if log[step].seat in self.people)
        step = next(latest, None)
        return step if step is not None and log[step].action is Action.DISCARD else None

    def _without_the_slip(self, step: int) -> "Table":
        match = self.match.rewound(self.match.number, step)
        helped = match.header.helped or bool(match.header.level)
        return self._showing(match.with_header(replace(match.header, helped=helped)))

    def _showing(self, match: Match) -> "Table":
        return Table(match, self.position + 1)

    def _after(self, by: Collection[Seat], stance: Stance, deal: Callable[[], Deal]) -> "Table":
        match = self.match
        if stance == Offer(Matter.NEW_ROUND, match.rules):
            stance = NEW_ROUND
        if stance == NEXT_HAND:
            if match.turn or match.winner:
                raise Refusal("There is no next hand to deal now.")
            if not has_room_for_a_hand(match):
                raise Refusal("This match is too long to save another hand. Start a new round.")
        consent = self.consent.after(by, stance)
        if stance == TAKE_BACK:
            if (step := self.slip) is None or consent.of(match.hand.log[step].seat) != TAKE_BACK:
                raise Refusal("There is no move of yours to take back.")
            if consent.is_given(stance, self.people):
                return self._without_the_slip(step)
        if isinstance(stance, Offer) and consent.is_given(stance, self.people):
            if stance == NEXT_HAND:
                return self._showing(match.dealt(deal()))
            return self._showing(match.new_round(deal(), stance.rules or match.rules))
        return self if consent == self.consent else replace(self, consent=consent)
