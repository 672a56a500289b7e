"""The rules, the tips and the shortcuts."""

from collections.abc import Callable, Iterator, Sequence

from nicegui import html

from gin.core.rules import STANDARD, Rules, has_a_knock_card
from ui.shell.dialogs import dialog
from ui.shell.rules import show_rules
from ui.shell.sections import table
from ui.shell.tab import Tab
from ui.shell.widgets import card_picture
from ui.text import Translator
from ui.text.course_words import rules_under
from ui.text.rule_words import KNOCK_CARD, setting


class Figure:
    """A sentence with the cards that show it, in the groups of `card_picture`."""

    def __init__(self, words: str, *groups: str) -> None:
        self.words, self.groups = words, groups

    def show(self, t: Translator) -> None:
        html.p(self.words)
        card_picture(t, *self.groups)


def sections(t: Translator, rules: Rules) -> dict[str, list[str | Figure]]:
    target = (
        t(
            "Three games run at once, each to {target} points. Whoever wins two of them wins the match.",
            target=rules.target,
        )
        if rules.hollywood
        else t("The first player to reach {target} points wins the match.", target=rules.target)
    )
    return {
        t("The aim"): [
            Figure(
                t("Arrange your ten cards into melds, and knock when little else is left."),
                *("run 3H 4H 5H 6H", "set JS JD JC", "loose AS 2D 4C"),
            ),
            target,
            *([t("A head start counts towards that, but is no won hand.")] if any(rules.head_start) else []),
        ],
        t("Melds and deadwood"): [
            Figure(t("A set: three or four cards of one rank."), "set 8S 8H 8C"),
            Figure(t("A run: three or more cards in a row in one suit."), "run 9D TD JD QD"),
            Figure(t("The ace is low, so only the first is a run."), "run AC 2C 3C", "loose QS KS AS"),
            Figure(
                t("Every other card is deadwood. An ace counts 1 and a face card 10: here 1 + 7 + 10."),
                "loose AH 7S KD",
            ),
            t("A card counts in one meld only."),
        ],
        t("A turn"): [
            t("Draw from the stock or take the top discard, then discard one card."),
            t("A card that you have just taken from the discard pile must stay for that turn."),
            t("The non-dealer gets eleven cards and begins with a discard or a knock. No card is turned up.")
            if rules.deal == "eleven"
            else t(
                "At the start of a hand the non-dealer, and then the dealer, may take the upcard or pass. "
                "If both pass, the non-dealer draws from the stock."
            ),
            *([t.say(KNOCK_CARD)] if has_a_knock_card(rules) else []),
        ],
        t("Ending a hand"): [*_knocking(t, rules), *_after_a_hand(t, rules)],
        t("The end of a game"): [*_end_of_a_game(t, rules)],
        t("Tips"): [*map(t.say, rules_under(rules).values())],
        t("At the table"): [
            t("Tap a pile to draw. Tap a card to see the deadwood without it, then press Discard or Knock."),
            t(
                "You can also drag: from a pile to your hand, from your hand to the discard pile, "
                "or to reorder."
            ),
            t("The computer gets only what you would see in its place: its own cards and the public moves."),
        ],
    }


def _knocking(t: Translator, rules: Rules) -> Iterator[str | Figure]:
    if rules.knock_limit == "upcard":
        yield t("You may knock if your discard leaves no more deadwood than the hand's first upcard counts.")
    elif rules.knock_limit:
        yield t(
            "You may knock if your discard leaves {limit} or less deadwood. You never have to.",
            limit=rules.knock_limit,
        )
    else:
        yield t("You may knock only with no deadwood at all.")
    if rules.ace_gin_only:
        yield t("If that upcard is an ace, only gin ends the hand.")
    if rules.knock_limit:
        yield Figure(
            t("The defender's cards are laid off on the knocker's melds where that helps."),
            "run 5H 6H 7H +8H +9H",
        )
        yield t("With less deadwood than the defender, the knocker scores the difference.")
        if rules.tie == "knocker":
            yield t("At equal deadwood the knocker wins the hand too.")
        if rules.knock_bonus:
            yield t("A knock that wins also scores a bonus of {bonus}.", bonus=rules.knock_bonus)
        yield t(
            "Otherwise it is an undercut: the defender scores {bonus} plus the difference.",
            bonus=rules.undercut_bonus,
        )
    gin = t(
        "Gin is a knock with no deadwood. It scores {bonus} plus the defender's deadwood, "
        "and nothing is laid off.",
        bonus=rules.gin_bonus,
    )
    yield Figure(gin, "run 4S 5S 6S 7S", "set 2H 2D 2C", "set KS KH KC")
    if rules.big_gin_bonus is not None:
        yield t(
            "If all eleven cards meld, you may declare Big Gin without a discard. "
            "It scores {bonus} plus the defender's deadwood.",
            bonus=rules.big_gin_bonus,
        )
    if rules.spades_double:
        yield t("If the first upcard is a spade, all points of that hand count twice.")


def _after_a_hand(t: Translator, rules: Rules) -> Iterator[str]:
    yield t(
        "If nobody has knocked when {stock} cards are left in the stock, or after {discards} "
        "discards, the hand is void and the same player deals again.",
        stock=rules.dead_stock,
        discards=rules.discard_limit,
    )
    if rules.fiftieth_card:
        yield t(
            "Before the stock ends a hand, the other player may take the last discard, but only to knock."
        )
    yield {
        "alternate": t("After a scored hand the deal changes sides."),
        "winner": t("The winner of a hand deals the next."),
        "loser": t("The loser of a hand deals the next."),
    }[rules.next_dealer]


def _end_of_a_game(t: Translator, rules: Rules) -> Iterator[str]:
    if rules.hollywood:
        yield t(
            "Your first win counts in game I, your second in games I and II, "
            "and each later one in all three. A game that has ended is skipped."
        )
    if rules.box_bonus:
        yield t("Each player adds a box of {bonus} for every hand that they won.", bonus=rules.box_bonus)
    for key in ("gin_boxes", "undercut_boxes"):
        if count := getattr(rules, key):
            yield t.say(setting(key, count)) + "."
    if rules.game_bonus:
        yield t("The winner adds {bonus} for the game.", bonus=rules.game_bonus)
    if rules.shutout != "none":
        yield t.say(setting("shutout", rules.shutout)) + "."
    if rules.box_bonus or rules.game_bonus:
        yield t("These bonuses do not count towards the target, and do not change who wins.")


def explain(
    t: Translator,
    rules: Rules,
    heading: Callable[[str], object],
    kind: str = "stack",
    names: Sequence[str] = (),
) -> None:
    """Each section is a box of the class `kind`."""
    if rules != STANDARD:
        with html.div().classes(kind):
            show_rules(t, rules, names)
    for title, points in sections(t, rules).items():
        if not points:
            continue
        with html.div().classes(kind):
            heading(title)
            for point in points:
                html.p(point) if isinstance(point, str) else point.show(t)
    with html.div().classes(f"{kind} if-keyboard"):
        heading(t("Keyboard shortcuts"))
        shortcuts(t)


def shortcuts(t: Translator) -> None:
    rows = [
        ["S", t("Draw from the stock")],
        ["T", t("Take the top discard")],
        ["← →", t("Select a card; step through a review")],
        [t("Shift ← →"), t("Move the selected card")],
        ["P", t("Pass")],
        ["D", t("Discard")],
        ["K", t("Knock")],
        ["B", t("Big Gin")],
        ["N", t("Next hand")],
        ["R", t("Reveal my hand")],
        ["H", t("Hint")],
        ["U", t("Undo, at a practice table")],
        ["O", t("Change the order of the hand")],
        ["L", t("Moves of this hand")],
        ["?", t("Keyboard shortcuts")],
    ]
    table([t("Key"), t("Action")], rows).classes("keys")


def show(tab: Tab, rules: Rules, names: Sequence[str] = ()) -> None:
    with dialog(tab, tab.t("Rules and tips")):
        explain(tab.t, rules, html.h3, names=names)


def show_shortcuts(tab: Tab) -> None:
    with dialog(tab, tab.t("Keyboard shortcuts")):
        shortcuts(tab.t)
