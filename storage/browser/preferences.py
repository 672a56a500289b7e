"""The settings that a browser keeps. Each field is named as it is stored."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gin.core.message import RulesError
from gin.core.names import FACES
from gin.core.rules import Rules, read_rules

KEY = "gin-rummy:settings"
_Order = Literal["melds", "suit", "rank", "own"]
_Face = Annotated[int, Field(ge=0, le=FACES)]
_Name = Annotated[str, Field(max_length=200)]


class Preferences(BaseModel):
    """A later version may add keys."""

    model_config = ConfigDict(strict=True, extra="allow", frozen=True)

    format: Literal[1] = 1
    language: str = Field(default="auto", pattern=r"^\w{2,10}$")
    theme: Literal["auto", "light", "dark"] = "auto"
    felt: Literal["green", "blue", "wine", "slate"] = "green"
    back: Literal["lattice", "waves", "rays", "dots"] = "lattice"
    pace: Literal["slow", "normal", "fast", "instant"] = "normal"
    sort: _Order = "melds"
    secondSort: _Order = "melds"
    name: _Name = ""
    firstName: _Name = ""
    secondName: _Name = ""
    rules: dict[str, int | bool | str | None] | None = None
    print: Literal["", "normal", "large", "largest"] = ""  # if empty, `largePrint` decides
    deck: Literal["auto", "traditional", "jumbo"] = "auto"
    face: _Face = 0
    firstFace: _Face = 0
    secondFace: _Face = 0
    spoken: bool = False
    sound: bool = True
    fourColours: bool = False
    englishCourts: bool = False
    faceToFace: bool = False
    largePrint: bool = False
    memory: bool = False
    shortcuts: bool = True
    muted: bool = False
    unread: str = ""  # a hash of the keys that could not be moved to the player, once that has been said

    @staticmethod
    def read(sent: object) -> "Preferences":
        """What is not sound has its default."""
        known = (
            {name: sent[name] for name in Preferences.model_fields if name in sent}
            if isinstance(sent, dict)
            else {}
        )
        try:
            return Preferences(**known)
        except ValidationError as error:
            wrong = {one["loc"][0] for one in error.errors()}
            return Preferences(**{name: value for name, value in known.items() if name not in wrong})

    @property
    def chosen_rules(self) -> Rules | None:
        """None if this browser has never chosen, or chose in a later version."""
        try:
            return read_rules(self.rules)
        except RulesError:
            return None
