"""Whole events, with every ruling checked by code that shares nothing with the pairing's."""

import itertools
import math
import random
from collections import Counter
from contextlib import suppress
from functools import cache

import pytest

from gin.club import membership, running, scorekeeping, seating
from gin.club.bracket import Reopens
from gin.club.event import EventTerms, Form, Pairing
from gin.club.pairings import draw
from gin.club.recording import Entered
from gin.club.result import State
from gin.club.standings import standings, winners
from gin.core.table import Refusal
from gin.rooms.room import Fixture
from tests.clubs import ADA, BEN, CYRUS, DORA, NOW, OLGA, Evening, key, pad_of

SIZES = [*range(2, 14), 33, 200]


def check_standings(evening):
    event, wins, margins = evening.event, Counter(), Counter()
    results = [one for one in event.results.values() if one.state is State.COUNTED]
    assert len({(one.fixture, frozenset(one.players)) for one in results}) == len(results)
    never_came = {*event.withdrawn} - {
        member for one in results if not one.is_forfeit for member in one.players
    }
    resting = [
        [one.first for one in pairings if not one.second and one.first not in never_came]
        for pairings in event.rounds
    ]
    wins.update(member for members in resting for member in members)
    results = [one for one in results if one.has_a_winner and not {*one.players} & {*event.struck}]
    for number, members in enumerate(resting, 1):
        won = [one.winners_points - one.losers_points for one in results if one.fixture.round == number]
        margins.update({member: math.floor(sum(won) / len(won) + 0.5) for member in members if won})
    for one in results:
        assert not one.is_forfeit or (not one.rated and one.winners_points == one.losers_points)
        wins[one.winner] += 1
        margins.update({one.winner: one.winners_points - one.losers_points})
        margins.subtract({one.loser: one.winners_points - one.losers_points})
    rows, beaten = standings(event), Counter(one.players for one in results)
    assert sorted(row.member for row in rows) == sorted(event.entrants)
    rows, placed = (
        [row for row in rows if row.place],
        [one for one in event.entrants if one not in event.struck],
    )
    assert [row.place for row in rows] == sorted(row.place for row in rows) and len(rows) == len(placed)
    if event.form is Form.KNOCKOUT:
        return
    for row in rows:
        merit = wins[row.member], margins[row.member]
        level = [one for one in placed if one != row.member and (wins[one], margins[one]) == merit]
        behind = len(level) == 1 and beaten[level[0], row.member] > beaten[row.member, level[0]]
        ahead = sum((wins[one], margins[one]) > merit for one in placed)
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
    looks_ahead = len(before.active) < 2 * before.terms.length
    if byes and (without := [one for one in before.active if not met[frozenset([one])]]):
        assert byes[0] in without
        assert looks_ahead or rows[byes[0]].place == max(rows[one].place for one in without)

    def cost(first, second):
        return met[frozenset((first, second))], (rows[first].wins - rows[second].wins) ** 2

    total = tuple(map(sum, zip(*itertools.starmap(cost, pairs), strict=True)))
    if len(pairs) <= 6:
        best = best_pairing([number for pair in pairs for number in pair], cost)
        assert total == best or (looks_ahead and total[0] == best[0])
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
                evening.do(running.withdrawn, 1, [member], NOW)
            case 2, _ if member != OLGA:
                evening.do(membership.left, member)
            case _, result if result:
                evening.do(
                    scorekeeping.corrected,
                    result,
                    Entered(NOW, result.loser, result.winner, 100, rng.randrange(3)),
                    NOW,
                )
    assert event.form is Form.KNOCKOUT or pairs == [
        [one.players for one in pairings] for pairings in evening.event.rounds
    ]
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
        won = [before.winner_of(len(before.rounds), one) for one in before.current]
        through = [[one for one in won[n : n + 2] if one in before.active] for n in range(0, len(won), 2)]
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
            before = evening.event.counted
            with suppress(Refusal):
                play(evening, rng, min(played + 1, legs), pair)
            assert evening.event.counted == before
    check_standings(evening)
    assert evening.event.counted


def test_a_league_ends_at_its_date_for_all_but_an_organisers_correction():
    evening = Evening(Form.LEAGUE, 4)
    evening.start()
    late, fixture = evening.event.terms.until, Fixture(1, 1)
    club = seating.challenged(evening.club, key(ADA), BEN, True, False, (), NOW, event=1).club
    assert seating.accepted(club, key(BEN), ADA, (True, False, 1), (), NOW).tables[0].fixture == fixture
    for refused in (
        lambda: seating.challenged(club, key(ADA), BEN, True, False, (), late, event=1),
        lambda: scorekeeping.entered(club, key(ADA), 1, Entered(late, ADA, BEN), late, fixture),
        lambda: scorekeeping.entered(club, key(OLGA), 1, Entered(late, ADA, BEN), late, fixture),
    ):
        with pytest.raises(Refusal, match="no match left"):
            refused()
    assert (
        scorekeeping.entered_late(club, key(OLGA), 1, Entered(late, ADA, BEN), late, fixture)
        .results[0]
        .corrected
    )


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
    evening.do(scorekeeping.corrected, *seen.results.values(), Entered(NOW, ADA, OLGA), NOW)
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
    evening.do(running.scored, pad_of(evening.club, (CYRUS, ADA), (1, 1), 30), NOW)
    assert evening.event.pad_of(1, ADA, CYRUS).scores == (0, 30)
    with pytest.raises(Refusal, match="has begun"):
        evening.do(running.swapped, Fixture(1, 1), ADA, OLGA, NOW)
    evening.result(1, ADA, CYRUS)
    assert second.table and not (evening.event.current[1].table or evening.event.pads)


def test_a_void_result_opens_its_match_again_and_it_still_has_only_one():
    evening = Evening(Form.SWISS, 2, length=2)
    evening.start()
    [void] = evening.do(scorekeeping.voided, *evening.result(1, OLGA, ADA).results).results
    with pytest.raises(Refusal, match="needs its result"):
        evening.start()
    evening.result(1, ADA, OLGA)
    with pytest.raises(Refusal, match="another result"):
        evening.do(scorekeeping.corrected, void, Entered(NOW, OLGA, ADA), NOW)


def play_out(evening, winner_of=min):
    while not evening.event.is_over(NOW):
        if not evening.event.open:
            evening.start()
        for round_, one in evening.event.open:
            winner = winner_of(one.players)
            evening.result(round_, winner, sum(one.players) - winner, 100, 10 * winner % 100)


def places(evening):
    return [row[:2] for row in standings(evening.event)]


@pytest.mark.parametrize(
    ("size", "rounds"), [(4, 3), (5, 5), (6, 4), (6, 5), (7, 6), (8, 7), (10, 9), (13, 13)]
)
def test_a_swiss_round_is_drawn_so_that_the_later_ones_need_no_rematch(size, rounds):
    for seed in range(30 if size < 8 else 2):
        play_out(evening := Evening(Form.SWISS, size, rounds), random.Random(seed).choice)
        assert (
            max(Counter(frozenset(one.players) for drawn in evening.event.rounds for one in drawn).values())
            == 1
        )


def test_a_bye_has_the_average_margin_of_its_rounds_winners():
    (evening := Evening(Form.SWISS, 5)).start()
    evening.result(1, OLGA, BEN, 100, 90)
    evening.result(1, ADA, CYRUS, 100, 25)
    assert [(row.member, row.margin) for row in standings(evening.event)[:3]] == [
        (ADA, 75),
        (DORA, 43),
        (OLGA, 10),
    ]


def test_those_who_lose_in_one_round_of_a_knockout_share_a_place():
    play_out(evening := Evening(Form.KNOCKOUT, 6))
    assert places(evening) == [(1, 1), (2, 2), (3, 3), (3, 4), (5, 5), (5, 6)]


def test_correcting_a_knockout_reopens_what_followed_from_it_and_nothing_else():
    play_out(evening := Evening(Form.KNOCKOUT, 8))
    first, right = evening.event.counted[1, 1, 8], Entered(NOW, 8, 1, 100, 0)
    with pytest.raises(Reopens) as asked:
        evening.do(scorekeeping.corrected, first, right, NOW)
    assert asked.value.matches == ((2, 1, 4), (3, 1, 2)) and winners(evening.event, NOW) == [1]
    change = evening.do(scorekeeping.corrected, first, right, NOW, asked.value.matches)
    assert [one.players for one in change.results if one.moves_ratings and not one.fixture] == [
        (1, 4),
        (1, 2),
    ]
    assert [(n, one.players) for n, one in evening.event.open] == [(2, (8, 4))]
    assert not winners(evening.event, NOW) and (2, 2, 3) in evening.event.counted
    play_out(evening, max)
    assert winners(evening.event, NOW) == [8] and places(evening)[:4] == [(1, 8), (2, 2), (3, 3), (3, 4)]


@pytest.mark.parametrize(("played", "first"), [(1, (1, BEN)), (2, (1, ADA))])
def test_whoever_leaves_a_league_with_fewer_than_half_played_leaves_its_standings(played, first):
    (evening := Evening(Form.LEAGUE, 5)).start()
    evening.result(1, BEN, DORA)
    for loser in (BEN, CYRUS)[:played]:
        evening.result(1, ADA, loser, 100, 0)
    evening.do(running.withdrawn, 1, [ADA], NOW)
    assert places(evening)[0] == first and all(one.moves_ratings for one in evening.event.results.values())
    evening.do(running.entered, 1, [ADA], NOW)
    assert places(evening)[0] == (1, ADA)


@pytest.mark.parametrize("steps", [[[OLGA], [BEN]], [[BEN], [OLGA]], [[OLGA, BEN]]])
def test_of_two_absent_players_neither_wins(steps):
    (evening := Evening(Form.SWISS, 4)).start()
    for members in steps:
        evening.do(running.withdrawn, 1, members, NOW)
    assert not any(row.wins for row in standings(evening.event)) and len(evening.event.open) == 1


def test_a_forfeit_that_an_organiser_gave_stays_when_its_winner_goes_home():
    (evening := Evening(Form.SWISS, 4)).start()
    evening.result(1, BEN, OLGA, forfeit=True)
    evening.do(running.withdrawn, 1, [OLGA, BEN], NOW)
    assert standings(evening.event)[0][1:3] == (BEN, 1)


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
