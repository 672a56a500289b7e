"""The choices that even a match out: a head start, and who gets hints."""

from collections.abc import Sequence
from dataclasses import replace

from nicegui import html, ui

from gin.core.head_start import FEWEST_MEETINGS, Meeting, suggested
from gin.core.header import Hints
from gin.core.rules import SEATS, Rules
from ui.shell.dialogs import dialog
from ui.shell.rules import Ending
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, small_print
from ui.text import Translator


def hints_choice(t: Translator, names: tuple[str, str], now: Hints) -> ui.radio:
    first, second = (t("Only {name}", name=name) for name in names)
    options = {Hints.NOBODY: t("Nobody"), Hints.FIRST: first, Hints.SECOND: second, Hints.BOTH: t("Both")}
    html.h3(t("Who gets hints"))
    radio = ui.radio({hints.value: words for hints, words in options.items()}, value=now.value)
    return described(radio, aria_label=t("Who gets hints"))


def choose_head_start(
    tab: Tab, rules: Rules, names: tuple[str, str], meetings: Sequence[Meeting], finish: Ending
) -> ui.dialog:
    """The `names` and the `meetings` are by seat."""
    t, even = tab.t, suggested(meetings, rules.target)

    def take(points: tuple[int, int]) -> None:
        who.value = 0 if not any(points) else 1 if points[0] > points[1] else 2
        field.value = str(max(points) or rules.target // 4)

    def done() -> None:
        digits = str(field.value).strip()
        points = int(digits) if digits.isdecimal() and len(digits) <= 3 else 0
        if who.value and not 0 < points < rules.target:
            tab.notify(t("Give a number from {low} to {high}.", low=1, high=rules.target - 1))
        elif shown.value:  # a double tap finishes once
            shown.close()
            finish[1](
                replace(rules, head_start=(points if who.value == 1 else 0, points if who.value == 2 else 0))
            )

    with dialog(tab, t("Head start")) as shown:
        html.p(t("One of you begins each game with some points."))
        who = ui.radio({0: t("Nobody"), **dict(zip(SEATS, names, strict=True))})
        described(who, aria_label=t("Who gets a head start"))
        field = ui.input(t("Points")).props("outlined stack-label").bind_visibility_from(who, "value", bool)
        described(field, inputmode="numeric", maxlength="3", autocomplete="off").on("keydown.enter", done, [])
        if even is None:
            small_print(t("After {n} matches together, the game suggests a fair one.", n=FEWEST_MEETINGS))
        elif any(even):
            name = names[even.index(max(even))]
            html.p(
                t("By your matches so far, this would be fair: {name}, {n} points.", name=name, n=max(even))
            )
            button(t("Use that"), lambda: take(even))
        else:
            html.p(t("By your matches so far, you are even."))
        with html.div().classes("dialog-foot"):
            button(finish[0], done, "primary")
    take(rules.head_start)
    return shown
