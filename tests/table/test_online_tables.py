"""Two controllers in one room, on a real database."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

import gin
from gin.core.consent import NEXT_HAND
from gin.core.rules import PRESETS
from gin.core.table import Refusal, Stale
from gin.rooms.tokens import digest
from storage.db.database import connect, migrate
from storage.db.rows import RoomRows
from storage.live.instance import Instance
from storage.live.open_rooms import OpenRooms
from storage.live.seat import SeatStore
from tests.matches import KNOCKED, OPENING, room_with
from tests.positions import play
from tests.tables import Seat, against, in_a_loop, play_out
from ui.online.notices import MODE, missed
from ui.table.commands import Act, OpenReview, Show, StartNewRound
from ui.table.sheet import score_sheet
from ui.text import translator


@asynccontextmanager
async def room(url, match, relaxed=False):
    rows = RoomRows(connect(url))
    migrate(rows.engine)
    rows.create(made := replace(room_with(match), relaxed=relaxed))
    rooms, stores = OpenRooms(Instance(rows)), []
    live = await rooms.enter(made.id, lambda: [store.notify() for store in stores])
    for seat in () if relaxed else (1, 2):
        rooms.heartbeats.beat(live, seat)
    stores += [SeatStore(rooms, live, seat, digest(str(seat))) for seat in (1, 2)]
    try:
        yield [Seat(store, MODE) for store in stores]
        assert rows.load(made.id) == live.room
    finally:
        await rooms.instance.stop()


@pytest.fixture
def sqlite(tmp_path):
    return f"sqlite:///{tmp_path}/rooms.db"


@in_a_loop
async def test_a_whole_match_is_filed_by_each_player_from_their_own_side(database_url):
    async with room(database_url, gin.new_match()) as (host, guest):
        await play_out(host, guest)
        first = host.match.header
        assert [(one.kind, one.seat, list(one.names)) for one in host.history + guest.history] == [
            ("online", 1, ["Ada", "Grace"]),
            ("online", 2, ["Ada", "Grace"]),
        ]
        assert (
            host.controller.filer.tally.points
            == guest.controller.filer.tally.points[::-1]
            == host.match.scores
        )
        await host.do("new round")
        await guest.do("new round")
        assert host.match.header.id != first.id and host.match.header.names == first.names


@in_a_loop
async def test_offers_can_be_withdrawn_or_declined_and_never_outlive_their_position(sqlite):
    async with room(sqlite, OPENING) as (host, guest):
        offer = (await host.do("new round")).then
        for player, answer, told in (
            (host, "withdraw new round", ""),
            (guest, "decline new round", "Grace declined."),
            (host, "pass", ""),
        ):
            await host.do(offer)
            assert guest.notice == "Ada wants a new round."
            agree = guest.command("agree new round")
            await player.do(answer)
            assert (host.notice, guest.notice) == (told, "")
        with pytest.raises(Stale):
            await guest.do(agree)
        await host.do(offer)
        await guest.do("agree new round")
        assert host.match.hand.deal != OPENING.hand.deal


@in_a_loop
async def test_the_seat_the_turn_and_the_rules_are_checked_and_there_are_no_hints(sqlite):
    async with room(sqlite, OPENING) as (host, guest):
        for player, action, error in (
            (guest, "pass", Refusal),
            (host, "draw", gin.IllegalMove),
            (host, "discard AD", gin.IllegalMove),
            (host, Act(NEXT_HAND, position=0), Refusal),
        ):
            with pytest.raises(error):
                await player.do(action)
        assert host.match.hand.moves == () and not (host.command("hint") or host.command("fold"))


@in_a_loop
async def test_a_review_between_hands_ends_when_the_next_is_dealt(sqlite):
    async with room(sqlite, KNOCKED) as (host, guest):
        await host.do("next hand", "review")
        await guest.do("next hand")
        assert (host.review, host.board["mode"]) == (None, "play")


@in_a_loop
async def test_the_guest_exports_finished_hands_and_plays_on_from_their_own_side(sqlite):
    async with room(sqlite, KNOCKED.next_hand()) as (_, guest):
        exported = gin.loads(gin.dumps(guest.controller.shareable))
    assert exported.hands == KNOCKED.hands
    assert (await against("easy", exported)).plates == ("Grace", "0", "Easy", "64")


@in_a_loop
async def test_other_rules_are_an_offer_that_is_stored_read_and_accepted(database_url):
    oklahoma = PRESETS["oklahoma"]
    async with room(database_url, OPENING) as (host, guest):
        for player in (host, guest):
            player.choose(PRESETS["quick"])  # what their browsers chose has no say here
        await host.do(StartNewRound(OPENING.header.id, oklahoma))
        assert guest.notice == "Ada offers a new round under other rules: Oklahoma."
        assert await guest.do("new round") == Show.PROPOSAL and host.controller.proposal is None
        await guest.do(StartNewRound(OPENING.header.id, guest.controller.proposal.rules))
        assert (host.screen.heading.terms, (await host.do("new round")).then.rules) == ("To 150", oklahoma)
        await guest.do(StartNewRound(host.match.header.id, gin.Rules(target=7)))


@in_a_loop
async def test_at_a_relaxed_table_nobody_need_be_there_and_no_result_is_skipped(sqlite):
    async with room(sqlite, OPENING, relaxed=True) as (host, guest):
        await host.do("take", "knock 9C", "next hand")
        assert guest.screen.ending.headline == "Ada knocks and scores 64" and guest.answers == (
            "agree next hand",
        )
        await guest.do("agree next hand")
        assert host.match.number == 2


@pytest.mark.parametrize(
    ("moves", "seen", "words"),
    [
        (["take", "discard 9C"], 10, "Ada took the king of spades and discarded the nine of clubs."),
        (["take", "discard 9C"], 11, "Ada discarded the nine of clubs."),
        (["pass"], 9, "Hand 1 was dealt. Ada passed."),
        (["pass", "pass", "draw"], 0, "Ada drew from the stock."),
        (["pass"], 11, None),
    ],
)
def test_a_player_is_told_what_happened_since_their_last_visit(moves, seen, words):
    found = missed(
        translator("en"), room_with(play(OPENING, *moves), 10 + len(moves)).noting(2, seen=seen), 2
    )
    assert (found and found.words) == (words and f"Since your last visit: {words}")


@in_a_loop
async def test_each_offer_has_at_most_two_answers_one_of_which_accepts_also_when_they_cross(sqlite):
    async with room(sqlite, KNOCKED) as (host, guest):
        await host.do("next hand")
        await guest.do(StartNewRound(KNOCKED.header.id, KNOCKED.rules))
        assert (host.answers, guest.answers) == (
            ("agree new round", "decline new round"),
            ("agree next hand", "withdraw new round"),
        )
        await host.do("decline new round")
        assert guest.notice == "Ada declined."
        await guest.do(*guest.answers)
        assert guest.answers == ("agree next hand",)


@in_a_loop
async def test_a_review_tells_of_the_turn_an_offer_and_a_pause_behind_it(sqlite):
    async with room(sqlite, KNOCKED.next_hand()) as (host, guest):
        await host.do(OpenReview(1))
        assert host.review and host.notice == ""
        await guest.do("pass")
        assert (host.notice, host.answers, host.board["title"]) == (
            "Your turn",
            ("close",),
            "Your turn",
        )
        await guest.do(StartNewRound(KNOCKED.header.id, KNOCKED.rules))
        assert host.notice == "Grace wants a new round."
        host.store._live.presence.here = (1,)
        host.store.notify()
        assert host.review and host.notice == "Paused: Grace is not connected"


@in_a_loop
async def test_after_a_resignation_no_card_is_shown_and_the_sheet_says_who_resigned(sqlite):
    match = KNOCKED.next_hand()
    async with room(sqlite, match.with_header(replace(match.header, resigned=2))) as (host, guest):
        assert host.board["near"] == guest.board["near"] == host.board["far"] == {"count": 10}
        sheet = score_sheet(translator("en"), host.controller.names, host.match)
        assert sheet.note == "Grace resigned. You win the match."
