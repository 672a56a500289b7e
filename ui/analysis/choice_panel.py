"""The components that show one decision: the reason, the chances, every move, and the opponent's cards."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import html, ui

from ui.analysis.choice_screen import Bar, ChoiceScreen, Held, Holdings, ListedMove
from ui.analysis.reason import show_reason
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, label, small_print


class MoveList:
    def __init__(self, classes: str) -> None:
        self._section = Section(self._build, f"moves {classes}")
        self._buttons: dict[str, ui.element] = {}

    def _build(self, lines: Sequence[ListedMove]) -> None:
        self._buttons = {}
        for line in lines:
            made = described(html.button(type="button"), data_action=line.action, data_repeats="")
            with made.classes(line.look):
                html.span(line.name)
                if line.loss:
                    html.b(line.loss).classes(f"loss {line.verdict}")
            self._buttons[line.action] = made

    def show(self, lines: Sequence[ListedMove], chosen: str) -> None:
        self._section.show(lines)
        for action, made in self._buttons.items():
            described(made, aria_pressed=str(action == chosen).lower())


def show_bars(bars: Sequence[Bar], kind: str = "") -> None:
    """With the kind "signed" they start in the middle."""
    with html.div().classes(f"bars {kind}"):
        for bar in bars:
            html.span(bar.name)
            html.i().classes("below" if bar.size < 0 else "").style(f"--size: {abs(bar.size):.3f}")
            html.b(bar.figure)


class ChoicePanel:
    def __init__(self, tab: Tab, before_the_holdings: Callable[[], object] = lambda: None) -> None:
        self._t = tab.t
        with html.div().classes("stack") as self.root:
            self._reason = Section(partial(show_reason, tab))
            self._to_all = button(tab.t("Show all moves"), data_action="all moves")
            with html.div().classes("stack") as self._all:
                self._moves = MoveList("options")
                self._name = label("h2")
                self._chances = Section(show_bars)
                before_the_holdings()
                self._holdings = Section(self._show_holdings)

    def show(self, choice: object) -> None:
        self.root.visible = isinstance(choice, ChoiceScreen)
        if isinstance(choice, ChoiceScreen):
            self._reason.show(choice.reason)
            self._to_all.visible, self._all.visible = not choice.shows_all, choice.shows_all
            if choice.shows_all:
                self._name.text = choice.name
                self._moves.show(choice.moves, choice.asked)
                self._chances.show(choice.chances)
                self._holdings.show(choice.holdings)

    def _show_holdings(self, holdings: Holdings) -> None:
        t = self._t
        self._show_cards(t("The opponent's likeliest cards"), holdings.probable)
        if holdings.real:
            self._show_cards(t("What they really held"), holdings.real)
            small_print(t("A card with a ✓ is in both rows."))

    def _show_cards(self, title: str, cards: Sequence[Held]) -> None:
        html.h2(title)
        with html.ul().classes("held"):
            for one in cards:
                with html.li().classes(f"suit-{one.suit}" + (" wrong" if one.is_right is False else "")):
                    html.b(f"{one.card}\ufe0e")
                    html.small(("✓\xa0" if one.is_right else "") + one.chance)
