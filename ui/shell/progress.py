"""Showing how far some work has come."""

from nicegui import html, ui

from ui.shell.widgets import described


def progress_bar(name: str) -> ui.element:
    """Where the words beside it say what it waits for."""
    bar: ui.element = html.progress(value="0")
    return described(bar, aria_label=name)


class ProgressLine:
    """A bar, under words that say what it waits for."""

    def __init__(self, waits_for: str) -> None:
        with html.div().classes("stack") as self._root:
            html.p(waits_for).classes("small")
            self._bar = progress_bar(waits_for)
        self.show(None)

    def show(self, done: float | None) -> None:
        """None hides it."""
        self._root.visible = done is not None
        described(self._bar, value=f"{done or 0:.2f}")
