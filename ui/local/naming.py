"""Naming one of two people on one device. A new name is either the same person's, or someone else's."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from nicegui import html

from gin.core.names import clean_name
from gin.core.rules import Seat, other
from storage.browser import tallies
from storage.store import StoreError
from ui.shell.dialogs import close_dialogs, dialog
from ui.shell.fields import face_chooser, name_field
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, label

_MOST_OFFERED = 6


async def ask_name(
    tab: Tab,
    names: tuple[str, str],
    seat: Seat,
    seat_as: Callable[[str, bool], Awaitable[None]],
    before_asking: Callable[[], None],
) -> None:
    """`seat_as` gets the name, and whether it is the same person's."""
    t, old = tab.t, names[seat - 1]
    kept: tallies.Tallies = ()
    with suppress(StoreError):
        kept = await tallies.update(tab.browser)
    people = tallies.people(kept)
    known = {name.casefold(): name for name in people}

    async def apply(name: str, same_person: bool) -> None:
        close_dialogs(tab)
        if same_person:
            with suppress(StoreError):  # the end of a match says what is wrong with them
                await tallies.update(
                    tab.browser, lambda all_: tallies.renamed(all_, tallies.Pair(names), seat - 1, name)
                )
        await seat_as(name, same_person)

    def take(name: str, same_person: bool = False) -> None:
        tab.spawn(apply(name, same_person))

    def save() -> None:
        name = clean_name(field.value)
        if name and name.casefold() == names[other(seat) - 1].casefold():
            problem.text = t("The other player has that name.")
        elif name.casefold() == old.casefold():
            take(name, same_person=True)
        elif not name or name.casefold() in known:
            take(known.get(name.casefold(), ""))
        elif old.casefold() in known or tallies.sums_of(kept, tallies.Pair(names)):
            ask_whether_the_same(name)
        else:
            take(name, same_person=True)

    def ask_whether_the_same(name: str) -> None:
        with dialog(tab, t("The same person?")):
            html.p(
                t(
                    "{old} has a tally here. Is {new} the same person?",
                    old=old or t("Player {seat}", seat=seat),
                    new=name,
                )
            )
            with html.div().classes("list"):
                button(t("Yes, keep the tally"), partial(take, name, True), "primary")
                button(t("No, someone else is playing"), partial(take, name))

    before_asking()
    with dialog(tab, t("Who is playing?")):
        field = name_field(t("Name of Player {seat}", seat=seat), old).props("autofocus enterkeyhint=done")
        field.on("keydown.enter", save, [])
        field.on("focus", js_handler="(event) => event.target.select?.()")
        problem = described(label("p"), role="alert")
        button(t("Save"), save, "primary")
        html.h3(t("Your face"))
        face_chooser(tab, ("firstFace", "secondFace")[seat - 1])
        seated = [name.casefold() for name in names]
        if others := [name for name in people if name.casefold() not in seated][:_MOST_OFFERED]:
            html.h3(t("Or someone who has played here"))
            with html.div().classes("list"):
                for name in others:
                    button(name, partial(take, name))
