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
    resets: dict[str, Annotated[float, Field(allow_inf_nan=False)]] = {}
    same: tuple[_Ids, ...] = ()


def _read(text: str | None) -> People:
    stored = _Stored.model_validate_json(text) if text else _Stored(format=1)
    return People({one: Guest(*guest) for one, guest in stored.guests.items()}, stored.resets, stored.same)


DOCUMENT: Document[People] = Document(
    "gin-rummy:people",
    800_000,
    _read,
    lambda people: _Stored(format=1, **people._asdict()).model_dump_json(),
    lambda own, others: own.joined(others)[0],
    Message("The names in your tallies are damaged or from a newer version."),
    Message("This browser blocks cookies, so no history is kept."),
)
