"""A result knows the other entries of its match, a member their news, and a club its seasons."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for table, name, kind, default in (
        ("result", "agreed_by", sa.Integer(), "0"),
        ("result", "same_as", sa.BigInteger(), "0"),
        ("result", "handicapped", sa.Boolean(), sa.false()),
        ("result", "is_from_a_pad", sa.Boolean(), sa.false()),
        ("result", "reason", sa.String(16), ""),
        ("member", "news", sa.Text(), "[]"),
        ("member", "claim", sa.String(64), ""),
        ("member", "claim_is_declined", sa.Boolean(), sa.false()),
        ("member", "merged_into", sa.Integer(), "0"),
        ("club", "seasons", sa.Text(), "[]"),
        ("club", "notice", sa.Text(), ""),
        ("room", "moved_at", sa.BigInteger(), "0"),
        ("seat", "put_off", sa.Boolean(), sa.false()),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
