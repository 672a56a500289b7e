"""The database's tables. A change here needs a migration in migrations/versions."""

from sqlalchemy import BigInteger, Text
from sqlmodel import Field, SQLModel


class RoomRow(SQLModel, table=True):
    """A room and its current hand. A move rewrites only this row, however long the match is."""

    __tablename__ = "room"

    id: str = Field(primary_key=True, max_length=32)
    revision: int  # rises with every change of the room, its seats or its hands
    position: int
    hand: str = Field(sa_type=Text)  # as in a record
    offers: str = Field(max_length=32)  # by seat, joined with a comma
    active_at: int = Field(sa_type=BigInteger)  # Unix time
    # The keys of its record, but for the hands and the names.
    header: str = Field(default="{}", sa_type=Text, sa_column_kwargs={"server_default": "{}"})
    # Other rules on offer for a new round: a preset's name or JSON.
    proposal: str = Field(default="", sa_type=Text, sa_column_kwargs={"server_default": ""})


class PastHandRow(SQLModel, table=True):
    __tablename__ = "past_hand"

    room_id: str = Field(primary_key=True, foreign_key="room.id", ondelete="CASCADE", max_length=32)
    number: int = Field(primary_key=True)
    hand: str = Field(sa_type=Text)


class SeatRow(SQLModel, table=True):
    __tablename__ = "seat"

    room_id: str = Field(primary_key=True, foreign_key="room.id", ondelete="CASCADE", max_length=32)
    number: int = Field(primary_key=True)
    name: str = Field(sa_type=Text)
    key_hash: str = Field(max_length=64)
    transfer_hash: str = Field(max_length=64)  # empty unless a link to move the seat is out
    transfer_until: int = Field(sa_type=BigInteger)
    person: str = Field(default="", max_length=32, sa_column_kwargs={"server_default": ""})


class SecretRow(SQLModel, table=True):
    """A random value that every instance shares, and no page sees."""

    __tablename__ = "secret"

    name: str = Field(primary_key=True, max_length=32)
    value: str = Field(sa_type=Text)
