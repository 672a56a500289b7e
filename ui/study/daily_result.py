"""A day's result beside Expert's, and beside those of friends and club members."""

import asyncio
from collections.abc import Callable
from datetime import date
from functools import partial

from nicegui import html, ui

from gin.core.message import Plural
from gin.core.rules import STANDARD, Rules
from gin.players.finished import rules_in
from storage.db import shown_days
from storage.db.players import Access
from storage.db.shown_days import ShownDay
from storage.documents.days import Played
from ui.shell.feature import Features
from ui.shell.sections import Section, table
from ui.shell.sharing import own_address, share_text
from ui.shell.tab import Tab
from ui.shell.widgets import link_button, small_print
from ui.text import Translator
from ui.text.rule_words import name_of

_SIGNS = {1: "▲", 0: "●", -1: "▼"}  # more points than Expert, as many, fewer
_LISTED = 50


def streak_in_words(t: Translator, days: int) -> list[str]:
    return [t.say(Plural("Streak: {n} day", "Streak: {n} days", days))] if days else []


def rules_of(text: str) -> Rules:
    return rules_in(text) or STANDARD


async def show_to_others(tab: Tab, day: date, played: Played, has_chosen: bool = False) -> None:
    """If the player has chosen that, now or before."""

    def show(access: Access) -> None:
        if has_chosen or shown_days.is_shown(access):
            shown_days.show(access, day, sum(own for own, _ in played.results), played.rules)

    if played.is_complete and (has_chosen or await tab.device.ask(shown_days.is_shown)):
        await tab.device.keep(show)


def show_result(tab: Tab, day: date, played: Played, streak: int) -> None:
    t, under = tab.t, rules_of(played.rules)
    own, experts = map(sum, zip(*played.results, strict=True))

    def link(points: int, name: str, address: str) -> object:
        words = t.points(points)
        if not tab.site.shared(Features).reviews:
            return html.span(words)
        return link_button(words, address, "quiet hand", aria_label=f"{words}: {name}")

    rows: list[list[str | Callable[[], object]]] = [
        [
            str(number),
            partial(link, first, t("Review your hand"), f"/daily?day={day}&deal={number}&review=1"),
            partial(
                link,
                second,
                t("Review Expert's hand"),
                f"/daily?day={day}&deal={number}&by=expert&review=1-0",
            ),
        ]
        for number, (first, second) in enumerate(played.results, 1)
    ]
    signs = "".join(_SIGNS[(first > second) - (first < second)] for first, second in played.results)
    points = t("{own} against Expert's {experts}", own=t.points(own), experts=t.points(experts))
    notes = ([t.say(name_of(under))] if under != STANDARD else []) + streak_in_words(t, streak)
    html.h2(
        t("You beat Expert!")
        if own > experts
        else t("Level with Expert")
        if own == experts
        else t("Expert made more of these cards")
    )
    html.p(" · ".join(notes)).classes("reason")
    sums = [t("Total"), t.points(own), t.points(experts)]
    table([t("Deal"), t("You"), t("Expert")], rows, [sums]).classes("daily")
    small_print(t("Tap a result to see how it came about."))
    _friends(tab, day, played, own)
    line = " · ".join([f"Gin Rummy {day} {signs} {points}", *notes])
    share_text(tab, f"{line}\n{own_address(tab).url}/daily", t("Your result, to share"))
    small_print(t("New deals come at midnight."))


def _friends(tab: Tab, day: date, played: Played, own: int) -> None:
    t = tab.t

    def named(one: ShownDay) -> str:
        name, rules = one.name or t("A friend"), rules_of(one.rules)
        return name if rules == rules_of(played.rules) else f"{name} ({t.say(name_of(rules))})"

    def show(found: tuple[bool, list[ShownDay]]) -> None:
        is_shown, others = found
        html.h2(t("Friends and club"))
        if others:
            listed = sorted(
                [ShownDay(t("You"), own, played.rules), *others[:_LISTED]], key=lambda one: -one.points
            )
            table([t("Name"), t("Points")], [[named(one), t.points(one.points)] for one in listed])
        else:
            html.p(t("Nobody has shown a result for this day yet."))
        switch = ui.switch(t("Show my daily results to my online opponents and my clubs"), value=is_shown)
        switch.on_value_change(lambda event: tab.spawn(choose(bool(event.value))))

    async def choose(shows: bool) -> None:
        async with in_turn:
            await (show_to_others(tab, day, played, True) if shows else tab.device.change(shown_days.hide))

    async def load() -> None:
        await show_to_others(tab, day, played)
        section.show(
            await tab.device.ask(
                lambda access: (shown_days.is_shown(access), shown_days.of_others(access, day))
            )
        )

    section, in_turn = Section(show), asyncio.Lock()
    tab.spawn(load())
