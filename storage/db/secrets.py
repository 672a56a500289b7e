"""The server's secrets. Each is made when it is first needed."""

from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa
from sqlmodel import select

from storage.db.models import SecretRow


def secret(engine: sa.Engine, name: str, make: Callable[[], str]) -> str:
    """Of instances that make it at the same time, all get the first one's."""
    while True:
        with suppress(sa.exc.IntegrityError), engine.begin() as connection:
            if (
                found := connection.scalar(select(SecretRow.value).where(SecretRow.name == name))
            ) is not None:
                return str(found)
            connection.execute(sa.insert(SecretRow), {"name": name, "value": make()})
