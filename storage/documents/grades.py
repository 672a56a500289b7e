"""What the coach made of a player's finished matches, so that no visit works it out again."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from gin.coach.habits import Habit
from gin.core.message import Message
from storage.documents.document import Document
from storage.documents.fields import Count, Name, Time

MOST_MATCHES, MOST_HANDS = 1500, 12_000
WITH_EXAMPLES = 60  # the latest matches
_Tenths = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
# In standard points: the luck, the shortfall against Expert, and what each habit cost.
HandFigures = Annotated[tuple[_Tenths, ...], Field(min_length=2 + len(Habit), max_length=2 + len(Habit))]


class Example(NamedTuple):
    """A match's costliest slip of one habit."""

    habit: Habit
    hand: Count
    step: Count
    tenths: _Tenths
    move: Annotated[str, Field(max_length=12)]


class Graded(NamedTuple):
    """One seat's."""

    finished: Time
    name: Name | None  # of a person on a shared device; None for the player
    path: Annotated[
        str, Field(pattern=r"^(/[\w-]{1,40}){0,4}$")
    ]  # of its review, if a club has that and the ledger does not
    hands: tuple[HandFigures, ...]
    examples: tuple[Example, ...] = ()


Grades = Mapping[str, Graded]  # by `key_for`, the oldest first


class _Stored(BaseModel):
    format: Literal[1]
    matches: dict[Annotated[str, Field(pattern=r"^[\w-]{1,40}:[12]$")], Graded]


def key_for(match_id: str, seat: int) -> str:
    return f"{match_id}:{seat}"


def merged(first: Grades, second: Grades) -> Grades:
    """The latest that fit."""
    both = {**second, **first} | {key: one for key, one in second.items() if one.path}
    kept: list[tuple[str, Graded]] = []
    hands = 0
    for key, one in sorted(both.items(), key=lambda item: (item[1].finished, item[0]), reverse=True):
        if (hands := hands + len(one.hands)) > MOST_HANDS or len(kept) == MOST_MATCHES:
            break
        kept.append((key, one if len(kept) < WITH_EXAMPLES else one._replace(examples=())))
    return dict(reversed(kept))


DOCUMENT: Document[Grades] = Document(
    "gin-rummy:grades",
    700_000,
    lambda text: merged({}, _Stored.model_validate_json(text).matches) if text else {},
    lambda grades: _Stored.model_construct(format=1, matches=grades).model_dump_json(),
    merged,
    Message("The grades of your matches are damaged or from a newer version."),
    Message("This browser blocks cookies, so your progress is not kept."),
)
