"""A player's habits: what each costs, where it is going, their own examples, and the way to its puzzles."""

from collections.abc import Sequence
from contextlib import suppress

from nicegui import html

from gin import IllegalMove, Move
from gin.coach.habits import Habit
from gin.coach.puzzles import Theme
from gin.core.message import Message
from ui.analysis.move_words import name_of_move
from ui.my_game.findings import HabitFindings, Shown
from ui.shell.widgets import described, link_button, small_print
from ui.text import Translator, as_a_sentence
from ui.text.habit_words import HABITS

_ADVICE = {
    Habit.KNOCKS_EARLY: Message("Late in a hand, or close to gin, waiting often pays more."),
    Habit.KNOCKS_LATE: Message("Early in a hand a knock catches the opponent with much deadwood."),
    Habit.TAKES_READILY: Message("A discard that makes no meld is seldom worth a draw from the stock."),
    Habit.TAKES_SELDOM: Message("Before you draw, see whether the discard makes or lengthens a meld."),
    Habit.FEEDS: Message("Note what your opponent picks up, and keep the cards that go with it."),
    Habit.HOLDS_HIGH: Message("High cards that have not melded after a few turns are costly to keep."),
}
_THEMES = dict(zip(Habit, [*[Theme.KNOCK] * 2, *[Theme.PILE] * 2, Theme.SAFETY, Theme.DISCARD], strict=True))
_WORTH_NAMING = 0.05  # points a hand


def show_habits(t: Translator, habits: Sequence[HabitFindings], has_puzzles: bool) -> None:
    html.h2(t("Habits"))
    if not (costly := [one for one in habits if one.cost >= _WORTH_NAMING]):
        html.p(t("No habit costs you anything."))
        return
    small_print(t("What each costs you, in points a hand."))
    trends = {1: t("Getting better"), 0: t("No clear change"), -1: t("Getting worse")}
    for one in costly:
        with html.details(**{"open": ""} if one is costly[0] else {}).classes("habit"):
            with html.summary().style(f"--size: {one.cost / costly[0].cost:.3f}"):
                with html.span():
                    html.b(t.say(HABITS[one.habit]))
                    html.small(trends[one.trend])
                html.b(t.number(one.cost))
            with html.div().classes("stack"):
                html.p(t.say(_ADVICE[one.habit]))
                for shown in one.examples:
                    with suppress(IllegalMove):
                        _show_example(t, shown)
                if has_puzzles:
                    link_button(t("Puzzles for this"), f"/puzzles?theme={_THEMES[one.habit]}")


def _show_example(t: Translator, shown: Shown) -> None:
    _, hand, step, tenths, move = shown.example
    words, path = name_of_move(t, Move.parse(move)), f"{shown.path}?review={hand}-{step}&from=my-game"
    with described(html.button(type="button"), data_go=path).classes("mistake"):
        html.b(as_a_sentence(words))
        with html.span(t("{points} points lost", points=t.number(tenths / 10)) + " · "):
            described(html.time(), data_time=str(shown.finished))
