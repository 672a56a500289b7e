"""A member's page: their rating over time, their record and results, and what can be done about them."""

from functools import partial
from typing import NamedTuple

from nicegui import html

from gin.club import membership, seating
from gin.club.ladder import record_of
from gin.club.member import Member
from gin.club.ratings import NEW, RANKED_FROM, START, line_of
from gin.club.result import ClubResult
from storage.replays import in_thread
from ui.club import lists, own, words
from ui.club.challenging import challenge
from ui.club.merging import merge
from ui.club.visit import ClubVisit, Command
from ui.shell.dialogs import asking_button
from ui.shell.plot import show_course
from ui.shell.sections import Paged, Section
from ui.shell.widgets import button, described, label, page_frame

_AT_ONCE = 20  # rows on a page of a list


class _Past(NamedTuple):
    line: list[tuple[float, float]]
    record: dict[int, tuple[int, int]]
    results: list[ClubResult]  # the latest first


def _past_of(number: int, results: list[ClubResult]) -> _Past:
    theirs = [one for one in results if number in one.players and one.is_public]
    theirs.sort(key=lambda one: one.played_at, reverse=True)
    return _Past(line_of(number, results), record_of(number, theirs), theirs)


class MemberPage:
    def __init__(self, visit: ClubVisit, number: int) -> None:
        self._visit, self._tab, self._t, self._number = visit, visit.tab, visit.t, number
        self._looked_at = object()
        name = words.name_of(visit.t, visit.club, number)
        with page_frame(visit.tab, visit.club.name, back=(visit.t("To the club"), visit.path)):
            with html.div().classes("panel"):
                self._name, self._standing = label("h2"), label("p")
                self._name.text = name
                self._offers = Section(self._show_offers)
            self._past = Section(self._show_past, "panel")
            self._powers = Section(self._show_powers, "panel")

    def update(self) -> None:
        visit, t, book = self._visit, self._t, self._visit.live.book
        me, one, rating = (
            visit.club.member(visit.key),
            visit.club.members[self._number],
            book.ratings.get(self._number, NEW),
        )
        row = next((row for row in visit.live.ladder if row.member == one.number), None)
        place = row.place if row and not row.is_resting else None
        self._name.text = words.name_of(t, visit.club, one.number)
        self._standing.text = " · ".join(
            [
                *([t("Organiser")] if one.organises else []),
                t("Rating {n}", n=round(rating.value)),
                *([t("Place {n}", n=place)] if place else []),
                *([t("Not ranked before {n} rated matches", n=RANKED_FROM)] if place == 0 else []),
                *([t("No match in a year")] if row and row.is_resting else []),
            ]
        )
        is_other = one.belongs and not one.is_guest and one.number != me.number
        self._offers.show((one.name, one.number in me.refuses) if is_other else None)
        self._powers.show(
            (one.name, one.role, is_other) if me.organises and (one.name or one.belongs) else None
        )
        if (
            seen := (rating, next((r for r in book.latest if one.number in r.players), None))
        ) != self._looked_at:
            self._looked_at = seen
            self._tab.spawn(self._look_back())

    async def _look_back(self) -> None:
        seen, results = self._looked_at, list(self._visit.live.book.results.values())
        past = await in_thread(partial(_past_of, self._number, results), waited_for=False)
        if seen == self._looked_at and not self._past.is_deleted:
            self._past.show(past if past.results else None)

    def _show_past(self, past: _Past) -> None:
        t = self._t
        if past.line:
            html.h2(t("Rating over time"))
            line = [START, *(value for _, value in past.line)]
            show_course(line, min(line) - 5, max(line) + 5)
            with html.p().classes("small dates"):
                for when, _ in (past.line[0], past.line[-1]):
                    described(html.time(), data_time=str(int(when)))
        html.h2(t("Against each member"))
        with described(html.table(), aria_label=t("Against each member")).classes("sheet ladder record"):
            with html.thead(), html.tr():
                for name in (t("Opponent"), t("Won"), t("Lost")):
                    html.th(name, scope="col")
            body = html.tbody()
        Paged(self._tab, "record", body, self._show_record, _AT_ONCE).fill(list(past.record.items()))
        html.h2(t("Results"))
        Paged(self._tab, "results", html.ul().classes("results"), self._show_result, _AT_ONCE).fill(
            past.results
        )

    def _show_record(self, record: tuple[int, tuple[int, int]]) -> None:
        other, (wins, losses) = record
        with html.th(scope="row"):
            lists.member_link(other, words.name_of(self._t, self._visit.club, other))
        html.td(str(wins))
        html.td(str(losses))

    def _show_result(self, result: ClubResult) -> None:
        lists.ListedResult.of(self._t, self._visit.club, result).show()

    def _show_offers(self, shown: tuple[str, bool]) -> None:
        (name, refused), t, visit = shown, self._t, self._visit
        toggle = partial(visit.ask, partial(seating.refusing, number=self._number, refuses=not refused))
        if refused:
            html.p(t("You refuse all games with {name}, who is not told.", name=name))
            button(t("Play with them again"), toggle)
            return
        button(t("Challenge"), partial(challenge, visit, self._number), "primary large")
        title = t("Refuse all games")
        question = t(
            "You are never paired with {name}, and see none of their challenges. They are not told.",
            name=name,
        )
        asking_button(self._tab, title, question, t("Yes, refuse them"), toggle, "quiet underlined")

    def _show_powers(self, _shown: object) -> None:
        visit, t, tab = self._visit, self._t, self._tab
        one: Member = visit.club.members[self._number]

        def asking(title: str, question: str, yes: str, command: Command) -> None:
            asking_button(tab, title, question, yes, partial(visit.ask, command))

        html.h2(t("For organisers"))
        if not one.belongs:
            button(t("Take them back, with a new link"), partial(own.renew, visit, one.number))
            question = t("The results stay, with “A former member” in place of {name}.", name=one.name)
            unnamed = partial(membership.unnamed, number=one.number)
            asking(t("Take the name off the results"), question, t("Yes, take it off"), unnamed)
            return
        if one.is_guest:
            button(
                t("Make them a member"),
                partial(visit.ask, partial(membership.with_role, number=one.number, organises=False)),
            )
        button(t("New personal link"), partial(own.renew, visit, one.number))
        button(t("Change the name"), partial(own.rename, visit, one.number))
        if len(visit.club.present) > 1:
            button(t("Merge with another member"), partial(merge, visit, one.number))
        role = partial(membership.with_role, number=one.number, organises=not one.organises)
        about = t("An organiser can invite and remove members, correct results, and delete the club.")
        asking(
            t("No longer an organiser") if one.organises else t("Make an organiser"),
            about,
            t("Yes, change"),
            role,
        )
        if one.key_hash != visit.key:
            question = t(
                "The tables of {name} end, and the results stay. The invitation gets a new link.",
                name=one.name,
            )
            asking(
                t("Remove from the club"),
                question,
                t("Yes, remove"),
                partial(membership.left, number=one.number),
            )
