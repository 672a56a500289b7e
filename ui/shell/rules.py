"""Reading a match's rules, and the one place where they are chosen. Its controls follow from the settings."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import html, ui

from gin.core.head_start import carried_over, with_none
from gin.core.rules import (
    PRESETS,
    SETTINGS,
    STANDARD,
    Rules,
    Value,
    changed,
    differences,
    has_a_knock_card,
    lacks_for,
)
from ui.shell.dialogs import dialog
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, label, small_print, subtitled
from ui.text import Translator, rule_words

Ending = tuple[str, Callable[[Rules], object]]


def show_rules(t: Translator, rules: Rules, names: Sequence[str] = ()) -> None:
    """`names` is by seat."""
    with html.div().classes("rules-summary"):
        html.b(t("Rules: {name}", name=rule_words.name_of(rules)))
        if lines := rule_words.lines_of(rules, names):
            with html.ul():
                for line in lines:
                    html.li(t.say(line))
        else:
            html.p(t.say(rule_words.PRESET_WORDS["standard"][1]))


def choose_rules(
    tab: Tab,
    rules: Rules,
    note: str,
    *,
    on_change: Callable[[Rules], object] = lambda rules: None,
    finish: Ending | None = None,
    beside: Ending | None = None,
    remembered: bool = True,
    head_start: Callable[[Rules], object] | None = None,
) -> ui.dialog:
    """If `remembered`, the browser keeps each change at once.

    `finish` is the main button and its effect, and `beside` a second one. `head_start` leads on to
    choosing one, where there are two players.
    """
    t = tab.t
    with dialog(tab, t("House rules")) as shown:

        def remember(chosen: Rules) -> None:
            if remembered:
                tab.prefer("rules", differences(chosen))
            on_change(carried_over(rules, chosen))

        def close(ending: Ending | None) -> None:
            if shown.value and form.is_sound():  # a double tap finishes once
                shown.close()
                if ending:
                    _, then = ending
                    then(carried_over(rules, form.rules))

        small_print(note)
        if head_start:
            button(t("Head start…"), partial(close, ("", head_start)))
        form = _Form(tab, with_none(rules), remember)
        with html.div().classes("dialog-foot"):
            if beside:
                button(beside[0], partial(close, beside))
            button(finish[0] if finish else t("Done"), partial(close, finish), "primary")
    return shown


class _Form:
    def __init__(self, tab: Tab, rules: Rules, on_change: Callable[[Rules], None]) -> None:
        self.rules = rules
        self._tab, self._t = tab, tab.t
        self._on_change = on_change
        self._before_typing = rules  # what a number goes back to while its field holds none that fits
        self._updates: list[Callable[[Rules], object]] = []
        self._fields: dict[str, ui.input] = {}
        self._filling = False
        with html.div().classes("list presets"):
            for name, preset in PRESETS.items():
                self._preset(name, preset)
        html.h3(self._t("Every setting"))
        for key in SETTINGS:
            if key not in rule_words.RARE:
                self._setting(key)
        is_open = any(key in differences(rules) for key in rule_words.RARE)
        with html.details(**{"open": ""} if is_open else {}).classes("rare"):
            html.summary(self._t("Rarer rules"))
            with html.div().classes("stack"):
                for key in rule_words.RARE:
                    self._setting(key)
        self._fill()

    def _setting(self, key: str) -> None:
        numbers, choices = SETTINGS[key]
        with html.div().classes("setting"):
            if not numbers:
                self._switch(key, False, True) if True in choices else self._radio(key)
                return
            if choices:
                self._alternative(key, choices[0])
            self._number(key, numbers)

    def is_sound(self) -> bool:
        """If not, the player is taken to the field that is in error."""
        wrong = next((field for field in self._fields.values() if field.visible and field.error), None)
        if wrong:
            self._tab.notify(str(wrong.error))
            wrong.run_method("focus")
        return wrong is None

    def _take(self, rules: Rules, typing: bool = False) -> None:
        if not self._filling:
            self.rules = rules
            self._fill(typing)
            self._on_change(rules)

    def _set(self, key: str, value: Value) -> None:
        if not self._filling:  # a control that was already disabled may still have sent its change
            self._take(
                self.rules if value and lacks_for(self.rules, key) else changed(self.rules, key, value)
            )

    def _fill(self, typing: bool = False) -> None:
        self._filling = True
        for update in self._updates:
            update(self.rules)
        if not typing:
            self._before_typing = self.rules
        for key, field in self._fields.items():
            field.visible = type(value := getattr(self.rules, key)) is int
            if not typing:
                field.value, field.error = str(value) if field.visible else "", None
        self._filling = False

    def _preset(self, name: str, preset: Rules) -> None:
        title, about = map(self._t.say, rule_words.PRESET_WORDS[name])
        made = subtitled(button(title, partial(self._take, preset), "mode", data_repeats=""), about)
        self._updates.append(lambda rules: described(made, aria_pressed=str(rules == preset).lower()))

    def _alternative(self, key: str, choice: Value) -> None:
        """The switch is off for whichever is standard: a number, or the choice."""
        words, standard = self._t.say(rule_words.LABELS[key].choices[choice]), getattr(STANDARD, key)
        usual = next(value for rules in PRESETS.values() if type(value := getattr(rules, key)) is int)
        self._switch(key, standard, usual if standard == choice else choice, words)

    def _switch(self, key: str, off: Value, on: Value, words: str = "") -> None:
        switch = ui.switch(words or self._t.say(rule_words.LABELS[key].title))
        switch.on_value_change(lambda event: self._set(key, on if event.value else off))
        why, t = label("p", "small"), self._t

        def update(rules: Rules) -> None:
            value = getattr(rules, key)
            switch.value = value if type(value) is bool else type(value) is not type(off)
            needed = lacks_for(rules, key)
            why.text = t("Only with “{setting}”.", setting=rule_words.setting(*needed)) if needed else ""
            switch.enabled = not why.text

        self._updates.append(update)

    def _radio(self, key: str) -> None:
        title, choices = rule_words.LABELS[key]
        html.h3(self._t.say(title))
        radio = ui.radio({value: self._t.say(words) for value, words in choices.items()})
        described(radio, aria_label=self._t.say(title)).on_value_change(
            lambda event: self._set(key, event.value)
        )
        why, t = label("p", "small"), self._t

        def update(rules: Rules) -> None:
            radio.value = getattr(rules, key)
            why.text = t.say(rule_words.KNOCK_CARD) if key == "deal" and has_a_knock_card(rules) else ""

        self._updates.append(update)

    def _number(self, key: str, numbers: range) -> None:
        t = self._t
        field = self._fields[key] = ui.input(t.say(rule_words.LABELS[key].title), validation={})
        field.without_auto_validation().props("outlined stack-label hide-bottom-space no-error-icon")
        described(field, inputmode="numeric", maxlength="6", autocomplete="off")

        def typed(text: object) -> None:
            if self._filling or not field.visible:
                return
            digits = str(text).strip()
            fits = digits.isdecimal() and len(digits) <= 6 and int(digits) in numbers
            number = int(digits) if fits else getattr(self._before_typing, key)
            field.error = (
                None if fits else t("Give a number from {low} to {high}.", low=numbers[0], high=numbers[-1])
            )
            self._take(changed(self.rules, key, number), typing=True)

        def left() -> None:
            self._before_typing = self.rules

        field.on_value_change(lambda event: typed(event.value))
        field.on("blur", left, [])
