"""The form for a position: a pack to tap, and fields to type in."""

import time
from collections.abc import Callable
from functools import partial

from nicegui import html, ui

from gin import Card
from gin.coach.position import LONGEST, PositionError, Typed
from gin.core.cards import DECK
from gin.core.message import Problem
from gin.core.rules import STANDARD, Rules, has_a_knock_card, rules_text
from ui.shell.rules import choose_rules
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, label, page_frame, small_print
from ui.study.editing import MARKS, PLACES, Place, cards_in, lacks, marks_for, tapped, with_text
from ui.text import as_a_sentence
from ui.text.rule_words import name_of

_DOUBLE_TAP = 0.5  # seconds


class PositionEditor:
    def __init__(
        self, tab: Tab, typed: Typed, changed: Callable[[Typed], None], done: Callable[[], object]
    ) -> None:
        self.typed = typed
        self._tab, self._changed, self._done = tab, changed, done
        self._place: Place = "upcard" if self._lacks_only_the_upcard() else "hand"
        self._last_tap: tuple[Card | None, float] = None, 0
        self._filling = False
        self._fields: dict[str, ui.input] = {}
        t = tab.t
        self._names = {
            "hand": t("Your hand"),
            "pile": t("The pile"),
            "known": t("Their pickups"),
            "upcard": t("First upcard"),
            "taken": t("Just taken"),
        }
        self._helps = {
            "hand": t("Ten cards ask which pile, and eleven which discard."),
            "pile": t("In the order thrown, so that the top card is last."),
            "known": t("What your opponent took from the pile and still holds."),
            "taken": t("Your eleventh card, if you took it from the pile."),
        }
        with html.div() as self.root, page_frame(tab, t("Analysis")), html.div().classes("panel editor"):
            self._places: dict[Place, ui.button] = {}
            self._choices(PLACES)
            self._marks = self._choices(MARKS)
            self._help = label("p", "small")
            with described(html.div(role="group"), aria_label=t("The pack"), data_repeats="").classes("pack"):
                self._cards = {card: self._card(card) for card in DECK}
            small_print(t("Or type them, as in 10h, ♠K or 456♣:"))
            for place in (*PLACES, *MARKS):
                self._field(place, self._names[place])
            with html.div().classes("buttons"):
                described(
                    self._field("stock", t("Cards in the stock")),
                    inputmode="numeric",
                    placeholder=t("All others"),
                )
                described(self._field("score", t("Score, yours first")), placeholder="0-0")
            with html.div().classes("buttons"):
                self._rules = button("", self._choose_rules)
                button(t("Clear"), lambda: self._take(Typed(rules=self.typed.rules), "hand"))
            with html.div().classes("editor-foot"):
                self._cause = described(label("p", "small"), role="status")
                self._analyse = button(t("Analyse"), self._finish, "primary")
        self._fill()

    def _choices(self, places: tuple[Place, ...]) -> ui.element:
        row: ui.element = html.div().classes("places")
        with row:
            for place in places:
                self._places[place] = button("", partial(self._choose, place), f"to-{place}", data_repeats="")
        return row

    def _card(self, card: Card) -> ui.element:
        made: ui.element = html.button(self._tab.t.short(card) + "\ufe0e", type="button")
        return (
            described(made, data_pick=str(card))
            .classes(f"suit-{card.suit}")
            .on("click", partial(self._tap, card), [])
        )

    def _field(self, name: str, title: str) -> ui.input:
        def typed(text: object) -> None:
            if not self._filling:
                self._take(with_text(self.typed, name, str(text or "")[:LONGEST]))

        made = self._fields[name] = ui.input(title).props("outlined stack-label dense")
        made.on_value_change(lambda event: typed(event.value)).on("keydown.enter", self._finish, [])
        return described(
            made, maxlength=str(LONGEST), autocomplete="off", autocapitalize="characters", spellcheck="false"
        )

    def _choose(self, place: Place) -> None:
        self._place = place
        self._fill()

    def _tap(self, card: Card) -> None:
        (last, at), self._last_tap = self._last_tap, (card, time.monotonic())
        if last != card or time.monotonic() - at > _DOUBLE_TAP:
            try:
                self._take(tapped(self.typed, card, self._place))
            except Problem as problem:
                self._tab.complain(problem)

    def _choose_rules(self) -> None:
        def take(rules: Rules) -> None:
            self._take(self.typed._replace(rules="" if rules == STANDARD else rules_text(rules)))

        note = self._tab.t("These rules hold for this position only.")
        choose_rules(self._tab, self._readable_rules() or STANDARD, note, on_change=take, remembered=False)

    def _readable_rules(self) -> Rules | None:
        try:
            return self.typed.read_rules()
        except PositionError:
            return None

    def _take(self, typed: Typed, place: Place | None = None) -> None:
        self.typed, self._place = typed, place or self._place
        self._fill()
        self._changed(typed)

    def _finish(self) -> None:
        if self._cause.text:
            self._tab.notify(self._cause.text)
            if self._lacks_only_the_upcard():
                self._choose("upcard")
        else:
            self._done()

    def _lacks_only_the_upcard(self) -> bool:
        return bool(lacks(self.typed)) and not lacks(self.typed._replace(upcard=str(DECK[0])))

    def _fill(self) -> None:
        t, typed = self._tab.t, self.typed
        self._filling = True
        for name, field in self._fields.items():
            field.value = getattr(typed, name)[:LONGEST]
        self._filling = False
        is_knock_card = has_a_knock_card(self._readable_rules() or STANDARD)
        self._fields["upcard"].label = self._names["upcard"] = (
            t("Knock card") if is_knock_card else t("First upcard")
        )
        self._helps["upcard"] = (
            t("The deck's last card, which both can see.")
            if is_knock_card
            else t("The card that was turned up at the deal, wherever it is now.")
        )
        lying, marks = {place: cards_in(typed, place) for place in self._places}, marks_for(typed)
        self._marks.visible = bool(marks)
        self._place = self._place if self._place in (*PLACES, *marks) else "hand"
        for place, made in self._places.items():
            made.visible = self._fields[place].visible = place in (*PLACES, *marks)
            content = len(lying[place]) if place in PLACES else " ".join(map(t.short, lying[place])) or "?"
            made.text = f"{self._names[place]} ({content})"
            described(made, aria_pressed=str(place == self._place).lower())
        self._help.text = self._helps[self._place]
        for card, pick in self._cards.items():
            where = next((place for place in PLACES if card in lying[place]), "")
            sign = (
                str(lying["pile"].index(card) + 1)
                if where == "pile"
                else {"hand": "✓", "known": "!", "": ""}[where]
            )
            name = ", ".join(filter(None, (t.card_names[card], self._names.get(where))))
            described(pick, data_place=where, data_sign=sign, aria_label=name)
        rules = self._readable_rules()
        self._rules.text = t("Rules: {name}", name=name_of(rules)) if rules else t("House rules")
        self._cause.text = f"{as_a_sentence(t.say(cause))}." if (cause := lacks(typed)) else ""
        described(self._analyse, aria_disabled=str(bool(self._cause.text)).lower())
