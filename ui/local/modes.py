"""How each kind of table in one browser is played."""

from dataclasses import dataclass
from functools import partial

from gin import Match
from gin.core.rules import SEATS, Seat
from ui.local.levels import next_level
from ui.table.commands import Command, Leave, Undo
from ui.table.facts import Run
from ui.table.mode import Mode, NextRules
from ui.table.screen import Additions, Button, Notice, Priority
from ui.text import Translator
from ui.text.contract import level_name


@dataclass(frozen=True)
class AskForName(Command):
    seat: Seat


_PLATES = Additions(commands={f"name {seat}": AskForName(seat) for seat in SEATS})
SAME_DEVICE = Mode(
    is_kept=True,
    next_rules=NextRules.CHOSEN,
    hints=True,
    takes_back=True,
    secret_deck=True,
    additions=lambda match: _PLATES,
)


def computer(t: Translator) -> Mode:
    return Mode(
        is_kept=True,
        next_rules=NextRules.CHOSEN,
        hints=True,
        takes_back=True,
        sealed=True,
        onwards=partial(_onwards, t),
    )


def _onwards(t: Translator, match: Match, run: Run) -> tuple[Button, ...]:
    if not (level := next_level(match, *run.wins)):
        return ()
    label = t("Next level: {level}", level=level_name(level))
    return (Button("onwards", label, Leave(f"/computer/{level}"), "primary onwards"),)


def practice(t: Translator, came_from: str) -> Mode:
    answers = Button("undo", t("Undo"), Undo()), Button("leave", t("Go back"), Leave(came_from))
    banner = Additions((Notice(Priority.NEWS, t("Practice: not counted"), answers),))
    return Mode(hints=True, practice_from=came_from, additions=lambda match: banner)
