"""The server's secrets. Each is made when it is first needed."""

from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa
from sqlmodel import select

from gin.rooms.tokens import new_secret
from storage.db.database import writing
from storage.db.models import SecretRow


def secret(engine: sa.Engine, name: str, make: Callable[[], str]) -> str:
    """Of instances that make it at the same time, all get the first one's."""
    stored = select(SecretRow.value).where(SecretRow.name == name)
    with suppress(sa.exc.IntegrityError), writing(engine) as connection:
        if connection.scalar(stored) is None:
            connection.execute(sa.insert(SecretRow), {"name": name, "value": make()})
    with engine.connect() as connection:
        return str(connection.execute(stored).scalar_one())


def mark_of(engine: sa.Engine) -> str:
    """What tells one database from another. A restore brings it along."""
    return secret(engine, "mark", new_secret)
