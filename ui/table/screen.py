"""Everything that a table shows at one moment, and what can be done there. It is built once, and frozen."""

from collections.abc import Mapping
from dataclasses import replace
from enum import IntEnum, auto
from types import MappingProxyType
from typing import NamedTuple

from ui.table.board.state import BoardState, Side
from ui.table.commands import AtPosition, Command

Commands = Mapping[str, Command]  # by the action that the page sends


class Button(NamedTuple):
    action: str  # its name in the page, by which keys and styles find it too
    label: str
    command: Command | None  # None if the board adds the selected card to the action
    look: str = ""
    outlasts_a_break: bool = False


class Priority(IntEnum):
    """Of a notice. The first is shown."""

    TROUBLE = auto()
    QUESTION = auto()  # the friend would start again
    WISH = auto()
    OFFER = auto()
    GREETING = auto()
    NEWS = auto()


class Notice(NamedTuple):
    priority: Priority
    text: str
    answers: tuple[Button, ...] = ()


class ClockFace(NamedTuple):
    """One player's, in seconds. The page counts down from there."""

    turn: float
    reserve: float
    is_running: bool


class Additions(NamedTuple):
    """What a feature contributes to a screen."""

    notices: tuple[Notice, ...] = ()
    buttons: tuple[Button, ...] = ()  # before the table's own, and in place of one with the same action
    terms: tuple[str, ...] = ()
    commands: Commands = MappingProxyType({})
    faces: tuple[int, int] | None = None  # by seat, if they are not those that this browser has chosen
    clocks: tuple[ClockFace, ...] = ()  # by seat
    restarts: bool = True  # whether a new round can be offered before the match is over


class Plate(NamedTuple):
    """One player, above the table."""

    name: str = ""
    score: int = 0
    side: Side = ""
    face: str = ""  # the computer's level, or the number of a person's
    deals: bool = False
    progress: int = 0  # percent of the target


class Heading(NamedTuple):
    plates: tuple[Plate, Plate] = (Plate(), Plate())  # the left one first
    terms: str = ""  # the target, and Hollywood's games
    stakes: str = ""  # what is special about this hand


class Ending(NamedTuple):
    headline: str = ""
    detail: str = ""
    summary: str = ""  # of a finished match


class Screen(NamedTuple):
    board: BoardState = BoardState()
    heading: Heading = Heading()
    ending: Ending = Ending()
    status: str = ""
    news: str = ""
    chances: str = ""  # of the move that was asked about
    notice: Notice | None = None
    bar: tuple[Button, ...] = ()
    buttons: tuple[Button, ...] = ()
    commands: tuple[Commands, ...] = ()  # of the cards, the keys and the panel
    clocks: tuple[ClockFace, ...] = ()  # the left one first
    panel: object = None  # a feature's, which draws it beside the board

    def command(self, position: int, action: str) -> Command | None:
        """None if this screen does not offer it, as when the tap was aimed at an earlier one."""
        buttons = (*self.buttons, *self.bar, *(self.notice.answers if self.notice else ()))
        offered = (*self.commands, {button.action: button.command for button in buttons})
        found = next((commands[action] for commands in offered if action in commands), None)
        return replace(found, position=position) if isinstance(found, AtPosition) else found
