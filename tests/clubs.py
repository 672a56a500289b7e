"""Clubs made in advance. A member's secret follows from their number, and their name is in NAMES."""

import itertools
import json
from dataclasses import replace

from sqlmodel import update

from gin.club import membership, running, scorekeeping, seating, tables
from gin.club.change import Change
from gin.club.consequences import with_consequences
from gin.club.event import EventTerms, Form
from gin.club.member import Member
from gin.club.pairings import draw
from gin.club.recording import Entered
from gin.club.result import ClubResult, State, result_id
from gin.core.pad import Link, Pad, PadHand
from gin.core.rules import STANDARD
from gin.core.table import Table
from gin.rooms.clock import Clock, Speed, Time
from gin.rooms.room import Fixture
from gin.rooms.tokens import digest, new_secret
from storage.db.club_rows import ClubRows
from storage.db.models import SecretRow
from tests.scripted import LocalStorage
from tests.wire import Wire

NAMES = ["Olga", "Ada", "Ben", "Cyrus", "Dora", "Emil", "Fay"]
OLGA, ADA, BEN, CYRUS, DORA, EMIL, FAY = range(1, 8)  # Olga organises
NOW = 1_798_000_000.0


def secret_of(number):
    return digest(f"member {number}")[:32]


def key(number):
    return digest(secret_of(number))


def club_of(size=4, rules=STANDARD, name="Tuesday Club"):
    names = [*NAMES, *(f"Member {number}" for number in range(len(NAMES) + 1, size + 1))]
    club = membership.started(new_secret(), name, rules, names[0], key(OLGA))
    return club.with_members(*(Member(n, names[n - 1], key(n)) for n in range(2, size + 1)))


def won(result_id, winner, loser, played_at=None, target=100, **facts):
    return ClubResult(result_id, played_at or NOW + result_id, winner, loser, 100, 50, target, **facts)


def stored_club(rooms, club=None, results=()):
    """Puts it into a database."""
    rows, club = ClubRows(rooms), club or club_of()
    rows.create(replace(club, events={}))
    if club.events:
        club = rows.change(club, lambda stored: replace(stored, events={1: replace(club.events[1])})).club
    return rows.change(club, lambda club: Change(club, results=tuple(results))).club if results else club


def stored_table(rooms, club, first, second, match, relaxed=False):
    room = tables.new_table(club, club.members[first], club.members[second], rooms.clock(), relaxed, False)
    room = replace(room, table=Table(match.with_header(room.table.match.header)))
    rooms.create(room)
    return room


def all_results(rooms, club):
    return ClubRows(rooms).results(club.id, (-1, 0))


class Evening:
    """A club with one event, which Olga runs. The lower a number, the better its rating."""

    def __init__(self, form, size, length=1, spare=0, club=None, **terms):
        self.club, self._ids = club or club_of(size + spare), itertools.count(1)
        self.do(
            running.created, new_secret(), EventTerms("Friday", form, length, int(NOW) + 99, **terms), NOW
        )
        self.do(running.entered, 1, range(1, size + 1), NOW)

    @property
    def event(self):
        return self.club.events[1]

    def do(self, command, *facts):
        made = command(self.club, key(OLGA), *facts)
        change = with_consequences(self.club, made if isinstance(made, Change) else Change(made), (), NOW)
        self.club = replace(change.club, revision=self.club.revision + 1)
        return change

    def start(self):
        running.check_the_start(self.event, NOW)
        self.do(running.started, self.event, draw(self.event, sorted(self.event.active)), NOW)
        return self.event.current

    def result(self, round_, winner, loser, *points, **facts):
        return self.do(
            scorekeeping.entered,
            next(self._ids),
            Entered(NOW, winner, loser, *points, **facts),
            NOW,
            Fixture(1, round_),
        )


def pad_of(club, players, fixture=(0, 0), *points, rules=STANDARD):
    """Each hand is a gin by the first of them, or by the second if its points are below zero."""
    hands = tuple(PadHand(1 if one > 0 else 2, 0, abs(one) - rules.gin_bonus) for one in points)
    return Pad(new_secret(), rules, entries=hands, finished=int(NOW), link=Link(club.id, players, *fixture))


class StoredClub:
    """A club in a database, whose members give commands and play at its tables."""

    def __init__(self, rooms, size=4, form=None, length=1, **terms):
        self.rooms, self.rows, self.ids = rooms, ClubRows(rooms), itertools.count(1)
        self.club = stored_club(rooms, club_of(size))
        if form:
            self.club = stored_event(rooms, self.club, form, length, **terms)

    @property
    def now(self):
        return self.rooms.clock()

    @property
    def event(self):
        return self.club.events[1]

    @property
    def results(self):
        return all_results(self.rooms, self.club)

    @property
    def counted(self):
        return [one for one in self.results if one.state is State.COUNTED]

    def reload(self):
        self.club = self.rows.load(self.club.id, self.club)

    def do(self, by, command, *facts):
        saved = self.rows.change(self.club, lambda club: command(club, key(by), *facts))
        self.reload()
        return saved

    def enter(self, by, winner, loser, *points, round_=0, **facts):
        """Gives the entry."""
        new_id, facts = next(self.ids), Entered(self.now, winner, loser, *points, **facts)
        self.do(by, scorekeeping.entered, new_id, facts, self.now, Fixture(1, round_) if round_ else None)
        return self.club.result(new_id)

    def send(self, by, pad):
        """Gives what the club has of that pad."""
        self.do(by, scorekeeping.from_a_pad, pad, self.club.result(result_id(pad.id)), self.now)
        return self.club.result(result_id(pad.id))

    def start(self, number=1):
        seen = self.club.events[number]
        running.check_the_start(seen, self.now)
        self.do(OLGA, running.started, seen, draw(seen, seen.active), self.now)

    def seat(self, first, second, event=0, friendly=False):
        """At a relaxed table, whose id it gives."""
        terms = True, friendly, (), self.now, event
        self.do(first, seating.challenged, second, *terms)
        return self.do(second, seating.challenged, first, *terms).opened[0].id

    def at(self, room_id, change):
        room = self.rooms.load(room_id)
        assert self.rooms.save(room, replace(change(room), revision=room.revision + 1))
        self.reload()

    def resign(self, room_id, member):
        self.at(room_id, lambda room: room.resigned(key(member), room.table.match.header.id))


def stored_event(rooms, club, form=Form.SWISS, length=3, name="Friday", started=True, **terms):
    """With every member in it."""
    rows, now = ClubRows(rooms), rooms.clock()
    terms = EventTerms(name, form, length, int(now) + 999, **terms)
    rows.change(club, lambda club: running.created(club, key(OLGA), new_secret(), terms, now))
    club = rows.change(
        club, lambda club: running.entered(club, key(OLGA), 1, [one.number for one in club.present], now)
    ).club
    pairings = draw(seen := club.events[1], seen.active)
    return (
        rows.change(club, lambda club: running.started(club, key(OLGA), seen, pairings, now)).club
        if started
        else club
    )


def membership_of(club, number):
    """As an earlier version kept it in a browser."""
    return {"gin-rummy:clubs": json.dumps({"format": 1, "clubs": {club.id: [secret_of(number)]}})}


class MemberWire(Wire):
    """It keeps every byte that it is sent."""

    def __init__(self, http, url, saves=(), address=None):
        super().__init__(http, url, None, address)
        self.saves, self.heard = LocalStorage(saves), ""

    def hear(self, text):
        self.heard += text

    async def go(self, path):
        """Another page of the same browser."""
        page = MemberWire(self._http, self.url, self.saves)
        return await page.open(path)


async def as_member(http, url, club, number, path=None):
    page = await MemberWire(http, url, membership_of(club, number)).open(path or f"/club/{club.id}")
    if not path:
        await page.sees("Ladder")
    return page


def run_down_the_clock(rooms, room_id, seconds):
    """As if the player in turn had thought until only so much was left, with the server up all that time."""
    room, now = rooms.load(room_id), rooms.clock()
    clock = Clock(Speed.BRISK).following(room.table, Time(now - 195 + seconds))
    assert rooms.save(room, replace(room, clock=clock, revision=room.revision + 1))
    rooms.uptime.note()
    with rooms.engine.begin() as connection:
        connection.execute(update(SecretRow).filter_by(name="uptime").values(value=json.dumps({"last": now})))
