"""Draws, rotating byes and seasons, against sums that share nothing with the club's."""

import random
from collections import Counter
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gin.club import calendar, membership, round_sheet, running
from gin.club.event import Form, Venue
from gin.club.ladder import ladder
from gin.club.pairings import draw
from gin.club.ratings import NEW, ratings_of
from gin.club.result import Reason
from gin.club.round_sheet import SheetLine
from gin.club.season import EveningScore, Season, champions, scores_of, season_table
from gin.club.standings import byes, standings
from gin.core.table import Refusal
from gin.rooms.tokens import new_secret
from tests.clubs import ADA, BEN, CYRUS, NOW, OLGA, Evening, club_of, key, won

TODAY = date(2026, 12, 23)  # of NOW
YEAR = Season(1, "Winter", TODAY, TODAY + timedelta(365))


class Weeks(Evening):
    """A club that repeats its evening with real cards."""

    def __init__(self, size, form=Form.SWISS, length=3, **terms):
        super().__init__(form, size, length, day=TODAY, venue=Venue.CARDS, **terms)
        self.do(calendar.with_season, YEAR, NOW)

    @property
    def event(self):
        return self.club.events[len(self.club.events)]

    def start(self):
        pairings = draw(self.event, sorted(self.event.active), (), calendar.before(self.club, self.event))
        assert not self.do(running.started, self.event, pairings, NOW).tables
        return [one.players for one in pairings if one.is_a_match]

    def save(self, *lines):
        lines = [SheetLine(next(self._ids), *line) for line in lines]
        return self.do(round_sheet.saved, self.event.fixture, lines, NOW)

    def play(self, rng):
        played = []
        while not self.event.is_over(NOW):
            pairs = self.start()
            played.append([(pair, (rng.choice([20, 60]), rng.choice([20, 45]))) for pair in pairs])
            self.save(*played[-1])
        return played

    def repeat(self):
        self.do(calendar.repeated, self.event.number, new_secret(), TODAY, NOW)


@pytest.mark.parametrize("seed", range(12))
def test_a_season_is_the_sum_of_the_best_evenings_whoever_is_absent(seed):
    rng = random.Random(seed)
    weeks, best, sums = Weeks(size := rng.randint(6, 13), minutes=30), rng.randint(0, 3), {}
    for _ in range(4):
        weeks.do(running.withdrawn, weeks.event.number, rng.sample(range(2, size + 1), 2), NOW)
        wins, margins, came = Counter(), Counter(), weeks.event.entrants
        for lines in weeks.play(rng):
            for (first, second), (own, others) in lines:
                wins.update(
                    {
                        first: (own > others) + (own == others) / 2,
                        second: (own < others) + (own == others) / 2,
                    }
                )
                margins.update({first: own - others, second: others - own})
            leads = [abs(own - others) for _, (own, others) in lines if own != others]
            for resting in {*came} - {one for pair, _ in lines for one in pair}:
                wins[resting] += 1
                margins[resting] += int(sum(leads) / len(leads) + 0.5) if leads else 0
        for member in came:
            sums.setdefault(member, []).append((wins[member], margins[member]))
        weeks.repeat()
        weeks.do(running.entered, weeks.event.number, range(1, size + 1), NOW)
    table = season_table([*map(scores_of, calendar.evenings_of(weeks.club, YEAR))], best)
    totals = {one: tuple(map(sum, zip(*sorted(own)[-best:], strict=True))) for one, own in sums.items()}
    assert {row.member: (row.total, row.attended) for row in table} == {
        one: (totals[one], len(sums[one])) for one in sums
    }
    assert [row.place for row in table] == [
        1 + sum(one > row.total for one in totals.values()) for row in table
    ]


SCORES = st.builds(EveningScore, st.integers(0, 6).map(lambda halves: halves / 2), st.integers(-3, 3))


@given(st.lists(st.dictionaries(st.integers(1, 5), SCORES), max_size=6), st.integers(1, 4), SCORES)
def test_with_the_best_evenings_counted_one_more_never_harms_a_member_who_has_enough(evenings, best, more):
    after = {row.member: row for row in season_table([*evenings, {1: more}], best)}
    for row in season_table(evenings, best):
        assert after[row.member].total >= row.total or row.attended < best
        assert len(row.dropped) == max(0, row.attended - best)


@pytest.mark.parametrize("size", [7, 9, 13])
def test_byes_rotate_and_a_first_round_avoids_the_last_evenings_pairs(size):
    weeks, rng, had, last = Weeks(size, minutes=30), random.Random(size), Counter(), set()
    for _ in range(9):
        played = weeks.play(rng)
        assert size < 9 or not {frozenset(pair) for pair, _ in played[0]} & last
        had, last = had + byes(weeks.event), {frozenset(pair) for lines in played for pair, _ in lines}
        assert max(had.values()) - min(had[one] for one in range(1, size + 1)) <= 1
        weeks.repeat()


def test_so_does_a_knockouts():
    weeks = Weeks(8, Form.KNOCKOUT, 1)
    last = set()
    while not weeks.event.is_over(NOW):
        pairs = weeks.start()
        weeks.save(*((pair, (100, 0)) for pair in pairs))
        last |= {*map(frozenset, pairs)}
    weeks.repeat()
    assert not {*map(frozenset, weeks.start())} & last


def test_a_draw_is_half_a_win_and_only_a_limited_round_has_one():
    for weeks in (Weeks(2), Weeks(2, Form.KNOCKOUT, 1, hands=4)):
        with pytest.raises(Refusal, match="same points"):
            weeks.save((*weeks.start(), (40, 40)))
    (weeks := Weeks(2, hands=4)).save((*weeks.start(), (40, 40)))
    assert [row[:3] for row in standings(weeks.event)] == [(1, OLGA, 0.5), (1, ADA, 0.5)]


def test_a_shortened_match_is_rated_as_one_to_its_leaders_points():
    weeks = Weeks(6, minutes=30)
    change = weeks.save(*zip(weeks.start(), [(45, 20), (130, 0), (0, 0)], strict=True))
    assert [one.target for one in change.results] == [45, 100, 1]


def test_a_draw_moves_two_ratings_towards_each_other():
    before, drawn = [won(1, ADA, BEN)], won(2, ADA, BEN, reason=Reason.DRAW)
    first, then = ratings_of(before), ratings_of([*before, drawn])
    assert first[BEN].value < then[BEN].value < NEW.value < then[ADA].value < first[ADA].value
    assert then == ratings_of([*before, drawn._replace(winner=BEN, loser=ADA)]) and then[ADA][1:4] == (
        1,
        0,
        1,
    )
    assert ratings_of([drawn])[ADA].value == NEW.value


def test_a_sheet_is_saved_whole_or_not_at_all_and_corrects_in_place():
    weeks = Weeks(4)
    first, second = weeks.start()
    with pytest.raises(Refusal):
        weeks.save((first, (100, 0)), (second, (5, 5)))
    [result] = weeks.save((first, (100, 0))).results
    weeks.save((first, (0, 100), result))
    assert [(one.winner, one.corrected) for one in weeks.event.results.values()] == [(first[1], True)]
    with pytest.raises(Refusal, match="just been changed"):
        weeks.save((first, (1, 100), result))


def test_repeat_makes_one_evening_a_week_later_with_those_who_usually_come():
    weeks = Weeks(5, minutes=30)
    weeks.do(running.with_guest, 1, "Zoe", NOW)
    weeks.play(random.Random(1))
    for _ in range(2):
        weeks.do(calendar.repeated, 1, new_secret(), TODAY, NOW)
    first, second = weeks.club.events.values()
    assert second.terms == first.terms._replace(day=TODAY + timedelta(7)) and second.entrants == (
        1,
        2,
        3,
        4,
        5,
    )
    assert running.dated(second, TODAY + timedelta(3)).day == TODAY + timedelta(3), "if it starts earlier"


def test_a_guest_is_not_on_the_ladder_until_they_are_added():
    club = membership.with_guest(club_of(2), key(OLGA), "Zoe")
    assert len(ladder(club, {}, {}, NOW)) == 2 and membership.with_guest(club, key(OLGA), "ZOE") is club
    assert [one.number for one in membership.added(club, key(OLGA), ["zoe", "Yan"]).regulars] == [1, 2, 3, 4]


def test_someone_who_only_forfeited_was_not_there():
    weeks = Weeks(4)
    weeks.start()
    weeks.result(1, OLGA, BEN, forfeit=True)
    assert scores_of(weeks.event).keys() == {OLGA, ADA, CYRUS}


def test_a_finished_season_keeps_its_evenings_and_its_champion_when_the_next_begins_that_day():
    weeks = Weeks(2, length=1)
    weeks.save((*weeks.start(), (0, 100)))
    weeks.do(calendar.season_ended, 1, TODAY)
    weeks.do(calendar.with_season, YEAR._replace(number=2, name="Spring"), NOW)
    weeks.repeat()
    weeks.do(running.under, 2, weeks.event.terms._replace(day=TODAY), NOW)
    weeks.save((*weeks.start(), (100, 0)))
    tables = [
        season_table([*map(scores_of, calendar.evenings_of(weeks.club, one))]) for one in weeks.club.seasons
    ]
    assert [*map(champions, tables)] == [[ADA], [OLGA]] and calendar.current_season(
        weeks.club, NOW
    ).name == "Spring"


def test_seasons_do_not_overlap():
    club = calendar.with_season(club_of(), key(OLGA), YEAR, NOW)
    for wrong, cause in (
        (YEAR, "overlap with Winter"),
        (YEAR._replace(last=date(2020, 1, 1)), "before the first"),
    ):
        with pytest.raises(Refusal, match=cause):
            calendar.with_season(club, key(OLGA), wrong._replace(number=2), NOW)
    later = YEAR._replace(number=2, first=TODAY + timedelta(10))
    assert calendar.with_season(club, key(OLGA), later, NOW).seasons[0].last == TODAY + timedelta(9)


def test_online_or_with_cards_only_those_who_both_have_a_device_get_a_table():
    evening = Evening(Form.SWISS, 4)
    change = evening.do(running.started, evening.event, draw(evening.event, [1, 2, 3, 4]), NOW, TODAY, {BEN})
    assert [one.names for one in change.tables] == [("Ada", "Cyrus")] and not evening.club.members[
        OLGA
    ].called_to


def rows_of(club, season):
    evenings = calendar.evenings_of(club, season)
    table = season_table([*map(scores_of, evenings)], 0, calendar.only_guests(club, evenings))
    return {row.member: row.total.wins for row in table}


def test_a_guest_who_is_removed_still_has_no_row():
    club = Weeks(3, length=1, hands=5)
    club.do(running.with_guest, 1, "Gus", NOW)
    club.play(random.Random(1))
    club.do(membership.left, 4)
    assert sorted(rows_of(club.club, YEAR)) == [OLGA, ADA, BEN]


def test_a_season_that_is_started_on_closing_night_leaves_that_evening_to_the_old_one():
    club = Weeks(4, length=1, hands=5)
    club.do(calendar.with_season, YEAR._replace(first=TODAY - timedelta(90)), NOW)
    club.play(random.Random(1))
    for _ in range(2):
        club.do(calendar.with_season, Season(0, "Spring", TODAY, YEAR.last), NOW)
    assert [(one.name, len(rows_of(club.club, one))) for one in club.club.seasons] == [
        ("Winter", 4),
        ("Spring", 0),
    ]


def test_a_season_that_was_ended_goes_on_with_a_later_last_day():
    club = Weeks(4)
    club.do(calendar.season_ended, 1, TODAY)
    club.do(calendar.with_season, club.club.seasons[0]._replace(last=YEAR.last), NOW)
    assert club.club.seasons == (YEAR,)


def test_a_bye_is_no_win_for_someone_who_never_came_or_in_a_round_that_nobody_played():
    absent, ended = Weeks(5), Weeks(5)
    absent.start()
    absent.do(running.withdrawn, 1, [*byes(absent.event)], NOW)
    assert len(scores_of(absent.event)) == 4 and not any(one.wins for one in standings(absent.event))
    ended.save(*((pair, (60, 20)) for pair in ended.start()))
    before = standings(ended.event)
    ended.start()
    ended.do(running.closed, 1)
    assert standings(ended.event) == before
