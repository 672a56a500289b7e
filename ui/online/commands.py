"""What a player can ask for in a room, besides playing."""

from dataclasses import dataclass
from enum import Enum, auto

from gin.core.consent import Stance
from gin.rooms.seat import Reaction
from ui.table.commands import Command


@dataclass(frozen=True)
class Wish(Command):
    """About the room, and so at no position."""

    stance: Stance


@dataclass(frozen=True)
class React(Command):
    reaction: Reaction


@dataclass(frozen=True)
class Rename(Command):
    name: str


@dataclass(frozen=True)
class Resign(Command):
    """It names the match, since a new one may have begun behind the question."""

    match_id: str


class Do(Command, Enum):
    END_THE_WATCHING = auto()
    LEAVE = auto()
    CLAIM_THE_WIN = auto()


class Open(Command, Enum):
    """A dialog."""

    REACTIONS = auto()
    NOTIFICATIONS = auto()
    RELAXED = auto()
    CLOCK = auto()
    HINTS = auto()
    WATCHERS = auto()
    FRIENDLY = auto()
    NAME = auto()
    OWN_LINK = auto()
    FRIENDS_LINK = auto()
    RESIGNING = auto()
    LEAVING = auto()
