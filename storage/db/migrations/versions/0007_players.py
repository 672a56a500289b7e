"""Players, with their devices, keys, documents and ledgers. env.py files the results that rooms had kept."""

import hashlib
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _column(name: str, kind: Any, *further: Any, nullable: bool = False, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *further, nullable=nullable, **options)


def _of(table: str, name: str, **options: Any) -> sa.Column[Any]:
    return _column(name, sa.String(32), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def upgrade() -> None:
    _add_players()
    _add_the_ledger()
    op.add_column("member", _column("used_link", sa.String(64), server_default=""))
    op.add_column("seat", _column("known_as", sa.Text(), server_default=""))
    op.add_column("seat", _column("gift_is_used", sa.Boolean(), server_default=sa.false()))
    connection, introduce = (
        op.get_bind(),
        "UPDATE seat SET known_as = :new WHERE room_id = :room AND number = :n",
    )
    for room, number, own in connection.exec_driver_sql("SELECT room_id, number, player_id FROM seat").all():
        if own and isinstance(own, str):
            new = hashlib.sha256(own.encode()).hexdigest()[:16]
            connection.execute(sa.text(introduce), {"new": new, "room": room, "n": number})
    for column in ("transfer_hash", "transfer_until", "player_id", "was_given"):
        op.drop_column("seat", column)
    for column in ("owed", "ended"):
        op.drop_column("room", column)


def _add_players() -> None:
    op.create_table(
        "player",
        _column("id", sa.String(32), primary_key=True),
        _column("revision", sa.BigInteger()),
        _column("name", sa.Text()),
        _column("face", sa.Integer()),
        _column("known_as", sa.Text()),
        _column("size", sa.BigInteger()),
        _column("active_at", sa.BigInteger(), index=True),
    )
    op.create_table(
        "device",
        _column("key_hash", sa.String(64), primary_key=True),
        _of("player", "player_id", index=True),
        _column("label", sa.String(40)),
        _column("added_at", sa.Double()),
        _column("seen_at", sa.Double()),
        _column("removed", sa.Boolean()),
    )
    op.create_table(
        "device_link",
        _column("token_hash", sa.String(64), primary_key=True),
        _of("player", "player_id", index=True),
        _column("until", sa.Double()),
        _column("asker", sa.String(64)),
        _column("label", sa.String(40)),
        _column("declined", sa.Boolean()),
    )
    op.create_table(
        "holding",
        _of("player", "player_id", primary_key=True),
        _column("key_hash", sa.String(64), primary_key=True, index=True),
        _of("room", "room_id", nullable=True, index=True),
        _of("club", "club_id", nullable=True, index=True),
        _column("device", sa.String(64)),
        _column("since", sa.Double()),
    )
    op.create_table(
        "document",
        _of("player", "player_id", primary_key=True),
        _column("name", sa.String(64), primary_key=True),
        _column("version", sa.BigInteger()),
        _column("text", sa.Text()),
    )


def _add_the_ledger() -> None:
    op.create_table(
        "ledger_record", _column("digest", sa.String(64), primary_key=True), _column("text", sa.Text())
    )
    op.create_table(
        "ledger",
        _of("player", "player_id", primary_key=True),
        _column("mark", sa.String(8), primary_key=True),
        _column("id", sa.String(96), primary_key=True),
        _column("finished", sa.Double()),
        _column("kind", sa.String(16)),
        _column("sides", sa.Text()),
        _column("winner", sa.Integer(), nullable=True),
        _column("seat", sa.Integer()),
        _column("rules", sa.Text(), nullable=True),
        _column("hands", sa.Integer()),
        _column("head_start", sa.Double()),
        _column("helped", sa.Boolean()),
        _column("ending", sa.String(16)),
        _column("imported", sa.Boolean()),
        _column("accuracy", sa.Double(), nullable=True),
        _column("fingerprint", sa.String(12)),
        _column("record", sa.String(64), sa.ForeignKey("ledger_record.digest"), nullable=True, index=True),
        _column("via", sa.String(64), nullable=True, index=True),
        sa.Index("ix_ledger_time", "player_id", "finished", "id"),
    )
