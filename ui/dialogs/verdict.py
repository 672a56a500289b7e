"""The coach's verdict on one hand: progress, then accuracy, cards against play, and the costliest moves."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from gin.coach import Grade, Verdict, decisions, sum_up
from gin.core.hand import Hand
from gin.core.moves import Action, Move
from gin.core.rules import Seat, other
from ui.tab import Tab
from ui.table.narration import PlayerNames
from ui.text import Translator, short_name
from ui.widgets import box, button, described, text
from ui.workers import Busy

_COSTLIEST = 3  # decisions listed for each player


def is_error(grade: Grade) -> bool:
    return grade.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)


def describe(t: Translator, move: Move, grade: Grade | None) -> str:
    """A move, and its grade if it has one: "discard 4♠ (blunder, 9.5 points lost)"."""
    card = short_name(move.card) if move.card else ""
    name = {
        Action.PASS: t("pass"),
        Action.TAKE: t("take the discard"),
        Action.DRAW: t("draw from the stock"),
        Action.DISCARD: t("discard {card}", card=card),
        Action.KNOCK: t("knock with {card}", card=card),
    }[move.action]
    if grade is None:
        return name
    verdict = {
        Verdict.BEST: t("best move"),
        Verdict.CLOSE: t("close call"),
        Verdict.MISTAKE: t("mistake, {points} points lost", points=t.number(grade.loss)),
        Verdict.BLUNDER: t("blunder, {points} points lost", points=t.number(grade.loss)),
    }[grade.verdict]
    return f"{name} ({verdict})"


class VerdictPanel:
    def __init__(
        self,
        tab: Tab,
        hand: Hand,
        scores_before: tuple[int, int],
        viewer: tuple[Seat, PlayerNames],
        go: Callable[[int | None], None],
    ) -> None:
        """`go` shows a step; with None it shows the current one again, now that it has a grade."""
        self.grades: dict[int, Grade] = {}  # by step
        self._tab = tab
        self._hand = hand
        self._decisions = decisions(hand, scores_before)
        self._seat, self._cast = viewer
        self._go = go
        self._box = box("verdict")
        self._grading: asyncio.Task[Any] = tab.spawn(self._grade())

    def cancel(self) -> None:
        self._grading.cancel()

    def _try_again(self) -> None:
        self.cancel()
        self._grading = self._tab.spawn(self._grade())

    async def _grade(self) -> None:
        t, workers = self._tab.t, self._tab.site.workers
        with self._box.clear():
            text("p", t("The coach is going through the hand…"))
            bar = box("", "progress", value="0", aria_label=t("Progress of the review"))
        try:
            grades = await workers.grade(self._decisions, lambda done: described(bar, value=f"{done:.2f}"))
        except Busy as busy:
            with self._box.clear():
                described(text("p", t.say(busy.message)), role="alert")
                button(t("Try again"), self._try_again)
            return
        self.grades = {grade.step: grade for grade in grades}
        with self._box.clear():
            for seat in (self._seat, other(self._seat)):
                self._sum_up(seat, grades)
        self._go(None)

    def _sum_up(self, seat: Seat, grades: list[Grade]) -> None:
        t, summary, heading = self._tab.t, sum_up(self._hand, grades, seat), self._cast.name(seat)
        if summary.accuracy is not None:
            heading = t("{name}: accuracy {n}%", name=heading, n=round(summary.accuracy))
        text("h2", heading)
        if seat == self._seat:
            facts = {"cards": t.number(summary.cards, "+.1f"), "play": t.number(summary.play, "+.1f")}
            facts["points"] = t.number(summary.points, "+.0f")
            text("p", t("Of the result, {points}, the cards made {cards} and the play {play}.", **facts))
        errors = [grade for grade in grades if grade.seat == seat and is_error(grade)]
        if not errors:
            text("p", t("No mistakes."))
        for grade in sorted(errors, key=lambda grade: -grade.loss)[:_COSTLIEST]:
            with box("mistake", "button", type="button").on("click", partial(self._go, grade.step), []):
                text("b", t("Move {n}: {move}", n=grade.step + 1, move=describe(t, grade.played, grade)))
                text("span", t("Better: {advice}", advice=grade.reason))
