"""Dialogs, menus and questions."""

from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from nicegui import html, ui

from ui.shell.fields import name_field
from ui.shell.tab import Tab
from ui.shell.widgets import button, described

MenuChoice = tuple[str, str, Callable[[], object]]  # the words, the icon and the effect


def _dialogs(tab: Tab) -> list[ui.dialog]:
    return [one for one in tab.client.layout.default_slot.children if isinstance(one, ui.dialog)]


def has_a_dialog(tab: Tab) -> bool:
    return any(one.value for one in _dialogs(tab))


def close_dialogs(tab: Tab) -> None:
    for one in _dialogs(tab):
        one.delete()


@contextmanager
def dialog(tab: Tab, title: str, closable: bool = True) -> Iterator[ui.dialog]:
    """An open dialog to fill. It is built when needed and deleted when closed; a page shows one at a time."""
    close_dialogs(tab)
    with tab.client.layout, ui.dialog(value=True) as made:
        described(made, aria_label=title, transition_duration="120")
        made.props["persistent"] = not closable
        made.on("hide", lambda: None if made.is_deleted else made.delete())
        with html.div().classes("panel dialog"):
            with html.div().classes("dialog-head"):
                html.h2(title)
                if closable:
                    button(tab.t("Close"), made.close, "icon icon-close quiet")
            with described(html.div(tabindex="0", role="group"), aria_label=title).classes("dialog-body"):
                yield made


def menu(
    tab: Tab, title: str, groups: Sequence[Sequence[MenuChoice]], dangerous: Sequence[MenuChoice] = ()
) -> None:
    with dialog(tab, title):
        for group in filter(None, [*groups, dangerous]):
            with html.div().classes("menu danger" if group is dangerous else "menu"):
                for words, icon, choose in group:
                    button(words, choose, f"quiet icon-{icon}")


def confirm(
    tab: Tab,
    title: str,
    question: str,
    yes: str,
    then: Callable[[], object],
    more: Callable[[], object] | None = None,
) -> None:
    """`more` builds what stands between the question and the answers."""
    with dialog(tab, title) as asking:

        def agree() -> None:
            if asking.value:  # a double tap agrees once
                asking.close()
                then()

        html.p(question)
        if more:
            more()
        with html.div().classes("buttons"):
            button(tab.t("Cancel"), asking.close)
            button(yes, agree, "primary")


def asking_button(
    tab: Tab, title: str, question: str, yes: str, then: Callable[[], object], kind: str = ""
) -> None:
    button(title, lambda: confirm(tab, title, question, yes, then), kind)


def ask_for_a_name(
    tab: Tab,
    title: str,
    field_name: str,
    name: str,
    keep: Callable[[str], Awaitable[object]],
    is_own: bool = True,
) -> None:
    """It stays open if `keep` raises a Problem."""

    async def done() -> None:
        await keep(field.value or "")
        close_dialogs(tab)

    with dialog(tab, title):
        field, submit = name_field(field_name, name, is_own), tab.once(done)
        field.props("autofocus enterkeyhint=done").on("keydown.enter", submit, [])
        button(tab.t("Done"), submit, "primary")


def confirm_removal(tab: Tab, remove: Callable[[], Coroutine[Any, Any, None]]) -> None:
    t = tab.t
    question = t("It cannot be continued afterwards.")
    confirm(tab, t("Remove this match?"), question, t("Yes, remove it"), lambda: tab.spawn(remove()))
