"""The people in a player's matches: the guests at their devices, and what they have said of their tallies."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from gin.core.names import folded
from gin.core.rules import SEATS, Seat
from gin.players.finished import FinishedMatch, Kind

NAMELESS = ("1", "2")  # the guests who gave no name, by seat
Pair = tuple[str, str]  # of persons


class Guest(NamedTuple):
    name: str
    face: int = 0


def pair_of(first: str, second: str) -> Pair:
    """As a tally knows them. Whoever plays a named guest without a name is one person, in either seat."""
    if (first in NAMELESS) == (second in NAMELESS):
        return first, second
    return ("", second) if first in NAMELESS else (first, "")


class People(NamedTuple):
    guests: Mapping[str, Guest] = {}  # by id. No two have the same name
    uncounted: frozenset[str] = frozenset()  # the marks of the matches that a tally had when it was reset
    same: tuple[str, ...] = ()  # each has ids by which one friend has been known

    def person(self, name: str, seat: Seat = 1) -> str:
        """The guest of that name, or the id that one would get, which is the same on any device."""
        if not name:
            return NAMELESS[seat - 1]
        wanted = folded(name)
        known = (person for person, guest in self.guests.items() if folded(guest.name) == wanted)
        new = "g" + hashlib.sha256(wanted.encode(errors="replace")).hexdigest()[:12]
        while new in self.guests:  # who has taken another name since
            new += "x"
        return next(known, new)

    def persons(self, names: tuple[str, str]) -> Pair:
        first, second = (self.person(name, seat) for seat, name in zip(SEATS, names, strict=True))
        return first, second

    def name_of(self, person: str) -> str:
        return self.guests[person].name if person in self.guests else ""

    def noting(self, person: str, guest: Guest) -> "People":
        return self._replace(guests={**self.guests, person: guest})

    def knowing(self, *names: str) -> "People":
        people = self
        for name in filter(None, names):
            if (person := people.person(name)) not in people.guests:
                people = people.noting(person, Guest(name))
        return people

    def seating(self, match: FinishedMatch) -> tuple["People", FinishedMatch]:
        """With the guests of a match that has only their names."""
        if match.imported or match.kind not in (Kind.SAME_DEVICE, Kind.PAD) or any(match.persons):
            return self, match
        people = self.knowing(*match.names)
        return people, match.with_persons(people.persons(match.names))

    def joined(self, others: "People") -> tuple["People", dict[str, str]]:
        """Also gives the ids that the others' guests have here. Two of one name are one person."""
        by_name = {folded(guest.name): person for person, guest in self.guests.items()}
        ids = {
            one: by_name[name]
            for one, guest in others.guests.items()
            if (name := folded(guest.name)) in by_name
        }
        guests = dict(self.guests)
        for person, guest in others.guests.items():
            if person not in ids:  # one whose id is here has taken another name, on either side
                ids[person] = People(guests).person(guest.name) if person in ids.values() else person
                guests.setdefault(ids[person], guest)
        same = tuple(dict.fromkeys([*self.same, *others.same]))
        return People(guests, self.uncounted | others.uncounted, same), ids


def as_guests(ids: Mapping[str, str], match: FinishedMatch) -> FinishedMatch:
    """With the ids that `joined` gave."""
    return match.with_persons(ids.get(person, person) for person in match.persons)


class Naming(NamedTuple):
    """One of a pair takes a name that no guest has. Someone who had none is known in that pair alone."""

    persons: Pair
    seat: Seat
    name: str

    def in_people(self, people: People) -> People:
        was = self.persons[self.seat - 1]
        if was in people.guests:
            return people.noting(was, people.guests[was]._replace(name=self.name))
        return people.knowing(self.name)

    def in_match(self, people: People, match: FinishedMatch) -> FinishedMatch:
        """`people` has the name already."""
        was, partner = self.persons[self.seat - 1], self.persons[2 - self.seat]
        if was not in NAMELESS or sorted(pair_of(*match.persons)) != sorted(pair_of(*self.persons)):
            return match
        return match.with_persons(
            one if one == partner else people.person(self.name) for one in match.persons
        )
