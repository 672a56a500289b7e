"""What My game shows of each person at a player's devices."""

from collections.abc import Sequence
from typing import NamedTuple

from gin.core.rules import SEATS
from gin.players.finished import ME, FinishedMatch
from gin.players.milestones import AGAINST_THE_COMPUTER, Milestone, Reached, reached
from gin.players.people import People
from storage.documents.grades import Graded, Grades, key_for
from ui.my_game.findings import Findings, findings_of

_MOST_PEOPLE = 30
_GRADED = 200  # the latest matches, at one visit


class PersonsReport(NamedTuple):
    person: str
    name: str  # of a guest
    findings: Findings
    milestones: dict[Milestone, Reached]


class Reports(NamedTuple):
    people: list[PersonsReport]  # the player first, and then the latest
    ungraded: list[str]  # the ids of matches, the latest first


def reports_of(matches: Sequence[FinishedMatch], people: People, grades: Grades, own_name: str) -> Reports:
    """A guest with the player's name is the player. `matches` has the oldest first."""
    as_a_guest = people.person(own_name) if own_name else ME
    counted = [one for one in matches if not one.imported]
    played: dict[str, list[FinishedMatch]] = {ME: []}  # the latest first
    for match in reversed(counted):
        for seat in (match.seat,) if match.own_seat else SEATS:
            person = match.persons[seat - 1]
            seen = match if seat == match.seat else match._replace(seat=seat)
            played.setdefault(ME if person == as_a_guest else person, []).append(seen)
    by_id, names = {one.id: one for one in counted}, {}
    graded: dict[str, dict[str, Graded]] = {}
    for key, one in grades.items():
        seat = SEATS[int(key[-1]) - 1]
        if found := by_id.get(key[:-2]):
            person = found.persons[seat - 1]
        else:  # an earlier version had dropped the match
            person = ME if one.name is None else people.person(one.name, seat)
            names[person] = one.name or ""
        graded.setdefault(ME if person == as_a_guest else person, {})[key] = one
    reviewable = {one.id for one in counted if one.has_cards}

    def report(person: str) -> PersonsReport:
        milestones = reached(reversed(played.get(person, [])))
        own = {
            kind: one for kind, one in milestones.items() if person == ME or kind not in AGAINST_THE_COMPUTER
        }
        name = people.name_of(person) or names.get(person, "")
        return PersonsReport(person, name, findings_of(graded.get(person, {}), reviewable), own)

    listed = [person for person in played | graded if played.get(person) or graded.get(person)] or [ME]
    latest = [one for one in counted if one.has_cards][-_GRADED:]
    ungraded = [one.id for one in reversed(latest) if _lacks_grades(one, grades)]
    return Reports(list(map(report, listed[:_MOST_PEOPLE])), ungraded)


def _lacks_grades(match: FinishedMatch, grades: Grades) -> bool:
    graded = grades.get(key_for(match.id, match.seat))
    return graded is None or bool(match.level and graded.hands and match.accuracy is None)
