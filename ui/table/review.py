"""Stepping through a finished hand with both hands open, and the coach's verdict on it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import ui

from gin import Match, dumps
from gin._coach import Grade, Verdict, decisions, sum_up
from gin._hand import Hand
from gin._move import Action, Move
from gin._rules import FIRST_DEALER, Seat, other
from gin._view import view_of
from storage.browser import AGAIN
from ui.plot import line_plot
from ui.tab import Tab
from ui.table import narration
from ui.table.furniture import Furniture
from ui.table.screen import Scene, Screen, board_of, laid_out, plates, spreads
from ui.text import Translator, short_name
from ui.widgets import box, button, described, dialog, text
from ui.workers import Busy

_COSTLIEST = 3  # decisions listed for each player


class Review:
    opened_between_hands = False

    def __init__(
        self,
        tab: Tab,
        furniture: Furniture,
        match: Match,
        seat: Seat,
        scene: Scene,
        close: Callable[[], None],
    ) -> None:
        """`match` holds finished hands only, and `seat` is at the bottom."""
        self._tab, self._t = tab, tab.t
        self._furniture = furniture
        self._match = match
        self._seat = seat
        self._scene = scene
        self._close = close
        self._grading: asyncio.Task[Any] | None = None
        with furniture.root:
            self._panel = box("review panel", "section", aria_label=tab.t("Review"))

    def open(self, number: int) -> None:
        self._number, self._hand = number, self._match.hands[number - 1]
        self._positions = self._hand.positions()
        self._grades: dict[int, Grade] = {}
        seats = (self._seat, other(self._seat))
        self._deadwood = [[self._deadwood_at(hand, seat) for hand in self._positions] for seat in seats]
        self._panel.clear()
        with self._panel:
            self._build()
        self._go(0)
        self._start_grading()

    def dispose(self) -> None:
        if self._grading:
            self._grading.cancel()
        self._panel.delete()

    def on_action(self, position: int, action: str) -> None:
        steps = {"back": self._step - 1, "forward": self._step + 1, "first": 0, "last": len(self._positions)}
        if action in steps:
            self._go(steps[action])
        elif action == "close":
            self._close()

    @staticmethod
    def _deadwood_at(hand: Hand, seat: Seat) -> int:
        if hand.result:
            return hand.result.spreads[seat - 1].deadwood
        return int(laid_out(hand.held[seat - 1], hand.taken)["deadwood"])

    def _build(self) -> None:
        t, last = self._t, len(self._positions) - 1
        with box("stepper"):
            button(t("Previous move"), kind="icon icon-left", data_action="back")
            self._slider = box("slider", "input", type="range", min="0", max=str(last), aria_label=t("Move"))
            self._slider.on(
                "input", self._on_slide, js_handler="(event) => emit(+event.target.value)", throttle=0.05
            )
            button(t("Next move"), kind="icon icon-right", data_action="forward")
            button(t("Close the review"), kind="icon icon-close", data_action="close")
        with box("review-body"):
            self._plot = ui.html(sanitize=False)
            with box("legend"):
                self._legend = [text("span", classes=f"line-{line}") for line in (0, 1)]
            self._verdict = box("verdict")
            self._stock = text("p", classes="small")
            with box("buttons"):
                button(t("Play this deal again"), self._offer_the_deal)
            with box("buttons"):
                if self._number > 1:
                    button(t("Earlier hand"), lambda: self.open(self._number - 1))
                if self._number < self._match.number:
                    button(t("Later hand"), lambda: self.open(self._number + 1))

    def _on_slide(self, event: Any) -> None:
        if isinstance(event.args, int):
            self._go(event.args)

    def _go(self, step: int) -> None:
        t, cast = self._t, self._scene.cast
        self._step = step = max(0, min(step, len(self._positions) - 1))
        hand, grade = self._positions[step], self._grades.get(step)
        view = view_of(hand, self._seat, self._match.scores_before(self._number + bool(hand.result)))
        flagged = grade if grade and grade.verdict in (Verdict.MISTAKE, Verdict.BLUNDER) else None
        board = board_of(
            view, replace(self._scene, position=-step - 1, marked=flagged.best if flagged else None)
        )
        board |= {"mode": "review", "can": "", "why": "over"}
        made = Screen(board, plates=plates(view, self._scene))
        if hand.result:
            board |= spreads(hand.result, self._seat)
            made.news = narration.arithmetic(t, hand.result).replace("\n", " · ")
            made.status = narration.headline(t, cast, hand.result)
        else:
            for side, seat in (("near", self._seat), ("far", other(self._seat))):
                board[side] = laid_out(hand.held[seat - 1], hand.taken)
            if hand.drawn:
                board["drawn"] = str(hand.drawn)
            made.news = t("Hand {n}, as dealt", n=self._number)
            if hand.log:
                made.news = narration.event(
                    t, cast, hand.log[-1]._replace(card=hand.drawn or hand.log[-1].card)
                )
            made.status = self._upcoming(hand.turn, self._hand.moves[step], grade)
        board["say"] = made.news
        self._furniture.screen = made
        described(
            self._slider,
            value=str(step),
            aria_valuetext=t("Move {n} of {all}", n=step, all=len(self._hand.moves)),
        )
        self._plot.content = line_plot(self._deadwood, top=max(10, *map(max, self._deadwood)), cursor=step)
        for legend, line, seat in zip(
            self._legend, self._deadwood, (self._seat, other(self._seat)), strict=True
        ):
            legend.text = t("{name}: deadwood {n}", name=self._name(seat), n=line[step])
        stock = " ".join(map(short_name, hand.deal.deck[-hand.stock :]))
        self._stock.text = t("The stock, from the top: {cards}", cards=stock)

    def _name(self, seat: Seat) -> str:
        return self._t("You") if seat == self._scene.cast.you else self._scene.cast.name(seat)

    def _upcoming(self, seat: Seat, move: Move, grade: Grade | None) -> str:
        line = self._t("{name}, next: {move}", name=self._name(seat), move=_move_name(self._t, move))
        return f"{line} ({_verdict_name(self._t, grade)})" if grade else line

    def _start_grading(self) -> None:
        if self._grading:
            self._grading.cancel()
        self._grading = self._tab.spawn(self._grade())

    async def _grade(self) -> None:
        t = self._t
        self._verdict.clear()
        with self._verdict:
            text("p", t("The coach is going through the hand…"))
            bar = box("", "progress", value="0", aria_label=t("Progress of the review"))
        work = decisions(self._hand, self._match.scores_before(self._number))
        try:
            grades = await self._tab.site.workers.grade(
                work, lambda done: described(bar, value=f"{done:.2f}")
            )
        except Busy as busy:
            self._verdict.clear()
            with self._verdict:
                described(text("p", t.say(busy.message)), role="alert")
                button(t("Try again"), self._start_grading)
            return
        self._grades = {grade.step: grade for grade in grades}
        self._verdict.clear()
        with self._verdict:
            for seat in (self._seat, other(self._seat)):
                self._sum_up(seat, grades)
        self._go(self._step)

    def _sum_up(self, seat: Seat, grades: list[Grade]) -> None:
        t, summary = self._t, sum_up(self._hand, grades, seat)
        heading = self._name(seat)
        if summary.accuracy is not None:
            heading = t("{name}: accuracy {n}%", name=heading, n=round(summary.accuracy))
        text("h2", heading)
        if seat == self._seat:
            play = round(summary.play, 1)
            figures = {"cards": t.number(summary.points - play, "+.1f"), "play": t.number(play, "+.1f")}
            result = t.number(summary.points, "+.0f")
            text(
                "p",
                t(
                    "Of the result, {points}, the cards made {cards} and the play {play}.",
                    points=result,
                    **figures,
                ),
            )
        flagged = [g for g in grades if g.seat == seat and g.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)]
        if not flagged:
            text("p", t("No mistakes."))
        for grade in sorted(flagged, key=lambda grade: -grade.loss)[:_COSTLIEST]:
            with box("mistake", "button", type="button").on(
                "click", lambda step=grade.step: self._go(step), []
            ):
                facts = {"move": _move_name(t, grade.played), "verdict": _verdict_name(t, grade)}
                text("b", t("Move {n}: {move} ({verdict})", n=grade.step + 1, **facts))
                text("span", t("Better: {advice}", advice=grade.reason))

    def _offer_the_deal(self) -> None:
        t, dealer = self._t, self._hand.dealer
        with dialog(self._tab, t("Play this deal again")):
            text("p", t("Against the computer. Your saved match and your statistics stay as they are."))
            with box("list"):
                for seat, label in (
                    (self._seat, t("With the cards at the bottom")),
                    (other(self._seat), t("With the cards at the top")),
                ):
                    side = FIRST_DEALER if seat == dealer else other(FIRST_DEALER)
                    button(label, partial(self._play_again, side))

    def _play_again(self, seat: Seat) -> None:
        match = Match.start(self._hand.deal).noting(seat=seat, level=self._scene.level.lower() or "hard")

        async def start() -> None:
            await self._tab.browser.write(AGAIN, dumps(match))
            self._tab.go("/again")

        self._tab.spawn(start())


def _move_name(t: Translator, move: Move) -> str:
    if move.card:
        card = short_name(move.card)
        return (
            t("knock with {card}", card=card)
            if move.action is Action.KNOCK
            else t("discard {card}", card=card)
        )
    return {Action.PASS: t("pass"), Action.TAKE: t("take the discard")}.get(move.action) or t(
        "draw from the stock"
    )


def _verdict_name(t: Translator, grade: Grade) -> str:
    if grade.verdict is Verdict.BLUNDER:
        return t("blunder, {points} points lost", points=t.number(grade.loss))
    if grade.verdict is Verdict.MISTAKE:
        return t("mistake, {points} points lost", points=t.number(grade.loss))
    return t("best move") if grade.verdict is Verdict.BEST else t("close call")
