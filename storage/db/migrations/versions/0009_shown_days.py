"""The results of the daily deals that players show to their friends and clubs."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "shown_day",
        sa.Column(
            "player_id", sa.String(32), sa.ForeignKey("player.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("day", sa.String(10), primary_key=True, index=True),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
    )
