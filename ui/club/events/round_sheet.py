"""An organiser's one list of a round's matches, with each result in its place."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from nicegui import html, ui

from gin.club import round_sheet
from gin.club.event import Event, Form, Meeting, Venue
from gin.club.result import result_id
from gin.club.round_sheet import SheetLine
from gin.core.table import Refusal
from gin.rooms.room import Fixture
from gin.rooms.tokens import new_secret
from ui.club import results
from ui.club.events import organising
from ui.club.events.progress import EventMatch, Stage
from ui.club.hosting import ClubHosting
from ui.club.result_form import points_field, typed_points
from ui.club.unsettled import show_unsettled
from ui.club.visit import ClubVisit
from ui.shell.sections import Paged
from ui.shell.widgets import button, described, entry, label

# In the address: a meeting, and the two figures that are typed for it.
_DRAFT = re.compile(r"([0-9]{1,3})-([0-9]{1,6})-([0-9]{1,6})-([0-9]{0,6})-([0-9]{0,6})")


def _meeting(line: EventMatch) -> Meeting:
    return Meeting.of(line.round, line.pairing.first, line.pairing.second)


def _as_saved(line: EventMatch) -> list[str]:
    return line.score.split("–") if line.result and line.score else ["", ""]


class RoundSheet:
    """A line stays while a running score changes, so that nothing takes the focus from its fields."""

    def __init__(self, visit: ClubVisit, event: int, on_typing: Callable[[], None]) -> None:
        self._visit, self._event, self._on_typing = visit, event, on_typing
        self._lines: dict[Meeting, EventMatch] = {}
        self._typed: dict[Meeting, tuple[EventMatch, list[str]]] = {}  # with the line as it was then
        self._notes: dict[Meeting, ui.label] = {}
        self._from_the_address = visit.tab.query.get("typed", "")
        self.has_fields = False
        self._list = Paged(visit.tab, "sheet", html.ul().classes("round-sheet"), self._show_line)

    @property
    def is_changed(self) -> bool:
        return bool(self._typed)

    def show(self, event: Event, lines: Sequence[EventMatch]) -> None:
        self.has_fields = event.form is not Form.LEAGUE and event.terms.venue is not Venue.ONLINE
        self._lines = {_meeting(one): one for one in lines}
        self._restore()
        self._drop_what_is_overtaken()
        self._list.fill(
            [
                one
                if one.stage in (Stage.DONE, Stage.UNSETTLED)
                else one._replace(score="", note="", stage=Stage.PLAYING)
                for one in lines
            ]
        )
        self._notes = {meeting: note for meeting, note in self._notes.items() if not note.is_deleted}
        for meeting, note in self._notes.items():
            note.text = self._note_of(self._lines[meeting])

    def _restore(self) -> None:
        """What was typed before a reload, for the matches that still have no result."""
        for *numbers, first, second in _DRAFT.findall(self._from_the_address):
            line = self._lines.get(Meeting._make(map(int, numbers)))
            if line and self.has_fields and not line.result:
                self._typed[_meeting(line)] = line, [first, second]
        self._from_the_address = ""

    def _keep(self) -> None:
        drafts = ("-".join([*map(str, meeting), *texts]) for meeting, (_, texts) in self._typed.items())
        self._visit.tab.set_query(typed="_".join(filter(_DRAFT.fullmatch, drafts)))

    def _drop_what_is_overtaken(self) -> None:
        t = self._visit.t
        for meeting, (was, texts) in list(self._typed.items()):
            if (line := self._lines.get(meeting)) and line.result == was.result:
                continue
            del self._typed[meeting]
            self._keep()
            if line and texts != _as_saved(line):
                self._visit.tab.notify(
                    t(
                        "Table {n} got a result from elsewhere. You had typed {score}.",
                        n=was.table,
                        score="–".join(texts),
                    )
                )

    def _note_of(self, line: EventMatch) -> str:
        is_in_the_fields = self.has_fields and line.result
        return " · ".join(filter(None, ("" if is_in_the_fields else line.score, line.note)))

    def _show_line(self, line: EventMatch) -> None:
        visit, t, meeting = self._visit, self._visit.t, _meeting(line)
        html.i(str(line.table or "") if line.pairing.is_a_match else "")
        with html.div().classes("stack"):
            if line.versions:
                show_unsettled(visit, line.versions)
                return
            has_fields = (
                self.has_fields and line.pairing.is_a_match and (line.result or line.stage is not Stage.DONE)
            )
            if has_fields:
                self._show_fields(line)
            with entry(*([] if has_fields else [" – ".join(line.names)])) as about:
                with about:
                    self._notes[meeting] = label("span")
                self._offer_more(
                    line,
                    t("{first} against {second}", first=line.names[0], second=line.names[-1])
                    if line.names
                    else "",
                )

    def _offer_more(self, line: EventMatch, names: str) -> None:
        visit, t = self._visit, self._visit.t
        if line.result:
            made = button(t("Change"), partial(results.change, visit, line.result), "quiet underlined")
        elif line.pairing.is_a_match:
            fixture, players = Fixture(self._event, line.round), (line.pairing.first, line.pairing.second)
            made = button(
                t("Decide"), partial(organising.decide, visit, fixture, players, line), "quiet underlined"
            )
        else:
            return
        described(made, aria_label=f"{made.text}: {names}")

    def _show_fields(self, line: EventMatch) -> None:
        meeting, t = _meeting(line), self._visit.t

        def note(place: int, text: object) -> None:
            texts = self._typed.pop(meeting, (line, _as_saved(line)))[1]
            texts[place] = re.sub("^0+(?=[0-9])", "", str(text or "").strip())
            if texts != _as_saved(line):
                self._typed[meeting] = line, texts
            self._keep()
            self._on_typing()

        with html.div().classes("two-fields"):
            texts = self._typed.get(meeting, (line, _as_saved(line)))[1]
            for place, (name, text) in enumerate(zip(line.names, texts, strict=True)):
                field = described(
                    points_field(text), aria_label=t("Points for {name}", name=name), enterkeyhint="next"
                )
                field.label = name
                field.on_value_change(lambda event, place=place: note(place, event.value))

    async def save(self) -> None:
        """Raises a Problem."""
        visit, lines = self._visit, list[SheetLine]()
        for line, texts in self._typed.values():
            try:
                points = typed_points(*texts)
            except Refusal as refusal:
                raise Refusal("Table {n}: {cause}", n=line.table, cause=refusal.message) from None
            if points is None:
                raise Refusal("Table {n}: to take a result back, press Change.", n=line.table)
            lines.append(
                SheetLine(
                    result_id(new_secret()), (line.pairing.first, line.pairing.second), points, line.result
                )
            )
        if not lines:
            raise Refusal("First type the two numbers of a match.")
        fixture = Fixture(self._event, next(iter(self._typed)).round)
        visit.tab.site.shared(ClubHosting).count("results", visit.key)
        await results.asking_what_reopens(
            visit, partial(round_sheet.saved, fixture=fixture, lines=lines, now=visit.now)
        )
