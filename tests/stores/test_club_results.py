"""Every way in for a result, on a real database."""

from dataclasses import replace

import pytest

import gin
from gin.club import membership, merging, running, scorekeeping
from gin.club.event import Form
from gin.club.recording import Entered
from gin.club.result import Reason, State
from gin.club.standings import standings, winners
from gin.core.table import Refusal, Table
from gin.rooms.clock import Time
from gin.rooms.room import AWAY_MINUTES, Fixture, Room
from storage.db.database import connect, migrate, sqlite_url
from storage.db.rows import RoomRows
from tests.clubs import ADA, BEN, CYRUS, NOW, OLGA, StoredClub, key, pad_of, stored_table
from tests.matches import KNOCKED, OPENING, whole_match
from tests.stores.conftest import Clock


@pytest.fixture
def rooms(tmp_path):
    """The stateful test runs the same on PostgreSQL."""
    migrate(engine := connect(sqlite_url(tmp_path / "rooms.db")))
    yield RoomRows(engine, Clock())
    engine.dispose()


def agree(club, by):
    club.do(by, scorekeeping.agreed, club.club.waiting[0])


def test_a_result_with_real_cards_counts_once_the_other_agrees_or_an_organiser_enters_it(rooms):
    (club := StoredClub(rooms)).enter(ADA, ADA, BEN, 100, 40)
    with pytest.raises(Refusal, match="Only an organiser"):
        agree(club, ADA)
    assert not club.counted
    agree(club, BEN)
    club.do(OLGA, scorekeeping.voided, club.enter(OLGA, CYRUS, BEN))
    assert [one.players for one in club.counted] == [(ADA, BEN)]


def test_a_win_that_waits_is_no_forfeit_when_its_winner_withdraws_and_no_winner_is_named_meanwhile(rooms):
    club = StoredClub(rooms, 4, Form.SWISS)
    club.enter(OLGA, OLGA, BEN, 100, 90, round_=1)
    club.send(ADA, pad_of(club.club, (ADA, CYRUS), (1, 1), 100))
    club.do(ADA, running.withdrawn, 1, [ADA], NOW)
    assert not winners(club.event, NOW) and not club.rows.tables(club.club.id)
    agree(club, CYRUS)
    assert winners(club.event, NOW) == [ADA]


ENDINGS = {
    "its last day": lambda club: club.rooms.clock.wait(1),
    "End the event now": lambda club: club.do(OLGA, running.closed, 1),
    "Decide": lambda club: club.enter(OLGA, ADA, BEN, round_=1, forfeit=True),
    "a withdrawal": lambda club: club.do(ADA, running.withdrawn, 1, [ADA], NOW),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_leagues_table_and_pad_count_for_nothing_after(rooms, ending):
    club = StoredClub(rooms, 4, Form.LEAGUE)
    room = rooms.load(club.seat(ADA, BEN, event=1))
    ENDINGS[ending](club)
    before = club.results, standings(club.event), winners(club.event, club.now)
    rooms.save(room, replace(room.resigned(key(ADA), room.table.match.header.id), revision=1))
    with pytest.raises(Refusal, match=r"no match left|another result"):
        club.send(BEN, pad_of(club.club, (BEN, ADA), (1, 1), 100))
    club.reload()
    assert (club.results, standings(club.event), winners(club.event, club.now)) == before
    assert not rooms.load(room.id)


def test_two_players_of_a_league_get_one_table_for_each_meeting(rooms):
    club = StoredClub(rooms, 4, Form.LEAGUE, 2)
    first, second = (club.seat(ADA, BEN, event=1) for _ in range(2))
    with pytest.raises(Refusal, match="have a table for this match already"):
        club.seat(ADA, BEN, event=1)
    club.resign(second, ADA)
    club.resign(first, BEN)
    assert [(one.winner, one.fixture.round) for one in club.counted] == [(BEN, 2), (ADA, 1)]


@pytest.mark.parametrize("confirms_first", [False, True])
@pytest.mark.parametrize(("first", "second"), [(0, 0), (1, 1), (0, 1), (1, 0)])
def test_a_match_that_both_enter_counts_once_with_or_without_its_event(rooms, first, second, confirms_first):
    club = StoredClub(rooms, 4, Form.LEAGUE)
    club.enter(ADA, ADA, BEN, 104, 61, round_=first)
    if confirms_first:
        agree(club, BEN)
    club.enter(BEN, ADA, BEN, 104, 61, round_=second)
    assert len(club.counted) == 1 and not club.club.waiting and len(club.event.counted) == max(first, second)


def test_an_entry_without_points_agrees_with_one_that_has_them_and_one_person_can_enter_two_alike(rooms):
    club = StoredClub(rooms)
    for by, points in ((ADA, ()), (BEN, (104, 61)), (OLGA, (100, 0)), (OLGA, (100, 0))):
        club.enter(by, ADA, BEN, *points)
    assert [one.points for one in club.counted] == [(104, 61), (100, 0), (100, 0)]


def disputed(rooms):
    club = StoredClub(rooms)
    adas, bens = club.enter(ADA, ADA, BEN, 104, 61), club.enter(BEN, BEN, ADA, 104, 61)
    assert [one.state for one in club.results] == [State.DISPUTED] * 2 and len(club.club.waiting) == 1
    assert [one.number for one in club.club.present if one.news] == [OLGA, ADA]
    return club, club.club.result(adas.id), bens


@pytest.mark.parametrize("by", [OLGA, ADA])
def test_the_version_that_is_picked_counts_and_the_other_does_not(rooms, by):
    club, _, bens = disputed(rooms)
    club.do(by, scorekeeping.agreed, bens)
    assert [one.winner for one in club.counted] == [BEN] and not club.club.waiting


def test_an_organiser_types_the_right_version(rooms):
    club, adas, _ = disputed(rooms)
    club.do(OLGA, scorekeeping.corrected, adas, Entered(NOW, ADA, BEN, 101, 99), NOW)
    assert [one.points for one in club.counted] == [(101, 99)] and not club.club.waiting


def test_a_withdrawn_version_is_told_and_leaves_the_other_waiting(rooms):
    club, adas, bens = disputed(rooms)
    club.do(ADA, scorekeeping.withdrawn, adas)
    assert [(one.id, one.state) for one in club.club.waiting] == [(bens.id, State.WAITING)]
    assert club.club.members[BEN].news == (adas.id,)


def test_two_versions_may_have_been_two_matches(rooms):
    club, adas, _ = disputed(rooms)
    club.do(ADA, scorekeeping.as_two_matches, adas)
    for by in (BEN, ADA):
        agree(club, by)
    assert sorted(one.winner for one in club.counted) == [ADA, BEN]


@pytest.mark.parametrize("second", [ADA, BEN])
def test_two_meetings_of_a_league_wait_side_by_side(rooms, second):
    club = StoredClub(rooms, 4, Form.LEAGUE, 2)
    for by, winner, loser in ((ADA, ADA, BEN), (second, BEN, ADA)):
        club.enter(by, winner, loser, 100, 5, round_=club.event.free_leg(ADA, BEN))
    for _ in range(2):
        agree(club, OLGA)
    assert [one.winner for one in club.event.counted.values()] == [ADA, BEN]


def test_no_spare_entry_waits_once_its_pairing_is_settled(rooms):
    club = StoredClub(rooms, 4, Form.SWISS)
    for by, loser in ((ADA, CYRUS), (BEN, OLGA)):
        club.enter(by, by, loser, 100, 5, round_=1)
    club.at(club.event.current[0].table, lambda room: replace(room, table=Table(whole_match())))
    club.enter(OLGA, CYRUS, ADA, 100, 5, round_=1)
    assert not club.club.waiting and winners(club.event, NOW) and len(club.counted) == 2


def test_a_head_start_on_the_pad_is_not_rated_and_no_correction_makes_it_so(rooms):
    club = StoredClub(rooms)
    result = club.send(OLGA, pad_of(club.club, (ADA, BEN), (0, 0), 30, rules=gin.Rules(head_start=(85, 0))))
    club.do(OLGA, scorekeeping.corrected, result, Entered(NOW, BEN, ADA, 100, 85), NOW)
    assert not result.rated and [one.rated for one in club.counted] == [False]


def test_a_correction_leaves_a_friendly_match_friendly(rooms):
    club = StoredClub(rooms)
    pad = pad_of(club.club, (ADA, BEN), (0, 0), 100)
    first = club.send(OLGA, pad)
    club.do(OLGA, scorekeeping.corrected, first, Entered(NOW, ADA, BEN, *first.points, friendly=True), NOW)
    after = club.send(OLGA, replace(pad_of(club.club, (ADA, BEN), (0, 0), 110), id=pad.id))
    club.resign(club.seat(ADA, CYRUS, friendly=True), ADA)
    club.do(OLGA, scorekeeping.corrected, club.counted[-1], Entered(NOW, ADA, CYRUS), NOW)
    assert after.points != first.points and [one.rated for one in club.counted] == [False, False]


def test_a_pads_result_follows_its_corrections_until_it_counts(rooms):
    club = StoredClub(rooms)
    first, reopened, again = (
        replace(pad_of(club.club, (ADA, BEN), (0, 0), one), id="a" * 32) for one in (100, 50, -100)
    )
    states = [club.send(ADA, pad) for pad in (first, first, reopened, first, again)]
    assert [one.waits and one.winner for one in states] == [ADA, ADA, False, ADA, BEN]
    agree(club, BEN)
    with pytest.raises(Refusal, match="Only an organiser"):
        club.send(ADA, first)


def test_a_second_pad_takes_the_score_over_only_once_it_has_come_as_far(rooms):
    club, shown = StoredClub(rooms, 4, Form.SWISS), []
    for hands in ((30, -26), (), (30,), (30, -27)):
        club.do(ADA, running.scored, pad_of(club.club, (ADA, CYRUS), (1, 1), *hands), NOW)
        shown.append(club.event.pad_of(1, ADA, CYRUS).scores)
    assert shown == [(30, 26)] * 3 + [(30, 27)]


def test_a_pad_counts_for_nothing_after_a_swap(rooms):
    club = StoredClub(rooms, 4, Form.SWISS)
    club.do(OLGA, running.swapped, Fixture(1, 1), ADA, BEN, NOW)
    with pytest.raises(Refusal, match="no match left"):
        club.send(ADA, pad_of(club.club, (ADA, CYRUS), (1, 1), 100))


@pytest.mark.parametrize("points", [(61, 104), (50, 50)])
def test_a_winner_without_more_points_needs_a_reason(rooms, points):
    with pytest.raises(Refusal, match="Ada has not got more points"):
        (club := StoredClub(rooms)).enter(OLGA, ADA, BEN, *points)
    assert club.enter(OLGA, ADA, BEN, *points, reason=Reason.RESIGNED).moves_ratings


@pytest.mark.parametrize(
    ("match", "friendly", "lost"), [(KNOCKED, False, True), (OPENING, False, False), (KNOCKED, True, False)]
)
def test_leaving_a_rated_match_after_its_first_hand_is_resigning(rooms, match, friendly, lost):
    club = StoredClub(rooms)
    room = stored_table(rooms, club.club, ADA, BEN, match)
    club.at(room.id, lambda room: replace(room, friendly=friendly))
    club.at(room.id, lambda room: room.left(key(BEN)))
    club.at(room.id, lambda room: room.left(key(ADA)))
    assert [(one.players, one.rated) for one in club.counted] == ([((ADA, BEN), True)] if lost else [])


@pytest.mark.parametrize(("by", "results"), [(BEN, [(ADA, BEN)]), (OLGA, [])])
def test_so_is_leaving_the_club_but_not_being_removed(rooms, by, results):
    club = StoredClub(rooms)
    stored_table(rooms, club.club, ADA, BEN, KNOCKED)
    club.do(by, membership.left, BEN)
    assert [one.players for one in club.counted] == results


def test_the_win_can_be_claimed_from_someone_who_stays_away(rooms):
    club = StoredClub(rooms)
    room = stored_table(rooms, club.club, ADA, BEN, KNOCKED).visited(key(BEN), NOW)
    late = Time(NOW + 60 * AWAY_MINUTES)
    for early in (
        lambda: room.claimed(key(ADA), Time(late.now - 1), [1]),
        lambda: room.claimed(key(ADA), late, [1, 2]),
        lambda: replace(room, relaxed=True).claimed(key(ADA), late, [1]),
        lambda: replace(room, table=Table(OPENING)).claimed(key(ADA), late, [1]),
        lambda: replace(room, moved_at=int(NOW) + 1).claimed(key(ADA), late, [1]),
        lambda: replace(room, club="").claimed(key(ADA), late, [1]),
    ):
        with pytest.raises(Refusal):
            early()
    club.at(room.id, lambda room: Room.claimed(room, key(ADA), late, [1]))
    assert [(one.winner, one.reason) for one in club.counted] == [(ADA, Reason.TIME)]


def test_two_members_become_one_with_the_results_and_the_places_of_both(rooms):
    club = StoredClub(rooms, 4, Form.SWISS, 2)
    club.do(OLGA, membership.added, ["Ada L"])
    club.enter(OLGA, ADA, CYRUS, round_=1)
    club.enter(OLGA, 5, BEN)
    for other, cause in ((CYRUS, "played each other"), (BEN, "Both have played in Friday")):
        with pytest.raises(Refusal, match=cause):
            club.do(OLGA, merging.merged, other, ADA, "Ada", club.results)
    club.do(OLGA, merging.merged, 5, ADA, "Ada", club.results)
    assert [one.name for one in club.club.present] == ["Olga", "Ben", "Cyrus", "Ada"]
    assert [one.winner for one in club.counted] == [5, 5] and standings(club.event)[0][1:3] == (5, 1)
    assert len(club.event.open) == 1


@pytest.mark.parametrize("by", [OLGA, ADA])
def test_a_match_that_one_person_enters_in_the_club_and_again_for_its_event_counts_once(rooms, by):
    club = StoredClub(rooms, 4, Form.SWISS)
    for round_ in (0, 1):
        club.enter(by, ADA, CYRUS, 104, 61, round_=round_)
    if by == ADA:
        agree(club, CYRUS)
    assert [one.fixture for one in club.counted] == [(1, 1)] and not club.club.waiting


def test_so_does_one_that_they_enter_on_the_pad_and_in_the_form(rooms):
    club = StoredClub(rooms)
    club.enter(ADA, ADA, BEN, *club.send(ADA, pad_of(club.club, (ADA, BEN), (0, 0), 100)).points)
    assert len(club.club.waiting) == 1


def test_two_versions_are_a_dispute_though_only_one_was_meant_for_the_event(rooms):
    club = StoredClub(rooms, 4, Form.SWISS)
    club.enter(ADA, ADA, CYRUS, 104, 61)
    assert club.enter(CYRUS, CYRUS, ADA, 104, 61, round_=1).state is State.DISPUTED


def test_one_match_does_not_fill_both_meetings_of_a_league(rooms):
    club = StoredClub(rooms, 4, Form.LEAGUE, 2)
    for by in (OLGA, BEN):
        club.enter(by, OLGA, BEN, 104, 61, round_=club.event.leg_for_cards(OLGA, BEN))
    assert len(club.event.counted) == 1 and not club.club.waiting


def test_a_match_with_real_cards_leaves_the_table_of_the_other_meeting(rooms):
    club = StoredClub(rooms, 4, Form.LEAGUE, 2)
    table = club.seat(ADA, BEN, event=1)
    club.enter(OLGA, ADA, BEN, round_=club.event.leg_for_cards(ADA, BEN))
    club.resign(table, ADA)
    assert len(club.event.counted) == 2


def test_a_table_that_was_left_behind_does_not_overrule_a_win_that_waits(rooms):
    club = StoredClub(rooms, 4, Form.SWISS)
    entry = club.enter(ADA, ADA, CYRUS, 104, 61, round_=1)
    club.resign(club.event.current[1].table, ADA)
    assert club.club.waiting == (entry,) and not club.counted


def test_saying_that_a_result_is_wrong_never_confirms_it(rooms):
    entry = (club := StoredClub(rooms)).enter(ADA, ADA, BEN, 140, 6)
    with pytest.raises(Refusal, match="give the points"):
        club.do(BEN, scorekeeping.disputed, entry, 9, Entered(NOW, ADA, BEN), NOW)


def test_an_organisers_pad_corrects_the_result_that_it_agreed_with(rooms):
    club = StoredClub(rooms)
    first, again = (replace(pad_of(club.club, (OLGA, BEN), (0, 0), one), id="a" * 32) for one in (100, 110))
    club.enter(BEN, OLGA, BEN, 100, 0)
    for pad in (first, again):
        club.send(OLGA, pad)
    assert [one.points for one in club.counted] == [(110, 0)]


def test_a_pad_follows_its_member_through_a_merge(rooms):
    club = StoredClub(rooms, 4, Form.SWISS)
    club.do(OLGA, membership.added, ["Cy"])
    club.do(OLGA, merging.merged, 5, CYRUS, "Cyrus", [])
    assert club.send(ADA, pad_of(club.club, (ADA, CYRUS), (1, 1), 100)).players == (ADA, 5)
