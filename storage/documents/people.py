"""A player's guests, and what they have said of their tallies, as that is stored."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from gin.core.message import Message
from gin.core.names import FACES
from gin.players.people import Guest, People
from storage.documents.document import Document
from storage.documents.fields import Name

_GuestId = Annotated[str, Field(pattern=r"^g[0-9a-f]{12}x{0,50}$")]
_Ids = Annotated[str, Field(pattern=r"^[0-9a-z ]+$")]


class _Stored(BaseModel):
    format: Literal[1]
    guests: dict[_GuestId, tuple[Name, Annotated[int, Field(ge=0, le=FACES)]]] = {}
    uncounted: tuple[Annotated[str, Field(max_length=8)], ...] = ()
    same: tuple[_Ids, ...] = ()


def _read(text: str | None) -> People:
    stored = _Stored.model_validate_json(text) if text else _Stored(format=1)
    guests = {one: Guest(*guest) for one, guest in stored.guests.items()}
    return People(guests, frozenset(stored.uncounted), stored.same)


def _write(people: People) -> str:
    facts = people._asdict() | {"format": 1, "uncounted": sorted(people.uncounted)}
    return _Stored.model_validate(facts).model_dump_json()


DOCUMENT: Document[People] = Document(
    "gin-rummy:people",
    800_000,
    _read,
    _write,
    lambda own, others: own.joined(others)[0],
    Message("The names in your tallies are damaged or from a newer version."),
    Message("This browser blocks cookies, so no history is kept."),
)
