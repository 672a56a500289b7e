"""Rooms, their past hands and their seats."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _room_id() -> sa.Column[str]:
    return sa.Column("room_id", sa.String(32), sa.ForeignKey("room.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "room",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("hand", sa.Text, nullable=False),
        sa.Column("offers", sa.String(32), nullable=False),
        sa.Column("active_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "past_hand",
        _room_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("hand", sa.Text, nullable=False),
    )
    op.create_table(
        "seat",
        _room_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("key_hash", sa.String(64), nullable=False),
        sa.Column("transfer_hash", sa.String(64), nullable=False),
        sa.Column("transfer_until", sa.BigInteger, nullable=False),
    )
