"""A club is taken through every command and every way in for a result, in any order and as time passes.

The model knows the matches that were really played, each by its points. For a long run, set CLUB_SEEDS.
"""

import itertools
import os
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace

import gin
from gin.club import membership, merging, running, scorekeeping
from gin.club.bracket import Reopens
from gin.club.event import EventTerms, Form, Meeting, meeting_of
from gin.club.recording import Entered
from gin.club.result import Reason, State, result_id
from gin.club.standings import has_ended, standings, winners
from gin.core.table import Refusal, Table
from gin.rooms.room import Fixture
from gin.rooms.tokens import new_secret
from tests.clubs import OLGA, StoredClub, pad_of
from tests.matches import whole_match

SEEDS, STEPS = int(os.environ.get("CLUB_SEEDS", "4")), 200


@dataclass
class Played:
    """With real cards."""

    players: tuple
    points: int  # the winner's, which no other match has
    fixture: Fixture | None
    when: float
    head_start: bool
    entered_by: set = field(default_factory=set)


class NothingToChoose(Exception):
    pass


class Chance(random.Random):
    def choice(self, options):
        if not options:
            raise NothingToChoose
        return super().choice(options)


class Walk(StoredClub):
    def __init__(self, rooms, seed):
        self.rng, self.points = Chance(seed), itertools.count(101)
        super().__init__(rooms, self.rng.randint(5, 8))
        self._read = -1, []
        self.played, self.pads, self.ended, self.before, self.done = [], [], {}, {}, Counter()

    @property
    def results(self):
        """In the order in which they came. Some have an id by chance."""
        if self._read[0] != self.club.revision:
            found = sorted(
                super().results, key=lambda one: (one.revision, one.players, one.points, one.entered_by)
            )
            self._read = self.club.revision, found
        return self._read[1]

    def member(self):
        return self.rng.choice(self.club.present).number

    def some_event(self):
        return self.rng.choice(list(self.club.events.values())[-2:])

    def pairing(self):
        """Mostly one that is open."""
        event = self.some_event()
        if event.form is Form.LEAGUE and event.rounds:
            pair = self.rng.sample(event.entrants, 2)
            return Fixture(event.number, event.free_leg(*pair) or 1), tuple(pair)
        drawn = [(one.round, pairing) for one, pairing in event.meetings.items()]
        round_, one = self.rng.choice(event.open if self.rng.random() < 0.9 else drawn)
        return Fixture(event.number, round_), tuple(self.rng.sample(one.players, 2))

    def is_open(self, fixture, players):
        """Whether a match still counts for that pairing, by the rulings alone."""
        event, meeting = self.club.events[fixture.event], Meeting.of(fixture.round, *players)
        settled = {meeting_of(one) for one in self.counted if one.fixture == fixture}
        if (
            event.closed
            or meeting in settled
            or {*players} - {*event.entrants}
            or {*players} & {*event.withdrawn}
        ):
            return False
        if event.form is Form.LEAGUE:
            return self.now < event.terms.until
        return {*players} in [{*one.players} for one in event.rounds[fixture.round - 1]]

    def step_new_event(self):
        if sum(not one.is_over(self.now) for one in self.club.events.values()) < 2:
            form = self.rng.choice(list(Form))
            length = 1 if form is Form.KNOCKOUT else self.rng.randint(1, 2)
            self.do(
                OLGA,
                running.created,
                new_secret(),
                EventTerms("E", form, length, int(self.now) + 9000),
                self.now,
            )
            self.do(
                OLGA,
                running.entered,
                len(self.club.events),
                [one.number for one in self.club.present],
                self.now,
            )
            self.start(len(self.club.events))

    def step_next_round(self):
        self.start(self.some_event().number)

    def step_time(self):
        self.rooms.clock.now += self.rng.choice([60, 600, 4000])

    def step_play_with_cards(self):
        fixture, players = (
            self.pairing() if self.rng.random() < 0.8 else (None, (self.member(), self.member()))
        )
        self.played.append(Played(players, next(self.points), fixture, self.now, self.rng.random() < 0.15))
        self.step_enter(self.played[-1])

    def step_enter(self, match=None):
        """Each player and the organiser may enter it once, by a pad or a form, for its event or not."""
        match = match or self.rng.choice(self.played[-4:])
        by = self.rng.choice(sorted({*match.players, OLGA} - match.entered_by))
        fixture = match.fixture if self.rng.random() < 0.9 else None
        match.entered_by.add(by)
        rules = gin.Rules(game_bonus=match.points - 100, box_bonus=0, head_start=(0, int(match.head_start)))
        pad = pad_of(self.club, match.players, fixture or (0, 0), -30, 100, rules=rules)
        if match.head_start or self.rng.random() < 0.4:
            self.pads.append((by, pad := replace(pad, finished=int(match.when))))
            self.send(by, pad)
        else:
            facts = Entered(match.when, *match.players, *pad.totals)
            self.do(by, scorekeeping.entered, next(self.ids), facts, self.now, fixture)

    def step_pad(self):
        """It is opened again, or a hand is taken out."""
        by, pad = self.rng.choice(self.pads[-3:])
        seen, pad = (
            self.club.result(result_id(pad.id)),
            replace(pad, entries=pad.entries[: self.rng.randint(1, 2)]),
        )
        if seen and seen.waits:
            self.send(by, pad)
        if pad.link.event and not pad.winner:
            self.do(by, running.scored, pad, self.now)

    def step_agree(self):
        seen = self.rng.choice([one for one in self.results if one.waits])
        self.do(self.rng.choice([*seen.players, OLGA]), scorekeeping.agreed, seen)

    def step_doubt(self):
        seen = self.rng.choice([one for one in self.results if one.waits])
        other = Entered(seen.played_at, seen.loser, seen.winner, next(self.points), 0)
        self.do(
            self.rng.choice(seen.players),
            *self.rng.choice(
                [
                    (scorekeeping.disputed, seen, next(self.ids), None, self.now),
                    *[(scorekeeping.disputed, seen, next(self.ids), other, self.now)] * 2,
                    (scorekeeping.withdrawn, seen),
                    (scorekeeping.as_two_matches, seen),
                ]
            ),
        )

    def step_forfeit(self):
        fixture, players = self.pairing()
        facts = Entered(
            self.now, *players, forfeit=True, reason=self.rng.choice([Reason.NONE, Reason.BOTH_ABSENT])
        )
        self.do(OLGA, scorekeeping.entered, next(self.ids), facts, self.now, fixture)

    def step_table(self):
        fixture, players = self.pairing()
        event = self.club.events[fixture.event]
        if event.form is Form.LEAGUE:
            self.seat(*players, event=self.rng.choice([event.number] * 3 + [0]))
        else:
            self.do(
                OLGA,
                running.seated_again,
                fixture,
                event.meetings[Meeting.of(fixture.round, *players)],
                self.now,
            )

    def running_tables(self):
        """In an order that is the same in every run, which that of the ids is not."""
        tables = self.rooms.glances(self.rows.tables(self.club.id)).values()
        found = (
            one for one in tables if not (one.summary.winner or any(seat.has_left for seat in one.seats))
        )
        return sorted(found, key=lambda one: ([seat.member for seat in one.seats], one.fixture or ()))

    def step_end_at_a_table(self):
        room, before = self.rooms.load(self.rng.choice(self.running_tables()).id), len(self.counted)
        players = [seat.member for seat in room.seats]
        counts = not room.fixture or self.is_open(room.fixture, players)
        ended = room.table.resigned(self.rng.randint(1, 2))
        if (
            room.fixture
            and Meeting.of(room.fixture.round, *players) in self.club.events[room.fixture.event].waiting
        ):
            ended = Table(whole_match())  # since a resignation gives way to an entry that waits
        self.at(room.id, lambda room: replace(room, table=ended))
        online = [one for one in self.counted if one.id == scorekeeping.id_at(replace(room, table=ended))]
        assert len(online) == counts and (counts or len(self.counted) == before)

    def step_withdraw(self):
        event = self.some_event()
        command = self.rng.choice([running.withdrawn, running.withdrawn, running.entered])
        self.do(OLGA, command, event.number, [self.rng.choice(event.entrants)], self.now)

    def step_swap(self):
        event = self.some_event()
        self.do(OLGA, running.swapped, event.fixture, self.member(), self.member(), self.now)

    def step_close(self):
        self.do(OLGA, running.closed, self.some_event().number, self.rng.random() < 0.2)

    def step_membership(self):
        if len(self.club.present) < 6:
            self.do(len(self.club.members) + 1, membership.joined, f"New {len(self.club.members)}", None)
        else:
            self.do(self.rng.choice([OLGA, number := self.member()]), membership.left, number)

    def step_merge(self):
        self.do(new := len(self.club.members) + 1, membership.joined, f"New {len(self.club.members)}", None)
        self.do(OLGA, merging.merged, new, self.member(), self.club.members[new].name, self.results)
        self.played.clear()

    def step_correct(self):
        seen = self.rng.choice([one for one in self.results if one.is_public or one.waits][-12:])
        facts = Entered(seen.played_at, *self.rng.sample(seen.players, 2), next(self.points), 0)
        self.played = [one for one in self.played if {*one.players} != {*seen.players}]
        command = (
            (scorekeeping.voided, seen)
            if self.rng.random() < 0.3
            else (scorekeeping.corrected, seen, facts, self.now)
        )
        try:
            self.do(OLGA, *command)
        except Reopens as asked:
            self.do(OLGA, *command, asked.matches)
            self.done["reopened"] += 1

    def check(self, step, has_changed):
        results, is_a_correction = {one.id: one for one in self.results}, step in ("correct", "merge")
        counted = [one for one in results.values() if one.state is State.COUNTED]
        assert self.club == self.rows.load(self.club.id), "catching up"
        times = Counter(one.winners_points for one in counted if one.entered_by and any(one.points))
        times.update((one.fixture, frozenset(one.players)) for one in counted if one.fixture)
        assert max(times.values(), default=1) == 1, "a match counts once"
        for was in self.before.values():
            now = results[was.id]
            assert not (now.rated and was.handicapped), "an unrated match stays so"
            if was.state is State.COUNTED and not (is_a_correction or was.reason is Reason.WITHDREW):
                assert (now.state, now.players, now.points) == (was.state, was.players, was.points)
            assert not was.waits or now.waits or step not in ("withdraw", "membership", "time", "close")
        for one in results.values():
            assert not (
                one.waits and one.fixture and meeting_of(one) in self.club.events[one.fixture.event].counted
            )
            assert not (one.waits and one.same_as) or results[one.same_as].same_as == one.id
        for event in self.club.events.values():
            self.check_event(event, is_a_correction)
        for room in self.running_tables() if has_changed else ():
            assert not room.fixture or self.is_open(room.fixture, [one.member for one in room.seats]), (
                "a table"
            )
        self.before = results

    def check_event(self, event, is_a_correction):
        rows, named = standings(event), winners(event, self.now)
        assert {*named} <= {row.member for row in rows if row.place == 1}, "the winner is first"
        assert not (named and any(one.waits for one in event.results.values()))
        if event.number in self.ended and not is_a_correction:
            assert self.ended[event.number] == (rows, named), "an ended event stays as it was"
        self.ended.pop(event.number, None)
        if has_ended(event, self.now):
            self.ended[event.number] = rows, named
        if event.form is Form.KNOCKOUT and named and not event.closed:
            assert not [one for one in event.counted.values() if one.loser in named] and len(named) == 1
        if not event.is_over(self.now):
            stuck = [one for n, one in event.open if {*one.players} - {*event.active}]
            assert len(stuck) <= len(event.waiting), "no match waits for someone who has gone"


WEIGHTS = {
    "play_with_cards": 10,
    "enter": 8,
    "agree": 7,
    "next_round": 7,
    "end_at_a_table": 6,
    "new_event": 4,
}
WEIGHTS |= {"doubt": 4, "correct": 4, "table": 4, "time": 3, "pad": 3, "withdraw": 3, "forfeit": 2, "swap": 1}
WEIGHTS |= {"membership": 1, "close": 0.6, "merge": 0.4}


def test_whatever_the_order_a_match_counts_once_and_an_ended_event_stays(rooms):
    done = Counter()
    for seed in range(SEEDS if rooms.engine.name == "sqlite" else SEEDS // 4):
        walk = Walk(rooms, f"{rooms.engine.name} {seed}")
        for step in ["new_event", *walk.rng.choices([*WEIGHTS], [*WEIGHTS.values()], k=STEPS)]:
            revision = walk.club.revision
            with suppress(Refusal, NothingToChoose):
                getattr(walk, f"step_{step}")()
                walk.done[step] += 1
            walk.check(step, walk.club.revision != revision)
        done += walk.done
    assert done.keys() >= {step for step, weight in WEIGHTS.items() if weight > 2}, "it went every way"
