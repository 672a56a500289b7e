"""What a match is, apart from its cards: its id, its rules, who sits where, and where it comes from."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from gin.core.deal import Deal
from gin.core.names import clean_name
from gin.core.rules import SEATS, STANDARD, Rules, Seat, other
from gin.core.score_sheet import Standing

_ID = re.compile(r"[0-9a-f]{20}")
_LEVEL = re.compile(r"[a-z]{1,20}")
_KEYS = ("id", "origin", "names", "level", "seat", "easiest", "resigned", "timeout", "hints", "helped")


class Origin(StrEnum):
    PLAYED = "played"  # here, from its first deal
    IMPORTED = "imported"
    PRACTICE = "practice"


class Hints(StrEnum):
    """Whom two people have agreed to let ask the coach."""

    FIRST = "first"
    SECOND = "second"
    BOTH = "both"
    NOBODY = "nobody"

    def are_for(self, seat: Seat) -> bool:
        return self in (Hints.BOTH, (Hints.FIRST, Hints.SECOND)[seat - 1])

    @property
    def turned(self) -> "Hints":
        return {Hints.FIRST: Hints.SECOND, Hints.SECOND: Hints.FIRST}.get(self, self)


class Player(NamedTuple):
    name: str = ""  # empty if none was given
    level: str = ""  # empty for a person


@dataclass(frozen=True, slots=True)
class Header:
    id: str
    rules: Rules = STANDARD
    players: tuple[Player, Player] = (Player(), Player())  # by seat
    seat: Seat = 1  # of the person whose record this is; the computer has the other
    origin: Origin = Origin.PLAYED
    easiest: str = ""  # of the levels that played before the present one
    kept: str = "{}"  # what else its record said, as JSON
    resigned: Seat | None = None  # who gave the match up
    timeout: bool = False  # or rather, ran out of time
    hints: Hints | None = None  # None leaves it to the table
    helped: bool = False  # by hints, or by taking back a discard against the computer
    opening: Standing | None = None  # of a hand that was taken out of its match. No record holds it

    @property
    def names(self) -> tuple[str, str]:
        return self.players[0].name, self.players[1].name

    @property
    def level(self) -> str:
        """The computer's; empty between two people."""
        return self.players[other(self.seat) - 1].level

    def named(self, first: str, second: str) -> "Header":
        return replace(self, players=_players((clean_name(first), clean_name(second)), self.seat, self.level))

    def against(self, level: str, seat: Seat | None = None) -> "Header":
        """With the computer at this level opposite `seat`. An empty level leaves both seats to people."""
        seat = seat or self.seat
        return replace(self, players=_players(self.names, seat, level), seat=seat)

    def for_new_round(self, deal: Deal, rules: Rules) -> "Header":
        """The same table begins another match. Imported names and sides belonged to the old one."""
        if self.origin is Origin.IMPORTED:
            return Header(new_id(deal), rules).against(self.level)
        helped = self.hints not in (None, Hints.NOBODY)
        return Header(
            new_id(deal), rules, self.players, self.seat, self.origin, hints=self.hints, helped=helped
        )


def _players(names: tuple[str, str], seat: Seat, level: str) -> tuple[Player, Player]:
    first, second = (Player(names[one - 1], "" if one == seat else level) for one in SEATS)
    return first, second


def _id_from(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def new_id(first_deal: Deal) -> str:
    """From the deal's random salt, so that a seeded match is the same each time and draws nothing more."""
    return _id_from(first_deal.salt or first_deal.text)


def _old_id(first_deal: Deal) -> str:
    """For a record without one. Histories hold such matches under it, so never change this."""
    return _id_from(first_deal.text)


def read_header(fields: dict[str, Any], first_deal: Deal, rules: Rules = STANDARD) -> Header:
    """From a record's further keys. A value that is not as the game writes it is kept, and never an error."""
    header = _understood(fields, first_deal)
    written = _written(header, first_deal)
    kept = {
        key: value for key, value in fields.items() if key not in written or not _same(written[key], value)
    }
    return replace(header, rules=rules, kept=json.dumps(kept, sort_keys=True))


def header_fields(header: Header, first_deal: Deal) -> dict[str, Any]:
    """The further keys that a record needs for this header, which `read_header` reads."""
    written, kept = _written(header, first_deal), json.loads(header.kept)
    as_kept = _written(_understood(written | kept, first_deal), first_deal)
    outdated = [key for key in _KEYS if as_kept.get(key) != written.get(key)]
    return written | {key: value for key, value in kept.items() if key not in outdated}


def _same(first: object, second: object) -> bool:
    return type(first) is type(second) and first == second


def _level(value: object) -> str:
    level = value.strip().lower() if isinstance(value, str) else ""
    return level if _LEVEL.fullmatch(level) else ""


def _understood(fields: dict[str, Any], first_deal: Deal) -> Header:
    id_, origin, names, level, seat, easiest, resigned, timeout, hints, helped = map(fields.get, _KEYS)
    id_ = id_ if isinstance(id_, str) and _ID.fullmatch(id_) else _old_id(first_deal)
    match easiest:
        case [str(earlier), str(key)]:  # older records also name the match that this is about
            easiest = earlier if key.endswith(id_) else ""
    header = Header(
        id_,
        origin=Origin(origin) if origin in list(Origin) else Origin.PLAYED,
        easiest=_level(easiest),
        resigned=next((one for one in SEATS if _same(resigned, one)), None),
        timeout=timeout is True,
        hints=Hints(hints) if hints in list(Hints) else None,
        helped=helped is True,
    ).against(_level(level), 2 if seat == 2 else 1)
    return header.named(*names) if isinstance(names, list) and len(names) == 2 else header


def _written(header: Header, first_deal: Deal) -> dict[str, Any]:
    """Only what differs from a record with no further keys."""
    values = (
        header.id != _old_id(first_deal) and header.id,
        header.origin is not Origin.PLAYED and header.origin.value,
        any(header.names) and list(header.names),
        header.level,
        header.seat != 1 and header.seat,
        header.easiest,
        header.resigned,
        header.timeout,
        header.hints and header.hints.value,
        header.helped,
    )
    return {key: value for key, value in zip(_KEYS, values, strict=True) if value}
