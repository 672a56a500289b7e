from dataclasses import replace

import pytest

import gin
from gin import Move
from gin.core.consent import NEW_ROUND, NEXT_HAND, Matter, Offer
from gin.core.table import Refusal
from gin.rooms.clock import Clock, Left, Speed, Time
from gin.rooms.room import Fixture
from gin.rooms.tokens import digest
from tests.matches import KNOCKED, OPENING, room_with

ADA, GRACE = digest("1"), digest("2")


def timed(match=OPENING):
    """15 s a turn and 180 s in reserve, from the time 1000."""
    return replace(room_with(match), clock=Clock(Speed.BRISK)).timed(Time(1000), start=True)


def after(room, now, seat, action, outages=()):
    action = action if isinstance(action, Offer) else Move.parse(action)
    return room.with_table(room.table.act([seat], room.table.position, action)).timed(Time(now, outages))


def test_a_turn_is_its_draw_and_its_discard_and_only_the_rest_comes_from_the_reserve():
    room = after(timed(), 1010, 1, "take")
    assert room.clock.left(1, Time(1012)) == Left(3, 180, True)
    room = after(room, 1035, 1, "discard 9C")
    assert [room.clock.left(seat, Time(1040)) for seat in (1, 2)] == [
        Left(15, 160, False),
        Left(10, 180, True),
    ]


def test_nothing_runs_until_both_have_been_there_and_then_nobody_is_waited_for():
    room = replace(room_with(OPENING), clock=Clock(Speed.BRISK))
    assert room.timed(Time(5)) is room and room.waits_for(2, {1}) and not room.may_claim(2, Time(1e9))
    assert not timed().waits_for(2, {1})


def test_going_on_to_the_next_hand_is_timed_for_each():
    room = after(timed(KNOCKED), 1020, 2, NEXT_HAND)
    assert [room.clock.left(seat, Time(1100)).reserve for seat in (1, 2)] == [95, 175]
    assert room.may_claim(2, Time(1195)) and not timed(KNOCKED).may_claim(2, Time(1195))


def test_no_timer_ends_a_match_and_a_move_that_is_saved_first_stands():
    room = timed()
    assert not room.may_claim(2, Time(1194.9)) and not room.timed(Time(9999)).table.match.winner
    for late in (
        lambda: room.claimed(GRACE, Time(1194)),
        lambda: after(room, 2000, 1, "pass").claimed(GRACE, Time(2001)),
    ):
        with pytest.raises(Refusal, match="not out of time"):
            late()
    ended = room.claimed(GRACE, Time(1195)).timed(Time(1195))
    match = gin.loads(gin.dumps(ended.table.match))
    assert (match.winner, match.header.timeout, ended.clock.since) == (2, True, (0, 0))


def test_time_in_which_the_server_was_down_is_given_back():
    outages = (900, 1005), (1010, 1500), (3000, 4000)
    assert timed().clock.left(1, Time(1520, outages)) == Left(0, 170, True)
    assert after(timed(), 1520, 1, "pass", outages).clock.spent == (10, 0)


def test_a_new_round_has_whole_reserves():
    room = after(after(after(timed(), 1100, 1, "pass"), 1100, 1, NEW_ROUND), 1200, 2, NEW_ROUND)
    assert room.clock.spent == (0, 0) and room.clock.since == (1200, 0)


def test_a_clock_takes_both_and_a_relaxed_table_has_none():
    def agreed(room, matter):
        asked = room.wished(ADA, Offer(matter))
        assert asked.terms == room.terms
        return asked.wished(GRACE, Offer(matter))

    room = agreed(replace(room_with(OPENING), relaxed=True), Matter.STEADY)
    assert room.terms[1:] == (False, Speed.STEADY) and agreed(room, Matter.RELAXED).terms[1:] == (True, None)
    assert agreed(room, Matter.NO_CLOCK).clock is None


def test_an_events_match_keeps_its_terms_and_a_rematch_is_no_part_of_it():
    room = replace(timed(), club="c" * 32, fixture=Fixture(1, 1))
    for refused in (lambda: room.wished(ADA, Offer(Matter.NO_CLOCK)), lambda: after(room, 0, 1, NEW_ROUND)):
        with pytest.raises(Refusal, match="event's match"):
            refused()
    ended = room.claimed(GRACE, Time(2000))
    assert after(after(ended, 2001, 1, NEW_ROUND), 2001, 2, NEW_ROUND).fixture is None
