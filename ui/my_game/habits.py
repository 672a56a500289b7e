"""A player's habits: what each costs, where it is going, their own examples, and the way to its lesson."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from nicegui import html

from gin import IllegalMove, Move, View
from gin.coach.habits import Habit
from gin.coach.lessons import FOR_THE_HABIT
from gin.coach.puzzles import Theme
from gin.core.legality import Phase
from ui.analysis.move_words import name_of_move
from ui.my_game.findings import HabitFindings, Shown
from ui.shell.widgets import card_picture, described, link_button, small_print
from ui.table.board_state import laid_out
from ui.text import Translator, as_a_sentence
from ui.text.course_words import TITLES
from ui.text.habit_words import HABITS

_THEMES = dict(zip(Habit, [*[Theme.KNOCK] * 2, *[Theme.PILE] * 2, Theme.SAFETY, Theme.DISCARD], strict=True))
_WORTH_NAMING = 0.05  # points a hand


def show_habits(
    t: Translator, habits: Sequence[HabitFindings], hands: Mapping[Shown, View], serves: Callable[[str], bool]
) -> None:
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
                if serves(path := f"/course/{(rule := FOR_THE_HABIT[one.habit])}"):
                    link_button(t("Lesson: {title}", title=TITLES[rule]), path)
                for shown in one.examples:
                    with suppress(IllegalMove):
                        _show_example(t, shown, hands.get(shown))
                if serves("/puzzles"):
                    link_button(t("Puzzles for this"), f"/puzzles?theme={_THEMES[one.habit]}")


def _show_example(t: Translator, shown: Shown, view: View | None) -> None:
    _, hand, step, tenths, move = shown.example
    words, path = name_of_move(t, Move.parse(move)), f"{shown.path}?review={hand}-{step}-try&from=my-game"
    with described(html.button(type="button"), data_go=path).classes("mistake"):
        html.b(as_a_sentence(words))
        if view:
            card_picture(t, *_groups(view, Move.parse(move)))
        with html.span(t("{points} points lost", points=t.number(tenths / 10)) + " · "):
            described(html.time(), data_time=str(shown.finished))


def _groups(view: View, move: Move) -> list[str]:
    """The hand, with the card that it was about set off."""
    groups = laid_out(+view.hand, view.taken)["groups"]
    if view.phase is Phase.DISCARD:
        return [group.replace(f" {move.card}", f" +{move.card}") for group in groups]
    return [*groups, f"loose +{view.upcard}"]
