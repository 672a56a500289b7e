"""The components of a review beside the board: the stepper, the plot and the verdicts."""

from collections.abc import Callable
from functools import partial

from nicegui import html, ui
from nicegui.events import GenericEventArguments

from ui.plot import line_plot
from ui.table.commands import Command, GoToStep, GradeAgain, OpenReview
from ui.table.screen import PlayerVerdict, ReviewScreen
from ui.text import Translator
from ui.widgets import button, described, label, progress_bar


class ReviewPanel:
    """For one hand."""

    def __init__(
        self,
        t: Translator,
        first: ReviewScreen,
        send: Callable[[Command], None],
        play_again: Callable[[], None],
    ) -> None:
        self.number = first.number
        self._t = t
        self._send = send
        self._outcome: object = None  # of the grading, as the components show it
        with described(html.section(), aria_label=t("Review")).classes("review panel") as self.root:
            with html.div().classes("stepper"):
                button(t("Previous move"), kind="icon icon-left", data_action="back", data_repeats="")
                self._slider = html.input_(type="range", min="0", max=str(first.steps)).classes("slider")
                described(self._slider, aria_label=t("Move"))
                self._slider.on(
                    "input", self._on_slide, js_handler="(e) => emit(+e.target.value)", throttle=0.05
                )
                button(t("Next move"), kind="icon icon-right", data_action="forward", data_repeats="")
                button(t("Close the review"), kind="icon icon-close", data_action="close")
            with html.div().classes("review-body"):
                self._plot = ui.html(sanitize=False)
                with html.div().classes("legend"):
                    self._legends = [label("span", f"line-{line}") for line in range(len(first.lines))]
                self._verdict = html.div().classes("verdict")
                self._stock = label("p", "small")
                button(t("Play this deal again"), play_again)
                with html.div().classes("buttons"):
                    if first.number > 1:
                        button(t("Earlier hand"), partial(send, OpenReview(first.number - 1)))
                    if first.number < first.hands:
                        button(t("Later hand"), partial(send, OpenReview(first.number + 1)))

    def show(self, review: ReviewScreen) -> None:
        place = self._t("Move {n} of {all}", n=review.step, all=review.steps)
        if place != self._slider.props.get("aria-valuetext"):
            described(self._slider, value=str(review.step), aria_valuetext=place)
            self._plot.content = line_plot(
                review.lines, top=max(10, *map(max, review.lines)), cursor=review.step
            )
        for legend, words in zip(self._legends, review.legends, strict=True):
            legend.text = words
        self._stock.text = review.stock
        if (review.verdicts, review.trouble) != self._outcome:
            self._outcome = review.verdicts, review.trouble
            with self._verdict.clear():
                self._show_outcome(review)
        if not (review.verdicts or review.trouble):
            described(self._progress, value=f"{review.progress:.2f}")

    def _show_outcome(self, review: ReviewScreen) -> None:
        t = self._t
        if review.trouble:
            html.p(review.trouble, role="alert")
            button(t("Try again"), partial(self._send, GradeAgain()))
        elif not review.verdicts:
            html.p(t("The coach is going through the hand…"))
            self._progress = progress_bar(t("Progress of the review"))
        for verdict in review.verdicts:
            self._show_verdict(verdict)

    def _show_verdict(self, verdict: PlayerVerdict) -> None:
        html.h2(verdict.heading)
        for line in verdict.lines:
            html.p(line)
        for mistake in verdict.mistakes:
            go = partial(self._send, GoToStep(mistake.step))
            with html.button(type="button").classes("mistake").on("click", go, []):
                html.b(mistake.move)
                html.span(mistake.better)

    def _on_slide(self, event: GenericEventArguments) -> None:
        if isinstance(event.args, int):
            self._send(GoToStep(event.args))
