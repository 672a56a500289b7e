"""A player's documents as rows. Sums of their ledger are kept among them, until that changes."""

from contextlib import suppress
from typing import TypeVar

import sqlalchemy as sa
from pydantic import ValidationError

from storage.db.players import DOCUMENT, PLAYER, Access
from storage.documents import grades, people
from storage.documents.document import Document, Unreadable
from storage.shelf import Item
from storage.store import Full

T = TypeVar("T")
SUMS = "sums:"  # begins their names
_SUMMED = (people.DOCUMENT.key, grades.DOCUMENT.key)


def read(access: Access, name: str) -> Item:
    wanted = sa.select(DOCUMENT.c.text, DOCUMENT.c.version).filter_by(player_id=access.player, name=name)
    found = access.connection.execute(wanted).first()
    return Item(str(found.text), found.version) if found else Item(None, 0)


def write(access: Access, name: str, text: str, version: int | None = None) -> bool:
    """Unless a `version` is given, and it has another by now."""
    now = read(access, name).version
    if version not in (None, now):
        return False
    own = {"player_id": access.player, "name": name}
    access.connection.execute(DOCUMENT.delete().filter_by(**own))
    access.connection.execute(DOCUMENT.insert(), own | {"version": now + 1, "text": text})
    if name in _SUMMED:
        drop_the_sums(access)
    return True


def value_of(access: Access, document: Document[T]) -> T:
    """Raises Unreadable."""
    try:
        return document.read(read(access, document.key).text)
    except ValidationError:
        raise Unreadable(document.unreadable.template) from None


def put(access: Access, document: Document[T], value: T) -> None:
    """Raises Full."""
    if len(text := document.write(value)) > document.longest:
        raise Full("Your tallies have as many different names as they can hold.")
    write(access, document.key, text)


def merge(access: Access, document: Document[T], text: str) -> None:
    """What cannot be read is set aside, so that nothing is lost."""
    with suppress(ValidationError):
        other = document.read(text)
        try:
            return put(access, document, document.merged(value_of(access, document), other))
        except Unreadable:
            set_aside(access, document.key)
            return put(access, document, other)
    write(access, f"{document.key}:set-aside", text)
    return None


def set_aside(access: Access, name: str) -> None:
    if (text := read(access, name).text) is not None:
        write(access, f"{name}:set-aside", text)
        access.connection.execute(DOCUMENT.delete().filter_by(player_id=access.player, name=name))


def drop_the_sums(access: Access) -> None:
    own = DOCUMENT.delete().filter_by(player_id=access.player)
    access.connection.execute(own.where(DOCUMENT.c.name.startswith(SUMS)))


def revision(access: Access) -> tuple[str, int]:
    """It differs after any change of the player."""
    return access.player, access.connection.scalar(
        sa.select(PLAYER.c.revision).filter_by(id=access.player)
    ) or 0


def keep_sums(access: Access, name: str, text: str, read_at: tuple[str, int]) -> None:
    """Unless the player has changed since, but for the lock of this write."""
    if revision(access) == (read_at[0], read_at[1] + 1):
        write(access, SUMS + name, text)
