"""All that differs between the modes, besides the store."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from gin import Match, Move
from gin.core.consent import Matter
from gin.core.message import Message
from gin.core.rules import Seat
from ui.table.commands import Command
from ui.table.facts import Run
from ui.table.screen import Additions, Button


class Step(NamedTuple):
    move: Move
    words: Message | None = None  # what the player reads before making it


@dataclass(frozen=True, slots=True)
class Script:
    """A hand that must go one way, such as a lesson's."""

    steps: tuple[Step, ...]  # every move, the opponent's too
    refusal: Message  # for any other move

    def step(self, match: Match) -> Step:
        return self.steps[len(match.hand.moves)]


class Group(Enum):
    """Of a menu's entries, in their order."""

    MATCH = auto()
    TABLE = auto()  # becomes one entry if the menu is too long
    GAME = auto()
    MORE = auto()  # and then this does
    DANGER = auto()


class MenuEntry(NamedTuple):
    label: str
    command: Command
    icon: str
    group: Group


class NextRules(Enum):
    """Those of a new round."""

    KEPT = auto()
    CHOSEN = auto()  # whatever this browser has chosen
    OFFERED = auto()  # kept, unless both agree on others


@dataclass(frozen=True, slots=True)
class Mode:
    is_kept: bool = False  # its matches go to the ledger
    next_rules: NextRules = NextRules.KEPT
    hints: bool = False
    takes_back: bool = False  # a discard, where the table allows it
    live: bool = False  # it goes on behind a review
    sealed: bool = False  # the page checks each deal
    secret_deck: bool = False  # an export leaves the hand in play out
    script: Script | None = None
    after_review: str = ""  # the address that closing a review leads to, if there is no game behind it
    exits: Mapping[Matter, str] = field(default_factory=dict)  # the address that an offer leads to instead
    ending: Message | None = None  # once the hand is over
    one_hand: bool = False  # it is no match, and cannot be started afresh
    practice_from: str = ""  # the address that it leads back to. Moves can be taken back there
    practice_at: Callable[[Match, Seat], str] | None = None  # the address, if it is not to be saved
    additions: Callable[[Match], Additions] = lambda match: Additions()  # to each screen
    onwards: Callable[[Match, Run], tuple[Button, ...]] = lambda match, run: ()  # after a match
    friend: Callable[[], str] | None = None  # the ids that the opponent is known by, online
    menu: Callable[[], Iterable[MenuEntry]] = tuple  # further entries
