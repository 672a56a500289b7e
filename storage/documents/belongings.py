"""What a player brings along: from a file, from an earlier version's browser, or from another device."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from gin.core.json_text import MAX_CHARACTERS
from gin.core.rules import Seat
from gin.players.finished import Ending, Filing, FinishedMatch, Kind, Side
from gin.players.people import People
from storage.documents import course, days, grades, study
from storage.documents.document import Document
from storage.documents.fields import Count, Name, RulesText

PROGRESS: dict[str, Document[Any]] = {
    one.key: one for one in (study.DOCUMENT, days.DOCUMENT, grades.DOCUMENT, course.DOCUMENT)
}
_BATCH, _BATCH_CHARACTERS = 50, 300_000  # in one transaction, which every table waits for
_FILINGS = TypeAdapter(list[Filing])
_Points = Annotated[int, Field(ge=0, le=1_000_000)]
_Person = Annotated[str, Field(pattern=r"^[0-9a-z ]*$", max_length=1000)]


class Belongings(NamedTuple):
    batches: Sequence[bytes] = ()  # of finished matches. Packed, so that handing them over stalls nobody
    matches: int = 0
    people: People = People()
    progress: Mapping[str, str] = {}  # texts, by their keys in PROGRESS
    keys: Sequence[tuple[str, str]] = ()  # of seats and memberships, each after the id of its room or club
    known_as: str = ""
    name: str = ""


def in_batches(filings: Sequence[Filing]) -> list[bytes]:
    batches: list[list[Filing]] = []
    size = 0
    for filing in filings:
        if not batches or len(batches[-1]) == _BATCH or size > _BATCH_CHARACTERS:
            batches.append([])
            size = 0
        batches[-1].append(filing)
        size += len(filing.record)
    return [zlib.compress(_FILINGS.dump_json(batch), 1) for batch in batches]


def filings_in(batch: bytes) -> list[Filing]:
    return _FILINGS.validate_json(zlib.decompress(batch))


class StoredMatch(BaseModel):
    """A finished match outside the database. `FinishedMatch` explains the fields."""

    model_config = ConfigDict(allow_inf_nan=False)

    id: str = Field(pattern=r"^[0-9a-f~-]{1,64}$")
    finished: float = Field(ge=0, le=4_000_000_000)
    kind: Kind
    sides: Annotated[
        tuple[tuple[_Person, Name, _Points, _Points, Count, Count], ...], Field(min_length=2, max_length=2)
    ]
    winner: Seat | None
    seat: Seat = 1
    rules: RulesText | None = ""
    hands: Count = 0
    head_start: float = Field(default=0, ge=-1, le=1)
    helped: bool = False
    ending: Ending = Ending.PLAYED_OUT
    imported: bool = False
    accuracy: float | None = Field(default=None, ge=0, le=100)
    fingerprint: str = Field(default="", pattern=r"^[0-9a-f]{0,12}$")
    record: str = Field(default="", max_length=MAX_CHARACTERS)

    @staticmethod
    def text_of(filing: Filing) -> str:
        stored = StoredMatch.model_construct(**filing.match._asdict(), record=filing.record)
        return stored.model_dump_json(exclude_defaults=True, ensure_ascii=True)

    @property
    def filing(self) -> Filing:
        """Raises ValueError for text that no database holds."""
        if b"\0" in "".join([self.record, self.rules or "", *(side[1] for side in self.sides)]).encode():
            raise ValueError("a text has a null character")
        facts = {name: getattr(self, name) for name in FinishedMatch._fields}
        facts |= {
            "sides": tuple(map(Side._make, self.sides)),
            "fingerprint": self.record and self.fingerprint,
        }
        return Filing(FinishedMatch(**facts), self.record if self.fingerprint else "")
