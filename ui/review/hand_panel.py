"""The components for the whole hand: the stepper, the plot, and four parts to choose from."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import html, ui
from nicegui.events import GenericEventArguments

from ui.analysis.choice_panel import ChoicePanel, MoveList, show_bars
from ui.review.chance_plot import chance_plot
from ui.review.commands import GoToStep, ShowHoldings
from ui.review.screen import Luck, MatchScreen, Part, PlayerVerdict, ReviewScreen, WholeHand
from ui.shell.sections import Section, table
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, label
from ui.table.commands import Command, OpenReview


class HandPanel:
    def __init__(
        self,
        tab: Tab,
        review: ReviewScreen,
        head: ui.element,
        body: ui.element,
        send: Callable[[Command], None],
    ) -> None:
        self._tab, self._t, self._send, self._body, t = tab, tab.t, send, body, tab.t
        self._number, self._hands = review.number, review.hands
        self._parts: dict[Part, tuple[ui.element, Callable[[WholeHand], None]]] = {}
        names = {Part.HAND: t("Hand"), Part.MOVE: t("Move"), Part.LIST: t("List"), Part.MATCH: t("Match")}
        with head, html.div().classes("steps") as self._steps:
            button(t("Previous move"), kind="icon icon-left", data_action="back", data_repeats="")
            self._slider = described(
                html.input_(type="range", min="0").classes("slider"), aria_label=t("Move")
            )
            self._slider.on("input", self._on_slide, js_handler="(e) => emit(+e.target.value)", throttle=0.05)
            button(t("Next move"), kind="icon icon-right", data_action="forward", data_repeats="")
        self._steps.move(target_index=0)
        with body:
            with html.figure().classes("chance") as self._figure:
                self._title = label("figcaption", "small")
                self._plot = ui.html(sanitize=False)
            with html.div().classes("parts"):
                self._tabs = {
                    part: button(name, kind="quiet", data_action=f"show {part}", data_repeats="")
                    for part, name in names.items()
                }

    def show(self, hand: WholeHand | None) -> None:
        self._steps.visible = self._body.visible = hand is not None
        if hand is None:
            return
        place = self._t("Move {n} of {all}", n=hand.step, all=hand.steps)
        described(self._slider, max=str(hand.steps), value=str(hand.step), aria_valuetext=place)
        self._figure.visible = bool(hand.plot)
        if plot := hand.plot:
            self._title.text, self._plot.content = plot.title, chance_plot(plot, hand.steps, hand.step)
        if hand.part not in self._parts:  # each is made when first needed
            make = {
                Part.HAND: self._hand,
                Part.MOVE: self._move,
                Part.LIST: self._list,
                Part.MATCH: self._match,
            }
            with self._body, html.div().classes("stack") as root:
                self._parts[hand.part] = root, make[hand.part](hand)
        for part, tab in self._tabs.items():
            described(tab, aria_pressed=str(part is hand.part).lower())
        for part, (root, show) in self._parts.items():
            root.visible = part is hand.part
            if root.visible:
                show(hand)

    def _hand(self, _first: WholeHand) -> Callable[[WholeHand], None]:
        t, luck, verdicts = self._t, Section(_show_luck), Section(self._show_verdicts)
        with html.div().classes("buttons"):
            if self._number > 1:
                button(t("Earlier hand"), partial(self._send, OpenReview(self._number - 1, 0)))
            if self._number < self._hands:
                button(t("Later hand"), partial(self._send, OpenReview(self._number + 1, 0)))

        def show(hand: WholeHand) -> None:
            luck.show(hand.luck)
            verdicts.show(hand.verdicts)

        return show

    def _move(self, first: WholeHand) -> Callable[[WholeHand], None]:
        t = self._t

        def switch() -> None:
            made = ui.switch(t("What the opponent probably held"), value=first.holdings)
            made.on_value_change(lambda event: self._send(ShowHoldings(bool(event.value))))

        no_choice = label("p")
        choice, stock = ChoicePanel(self._tab, switch), label("p", "small")

        def show(hand: WholeHand) -> None:
            no_choice.visible = bool(hand.plot and not hand.choice)
            no_choice.text = (
                t("The coach gave a hint for this move, so it is not graded.")
                if hand.is_hinted
                else t("There is no choice at this step.")
            )
            choice.show(hand.choice)
            stock.text = hand.stock

        return show

    def _list(self, first: WholeHand) -> Callable[[WholeHand], None]:
        with html.div().classes("sides"):
            for name in first.names:
                html.b(name)
        moves = MoveList("played")
        return lambda hand: moves.show(hand.moves, f"step {hand.step}")

    def _match(self, _first: WholeHand) -> Callable[[WholeHand], None]:
        section = Section(self._show_match)
        return lambda hand: section.show(hand.match)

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

    def _show_verdicts(self, verdicts: Sequence[PlayerVerdict]) -> None:
        for verdict in verdicts:
            html.h2(verdict.heading)
            if verdict.note:
                html.p(verdict.note)
            for mistake in verdict.mistakes:
                with described(html.button(type="button"), data_action=f"mark {mistake.step}").classes(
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
