"""A room keeps its match's header and the rules on offer, and a seat knows its player.

An empty header gives a match the standard rules, and the id that histories already know it by.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("room", sa.Column("header", sa.Text, nullable=False, server_default="{}"))
    op.add_column("room", sa.Column("proposal", sa.Text, nullable=False, server_default=""))
    op.add_column("seat", sa.Column("person", sa.String(32), nullable=False, server_default=""))
