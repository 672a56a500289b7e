"""The rules, the tips and the shortcuts."""

from collections.abc import Callable

from nicegui import html

from gin.core.rules import Rules
from ui.tab import Tab
from ui.text import Translator
from ui.widgets import dialog, table


def sections(t: Translator, rules: Rules) -> dict[str, list[str]]:
    return {
        t("The aim"): [
            t("Arrange your ten cards into melds, and knock when little else is left."),
            t("The first player to reach {target} points wins the match.", target=rules.target),
        ],
        t("Melds and deadwood"): [
            t("A set is three or four cards of one rank. Its cards have a green circle."),
            t("A run is three or more cards in a row in one suit. Its cards have a green triangle."),
            t("The ace is low: ace-2-3 is a run, but queen-king-ace is not. A card counts in one meld only."),
            t("Every other card is deadwood. An ace counts 1, a face card 10, and the rest their number."),
        ],
        t("A turn"): [
            t("Draw from the stock or take the top discard, then discard one card."),
            t("A card that you have just taken from the discard pile must stay for that turn."),
            t(
                "At the start of a hand the non-dealer, and then the dealer, may take the upcard or pass. "
                "If both pass, the non-dealer draws from the stock."
            ),
        ],
        t("Ending a hand"): [
            t(
                "You may knock if your discard leaves {limit} or less deadwood. You never have to.",
                limit=rules.knock_limit,
            ),
            t("The defender's cards are laid off on the knocker's melds where that helps."),
            t("With less deadwood than the defender, the knocker scores the difference."),
            t(
                "Otherwise it is an undercut: the defender scores {bonus} plus the difference.",
                bonus=rules.undercut_bonus,
            ),
            t(
                "Gin is a knock with no deadwood. It scores {bonus} plus the defender's deadwood, "
                "and nothing is laid off.",
                bonus=rules.gin_bonus,
            ),
            t(
                "If nobody has knocked when {stock} cards are left in the stock, or after {discards} "
                "discards, the hand is void and the same player deals again. Otherwise the deal alternates.",
                stock=rules.dead_stock,
                discards=rules.discard_limit,
            ),
        ],
        t("Tips"): [
            t("Keep pairs, and neighbouring cards of one suit."),
            t("Beware of high face cards that stand alone."),
            t("Watch what your opponent picks up."),
        ],
        t("At the table"): [
            t("Tap a pile to draw. Tap a card to see the deadwood without it, then press Discard or Knock."),
            t(
                "You can also drag: from a pile to your hand, from your hand to the discard pile, "
                "or to reorder."
            ),
            t("The computer gets only what you would see in its place: its own cards and the public moves."),
        ],
    }


def explain(t: Translator, rules: Rules, heading: Callable[[str], object]) -> None:
    for title, points in sections(t, rules).items():
        heading(title)
        with html.ul():
            for point in points:
                html.li(point)


def shortcuts(t: Translator) -> None:
    rows = [
        ["S", t("Draw from the stock")],
        ["T", t("Take the top discard")],
        ["← →", t("Select a card; step through a review")],
        [t("Shift ← →"), t("Move the selected card")],
        ["P", "Pass"],
        ["D", "Discard"],
        ["K", "Knock"],
        ["N", "Next hand"],
        ["R", "Reveal my hand"],
        ["H", t("Hint")],
        ["O", t("Change the order of the hand")],
        ["L", t("Moves of this hand")],
        ["?", t("Keyboard shortcuts")],
    ]
    table([t("Key"), t("Action")], rows)


def show(tab: Tab, rules: Rules) -> None:
    with dialog(tab, tab.t("Rules and tips")):
        explain(tab.t, rules, html.h3)


def show_shortcuts(tab: Tab) -> None:
    with dialog(tab, tab.t("Keyboard shortcuts")):
        shortcuts(tab.t)
