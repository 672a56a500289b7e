"""What a player can ask for at any table. A feature has further commands of its own."""

from dataclasses import dataclass
from enum import Enum, auto

from gin import Move
from gin.core.consent import Stance
from gin.core.hand import Hand
from gin.core.moves import BIG_GIN, DISCARDS, DRAW, KNOCKS, PASS, TAKE
from gin.core.rules import Rules


class Command:
    """A frozen value. Its type has a handler, or the command itself if it is one of an enum."""


@dataclass(frozen=True, kw_only=True)
class AtPosition(Command):
    """It gets the position that was on the player's screen, so that a late one is refused."""

    position: int = -1


@dataclass(frozen=True)
class Act(AtPosition):
    action: Move | Stance


class AskForNewRound(AtPosition):
    pass


class Reveal(AtPosition):
    pass


class Undo(AtPosition):
    pass


class AskForHint(AtPosition):
    pass


@dataclass(frozen=True)
class CloseGreeting(Command):
    pass


@dataclass(frozen=True)
class AskToTakeBack(Command):
    hand: Hand  # as it was when the player chose this


@dataclass(frozen=True)
class AskToGiveUp(Command):
    """The match is not finished, so the player must confirm this."""

    then: "StartNewRound"


@dataclass(frozen=True)
class StartNewRound(Command):
    """It names the match, not the position, since play may go on behind the question."""

    match_id: str
    rules: Rules


@dataclass(frozen=True)
class OpenReview(Command):
    number: int | None = None  # None for the last finished hand
    step: int | None = None  # None for the costliest mistake
    stage: str = ""  # of the mistake at that step; empty for the whole hand


@dataclass(frozen=True)
class Leave(Command):
    path: str


class Show(Command, Enum):
    MENU = auto()
    SCORES = auto()
    LOG = auto()
    FAIR_DEAL = auto()
    EXPORT = auto()
    SETTINGS = auto()
    KEYS = auto()
    HELP = auto()
    OTHER_RULES = auto()  # to choose
    PROPOSAL = auto()  # other rules that the friend has offered


def board_wording(move: Move) -> str:
    """To the board, a knock always takes a card."""
    return "big-gin" if move.text == BIG_GIN.text else move.text


# What the board and its keys can send without a button.
KEYS: dict[str, Command] = {"log": Show.LOG, "keys": Show.KEYS}
MOVES: dict[str, Command] = {
    board_wording(move): Act(move)
    for move in (PASS, TAKE, DRAW, BIG_GIN, *DISCARDS.values(), *KNOCKS.values())
}
