"""The database's tables, and what a sound row holds. A change of columns needs a migration."""

from typing import Annotated, Any

from pydantic import Field as Check
from sqlalchemy import BigInteger, Double, Index, Table, Text, false
from sqlmodel import Field, SQLModel

from gin.core.consent import Matter
from gin.core.names import FACES
from gin.rooms.clock import SPEEDS
from gin.rooms.seat import Reaction

_EMPTY, _ZERO, _NO = ({"server_default": value} for value in ("", "0", false()))
_HASH, _SECRET = "[0-9a-f]{64}", "[0-9a-f]{32}"
_MATTER = "|".join(Matter)
_Count = Annotated[int, Check(ge=0, lt=2**53)]  # the bound leaves room to count on


def _optional(pattern: str, longest: int, **column: Any) -> Any:
    """A short text that is empty, or else has this form."""
    return Field("", max_length=longest, schema_extra={"pattern": f"^({pattern})?$"}, **column)


def table_named(name: str) -> Table:
    """For statements that need none of the ORM's bookkeeping."""
    return SQLModel.metadata.tables[name]


class RoomRow(SQLModel, table=True):
    """A room and its current hand. A move rewrites only this row, however long the match is."""

    __tablename__ = "room"

    id: str = Field(primary_key=True, max_length=32)
    revision: _Count  # rises with every change of the room, its seats or its hands
    position: _Count
    hand: str = Field(sa_type=Text)  # as in a record
    offers: str = Field(max_length=32, schema_extra={"pattern": f"^({_MATTER})?,({_MATTER})?$"})  # by seat
    active_at: _Count = Field(sa_type=BigInteger)  # Unix time
    # The keys of its record, but for the hands and the names.
    header: str = Field(default="{}", sa_type=Text, sa_column_kwargs={"server_default": "{}"})
    # Other rules on offer for a new round: a preset's name or JSON.
    proposal: str = Field(default="", sa_type=Text, sa_column_kwargs=_EMPTY)
    relaxed: bool = Field(default=False, sa_column_kwargs=_NO)
    watch: str = _optional(_SECRET, 32, index=True, sa_column_kwargs=_EMPTY)
    opened_at: _Count = Field(default=0, sa_type=BigInteger, sa_column_kwargs=_ZERO)
    summary: str = _optional("([0-9]{1,16},){4}[012],[012]", 64, sa_column_kwargs=_EMPTY)  # a `Summary`
    club: str = _optional(_SECRET, 32, index=True, sa_column_kwargs=_EMPTY)
    friendly: bool = Field(default=False, sa_column_kwargs=_NO)
    event: _Count = Field(default=0, sa_column_kwargs=_ZERO)
    round: _Count = Field(default=0, sa_column_kwargs=_ZERO)
    clock: str = Field(default="", sa_type=Text, sa_column_kwargs=_EMPTY)  # a `Clock` as JSON
    moved_at: _Count = Field(default=0, sa_type=BigInteger, sa_column_kwargs=_ZERO)  # at a club's table


class PastHandRow(SQLModel, table=True):
    __tablename__ = "past_hand"

    room_id: str = Field(primary_key=True, foreign_key="room.id", ondelete="CASCADE", max_length=32)
    number: int = Field(primary_key=True)
    hand: str = Field(sa_type=Text)


class SeatRow(SQLModel, table=True):
    """`TakenSeat` explains the columns."""

    __tablename__ = "seat"

    room_id: str = Field(primary_key=True, foreign_key="room.id", ondelete="CASCADE", max_length=32)
    number: int = Field(primary_key=True)
    name: str = Field(sa_type=Text)
    key_hash: str = Field(max_length=64, schema_extra={"pattern": f"^{_HASH}$"})
    known_as: str = Field(default="", sa_type=Text, sa_column_kwargs=_EMPTY)
    gift_hash: str = _optional(_HASH, 64, sa_column_kwargs=_EMPTY)
    gift_until: _Count = Field(default=0, sa_type=BigInteger, sa_column_kwargs=_ZERO)
    gift_is_used: bool = Field(default=False, sa_column_kwargs=_NO)
    dealt_again_at: _Count = Field(default=0, sa_column_kwargs=_ZERO)
    former: str = Field(default="", sa_type=Text, sa_column_kwargs=_EMPTY)
    has_left: bool = Field(default=False, sa_column_kwargs=_NO)
    visited_at: _Count = Field(default=0, sa_type=BigInteger, sa_column_kwargs=_ZERO)
    seen: _Count = Field(default=0, sa_column_kwargs=_ZERO)
    wish: str = _optional(_MATTER, 16, sa_column_kwargs=_EMPTY)
    reaction: str = _optional("|".join(Reaction), 16, sa_column_kwargs=_EMPTY)
    face: _Count = Field(default=0, le=FACES, sa_column_kwargs=_ZERO)
    reacted_at: _Count = Field(default=0, sa_type=BigInteger, sa_column_kwargs=_ZERO)
    push: str = Field(default="", sa_type=Text, sa_column_kwargs=_EMPTY)
    member: _Count = Field(default=0, sa_column_kwargs=_ZERO)
    put_off: bool = Field(default=False, sa_column_kwargs=_NO)


class SecretRow(SQLModel, table=True):
    """A value that every instance shares, and no page sees."""

    __tablename__ = "secret"

    name: str = Field(primary_key=True, max_length=32)
    value: str = Field(sa_type=Text)


class ClubRow(SQLModel, table=True):
    __tablename__ = "club"

    id: str = Field(primary_key=True, max_length=32)
    revision: _Count  # rises with every change of the club. A row below has that of its last change
    name: str = Field(sa_type=Text)
    rules: str = Field(sa_type=Text)  # a preset's name or JSON
    speed: str = _optional("|".join(SPEEDS), 16)
    invitation: str = _optional(_SECRET, 32, index=True)
    active_at: _Count = Field(sa_type=BigInteger)
    seasons: str = Field(default="[]", sa_type=Text, sa_column_kwargs={"server_default": "[]"})  # as JSON
    notice: str = Field(default="", sa_type=Text, sa_column_kwargs=_EMPTY)


def _of_a_club() -> Any:
    return Field(primary_key=True, foreign_key="club.id", ondelete="CASCADE", max_length=32)


class MemberRow(SQLModel, table=True):
    """`Member` explains the columns."""

    __tablename__ = "member"
    __table_args__ = (Index("ix_member_news", "club_id", "revision"),)

    club_id: str = _of_a_club()
    number: int = Field(primary_key=True)
    revision: int
    name: str = Field(sa_type=Text)
    key_hash: str = Field(max_length=64, schema_extra={"pattern": f"^{_HASH}$"})
    role: str = Field(max_length=16)
    former: str = Field(sa_type=Text)
    link_by_another: bool
    watchable: bool
    refuses: str = Field(sa_type=Text)  # as JSON
    looking_since: float = Field(sa_type=Double)
    challenges: str = Field(sa_type=Text)  # as JSON
    called_to: str = _optional(_SECRET, 32)
    called_until: _Count = Field(sa_type=BigInteger)
    push: str = Field(sa_type=Text)
    used_link: str = _optional(_HASH, 64, sa_column_kwargs=_EMPTY)
    news: str = Field(default="[]", sa_type=Text, sa_column_kwargs={"server_default": "[]"})  # as JSON
    claim: str = _optional(_HASH, 64, sa_column_kwargs=_EMPTY)
    claim_is_declined: bool = Field(default=False, sa_column_kwargs=_NO)
    merged_into: _Count = Field(default=0, sa_column_kwargs=_ZERO)


class ResultRow(SQLModel, table=True):
    """`ClubResult` explains the columns."""

    __tablename__ = "result"
    __table_args__ = (
        Index("ix_result_news", "club_id", "revision"),
        Index("ix_result_event", "club_id", "event", "revision"),
    )

    club_id: str = _of_a_club()
    id: int = Field(primary_key=True, sa_type=BigInteger)
    played_at: float = Field(sa_type=Double)
    winner: int
    loser: int
    winners_points: int
    losers_points: int
    target: int
    rated: bool
    entered_by: int
    state: str = Field(max_length=16)
    corrected: bool
    revision: int
    event: int
    round: int
    agreed_by: int = Field(default=0, sa_column_kwargs=_ZERO)
    same_as: int = Field(default=0, sa_type=BigInteger, sa_column_kwargs=_ZERO)
    is_from_a_pad: bool = Field(default=False, sa_column_kwargs=_NO)
    handicapped: bool = Field(default=False, sa_column_kwargs=_NO)
    reason: str = Field(default="", max_length=16, sa_column_kwargs=_EMPTY)


class EventRow(SQLModel, table=True):
    """Its results are rows of their own."""

    __tablename__ = "event"
    __table_args__ = (Index("ix_event_news", "club_id", "revision"),)

    club_id: str = _of_a_club()
    number: int = Field(primary_key=True)
    revision: int
    plan: str = Field(sa_type=Text)  # as JSON


class RecordRow(SQLModel, table=True):
    """Of a result that was played online. It has no names, so that those can be changed or taken off."""

    __tablename__ = "record"
    __table_args__ = (Index("ix_record_age", "club_id", "revision"),)

    club_id: str = _of_a_club()
    result_id: int = Field(primary_key=True, sa_type=BigInteger)
    revision: int
    first_member: int
    second_member: int
    record: str = Field(sa_type=Text)


class PlayerRow(SQLModel, table=True):
    __tablename__ = "player"

    id: str = Field(primary_key=True, max_length=32)
    revision: int = Field(sa_type=BigInteger)  # rises with every change of the rows below, and so locks them
    name: str = Field(sa_type=Text)
    face: int
    known_as: str = Field(sa_type=Text)  # the public ids that they have had
    size: int = Field(sa_type=BigInteger)  # the characters of the records that they have filed
    active_at: int = Field(sa_type=BigInteger, index=True)


def _of_a_player(**column: Any) -> Any:
    return Field(foreign_key="player.id", ondelete="CASCADE", max_length=32, **column)


class DeviceRow(SQLModel, table=True):
    __tablename__ = "device"

    key_hash: str = Field(primary_key=True, max_length=64)
    player_id: str = _of_a_player(index=True)
    label: str = Field(max_length=40)
    added_at: float = Field(sa_type=Double)
    seen_at: float = Field(sa_type=Double)
    removed: bool  # the row stays until that browser has been told


class DeviceLinkRow(SQLModel, table=True):
    """A link for another device, or a browser's request to become one."""

    __tablename__ = "device_link"

    token_hash: str = Field(primary_key=True, max_length=64)
    player_id: str = _of_a_player(index=True)
    until: float = Field(sa_type=Double)
    asker: str = Field(max_length=64)  # the hash of that browser's key, once one asks
    label: str = Field(max_length=40)  # of the asker, and before that of the device that made it
    declined: bool


class HoldingRow(SQLModel, table=True):
    """A player's key to a seat or a membership."""

    __tablename__ = "holding"

    player_id: str = _of_a_player(primary_key=True)
    key_hash: str = Field(primary_key=True, max_length=64, index=True)
    room_id: str | None = Field(foreign_key="room.id", ondelete="CASCADE", max_length=32, index=True)
    club_id: str | None = Field(foreign_key="club.id", ondelete="CASCADE", max_length=32, index=True)
    device: str = Field(max_length=64)  # as of a `Holding`
    since: float = Field(sa_type=Double)


class DocumentRow(SQLModel, table=True):
    __tablename__ = "document"

    player_id: str = _of_a_player(primary_key=True)
    name: str = Field(primary_key=True, max_length=64)
    version: int = Field(sa_type=BigInteger)
    text: str = Field(sa_type=Text)


class LedgerRecordRow(SQLModel, table=True):
    """Apart from the ledger's rows, so that adding those up reads little, and two opponents share one."""

    __tablename__ = "ledger_record"

    digest: str = Field(primary_key=True, max_length=64)
    text: str = Field(sa_type=Text)


class LedgerRow(SQLModel, table=True):
    """`FinishedMatch` and `Filing` explain the columns."""

    __tablename__ = "ledger"
    __table_args__ = (Index("ix_ledger_time", "player_id", "finished", "id"),)

    player_id: str = _of_a_player(primary_key=True)
    mark: str = Field(primary_key=True, max_length=8)
    id: str = Field(primary_key=True, max_length=96)
    finished: float = Field(sa_type=Double)
    kind: str = Field(max_length=16)
    sides: str = Field(sa_type=Text)  # as JSON
    winner: int | None
    seat: int
    rules: str | None = Field(sa_type=Text)
    hands: int
    head_start: float = Field(sa_type=Double)
    helped: bool
    ending: str = Field(max_length=16)
    imported: bool
    accuracy: float | None = Field(sa_type=Double)
    fingerprint: str = Field(max_length=12)
    record: str | None = Field(foreign_key="ledger_record.digest", max_length=64, index=True)
    via: str | None = Field(max_length=64, index=True)


class ShownDayRow(SQLModel, table=True):
    """A result of the daily deals, for friends and club members. A player with no row shows none."""

    __tablename__ = "shown_day"

    player_id: str = _of_a_player(primary_key=True)
    day: str = Field(primary_key=True, max_length=10, index=True)
    points: int
    rules: str = Field(sa_type=Text)
