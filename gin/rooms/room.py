"""A room as an immutable value: its table, and who holds its seats."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from gin.core.consent import HINTS, NO_OFFERS, Consent, Matter, Offer, Stance
from gin.core.deal import shuffle
from gin.core.header import Hints
from gin.core.match import new_match
from gin.core.result import OnlineSeat, Result
from gin.core.rules import SEATS, STANDARD, Rules, Seat, other
from gin.core.table import Refusal, Table
from gin.rooms.clock import WISHED, Clock, Speed, Time
from gin.rooms.seat import Loss, Reaction, TakenSeat, seat_among
from gin.rooms.tokens import new_key, new_secret, public_id

RELAXED_DAYS = 90  # for which an idle relaxed table is kept, unless the operator says otherwise
REACTION_GAP = 2  # seconds
AWAY_MINUTES, RELAXED_AWAY_DAYS = 30, 7  # after which a match that counts can be claimed
_MOST_IDS = 16


class RoomTerms(NamedTuple):
    """What a guest agrees to by joining."""

    rules: Rules
    relaxed: bool = False
    speed: Speed | None = None  # of the clock


class Fixture(NamedTuple):
    """A round of a club's event."""

    event: int
    round: int


@dataclass(frozen=True, slots=True)
class Room:
    id: str
    table: Table
    seats: tuple[TakenSeat, ...]  # the host, then the guest once there is one
    revision: int = 0
    relaxed: bool = False  # each moves whether or not the other is there
    watch: str = ""  # the token of the watchers' link, while there is one
    opened_at: int = 0  # Unix time
    wishes: Consent = NO_OFFERS  # to a change of the room. Unlike the table's, it outlasts moves
    club: str = ""  # the id of the club whose table it is
    friendly: bool = False  # its matches are not rated there
    fixture: Fixture | None = None  # that its match counts for
    clock: Clock | None = None
    moved_at: int = 0  # Unix time of the last move or offer at a club's table

    @staticmethod
    def open(room_id: str, key_hash: str, name: str, rules: Rules = STANDARD, now: float = 0) -> "Room":
        room = Room(room_id, Table(new_match(rules=rules)), (TakenSeat(key_hash),), opened_at=int(now))
        return room.renamed(key_hash, name)

    @property
    def full(self) -> bool:
        return len(self.seats) == len(SEATS)

    @property
    def names(self) -> tuple[str, str]:
        return self.table.match.header.names

    def seat_of(self, key_hash: str) -> Seat | None:
        return seat_among(self.seats, key_hash)

    def waits_for(self, seat: Seat, here: Collection[int]) -> bool:
        """Whether play is paused for lack of this seat's player. A match that is over waits for nobody."""
        if not self.full or self.seats[seat - 1].has_left:
            return True
        return not (self.relaxed or self.is_timed or seat in here or self.table.match.winner)

    @property
    def is_timed(self) -> bool:
        """Whether its clock has been started."""
        return bool(self.clock and self.clock.match_id)

    @property
    def is_fixed(self) -> bool:
        """An event's match is played to its end, on the event's terms."""
        return bool(self.fixture and not self.table.match.winner)

    @property
    def is_at_stake(self) -> bool:
        """A club's rated match or an event's, from the end of its first hand to its own."""
        match = self.table.match
        counts = self.fixture or (self.club and not (self.friendly or match.is_handicapped))
        has_begun = match.number > 1 or match.turn is None
        return bool(counts and has_begun and not (match.winner or any(one.has_left for one in self.seats)))

    @property
    def terms(self) -> RoomTerms:
        return RoomTerms(self.table.match.rules, self.relaxed, self.clock.speed if self.clock else None)

    def with_table(self, table: Table) -> "Room":
        if not self.fixture:
            return replace(self, table=table)
        if self.is_fixed and any(one and one.matter is Matter.NEW_ROUND for one in table.consent.offers):
            raise Refusal("An event's match is played to its end.")
        is_same = table.match.header.id == self.table.match.header.id
        return replace(self, table=table, fixture=self.fixture if is_same else None)

    @property
    def faces(self) -> tuple[int, int]:
        return self.seats[0].face, self.seats[1].face if self.full else 0

    def loss_of(self, key_hash: str) -> Loss | None:
        """For a key that has no seat."""
        return next(filter(None, (taken.loss_of(key_hash) for taken in self.seats)), None)

    def introduced(self, key_hash: str, known_as: str) -> "Room":
        """A seat keeps its earlier ids, so that the tally goes on with a friend who has had it back."""
        seat = self.own_seat(key_hash)
        ids = dict.fromkeys([*self.seats[seat - 1].known_as.split(), *known_as.split()])
        return self.noting(seat, known_as=" ".join(list(ids)[:_MOST_IDS]))

    def visited(self, key_hash: str, now: float) -> "Room":
        return self.noting(
            self.own_seat(key_hash), visited_at=int(now), seen=self.table.position, put_off=False
        )

    def put_off(self, key_hash: str) -> "Room":
        """By a player who was called to it."""
        return self.noting(self.own_seat(key_hash), put_off=True)

    def under(self, key_hash: str, rules: Rules) -> "Room":
        """The host chooses other rules before the guest has come."""
        self.own_seat(key_hash)
        if rules == self.table.match.rules:
            return self
        if self.full:
            raise Refusal("A running match keeps its rules.")
        return replace(self, table=replace(self.table, match=self.table.match.new_round(shuffle(), rules)))

    def joined(self, key_hash: str, name: str, read: RoomTerms | None = None) -> "Room":
        """`read` is what the guest was shown."""
        if self.seat_of(key_hash):
            return self
        if self.full:
            raise Refusal("This room is full.")
        if read not in (None, self.terms):
            raise Refusal("The rules have just changed. Please read them again.")
        return replace(self, seats=(*self.seats, TakenSeat(key_hash))).renamed(key_hash, name)

    def renamed(self, key_hash: str, name: str) -> "Room":
        match, (host, guest) = self.table.match, self.names
        header = match.header.named(*((name, guest) if self.own_seat(key_hash) == 1 else (host, name)))
        return replace(self, table=replace(self.table, match=match.with_header(header)))

    def wished(self, key_hash: str, stance: Stance) -> "Room":
        """A wish comes true once both have it, or at once while the host is alone."""
        matter = stance.matter if isinstance(stance, Offer) else None
        is_so = {Matter.RELAXED: self.relaxed, Matter.STANDARD: not self.relaxed, Matter.WATCHERS: self.watch}
        is_so |= {one: self.terms.speed is speed for one, speed in WISHED.items()}
        is_so |= {
            one: (self.table.match.header.hints or Hints.NOBODY) is hints for one, hints in HINTS.items()
        }
        if self.club:
            is_so |= {Matter.FRIENDLY: self.friendly, Matter.RATED: not self.friendly}
        if self.is_fixed and matter not in (None, Matter.WATCHERS):
            raise Refusal("An event's match is played on the event's terms.")
        wishes = self.wishes.after([self.own_seat(key_hash)], stance)
        if wishes == self.wishes or (matter and is_so.get(matter, True)):
            return self
        if not wishes.is_given(stance, SEATS[: len(self.seats)]):
            return replace(self, wishes=wishes)
        if matter is Matter.WATCHERS:
            return replace(self, wishes=NO_OFFERS, watch=new_secret()) if self.full else self
        if matter in HINTS:
            table = replace(self.table, match=self.table.match.with_hints(HINTS[matter]))
            return replace(self, wishes=NO_OFFERS, table=table) if self.full else self
        if matter in (Matter.FRIENDLY, Matter.RATED):
            return replace(self, wishes=NO_OFFERS, friendly=matter is Matter.FRIENDLY)
        clock = Clock(speed) if matter and (speed := WISHED.get(matter)) else None  # a relaxed table has none
        relaxed = self.relaxed if matter is Matter.NO_CLOCK else matter is Matter.RELAXED
        return replace(self, wishes=NO_OFFERS, relaxed=relaxed, clock=clock)

    def timed(self, time: Time, start: bool = False) -> "Room":
        """With its clock following the table. Every change of a room passes through here."""
        if self.clock is None or not (start or self.is_timed):
            return self
        clock = self.clock.following(self.table, time)
        return self if clock is self.clock else replace(self, clock=clock)

    def may_claim(self, seat: Seat, time: Time) -> bool:
        clock = self.clock
        return bool(clock and clock.left(other(seat), time).is_up and not clock.left(seat, time).is_running)

    def abandoned_at(self, seat: Seat) -> float | None:
        """The time from which that player has given the match up, if they stay away."""
        if not self.is_at_stake or (self.relaxed and not self.table.waits_for(seat)):
            return None
        away = 24 * 60 * RELAXED_AWAY_DAYS if self.relaxed else AWAY_MINUTES
        return max(self.seats[seat - 1].visited_at, self.moved_at) + 60 * away

    def is_abandoned_by(self, seat: Seat, here: Collection[int], now: float) -> bool:
        since = self.abandoned_at(seat)
        return since is not None and since <= now and seat not in here

    def claimed(self, key_hash: str, time: Time, here: Collection[int] = SEATS) -> "Room":
        """A win on time. A move that was saved first has started the other clock, and stands."""
        seat = self.own_seat(key_hash)
        if self.may_claim(seat, time) or self.is_abandoned_by(other(seat), here, time.now):
            return replace(self, table=self.table.resigned(other(seat), timeout=True))
        if self.table.match.winner:
            return self
        raise Refusal("Your opponent is not out of time any more.")

    def unwatched(self, key_hash: str) -> "Room":
        """Either player can end it."""
        self.own_seat(key_hash)
        return replace(self, watch="") if self.watch else self

    def reacted(self, key_hash: str, reaction: Reaction, now: float) -> "Room":
        seat = self.own_seat(key_hash)
        if 0 <= now - self.seats[seat - 1].reacted_at < REACTION_GAP:
            raise too_many_reactions()
        return self.noting(seat, reaction=reaction, reacted_at=int(now))

    def resigned(self, key_hash: str, match_id: str) -> "Room":
        """It names the match, since a new one may have begun behind the question."""
        table = self.table.resigned(self.own_seat(key_hash))
        return (
            replace(self, table=table)
            if table is not self.table and table.match.header.id == match_id
            else self
        )

    def via(self, seat: Seat) -> str:
        taken = self.seats[seat - 1]
        return via_membership(self.club, taken.member) if self.club else taken.key_hash

    def known_as(self, seat: Seat) -> str:
        """The ids by which the opponent's tally knows whoever sits there."""
        own = self.via(seat) if self.club else f"{self.id} {seat}"
        ids = self.seats[seat - 1].known_as
        return f"{public_id(own)} {ids}".strip() if self.club or not ids else ids

    def result_for(self, seat: Seat, now: float) -> Result | None:
        """None while the match goes on."""
        if not self.table.match.winner:
            return None
        return Result.of(self.table.match, now, OnlineSeat(seat, self.known_as(other(seat)), self.via(seat)))

    def handed_over(self, seat: Seat, key_hash: str, loss: Loss) -> "Room":
        """If another has seen the link, the hand in play is dealt again, and the opponent is told."""
        taken = self.seats[seat - 1].followed_by(key_hash, loss)
        if loss is not Loss.GIVEN:
            return self.with_seat(seat, taken)
        table = self.table.dealt_again()
        return replace(self, table=table).with_seat(seat, replace(taken, dealt_again_at=table.position))

    def left(self, key_hash: str) -> "Room":
        """Leaving a match that is at stake is resigning it."""
        seat = self.own_seat(key_hash)
        return (replace(self, table=self.table.resigned(seat)) if self.is_at_stake else self).vacated(seat)

    def vacated(self, seat: Seat) -> "Room":
        """The seat goes to a key that nobody has, and nobody watches any more."""
        gone = self.seats[seat - 1].followed_by(new_key(), Loss.LEFT)
        return replace(self.with_seat(seat, gone), watch="", wishes=NO_OFFERS, clock=None)

    @property
    def deserted(self) -> bool:
        return all(taken.has_left for taken in self.seats)

    def own_seat(self, key_hash: str) -> Seat:
        if seat := self.seat_of(key_hash):
            return seat
        raise Refusal("You have no seat at this table.")

    def noting(self, seat: Seat, **facts: Any) -> "Room":
        """About a seat."""
        taken = replace(self.seats[seat - 1], **facts)
        return self if taken == self.seats[seat - 1] else self.with_seat(seat, taken)

    def with_seat(self, seat: Seat, taken: TakenSeat) -> "Room":
        return replace(self, seats=(*self.seats[: seat - 1], taken, *self.seats[seat:]))


def via_membership(club: str, member: int) -> str:
    return f"{club}:{member}"


def too_many_reactions() -> Refusal:
    return Refusal("Please wait a moment before you say more.")
