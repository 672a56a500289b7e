"""Grading the finished matches that have no grades yet, behind every player who is waiting."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial

from gin import Match
from gin.coach.habits import Habit
from gin.coach.report import Marked, unaided_hands, with_luck
from gin.coach.review import MISTAKE_FROM
from gin.core.rules import SEATS, Seat, other
from storage.browser import history, past
from storage.browser.grades import Example, Graded, Grades, key_for
from storage.browser.history import Entry
from ui.server.workers import Priority
from ui.shell.feature import Kept
from ui.shell.tab import Tab

Job = Callable[[], Awaitable[Grades]]


def _examples(match: Match, marked: Mapping[int, Marked]) -> tuple[Example, ...]:
    slips = [
        Example(habit, number, step, round(10 * loss), match.hands[number - 1].moves[step].text)
        for number, one in marked.items()
        for step, loss, habit in one.report.slips
        if habit and loss >= MISTAKE_FROM
    ]
    return tuple({one.habit: one for one in sorted(slips, key=lambda one: one.tenths)}.values())


def _graded(
    match: Match, marked: Mapping[int, Marked], finished: int, name: str | None, path: str = ""
) -> Graded:
    hands = [[luck, one.shortfall, *map(one.cost_of, Habit)] for one, luck in marked.values()]
    tenths = tuple(tuple(round(10 * points) for points in hand) for hand in hands)
    return Graded(finished, name, path, tenths, _examples(match, marked))


def _lacks_figures(entry: Entry) -> bool:
    """Those that milestones need."""
    return not entry.graded if entry.kind == "computer" else entry.kind == "same-device" and not entry.others


class Grader:
    def __init__(self, tab: Tab, entries: dict[str, Entry]) -> None:
        """The `entries` get the figures that they lack as they are graded."""
        self._tab, self._entries = tab, entries

    def jobs(self, grades: Grades, kept: Iterable[Kept]) -> list[Job]:
        """The latest match first."""
        paths, found = {one.path for one in grades.values()}, []
        for key, entry in self._entries.items():
            is_done = key_for(key.removeprefix(history.PREFIX), entry.seat) in grades
            if entry.kind != "imported" and (_lacks_figures(entry) or not is_done):
                found.append((entry.finished, partial(self._of_the_history, key)))
        found += [
            (one.finished, partial(self._of_a_club, one, grades)) for one in kept if one.path not in paths
        ]
        return [job for _, job in sorted(found, key=lambda one: -one[0])]

    async def _of_the_history(self, key: str) -> Grades:
        entry, match = await past.load(self._tab.browser, key, waited_for=False)
        own, found = past.own_seat(entry), {}
        for seat in (own,) if own else SEATS:
            marked, name = await self._mark(match, seat), None if own else entry.names[seat - 1]
            found[key_for(key.removeprefix(history.PREFIX), seat)] = _graded(
                match, marked, entry.finished, name
            )
        if _lacks_figures(entry):
            count, marks = (
                sum(getattr(one, part) for one, _ in marked.values()) for part in ("decisions", "marks")
            )
            accuracy = {"accuracy": min(100, marks / count) if count else None, "graded": True}
            entry = entry.model_copy(
                update=accuracy if own else {"others": history.feats(match, other(entry.seat))}
            )
            await self._tab.browser.rewrite(key, entry.text)
            self._entries[key] = entry.model_copy(update={"record": ""})
        return found

    async def _of_a_club(self, kept: Kept, grades: Mapping[str, Graded]) -> Grades:
        match, seat = await kept.load()
        if (key := key_for(match.header.id, seat)) in grades:  # it was played in this browser
            return {key: grades[key]._replace(path=kept.path)}
        return {key: _graded(match, await self._mark(match, seat), kept.finished, None, kept.path)}

    async def _mark(self, match: Match, seat: Seat) -> dict[int, Marked]:
        """By the hand's number."""
        return {
            number: await self._tab.workers.run(Priority.BACKGROUND, with_luck, hand, before, seat)
            for number, hand, before in unaided_hands(match, seat)
        }
