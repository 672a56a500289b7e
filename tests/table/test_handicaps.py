"""A head start, agreed hints, and taking back a discard."""

import random
from dataclasses import replace

import pytest

import gin
from gin.arena.playing import Contestant, built_in, play_pair
from gin.club.scorekeeping import from_a_table
from gin.coach import decisions
from gin.core.consent import TAKE_BACK, Matter, Offer
from gin.core.head_start import Meeting, carried_over, suggested
from gin.core.header import Hints
from gin.core.table import Refusal, Table
from gin.players.finished import ME, filing_of
from gin.players.milestones import Milestone, reached
from gin.players.people import People
from gin.players.tallies import between, tallies_of
from gin.rooms.room import Fixture
from gin.rooms.tokens import digest
from tests.clubs import club_of
from tests.matches import KNOCKED, MINE, OPENING, THEIRS, noting, room_with, whole_match
from tests.positions import dealt, play
from tests.table.test_online_tables import room
from tests.tables import EN, Keys, against, in_a_loop, same_device
from ui.local import levels
from ui.my_game.reports import reports_of
from ui.table.commands import Act
from ui.table.sheet import score_sheet

AHEAD = gin.Rules(head_start=(40, 0))
SLIPPED = play(OPENING, "take", "discard 5H")


def won_with_a_head_start():
    return dealt(MINE, THEIRS, "KS 3D 6C", "take", "knock 9C", rules=AHEAD)


def test_the_suggestion_follows_the_results_and_stays_where_they_are_even():
    weaker_second = [Meeting(n % 10 < 7) for n in range(40)]
    first, second = suggested(weaker_second, 100)
    assert first == 0 and 25 <= second <= 40
    assert suggested([Meeting(not one.first_won) for one in weaker_second], 200)[0] == pytest.approx(
        2 * second, abs=5
    )
    assert suggested([Meeting(n % 2 == 0, -0.3) for n in range(40)], 100) == (0, 30)
    assert suggested([Meeting(True)] * 2, 100) is None and suggested(
        [Meeting(True), Meeting(False)] * 2, 100
    ) == (0, 0)
    assert suggested([Meeting(True)] * 99, 100) == (0, 85) and suggested([Meeting(True)] * 9, 1) == (0, 0)


def test_a_head_start_keeps_its_share_of_any_target():
    assert [carried_over(AHEAD, gin.Rules(target=n)).head_start for n in (1, 50, 150)] == [
        (0, 0),
        (20, 0),
        (60, 0),
    ]


def test_a_tally_knows_whose_the_head_start_was_from_either_side():
    people, match = People().seating(
        filing_of(noting(won_with_a_head_start(), names=["Ada", "Ben"]), 1).match
    )
    for names, meeting in ((("Ada", "Ben"), (True, 0.4)), (("Ben", "Ada"), (False, -0.4))):
        assert between(tallies_of([match], people), *people.persons(names)).meetings == (meeting,)


def test_in_the_arena_a_head_start_stays_with_its_player():
    seen = set()

    def watching(view, rng):
        seen.add((view.seat, view.rules.head_start))
        return gin.choose(view, "medium", rng)

    play_pair(
        (Contestant("watching", watching), built_in("medium")), 1, 0, gin.Rules(target=9, head_start=[8, 0])
    )
    assert seen == {(1, (8, 0)), (2, (0, 8))}


@in_a_loop
async def test_a_head_start_is_marked_stays_for_the_next_round_and_earns_no_milestone():
    player = await against("medium", won_with_a_head_start())
    assert "Head start" in player.screen.heading.terms and player.plates == ("You", "104", "Medium", "0")
    assert score_sheet(EN, player.controller.names, player.match).opening == (("Head start", ("+40", "")),)
    career = await player.ledger.career()
    assert reached(player.history)[Milestone.FIRST_WIN].when is None and career.meetings["medium"] == [
        (True, 0.4)
    ]
    assert career.figures[AHEAD]["medium"].points_per_hand == 64
    player.choose(gin.Rules(target=50))
    await player.do("new round")
    assert player.match.rules == gin.Rules(target=50, head_start=(20, 0))


def test_on_one_device_each_earns_milestones_under_their_own_name():
    matches = [
        noting(whole_match(), names=names, id=f"{n:020}")
        for n, names in enumerate((["Ada", "Ben"], ["ben", ""]))
    ]
    people = People().knowing("Ada", "Ben")
    rows = [people.seating(filing_of(one, 5).match)[1] for one in matches]
    ben, nameless, ada = (one.milestones for one in reports_of(rows, people, {}, "").people)
    assert [one[Milestone.REGULAR].most for one in (ada, ben, nameless)] == [1, 2, 1]
    assert [one[Milestone.FIRST_WIN].when for one in (ada, ben, nameless)] == [5, 5, None]
    assert nameless[Milestone.THREE_GINS].most == rows[1].sides[1].gins and Milestone.HARD not in ada
    own = reports_of(rows, people, {}, "ADA").people[0]
    assert (own.person, own.milestones[Milestone.FIRST_WIN].when) == (ME, 5)


@pytest.mark.parametrize("level", ["easy", "medium"])
@in_a_loop
async def test_against_the_easier_levels_a_discard_comes_back_until_the_next_draw(level):
    player = await against(level, OPENING)
    assert player.controller.slipped is None
    await player.do("take", "discard 5H")
    assert (len(player.match.hand.moves), player.controller.slipped) == (4, 1)
    await player.do(Act(TAKE_BACK, position=player.controller.position))
    assert player.match.hand == OPENING.play("take").hand and "With help" in player.screen.heading.terms
    await player.do("discard 5H", "draw")
    assert player.controller.slipped is None and gin.loads(gin.dumps(player.match)).header.helped
    assert not player.match.new_round(OPENING.hand.deal, player.match.rules).header.helped


def test_nothing_comes_back_against_hard_after_the_hand_or_for_the_other_player():
    for match, by in (
        (noting(SLIPPED, level="hard"), 1),
        (KNOCKED, 1),
        (SLIPPED, 2),
        (SLIPPED.play("draw"), 1),
    ):
        with pytest.raises(Refusal, match="no move of yours"):
            Table(match).act([by], 0, TAKE_BACK)


def test_a_helped_match_earns_no_milestone():
    found = reached([filing_of(noting(whole_match(), helped=True, level="easy"), 5).match])
    assert not any(one.when is not None for one in found.values())


@in_a_loop
async def test_online_a_discard_comes_back_if_the_other_agrees_before_drawing(database_url):
    async with room(database_url, SLIPPED) as (host, guest):

        async def ask():
            await host.do(Act(TAKE_BACK, position=host.controller.position))

        assert (host.controller.slipped, guest.controller.slipped) == (1, None)
        await ask()
        assert guest.notice == "Ada would like to take that discard back."
        await guest.do("decline take back")
        assert host.notice == "Grace declined."
        await ask()
        await guest.do("agree take back")
        assert host.match.hand == OPENING.play("take").hand and not host.match.header.helped
        await host.do("discard 6H")
        await ask()
        await guest.do("draw")
        assert not (host.notice or guest.notice or host.controller.slipped)


@in_a_loop
async def test_on_one_device_the_hand_that_comes_back_is_behind_the_curtain_and_hints_can_be_one_sided():
    players = await same_device(SLIPPED.with_hints(Hints.FIRST))
    await players.do("reveal")
    assert "hint" not in players.buttons
    await players.do(Act(TAKE_BACK, position=players.controller.position))
    assert (players.board["mode"], players.board["seat"]) == ("curtain", 1)
    await players.do("reveal", "hint")
    assert players.board["marked"] == "knock 9C"


def wishing(at, matter, *keys):
    for key in keys:
        at = at.wished(digest(key), Offer(matter))
    return at


@in_a_loop
async def test_online_hints_need_both_and_go_to_one_side(tmp_path):
    assert wishing(room_with(OPENING), Matter.HINTS_SECOND, "2").table.match.header.hints is None
    agreed = wishing(room_with(OPENING.play("pass")), Matter.HINTS_SECOND, "2", "1").table.match
    async with room(f"sqlite:///{tmp_path}/rooms.db", agreed) as (host, guest):
        await guest.do("hint")
        assert guest.board["marked"] and not host.command("hint") and "marked" not in host.board
        assert "With help" in host.screen.heading.terms


def test_a_match_with_hints_or_a_head_start_is_not_rated_and_an_event_has_no_hints():
    def is_rated(at):
        seats = tuple(replace(one, member=number) for number, one in enumerate(at.seats, 1))
        return (
            from_a_table(club_of(), replace(at, table=at.table.resigned(1), seats=seats), 1).results[0].rated
        )

    hinted = wishing(room_with(OPENING), Matter.HINTS_BOTH, "1", "2")
    ended = wishing(hinted, Matter.HINTS_NOBODY, "1", "2")
    again = [room_with(at.table.match.new_round(OPENING.hand.deal, gin.Rules())) for at in (hinted, ended)]
    tables = [room_with(OPENING), hinted, ended, *again, room_with(gin.new_match(random.Random(1), AHEAD))]
    assert [is_rated(one) for one in tables] == [True, False, False, False, True, False]
    with pytest.raises(Refusal, match="event's terms"):
        wishing(replace(room_with(OPENING), fixture=Fixture(1, 1)), Matter.HINTS_BOTH, "1")


@in_a_loop
async def test_a_hint_marks_the_match_and_its_move_is_not_graded_as_the_players():
    player = await against("expert", dealt(MINE, THEIRS, "KS 3D 6C", rules=gin.Rules(target=50)))
    await player.do("take", "hint", "hint")
    assert "With help" in player.screen.heading.terms
    await player.do(player.board["marked"], "review", "whole hand", "step 1")
    assert player.shown.is_hinted and not player.shown.choice and "onwards" not in player.buttons
    assert [one.step for one in decisions(player.match.hand, (0, 0))] == [0]
    assert not any(one.when for one in reached(player.history).values())
    with pytest.raises(ValueError, match="without a hint"):
        gin.strength([((await player.ledger.replay(player.history[0].id))[1], 1)])


def test_on_one_device_a_hint_for_one_leaves_the_others_hand_graded():
    match = play(
        OPENING.play("pass").after_a_hint(), "pass", "draw", "discard 3D", "draw", "discard 6C", "draw"
    )
    assert (match.hand.had_a_hint(1), match.hand.had_a_hint(2)) == (False, True)


def test_a_head_start_lasts_through_a_levels_button_as_through_new_round():
    won = noting(won_with_a_head_start(), level="medium")
    for level in ("medium", "hard"):
        fresh = levels.at_level(won, level, gin.Rules(target=50))
        assert (fresh.scores, fresh.header.level) == ((20, 0), level)


@in_a_loop
async def test_the_next_level_is_offered_only_to_one_who_holds_their_own():
    lost = noting(whole_match(), seat=2)
    for losses, is_offered in ((1, True), (2, False)):
        keys = Keys()
        for n in range(losses):
            await keys.device().ledger.file(filing_of(noting(lost, id=f"{n:020}", level="easy"), n))
        assert ("onwards" in (await against("easy", whole_match(), keys=keys)).buttons) == is_offered


def test_a_win_over_a_level_counts_for_the_easier_ones():
    found = reached([filing_of(noting(whole_match(), level="hard"), 5).match])
    assert [found[Milestone(level)].when for level in ("medium", "hard", "expert")] == [5, 5, None]
