"""A room as an immutable value: its table, and who holds its seats."""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass, replace

from gin import new_match
from gin.core.deal import shuffle
from gin.core.rules import SEATS, STANDARD, Rules, Seat, other
from gin.core.table import Human, Refusal, Table

SEATING = (Human("host"), Human("guest"))
TRANSFER_MINUTES = 10
_SECRET = re.compile(r"[0-9a-f]{32}")


def new_secret() -> str:
    """128 random bits: a room's id, or a one-time link. Browsers make seat keys in the same form."""
    return secrets.token_hex(16)


def is_secret(text: object) -> bool:
    return isinstance(text, str) and bool(_SECRET.fullmatch(text))


def digest(secret: str) -> str:
    # The secrets are random, so there is nothing to guess and no need for a slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Holder:
    key_hash: str
    transfer_hash: str = ""
    transfer_until: int = 0
    person: str = ""  # the same in each of a player's rooms, for the tally. It opens nothing


@dataclass(frozen=True, slots=True)
class Room:
    id: str
    table: Table
    holders: tuple[Holder, ...]  # the host, then the guest once there is one
    revision: int = 0

    @staticmethod
    def open(room_id: str, key_hash: str, name: str, rules: Rules = STANDARD) -> "Room":
        return Room(room_id, Table(new_match(rules=rules), SEATING), (Holder(key_hash),)).renamed(
            key_hash, name
        )

    @property
    def full(self) -> bool:
        return len(self.holders) == len(SEATS)

    @property
    def names(self) -> tuple[str, str]:
        return self.table.match.header.names

    def seat_of(self, key_hash: str) -> Seat | None:
        for seat, holder in zip(SEATS, self.holders, strict=False):
            if hmac.compare_digest(holder.key_hash, key_hash):
                return seat
        return None

    def friend_of(self, seat: Seat) -> str:
        """What this seat's tally knows the other player by; empty until that is known."""
        person = self.holders[other(seat) - 1].person if self.full else ""
        return person and digest(person)[:16]

    def introduced(self, key_hash: str, person: str) -> "Room":
        seat = self._own_seat(key_hash)
        return (
            self
            if self.holders[seat - 1].person
            else self._with(seat, replace(self.holders[seat - 1], person=person))
        )

    def under(self, key_hash: str, rules: Rules) -> "Room":
        """The host chooses other rules before the guest has come."""
        self._own_seat(key_hash)
        if rules == self.table.match.rules:
            return self
        if self.full:
            raise Refusal("A running match keeps its rules.")
        return replace(self, table=replace(self.table, match=self.table.match.new_round(shuffle(), rules)))

    def joined(self, key_hash: str, name: str, read: Rules | None = None) -> "Room":
        """`read` are the rules that the guest was shown."""
        if self.seat_of(key_hash):
            return self
        if self.full:
            raise Refusal("This room is full.")
        if read not in (None, self.table.match.rules):
            raise Refusal("The rules have just changed. Please read them again.")
        return replace(self, holders=(*self.holders, Holder(key_hash))).renamed(key_hash, name)

    def renamed(self, key_hash: str, name: str) -> "Room":
        match, (host, guest) = self.table.match, self.names
        header = match.header.named(*((name, guest) if self._own_seat(key_hash) == 1 else (host, name)))
        return replace(self, table=replace(self.table, match=match.with_header(header)))

    def offering_transfer(self, key_hash: str, token: str, now: float) -> "Room":
        seat = self._own_seat(key_hash)
        until = int(now) + 60 * TRANSFER_MINUTES
        return self._with(
            seat, replace(self.holders[seat - 1], transfer_hash=digest(token), transfer_until=until)
        )

    def transferred(self, token: str, key_hash: str, now: float) -> "Room":
        """The seat that the token was made for passes to this key. The token and the old key end."""
        for seat, holder in zip(SEATS, self.holders, strict=False):
            if hmac.compare_digest(holder.transfer_hash, digest(token)) and now <= holder.transfer_until:
                if self.seat_of(key_hash) not in (None, seat):
                    raise Refusal("This browser already holds the other seat.")
                return self._with(seat, Holder(key_hash, person=holder.person))
        raise Refusal("This link has been used or has run out. Make a new one where the seat is now.")

    def _own_seat(self, key_hash: str) -> Seat:
        if seat := self.seat_of(key_hash):
            return seat
        raise Refusal("You have no seat at this table.")

    def _with(self, seat: Seat, holder: Holder) -> "Room":
        return replace(self, holders=(*self.holders[: seat - 1], holder, *self.holders[seat:]))
