"""Stepping through a finished hand on the table, with both hands open."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from nicegui import ui
from nicegui.events import GenericEventArguments

from gin import Match
from gin.core.hand import Hand
from gin.core.rules import Seat, other
from gin.core.view import view_of
from ui.dialogs.again import offer_the_deal
from ui.dialogs.verdict import VerdictPanel, describe, is_error
from ui.plot import line_plot
from ui.tab import Tab
from ui.table import narration
from ui.table.components import TableComponents
from ui.table.screen import Screen, TableFacts, board_of, laid_out, plates, spreads
from ui.widgets import box, button, described, text


def _deadwood(hand: Hand, seat: Seat) -> int:
    if hand.result:
        return hand.result.spreads[seat - 1].deadwood
    return int(laid_out(hand.held[seat - 1], hand.taken)["deadwood"])


class Review:
    def __init__(
        self,
        tab: Tab,
        components: TableComponents,
        match: Match,
        seat: Seat,
        scene: TableFacts,
        close: Callable[[], None],
    ) -> None:
        """`match` holds finished hands only, and `seat` is at the bottom."""
        self._tab, self._t = tab, tab.t
        self._components = components
        self._match = match
        self._seats = (seat, other(seat))
        self._scene = scene
        self._close = close
        self._verdict: VerdictPanel | None = None
        with components.root:
            self._panel = box("review panel", "section", aria_label=tab.t("Review"))

    def open(self, number: int) -> None:
        self._number, self._hand = number, self._match.hands[number - 1]
        self._positions = self._hand.positions()
        self._lines = [[_deadwood(hand, seat) for hand in self._positions] for seat in self._seats]
        if self._verdict:
            self._verdict.cancel()
        with self._panel.clear():
            self._build_stepper()
            self._build_body()
        self._go(0)

    def dispose(self) -> None:
        if self._verdict:
            self._verdict.cancel()
        self._panel.delete()

    def on_action(self, position: int, action: str) -> None:
        steps = {"back": self._step - 1, "forward": self._step + 1, "first": 0, "last": len(self._positions)}
        if action in steps:
            self._go(steps[action])
        elif action == "close":
            self._close()

    def _build_stepper(self) -> None:
        t, last = self._t, str(len(self._hand.moves))
        with box("stepper"):
            button(t("Previous move"), kind="icon icon-left", data_action="back", data_repeats="")
            self._slider = box("slider", "input", type="range", min="0", max=last, aria_label=t("Move"))
            self._slider.on("input", self._on_slide, js_handler="(e) => emit(+e.target.value)", throttle=0.05)
            button(t("Next move"), kind="icon icon-right", data_action="forward", data_repeats="")
            button(t("Close the review"), kind="icon icon-close", data_action="close")

    def _build_body(self) -> None:
        t, number, bottom = self._t, self._number, self._seats[0]
        with box("review-body"):
            self._plot = ui.html(sanitize=False)
            with box("legend"):
                self._legend = [text("span", classes=f"line-{line}") for line in (0, 1)]
            scores, viewer = self._match.scores_before(number), (bottom, self._scene.cast)
            self._verdict = VerdictPanel(self._tab, self._hand, scores, viewer, self._go)
            self._stock = text("p", classes="small")
            again = partial(offer_the_deal, self._tab, self._hand, bottom, self._scene.level.lower())
            button(t("Play this deal again"), again)
            with box("buttons"):
                if number > 1:
                    button(t("Earlier hand"), partial(self.open, number - 1))
                if number < self._match.number:
                    button(t("Later hand"), partial(self.open, number + 1))

    def _on_slide(self, event: GenericEventArguments) -> None:
        if isinstance(event.args, int):
            self._go(event.args)

    def _go(self, step: int | None) -> None:
        t, last = self._t, len(self._hand.moves)
        self._step: int = self._step if step is None else max(0, min(step, last))
        step = self._step
        self._components.screen = self._screen(step)
        described(self._slider, value=str(step), aria_valuetext=t("Move {n} of {all}", n=step, all=last))
        self._plot.content = line_plot(self._lines, top=max(10, *map(max, self._lines)), cursor=step)
        for legend, line, seat in zip(self._legend, self._lines, self._seats, strict=True):
            legend.text = t("{name}: deadwood {n}", name=self._scene.cast.name(seat), n=line[step])
        self._stock.text = narration.stock(t, self._positions[step])

    def _screen(self, step: int) -> Screen:
        t, cast, hand, bottom = self._t, self._scene.cast, self._positions[step], self._seats[0]
        grade = self._verdict.grades.get(step) if self._verdict else None
        view = view_of(hand, bottom, self._match.scores_before(self._number + bool(hand.result)))
        better = grade.best if grade and is_error(grade) else None
        # Below zero, so that no action from here can pass for one at the running table.
        board = board_of(view, replace(self._scene, position=-step - 1, marked=better))
        board |= {"mode": "review", "can": "", "why": "over"}
        if hand.result:
            board |= spreads(hand.result, bottom)
            news = narration.arithmetic(t, hand.result).replace("\n", " · ")
            status = narration.headline(t, cast, hand.result)
        else:
            board["near"], board["far"] = (laid_out(hand.held[seat - 1], hand.taken) for seat in self._seats)
            if hand.drawn:
                board["drawn"] = str(hand.drawn)
            news = t("Hand {n}, as dealt", n=self._number)
            if hand.log:
                news = narration.event(t, cast, hand.log[-1]._replace(card=hand.drawn or hand.log[-1].card))
            upcoming = describe(t, self._hand.moves[step], grade)
            status = t("{name}, next: {move}", name=cast.name(hand.turn), move=upcoming)
        return Screen(board | {"say": news}, plates=plates(view, self._scene), status=status, news=news)
