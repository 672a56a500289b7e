"""A player's progress with the course."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from gin.coach.course import Rule
from gin.coach.memory import MOST_TURNS
from gin.core.message import Message
from storage.documents.document import Document


class Course(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1]
    done: tuple[Annotated[str, Field(max_length=20)], ...] = Field(default=(), max_length=100)  # lessons
    remembered: int = Field(default=0, ge=0, le=MOST_TURNS)  # the most turns of the drill, with no error

    @property
    def next_lesson(self) -> Rule | None:
        return next((rule for rule in Rule if rule not in self.done), None)

    def merged(self, other: "Course") -> "Course":
        done = tuple(dict.fromkeys([*self.done, *other.done]))[:100]
        return Course(format=1, done=done, remembered=max(self.remembered, other.remembered))


DOCUMENT = Document(
    "gin-rummy:course",
    5000,
    lambda text: Course(format=1) if text is None else Course.model_validate_json(text),
    Course.model_dump_json,
    Course.merged,
    Message("Your progress in the course is damaged or from a newer version. It is kept, but not used."),
    Message("This browser blocks cookies, so your progress is not kept."),
)
