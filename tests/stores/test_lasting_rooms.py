"""Relaxed tables, wishes, links to seats, resigning and leaving."""

import json

import pytest
import sqlalchemy as sa

import gin
from gin.core.consent import DECLINED, NEW_ROUND, Decline, Matter, Offer
from gin.core.result import Result
from gin.core.table import Refusal
from gin.players.finished import filing_of
from gin.rooms import links as seat_links
from gin.rooms.glance import Call, call_for
from gin.rooms.room import Room
from gin.rooms.seat import Loss, Reaction
from gin.rooms.tokens import digest, new_secret
from storage.db.backup import restore
from storage.live.instance import Instance
from storage.live.open_rooms import OpenRooms
from tests.matches import KNOCKED, OPENING, RELAXED, WATCHERS, room_with, whole_match
from tests.positions import DATA
from tests.servers import run

ADA, GRACE, OTHER = map(digest, "123")


def agreed(room, wish):
    return room.wished(ADA, wish).wished(GRACE, wish)


def linked(room, key, now=0):
    room = seat_links.offered(room, key, now)
    return room, seat_links.link(room, key).token


def saved(rooms, room, *changes):
    async def scenario():
        open_rooms = OpenRooms(Instance(rooms))
        for change in changes:
            await open_rooms.change(room.id, change)
        await open_rooms.instance.stop()

    rooms.create(room)
    run(scenario())
    return rooms.load(room.id)


def test_a_wish_needs_both_unless_the_host_is_alone_and_either_ends_the_watching():
    assert Room.open(new_secret(), ADA, "").wished(ADA, RELAXED).relaxed
    room = room_with(OPENING).wished(ADA, RELAXED)
    assert not room.relaxed and call_for(room, 2) is Call.OFFER and not room.wished(GRACE, WATCHERS).relaxed
    declined = room.wished(GRACE, Decline(RELAXED))
    assert declined.wishes.of(1) == DECLINED and not declined.wished(GRACE, RELAXED).relaxed
    room = agreed(room.wished(GRACE, RELAXED), WATCHERS)
    assert room.relaxed and room.watch and not any(room.wishes.offers)
    assert agreed(room.unwatched(GRACE), WATCHERS).watch not in ("", room.watch)
    with pytest.raises(Refusal, match="no seat"):
        room.unwatched(OTHER)


def test_a_relaxed_table_is_kept_for_its_own_number_of_days(rooms):
    standard, relaxed = (
        saved(rooms, room_with(OPENING), lambda room, wish=wish: agreed(room, wish))
        for wish in (Offer(Matter.STANDARD), RELAXED)
    )
    rooms.clock.wait(days=89.9)
    assert (rooms.load(standard.id), rooms.expiry.expire(), rooms.load(relaxed.id)) == (None, 0, relaxed)
    for _ in range(2):
        rooms.clock.wait(days=1)
        assert (rooms.load(relaxed.id), rooms.expiry.expire()) == (None, 1)


def test_all_that_a_room_remembers_is_stored_and_the_frozen_one_opens_whole(rooms):
    assert restore(DATA / "formats" / "rooms-0004.db", rooms.engine).rooms == 1
    frozen = rooms.load("a" * 32)
    host = frozen.seats[0]
    assert (frozen.relaxed, rooms.watched_by("e" * 32), frozen.table.match.winner) == (True, frozen.id, 1)
    assert (host.reaction, frozen.wishes.of(1).matter, host.seen, json.loads(host.push)["language"]) == (
        "ouch",
        "standard",
        4,
        "de",
    )
    assert (frozen.loss_of(GRACE), frozen.seat_of(digest("4" * 32))) == (
        Loss.GIVEN,
        2,
    )

    def change(room):
        room = agreed(linked(room, ADA)[0], WATCHERS).wished(GRACE, RELAXED)
        made.append(room.reacted(ADA, Reaction.OUCH, 50).visited(GRACE, 60).resigned(ADA, KNOCKED.header.id))
        return made[0]

    made = []
    room = saved(rooms, room_with(KNOCKED.next_hand().play("pass"), 3), change)
    assert (room.table, room.seats, room.watch) == (made[0].table, made[0].seats, made[0].watch)


def test_a_link_to_a_seat_is_the_same_until_it_is_used_and_then_passes_on_only_from_its_holder():
    room, token = linked(room_with(OPENING), ADA)
    assert linked(room, ADA, now=500) == (room, token)
    given = seat_links.used(room, token, OTHER, now=600)
    assert (given.seat_of(OTHER), given.seat_of(GRACE), given.loss_of(GRACE)) == (2, None, Loss.GIVEN)
    assert linked(given, ADA)[1] != token
    for refused in (
        lambda: seat_links.used(given, token, GRACE, now=1),
        lambda: seat_links.used(room, token, OTHER, now=3 * 86_400 + 1),
        lambda: seat_links.used(room, "", OTHER, now=0),
        lambda: linked(room, OTHER),
        lambda: linked(Room.open(new_secret(), ADA, ""), ADA),
        lambda: room.joined(OTHER, ""),
    ):
        with pytest.raises(Refusal):
            refused()


@pytest.mark.parametrize(
    "match", [OPENING.play("take"), KNOCKED.next_hand().play("take")], ids=["first", "second"]
)
def test_a_seat_that_is_given_back_costs_the_open_hand_and_so_does_passing_it_on(rooms, match):
    before, token = linked(room_with(match, 5), ADA)
    assert before.table.match.hand == match.hand, "making the link alone changes nothing"
    room = saved(rooms, before, lambda room: seat_links.used(room, token, OTHER, 1))
    after = room.table.match
    assert after.hand.deal != match.hand.deal and not after.hand.moves and room.loss_of(GRACE) is Loss.GIVEN
    assert (after.header.id, after.earlier, after.scores, after.hand.dealer) == (
        match.header.id,
        match.earlier,
        match.scores,
        match.hand.dealer,
    )
    assert seat_links.used(room, token, GRACE, 1, lost=OTHER).table.match.hand.deal != after.hand.deal
    between, token = linked(room_with(KNOCKED), ADA)
    assert seat_links.used(between, token, OTHER, 1).table == between.table


@pytest.mark.parametrize(
    "match", [OPENING, KNOCKED, KNOCKED.next_hand().play("take")], ids=["dealt", "between", "midway"]
)
def test_resigning_ends_the_match_in_its_record_and_in_the_history(match):
    room = room_with(match)
    assert (
        room.resigned(ADA, "another match") is room
        and room_with(whole_match()).resigned(ADA, whole_match().header.id).table.match.winner == 1
    )
    table = room.resigned(ADA, match.header.id).table
    over = gin.loads(gin.dumps(table.match))
    assert over == table.match and (
        over.winner,
        over.view(2).winner,
        over.turn,
        over.view(1).legal_moves,
    ) == (2, 2, None, ())
    for refused in (lambda: over.play("pass"), over.next_hand):
        with pytest.raises(gin.IllegalMove):
            refused()
    finished = filing_of(Result.of(over, 0).match, 0).match
    assert (finished.winner, finished.ending) == (2, "resigned")
    for seat in (1, 2):
        table = table.act([seat], table.position, NEW_ROUND)
    assert table.match.winner is None


def test_a_room_that_both_have_left_is_deleted_and_one_player_cannot_play_on(rooms):
    half = saved(rooms, agreed(room_with(OPENING), WATCHERS), lambda room: room.left(GRACE))
    assert (half.seat_of(GRACE), half.loss_of(GRACE), half.watch, call_for(half, 1)) == (
        None,
        Loss.LEFT,
        "",
        None,
    )
    assert not seat_links.used(*linked(half, ADA), GRACE, 0).seats[1].has_left
    both = room_with(OPENING)
    assert saved(rooms, both, lambda room: room.left(ADA), lambda room: room.left(GRACE)) is None
    assert saved(rooms, Room.open(new_secret(), ADA, ""), lambda room: room.left(ADA)) is None
    rooms.expiry.touch([both.id])
    assert rooms.expiry.expire() == 2
    with rooms.engine.connect() as connection:
        assert connection.scalar(sa.text("SELECT count(*) FROM seat")) == 2


def test_reactions_keep_their_distance():
    room = room_with(OPENING).reacted(ADA, Reaction.HELLO, 100).reacted(GRACE, Reaction.HELLO, 100)
    with pytest.raises(Refusal, match="wait a moment"):
        room.reacted(ADA, Reaction.OUCH, 101.9)
    assert room.reacted(ADA, Reaction.OUCH, 102).seats[0].reaction == "ouch"
