"""The components of a review beside the board: the stepper, the plot, and four parts to choose from."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import html, ui
from nicegui.events import GenericEventArguments

from ui.analysis.choice_panel import ChoicePanel, MoveList, show_bars
from ui.review.chance_plot import chance_plot
from ui.review.commands import Do, GoToStep, Practise, ShowHoldings
from ui.review.screen import Luck, MatchScreen, Part, PlayerVerdict, ReviewScreen
from ui.shell.feature import Features
from ui.shell.sections import Section, table
from ui.shell.tab import Tab
from ui.shell.widgets import ProgressLine, button, described, label, link_button
from ui.table.commands import Command, OpenReview


class ReviewPanel:
    """For one hand."""

    def __init__(self, tab: Tab, first: ReviewScreen, send: Callable[[Command], None]) -> None:
        self.number, t = first.number, tab.t
        self._tab, self._choice = tab, list[ChoicePanel]()
        self._t, self._send, self._serves = t, send, tab.site.shared(Features).serves
        self._part: Part | None = None
        self._parts: dict[Part, tuple[ui.element, Callable[[ReviewScreen], None]]] = {}
        names = {Part.HAND: t("Hand"), Part.MOVE: t("Move"), Part.LIST: t("List"), Part.MATCH: t("Match")}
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
            with html.div().classes("review-body") as self._body:
                with html.figure().classes("chance") as self._figure:
                    self._title = label("figcaption", "small")
                    self._plot = ui.html(sanitize=False)
                with html.div().classes("parts"):
                    self._tabs = {
                        part: button(name, kind="quiet", data_action=f"show {part}", data_repeats="")
                        for part, name in names.items()
                    }
                self._progress = ProgressLine(t("The coach is going through the moves…"))
                self._trouble = Section(self._show_trouble)

    def show(self, review: ReviewScreen) -> None:
        place = self._t("Move {n} of {all}", n=review.step, all=review.steps)
        described(self._slider, value=str(review.step), aria_valuetext=place)
        self._figure.visible = bool(review.plot)
        if plot := review.plot:
            self._title.text, self._plot.content = plot.title, chance_plot(plot, review.steps, review.step)
        self._progress.show(review.progress)
        self._trouble.show(review.trouble or None)
        if review.part not in self._parts:  # each is made when first needed
            make = {
                Part.HAND: self._hand,
                Part.MOVE: self._move,
                Part.LIST: self._list,
                Part.MATCH: self._match,
            }
            with self._body, html.div().classes("stack") as root:
                self._parts[review.part] = root, make[review.part](review)
        if self._part not in (None, review.part):
            self._body.run_method("scrollTo", 0, 0)
        self._part = review.part
        for part, tab in self._tabs.items():
            described(tab, aria_pressed=str(part is review.part).lower())
        for part, (root, show) in self._parts.items():
            root.visible = part is review.part
            if root.visible:
                show(review)

    def delete(self) -> None:
        for choice in self._choice:
            choice.show(None)  # which ends its work
        self.root.delete()

    def _hand(self, first: ReviewScreen) -> Callable[[ReviewScreen], None]:
        t, luck, verdicts = self._t, Section(_show_luck), Section(self._show_verdicts)
        with html.div().classes("buttons"):
            again = button(t("Play this deal again"), partial(self._send, Practise(True)))
            again.visible = self._serves("/again")
            button(t("Share this hand"), partial(self._send, Do.SHARE))
        with html.div().classes("buttons"):
            if first.number > 1:
                button(t("Earlier hand"), partial(self._send, OpenReview(first.number - 1)))
            if first.number < first.hands:
                button(t("Later hand"), partial(self._send, OpenReview(first.number + 1)))

        def show(review: ReviewScreen) -> None:
            luck.show(review.luck)
            verdicts.show(review.verdicts)

        return show

    def _move(self, first: ReviewScreen) -> Callable[[ReviewScreen], None]:
        t = self._t

        def switch() -> None:
            made = ui.switch(t("What the opponent probably held"), value=first.holdings)
            made.on_value_change(lambda event: self._send(ShowHoldings(bool(event.value))))

        with html.div().classes("buttons") as leads:
            button(t("Play from here"), partial(self._send, Practise(False))).visible = self._serves("/again")
            analysis = link_button(t("Analyse"), "/analysis")
            analysis.visible = self._serves("/analysis")
            button(t("Share"), partial(self._send, Do.SHARE))
        no_choice = label("p")
        choice, stock = ChoicePanel(self._tab, switch), label("p", "small")
        self._choice.append(choice)

        def show(review: ReviewScreen) -> None:
            described(analysis, data_go=review.analysis)
            leads.visible, no_choice.visible = bool(review.analysis), bool(review.plot and not review.choice)
            no_choice.text = (
                t("The coach gave a hint for this move, so it is not graded.")
                if review.is_hinted
                else t("There is no choice at this step.")
            )
            choice.show(review.choice)
            stock.text = review.stock

        return show

    def _list(self, first: ReviewScreen) -> Callable[[ReviewScreen], None]:
        with html.div().classes("sides"):
            for name in first.names:
                html.b(name)
        moves = MoveList("played")
        return lambda review: moves.show(review.moves, f"step {review.step}")

    def _match(self, _first: ReviewScreen) -> Callable[[ReviewScreen], None]:
        section = Section(self._show_match)
        return lambda review: section.show(review.match)

    def _show_match(self, match: MatchScreen) -> None:
        t = self._t

        def opener(number: int) -> Callable[[], object]:
            go = partial(self._send, OpenReview(number))
            return partial(button, str(number), go, "quiet hand", aria_label=t("Review hand {n}", n=number))

        if match.luck:
            html.h2(match.heading)
            _show_luck(match.luck)
            rows: list[list[str | Callable[[], object]]] = [
                [opener(number), *cells] for number, *cells in match.rows
            ]
            table([t("Hand"), t("Points"), t("Accuracy"), t("Mistakes")], rows).classes("tally")

    def _show_trouble(self, trouble: str) -> None:
        html.p(trouble, role="alert")
        button(self._t("Try again"), partial(self._send, Do.GRADE_AGAIN))

    def _show_verdicts(self, verdicts: Sequence[PlayerVerdict]) -> None:
        for verdict in verdicts:
            html.h2(verdict.heading)
            if verdict.note:
                html.p(verdict.note)
            for mistake in verdict.mistakes:
                with described(html.button(type="button"), data_action=f"step {mistake.step}").classes(
                    "mistake"
                ):
                    html.b(mistake.move)
                    html.span(mistake.better)

    def _on_slide(self, event: GenericEventArguments) -> None:
        if isinstance(event.args, int):
            self._send(GoToStep(event.args))


def _show_luck(luck: Luck) -> None:
    html.p(luck.words).classes("reason")
    show_bars(luck.bars, "signed")
