"""One lesson at the table: its example, and then its questions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from gin import Move
from gin.coach.course import Rule, turn_of
from gin.coach.lessons import QUESTIONS, exercises
from ui.analysis.asking import Answer, Question, asking
from ui.analysis.choice import spot_of
from ui.analysis.choice_screen import Reason
from ui.analysis.move_words import name_of_move
from ui.analysis.position_screen import names_at, own_cards
from ui.table import narration
from ui.table.board.state import Badge
from ui.table.commands import Command
from ui.table.dispatcher import Dispatcher
from ui.table.screen import Screen
from ui.text import Translator


@dataclass(frozen=True)
class GoTo(Command):
    step: int  # 0 is the example, and the one after the last question ends the lesson


class LessonScreen(NamedTuple):
    title: str
    question: Question | None = None
    verdict: str = ""
    is_right: bool = True
    reason: Reason | None = None
    onward: str = ""  # its action


class Lesson:
    def __init__(
        self, t: Translator, rule: Rule, step: int, table: Dispatcher, changed: Callable[[], None]
    ) -> None:
        self.rule, self.step = rule, step
        self.answer: Move | None = None
        self._t, self._changed = t, changed
        table.on(Answer, self._take)
        table.on(GoTo, self._go)

    @property
    def is_done(self) -> bool:
        return self.step == QUESTIONS and self.answer is not None

    @property
    def _position(self) -> int:
        return -self.step - 1

    def _take(self, command: Answer) -> None:
        if self.answer is None and command.position == self._position:
            self.answer = command.move
            self._changed()

    def _go(self, command: GoTo) -> None:
        if self.step <= QUESTIONS:
            self.step, self.answer = command.step, None
            self._changed()

    def screen(self) -> Screen:
        t, exercise = self._t, exercises(self.rule)[self.step]
        view, right = exercise.view, exercise.right
        title = t("Question {n} of {all}", n=self.step, all=QUESTIONS) if self.step else t("An example")
        screen = Screen(
            heading=narration.heading(t, names_at(t, view), view), status=t("Turn {n}", n=turn_of(view))
        )
        if self.step and self.answer is None:
            question, marks, commands = asking(t, view, exercise.choices, self._question)
            return screen._replace(
                board=own_cards(view, self._position, self._question) | marks,
                commands=(commands,),
                panel=LessonScreen(title, question),
            )
        answer = self.answer or right
        reason = Reason.of(t, exercise.reason(answer))
        verdict = "" if not self.step else t("✓ Right!") if answer == right else t("✗ Not quite.")
        badges: dict[str, list[Badge]] = {
            spot_of(answer): [{"text": "✗", "look": "mistake plain", "words": name_of_move(t, answer)}],
            spot_of(right): [{"text": "✓", "look": "best plain", "words": name_of_move(t, right)}],
        }
        if self.rule is Rule.KNOCK:  # both choices may throw the same card
            badges = {}
        onward = f"step {self.step + 1}"
        return screen._replace(
            board=own_cards(view, self._position, f"{verdict} {reason.words}") | {"badges": badges},
            commands=({onward: GoTo(self.step + 1)},),
            panel=LessonScreen(title, None, verdict, answer == right, reason, onward),
        )

    @property
    def _question(self) -> str:
        t = self._t
        questions = {
            Rule.MELD: t("Do you take the discard?"),
            Rule.OUTS: t("Which loose card has the fewest outs?"),
            Rule.SAFE: t("Count the outs and the open ways. Which card goes?"),
            Rule.HIGH: t("Points count by now. Which card goes?"),
            Rule.KNOCK: t("Knock or wait?"),
        }
        return questions[self.rule]
