"""A decision that the player answers with one tap: on a card, a pile or a button."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gin import Move, View, deadwood
from gin.coach.prospects import taken_by_them
from gin.core.moves import Action
from ui.analysis.choice import spot_of, unmarked
from ui.analysis.choice_screen import Reason
from ui.analysis.move_words import name_of_move
from ui.table.board.state import BoardState
from ui.table.commands import AtPosition, board_wording
from ui.table.screen import Commands
from ui.text import Translator, as_a_sentence


@dataclass(frozen=True)
class Answer(AtPosition):
    move: Move


class Question(NamedTuple):
    reason: Reason  # its words, with the opponent's pickups
    buttons: tuple[tuple[str, str], ...]  # each one's action and label
    taps_a_card: bool


class Asking(NamedTuple):
    question: Question
    board: BoardState
    commands: Commands


def asking(t: Translator, view: View, moves: Sequence[Move], words: str, best: Move | None = None) -> Asking:
    """Of several knocks, only the one with the least deadwood is offered, unless the `best` is another."""
    thrown = [move for move in moves if move.action is Action.DISCARD]
    knocks = [move for move in moves if move.action is Action.KNOCK]
    knocks = sorted(knocks, key=lambda move: (deadwood(+view.hand ^ (move.card or 0)), bool(move.card)))
    knocks = knocks if best in knocks[1:] else knocks[:1]
    pickups = [move for move in moves if move.action not in (Action.DISCARD, Action.KNOCK)]
    on_cards = thrown if len(thrown) > 1 else []
    pressed = [*pickups, *knocks, *([] if on_cards else thrown)]
    tapped = {spot_of(move): move for move in (*on_cards, *pickups)}
    buttons = {f"answer {board_wording(move)}": move for move in pressed}
    about, taken = taken_by_them(view.known)
    return Asking(
        Question(
            Reason(words, ((t.say(about), taken),) if taken else ()),
            tuple((action, as_a_sentence(name_of_move(t, move))) for action, move in buttons.items()),
            bool(on_cards),
        ),
        {"badges": {spot: [unmarked(t, move, "open")] for spot, move in tapped.items()}},
        {f"ask {spot}": Answer(move) for spot, move in tapped.items()}
        | {action: Answer(move) for action, move in buttons.items()},
    )
