"""Entering one hand. It asks only for what the rules need."""

from nicegui import html, ui

from gin.core.pad import MOST_DEADWOOD, MOST_POINTS, PadHand
from gin.core.rules import SEATS, Rules, has_a_knock_card
from gin.core.scoring import Outcome
from gin.core.table import Refusal
from ui.shell.fields import Choice
from ui.shell.widgets import button, described, small_print
from ui.text import Translator

_OUTCOMES = (Outcome.KNOCK, Outcome.GIN, Outcome.UNDERCUT)


class HandForm:
    def __init__(self, t: Translator, rules: Rules, names: tuple[str, str], was: PadHand) -> None:
        known, is_last = was.knocker is not None, has_a_knock_card(rules)
        html.p(t("Who knocked?")).classes("reason")
        self._knocker = ui.radio(dict(zip(SEATS, names, strict=True)), value=was.knocker).classes("knocker")
        described(self._knocker, aria_label=t("Knocker"))
        with html.div().classes("deadwood-row"):
            self._own = _number(t("Knocker's deadwood"), was.own if known else None)
            button(t("Gin"), self._say_gin, data_repeats="")
        self._defenders = _number(t("Defender's deadwood"), was.defenders if known else None)
        small_print(t("Count it after the layoffs."))
        self._big_gin = (
            ui.switch(t("Big Gin"), value=was.big_gin) if rules.big_gin_bonus is not None else None
        )
        if self._big_gin:
            self._big_gin.on_value_change(lambda event: self._own.set_value("0") if event.value else None)
        values = {10: t("10 or a court card"), **{n: str(n) for n in range(9, 1, -1)}, 1: t("Ace")}
        self._upcard = (
            Choice(t("Knock card") if is_last else t("The first upcard"), values, was.upcard)
            if rules.knock_limit == "upcard"
            else None
        )
        self._spade = (
            ui.switch(
                t("The knock card was a spade") if is_last else t("The first upcard was a spade"),
                value=was.spade,
            )
            if rules.spades_double
            else None
        )
        self.last_field = self._defenders

    def _say_gin(self) -> None:
        self._own.value = "0"
        self._defenders.run_method("focus")

    @property
    def entry(self) -> PadHand:
        """Raises Refusal if something is missing."""
        if self._knocker.value not in SEATS:
            raise Refusal("Please say who knocked.")
        own, defenders = (str(field.value or "").strip() for field in (self._own, self._defenders))
        if not (own and defenders):
            raise Refusal("Please give both deadwoods. For gin, the knocker's is 0.")
        if not all(text.isdecimal() and len(text) <= 3 for text in (own, defenders)):
            raise Refusal("Deadwood is a number from 0 to {n}.", n=MOST_DEADWOOD)
        big_gin, spade = (bool(one and one.value) for one in (self._big_gin, self._spade))
        upcard = self._upcard.value if self._upcard else PadHand().upcard
        return PadHand(self._knocker.value, int(own), int(defenders), big_gin, upcard, spade)


class PointsForm:
    """For players who have done the sum."""

    def __init__(self, t: Translator, rules: Rules, names: tuple[str, str], was: PadHand) -> None:
        html.p(t("Who won the hand?")).classes("reason")
        self._winner = ui.radio(dict(zip(SEATS, names, strict=True)), value=was.knocker).classes("knocker")
        described(self._winner, aria_label=t("Winner"))
        self.last_field = _number(t("Winner's points"), was.points)
        options = dict(enumerate((t("Knocked"), t("Gin"), t("Undercut"))))
        self._outcome = Choice(
            t("How was it won?"), options, _OUTCOMES.index(was.outcome) if was.outcome in _OUTCOMES else 1
        )
        self._outcome.visible = bool(rules.gin_boxes or rules.undercut_boxes)

    @property
    def entry(self) -> PadHand:
        """Raises Refusal if something is missing."""
        if self._winner.value not in SEATS:
            raise Refusal("Please say who won.")
        if not ((text := str(self.last_field.value or "").strip()).isdecimal() and len(text) <= 3):
            raise Refusal("Points are a number from 0 to {n}.", n=MOST_POINTS)
        return PadHand(self._winner.value, points=int(text), outcome=_OUTCOMES[self._outcome.value])


def _number(title: str, value: int | None) -> ui.input:
    field = ui.input(title, value="" if value is None else str(value)).props("outlined stack-label")
    return described(field, inputmode="numeric", maxlength="3", autocomplete="off")
