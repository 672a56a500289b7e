"""A position with the value of every move on the board, and the opponent's cards face down."""

from gin import View
from gin.core.moves import BIG_GIN
from ui.table import narration
from ui.table.board_state import laid_out, public_facts
from ui.table.choice import Choice
from ui.table.narration import PlayerNames
from ui.table.screen import Screen
from ui.text import Translator, as_a_sentence


def names_at(t: Translator, view: View) -> PlayerNames:
    first, second = t("You"), t("Opponent")
    return PlayerNames((first, second) if view.seat == 1 else (second, first), view.seat)


def position_screen(t: Translator, choice: Choice, position: int) -> Screen:
    view = choice.view
    made = narration.above_the_table(t, names_at(t, view), view)
    made.board = public_facts(view, position)
    made.board.update(
        {"mode": "review", "why": "over", "far": {"count": view.rules.hand_size, "known": str(view.known)}}
    )
    made.board["near"] = laid_out(+view.hand, view.taken, view.allows(BIG_GIN))
    if view.drawn:
        made.board["drawn"] = str(view.drawn)
    made.status = as_a_sentence(choice.described(t, choice.asked))
    made.choice = choice.show(t, made, holdings=True)
    return made
