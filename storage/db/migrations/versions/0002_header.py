"""A room keeps its match's header. An empty one gives a match the id that histories already know it by."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("room", sa.Column("header", sa.Text, nullable=False, server_default="{}"))
