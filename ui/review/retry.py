"""One mistake, which the player tries again before they see the answer."""

from enum import StrEnum

from gin import Move, View
from gin.coach import Grade
from gin.coach.course import turn_of
from gin.coach.review import MISTAKE_FROM
from gin.core.rules import Seat
from ui.analysis.asking import asking
from ui.analysis.choice import Choice
from ui.analysis.move_words import name_of_move
from ui.analysis.position_screen import own_cards
from ui.review.commands import Do
from ui.review.screen import RetryScreen
from ui.table.narration import PlayerNames
from ui.table.screen import Screen
from ui.text import Translator


class Stage(StrEnum):
    """The address has it."""

    TRY = "try"
    ANSWER = "answer"


def chosen(t: Translator, names: PlayerNames, seat: Seat, move: str) -> str:
    if seat == names.you:
        return t("You chose: {move}", move=move)
    return t("{name} chose: {move}", name=names.of(seat), move=move)


class Retry:
    def __init__(self, view: View, grade: Grade, stage: Stage) -> None:
        self.choice, self.stage = Choice(view, grade), stage
        self._tried: Move | None = None

    def attempt(self, move: Move) -> None:
        """Any move that is no mistake will do."""
        if self.stage is Stage.TRY:
            self._tried = move
            self.stage = Stage.ANSWER if self._is_solved else Stage.TRY

    @property
    def _is_solved(self) -> bool:
        return self._tried is not None and self.choice.judged(self._tried)[1] < MISTAKE_FROM

    def screen(self, t: Translator, names: PlayerNames, position: int) -> Screen:
        view, grade = self.choice.view, self.choice.grade
        played = chosen(t, names, view.seat, name_of_move(t, grade.played))
        status = f"{t('Turn {n}', n=turn_of(view))} · {played}"
        if self.stage is Stage.TRY:
            question, marks, commands = asking(t, view, view.legal_moves, self._question(t), grade.best)
            return Screen(
                board=own_cards(view, position, question.reason.words) | marks,
                status=status,
                commands=(commands, {"show the answer": Do.GIVE_UP}),
                panel=RetryScreen(question=question),
            )
        shown, praise = self.choice.screen(t, holdings=False), self._praise(t)
        if self.choice.asked != grade.played:
            status = t("What if: {move}", move=self.choice.described(t, self.choice.asked))
        return Screen(
            board=own_cards(view, position, f"{praise} {shown.reason.words}") | shown.board,
            status=status,
            commands=(shown.commands,),
            panel=RetryScreen(praise=praise, reason=shown.reason),
        )

    def _question(self, t: Translator) -> str:
        if self._tried is None:
            return t("That cost about {n} points. Find a better move.", n=round(self.choice.grade.loss))
        return t("✗ Not this: {move}. Try again.", move=name_of_move(t, self._tried))

    def _praise(self, t: Translator) -> str:
        if not self._is_solved:
            return ""
        return (
            t("✓ Right!")
            if self._tried == self.choice.grade.best
            else t("✓ Good. One move is a little better.")
        )
