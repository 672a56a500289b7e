"""A room can be relaxed or watched, and remembers more of its players.

For the rooms that exist, the last activity stands in for when they were opened and last visited.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_COLUMNS: dict[str, dict[str, sa.types.TypeEngine[Any]]] = {
    "room": {"relaxed": sa.Boolean(), "watch": sa.String(32), "opened_at": sa.BigInteger()},
    "seat": {
        "gift_hash": sa.String(64),
        "gift_until": sa.BigInteger(),
        "was_given": sa.Boolean(),
        "dealt_again_at": sa.Integer(),
        "former": sa.Text(),
        "has_left": sa.Boolean(),
        "visited_at": sa.BigInteger(),
        "seen": sa.Integer(),
        "wish": sa.String(16),
        "reaction": sa.String(16),
        "reacted_at": sa.BigInteger(),
        "push": sa.Text(),
    },
}


def upgrade() -> None:
    for table, columns in _COLUMNS.items():
        for name, kind in columns.items():
            default = (
                sa.false() if isinstance(kind, sa.Boolean) else "0" if isinstance(kind, sa.Integer) else ""
            )
            op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    op.create_index("ix_room_watch", "room", ["watch"])
    op.execute("UPDATE room SET opened_at = active_at")
    op.execute("UPDATE seat SET visited_at = coalesce((SELECT active_at FROM room WHERE id = room_id), 0)")
