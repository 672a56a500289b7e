"""A position with the value of every move on the board, and the opponent's cards face down."""

from collections.abc import Callable
from dataclasses import dataclass

from gin import View
from gin.core.moves import BIG_GIN
from ui.analysis.choice import Ask, Choice, ShowAll
from ui.table import narration
from ui.table.board.state import BoardState
from ui.table.board_state import laid_out, public_facts
from ui.table.commands import Command, Show
from ui.table.dispatcher import Dispatcher
from ui.table.facts import TableFacts
from ui.table.narration import PlayerNames
from ui.table.play_screen import play_screen
from ui.table.screen import Additions, Button, Notice, Priority, Screen
from ui.text import Translator, as_a_sentence


@dataclass(frozen=True)
class Browse(Command):
    """With no hand to step through, the arrows choose a move."""

    places: int  # down the list of moves


_ARROWS = {"back": Browse(-1), "forward": Browse(1), "first": Browse(-99), "last": Browse(99)}


def take_questions(table: Dispatcher, shown: Callable[[], Choice | None], redraw: Callable[[], None]) -> None:
    """About the moves of the choice that is shown, if one is."""

    def take(command: Ask | Browse | ShowAll) -> None:
        if choice := shown():
            match command:
                case Ask(what):
                    choice.ask(what)
                case Browse(places):
                    choice.browse(places)
                case ShowAll():
                    choice.shows_all = True
            redraw()

    table.on(Ask, take)
    table.on(Browse, take)
    table.on(ShowAll, take)


def names_at(t: Translator, view: View) -> PlayerNames:
    first, second = t("You"), t("Opponent")
    return PlayerNames((first, second) if view.seat == 1 else (second, first), view.seat)


def question_screen(t: Translator, view: View, question: str, position: int = 0) -> Screen:
    asked = Additions((Notice(Priority.QUESTION, question, (Button("log", t("Moves so far"), Show.LOG),)),))
    return play_screen(view, TableFacts(t, names_at(t, view), position, additions=asked, one_hand=True))


def own_cards(view: View, position: int, say: str) -> BoardState:
    return public_facts(view, position) | {
        "mode": "review",
        "why": "over",
        "far": {"count": view.rules.hand_size, "known": str(view.known)},
        "near": laid_out(+view.hand, view.taken, view.allows(BIG_GIN)),
        "drawn": str(view.drawn or ""),
        "say": say,
    }


def position_screen(
    t: Translator,
    choice: Choice,
    position: int,
    added: Additions,
    news: str = "",
) -> Screen:
    """The buttons that are `added` go into the bar."""
    view, shown = choice.view, choice.screen(t, holdings=True)
    return Screen(
        board=own_cards(view, position, news) | shown.board,
        heading=narration.heading(t, names_at(t, view), view),
        status=as_a_sentence(choice.described(t, choice.asked)),
        news=news,
        chances=shown.summary,
        notice=next(iter(added.notices), None),
        bar=added.buttons,
        commands=(shown.commands, _ARROWS, added.commands),
        panel=shown,
    )
