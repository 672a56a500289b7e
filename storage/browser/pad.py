"""The score pad that a browser keeps. The ledger keeps a finished one in the same form."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, model_validator
from pydantic_core import to_json

from gin.core.message import Message, Problem
from gin.core.pad import MOST_HANDS, Link, Pad, PadHand, scored
from gin.core.rules import Seat, differences, read_rules
from storage.documents.document import Document
from storage.documents.fields import Name, Time

_BY_DEADWOOD = PadHand._fields.index("points")  # the fields of such a hand


class _Stored(BaseModel):
    format: Literal[1, 2]  # 2 has a hand that was given by its points
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    rules: dict[str, Any]
    names: tuple[Name, Name]
    first_dealer: Seat
    entries: tuple[PadHand, ...] = Field(max_length=MOST_HANDS)
    finished: Time = 0
    link: Link | None = None

    @model_validator(mode="after")
    def _could_have_been(self) -> "_Stored":
        try:
            rules = read_rules(self.rules)
            for entry in self.entries:
                scored(rules, entry)
        except Problem as problem:
            raise ValueError(str(problem)) from None
        return self


def _read(text: str | None) -> Pad | None:
    if text is None:
        return None
    one = _Stored.model_validate_json(text)
    return Pad(
        one.id, read_rules(one.rules), one.names, one.first_dealer, one.entries, one.finished, one.link
    )


def _write(pad: Pad | None) -> str:
    assert pad
    facts = {name: getattr(pad, name) for name in _Stored.model_fields if name != "format"}
    entries = [one if one.points is not None else one[:_BY_DEADWOOD] for one in pad.entries]
    version = 2 if any(one.points is not None for one in pad.entries) else 1
    stored = {"format": version} | facts | {"rules": differences(pad.rules), "entries": entries}
    return to_json(stored).decode()


DOCUMENT: Document[Pad | None] = Document(
    "gin-rummy:pad",
    30_000,
    _read,
    _write,
    lambda own, imported: own or imported,
    Message("The saved score pad is damaged, or from a newer version."),
    Message("This browser cannot keep the score pad: its storage is blocked or full."),
)
