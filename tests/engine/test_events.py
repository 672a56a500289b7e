"""Whole events, with every ruling checked by code that shares nothing with the pairing's."""

import itertools
import random
from collections import Counter
from contextlib import suppress
from functools import cache

import pytest

from gin.club import membership, running, scorekeeping, seating
from gin.club.event import EventTerms, Form, Pairing
from gin.club.pairings import draw
from gin.club.result import State
from gin.club.scorekeeping import Entered
from gin.club.standings import standings
from gin.core.table import Refusal
from gin.rooms.room import Fixture
from tests.clubs import ADA, BEN, CYRUS, DORA, NOW, OLGA, Evening, key

SIZES = [*range(2, 14), 33, 200]


def check_standings(evening):
    event, wins, margins = evening.event, Counter(), Counter()
    results = [one for one in event.results.values() if one.state is State.COUNTED]
    assert len({(one.fixture, frozenset(one.players)) for one in results}) == len(results)
    wins.update(one.first for pairings in event.rounds for one in pairings if not one.second)
    for one in results:
        assert not one.is_forfeit or (not one.rated and one.winners_points == one.losers_points)
        wins[one.winner] += 1
        margins.update({one.winner: one.winners_points - one.losers_points})
        margins.subtract({one.loser: one.winners_points - one.losers_points})
    rows, beaten = standings(event), Counter(one.players for one in results)
    assert sorted(row.member for row in rows) == sorted(event.entrants)
    assert [row.place for row in rows] == sorted(row.place for row in rows)
    for row in rows:
        merit = wins[row.member], margins[row.member]
        level = [one for one in event.entrants if one != row.member and (wins[one], margins[one]) == merit]
        behind = len(level) == 1 and beaten[level[0], row.member] > beaten[row.member, level[0]]
        ahead = sum((wins[one], margins[one]) > merit for one in event.entrants)
        assert (row.wins, row.margin, row.place) == (*merit, 1 + ahead + behind)


def best_pairing(players, cost):
    @cache
    def best(rest):
        options = ((cost(rest[0], one), best(tuple(n for n in rest[1:] if n != one))) for one in rest[1:])
        return min(((own[0] + more[0], own[1] + more[1]) for own, more in options), default=(0, 0))

    return best(tuple(players))


def check_swiss_round(before, pairings):
    rows = {row.member: row for row in standings(before)}
    met = Counter(frozenset(one.players) for earlier in before.rounds for one in earlier)
    assert sorted(number for one in pairings for number in one.players) == sorted(before.active)
    pairs, byes = (
        [one.players for one in pairings if one.second],
        [one.first for one in pairings if not one.second],
    )
    assert len(byes) == len(before.active) % 2
    if byes and (without := [one for one in before.active if not met[frozenset([one])]]):
        assert byes[0] in without and rows[byes[0]].place == max(rows[one].place for one in without)

    def cost(first, second):
        return met[frozenset((first, second))], (rows[first].wins - rows[second].wins) ** 2

    total = tuple(map(sum, zip(*itertools.starmap(cost, pairs), strict=True)))
    if len(pairs) <= 6:
        assert total == best_pairing([number for pair in pairs for number in pair], cost)
    else:
        assert total[0] == 0 and total[1] <= 2 * len(before.rounds)


def disturb(evening, rng):
    """A late join, a withdrawal, a removal or a correction, any of which may be refused."""
    event, member = evening.event, rng.choice(list(evening.club.members))
    pairs = [[one.players for one in pairings] for pairings in event.rounds]
    with suppress(Refusal):
        match rng.randrange(5), rng.choice([*event.counted.values()] or [None]):
            case 0, _:
                evening.do(running.entered, 1, [member], NOW)
            case 1, _:
                evening.do(running.withdrawn, 1, member)
            case 2, _ if member != OLGA:
                evening.do(membership.left, member)
            case _, result if result:
                evening.do(
                    scorekeeping.corrected,
                    result,
                    Entered(NOW, result.loser, result.winner, 100, rng.randrange(3)),
                )
    assert pairs == [[one.players for one in pairings] for pairings in evening.event.rounds]
    assert not [one for _, one in evening.event.open if {*one.players} - {*evening.event.active}]


def play(evening, rng, round_, players):
    winner, loser = rng.sample(players, 2)
    evening.result(round_, winner, loser, 100, rng.choice([0, 50]), forfeit=rng.random() < 0.1)


def play_the_round(evening, rng):
    for step in itertools.count():
        if step < 3:
            disturb(evening, rng)
        if not evening.event.open:
            return check_standings(evening)
        round_, pairing = evening.event.open[0]
        play(evening, rng, round_, pairing.players)
    return None


@pytest.mark.parametrize("size", SIZES)
def test_a_whole_swiss(size):
    for seed in range(1 if size > 20 else 4):
        rng, evening = random.Random(seed), Evening(Form.SWISS, size, length=3 if size > 50 else 6, spare=2)
        while not evening.event.is_over(NOW) and len((before := evening.event).active) > 1:
            check_swiss_round(before, evening.start())
            play_the_round(evening, rng)
        assert evening.event.rounds


@pytest.mark.parametrize("size", SIZES)
def test_a_whole_knockout(size):
    rng, evening = random.Random(size), Evening(Form.KNOCKOUT, size, spare=1)
    first = evening.start()
    places = 2 * len(first)
    assert places / 2 < size <= places and all(sum(one.players) == places + 1 for one in first if one.second)
    assert sorted(one.first for one in first if not one.second) == list(range(1, places - size + 1))
    with pytest.raises(Refusal, match="too late"):
        evening.do(running.entered, 1, [size + 1], NOW)
    play_the_round(evening, rng)
    while not (before := evening.event).is_over(NOW):
        winners = [before.winner_of(len(before.rounds), one) for one in before.current]
        through = [
            [one for one in winners[n : n + 2] if one in before.active] for n in range(0, len(winners), 2)
        ]
        assert [list(one.players) for one in evening.start()] == through
        play_the_round(evening, rng)
    assert 2 ** len(evening.event.rounds) == places


def test_the_two_best_of_a_knockout_meet_last():
    evening = Evening(Form.KNOCKOUT, 13)
    while not evening.event.is_over(NOW):
        for one in (pairings := evening.start()):
            if one.second:
                evening.result(len(evening.event.rounds), *sorted(one.players))
    assert pairings[0].players == (1, 2) and [row.member for row in standings(evening.event)[:2]] == [1, 2]


@pytest.mark.parametrize(("size", "legs"), [(2, 1), (3, 2), (8, 1), (8, 2), (200, 2)])
def test_a_whole_league(size, legs):
    rng, evening = random.Random(size), Evening(Form.LEAGUE, size, length=legs, spare=2)
    evening.start()
    pairs = list(itertools.combinations(range(1, size + 3), 2)) * (legs + 1)
    for step, pair in enumerate(rng.sample(pairs, min(len(pairs), 500))):
        if step % 15 == 0:
            disturb(evening, rng)
        played = sum({*one.players} == {*pair} for one in evening.event.counted.values())
        if played < legs and {*pair} <= {*evening.event.active}:
            play(evening, rng, played + 1, pair)
        else:
            with pytest.raises(Refusal):
                play(evening, rng, min(played + 1, legs), pair)
    check_standings(evening)
    assert evening.event.counted


def test_a_league_ends_at_its_date_for_all_but_an_organiser():
    evening = Evening(Form.LEAGUE, 4)
    evening.start()
    late, fixture = evening.event.terms.until, Fixture(1, 1)
    club = seating.challenged(evening.club, key(ADA), BEN, True, False, (), NOW, event=1).club
    assert seating.accepted(club, key(BEN), ADA, (True, False, 1), (), NOW).tables[0].fixture == fixture
    for refused in (
        lambda: seating.challenged(club, key(ADA), BEN, True, False, (), late, event=1),
        lambda: scorekeeping.entered(club, key(ADA), 1, Entered(late, ADA, BEN), fixture),
    ):
        with pytest.raises(Refusal, match="no match left"):
            refused()
    assert scorekeeping.entered(club, key(OLGA), 1, Entered(late, ADA, BEN), fixture).results


def test_the_match_between_two_decides_and_three_share_a_place():
    two, three = Evening(Form.LEAGUE, 4), Evening(Form.LEAGUE, 3)
    for evening, results in (
        (two, [(BEN, ADA), (ADA, CYRUS), (OLGA, CYRUS, 9)]),
        (three, [(1, 2), (2, 3), (3, 1)]),
    ):
        evening.start()
        for players in results:
            evening.result(1, *players)
    assert [row[:2] for row in standings(two.event)] == [(1, OLGA), (2, BEN), (3, ADA), (4, CYRUS)]
    assert [row.place for row in standings(three.event)] == [1, 1, 1]


def test_a_second_tap_starts_no_round_and_a_draw_from_old_results_is_refused():
    evening = Evening(Form.SWISS, 2, length=3)
    seen = evening.event
    evening.start()
    assert not evening.do(running.started, seen, draw(seen, seen.active), NOW).tables
    evening.result(1, OLGA, ADA)
    seen = evening.event
    evening.do(scorekeeping.corrected, *seen.results.values(), Entered(NOW, ADA, OLGA))
    with pytest.raises(Refusal, match="just changed"):
        evening.do(running.started, seen, draw(seen, seen.active), NOW)


def test_players_are_swapped_only_before_play_and_get_new_tables():
    evening = Evening(Form.SWISS, 5)
    first, second, bye = evening.start()
    assert (first.players, second.players, bye) == ((1, 3), (2, 4), Pairing(5))
    change = evening.do(running.swapped, Fixture(1, 1), BEN, DORA, NOW)
    assert [one.players for one in evening.event.current] == [(1, 5), (2, 4), (3,)]
    assert change.unplayed == (first.table,) and not evening.club.members[BEN].called_to
    assert evening.club.members[DORA].called_to == change.tables[0].id
    evening.do(running.scored, Fixture(1, 1), (CYRUS, ADA), (12, 0))
    assert evening.event.pad_of(1, ADA, CYRUS) == (0, 12)
    with pytest.raises(Refusal, match="has begun"):
        evening.do(running.swapped, Fixture(1, 1), ADA, OLGA, NOW)
    assert evening.result(1, ADA, CYRUS).closed == (second.table,) and not evening.event.pads


def test_a_void_result_opens_its_match_again_and_it_still_has_only_one():
    evening = Evening(Form.SWISS, 2, length=2)
    evening.start()
    [void] = evening.do(scorekeeping.voided, *evening.result(1, OLGA, ADA).results).results
    with pytest.raises(Refusal, match="needs its result"):
        evening.start()
    evening.result(1, ADA, OLGA)
    with pytest.raises(Refusal, match="another result"):
        evening.do(scorekeeping.corrected, void, Entered(NOW, OLGA, ADA))


def test_a_pads_result_follows_its_corrections_until_it_counts():
    club, facts = Evening(Form.SWISS, 3).club, Entered(NOW, ADA, BEN, 100, 3)
    [first] = scorekeeping.from_a_pad(club, key(ADA), 1, facts, None, None).results
    assert not scorekeeping.from_a_pad(club, key(ADA), 1, facts, None, first).results
    [gone] = scorekeeping.from_a_pad(club, key(ADA), 1, None, None, first).results
    [again] = scorekeeping.from_a_pad(club, key(ADA), 1, facts._replace(losers_points=9), None, gone).results
    assert (gone.state, again.state, again.losers_points) == (State.WITHDRAWN, State.WAITING, 9)
    with pytest.raises(Refusal, match="Only an organiser"):
        scorekeeping.from_a_pad(club, key(ADA), 1, facts, None, again._replace(state=State.COUNTED))


@pytest.mark.parametrize(
    "terms",
    [
        EventTerms(" ", Form.SWISS),
        EventTerms("A", Form.SWISS, 16),
        EventTerms("A", Form.LEAGUE, 3, NOW + 9),
        EventTerms("A", Form.LEAGUE),
    ],
)
def test_terms_that_cannot_be_are_refused(terms):
    with pytest.raises(Refusal):
        Evening(Form.SWISS, 2).do(running.created, "token", terms, NOW)
