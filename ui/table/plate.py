"""A player's plate: the face, the name, the score with its way to the target, and the dealer's mark."""

from nicegui import html, ui

from gin.core.rules import Seat
from ui.shell.fields import face
from ui.shell.widgets import described, label
from ui.table.screen import Plate
from ui.text import Translator


class PlateView:
    def __init__(self, t: Translator, renames: Seat | None) -> None:
        """With a seat, the plate is a button that changes its name."""
        self._root: ui.element = html.button(type="button") if renames else html.div()
        if renames:
            described(self._root, data_action=f"name {renames}", title=t("Change the name"))
        with self._root.classes("plate"):
            self._face = face("")
            self._name, self._score = label("span", "name"), label("b", "score")
            described(html.span(t("Dealer")), aria_hidden="true").classes("dealer")
        self._shown = Plate()

    def show(self, plate: Plate) -> None:
        if plate == self._shown:
            return
        self._shown, self._name.text, self._score.text = plate, plate.name, str(plate.score)
        described(self._root, data_side=plate.side, data_deals=str(plate.deals).lower())
        described(self._face, data_face=plate.face)
        longest = max(map(len, plate.name.split()), default=0)  # a long word gets smaller letters
        letters, digits = max(longest, len(plate.name) // 2, 1), len(self._score.text)
        self._root.style(f"--progress: {plate.progress / 100}; --letters: {letters}; --digits: {digits}")
