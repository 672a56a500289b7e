"""Reviewing, through the controller."""

from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest

import gin
from gin.coach import decisions, grade
from gin.coach.position import Typed
from gin.core.header import Origin
from gin.core.table import Refusal, Table
from storage.documents import study
from storage.store import MemoryStore
from tests.matches import KNOCKED, OPENING, thrown_gin, whole_match
from tests.positions import house_match
from tests.tables import EN, Seat, Storage, against, in_a_loop, local, play_out, same_device
from ui.lesson import script as lesson
from ui.local import modes
from ui.review.commands import Do, GoToStep, ShowHoldings
from ui.server.workers import Busy
from ui.table.commands import Leave, OpenReview
from ui.table.mode import Mode


@in_a_loop
async def test_a_review_steps_within_the_hand_and_marks_the_better_move():
    player = await against("hard", thrown_gin())
    await player.do("review", "whole hand", "first", "back")
    assert (player.shown.step, player.screen.news) == (0, "Hand 1, as dealt")
    worst = player.shown.verdicts[0].mistakes[0]
    assert worst.move.startswith("Move 2: discard 4♠ (blunder") and "it gives gin" in worst.better
    await player.do(GoToStep(worst.step))
    assert player.board["marked"] == "knock KC" and "groups" in player.board["far"]
    await player.do("last", "forward")
    assert player.shown.step == len(player.match.hand.moves)
    await player.do("close")
    assert player.review is None and "next hand" in player.buttons


@in_a_loop
async def test_only_finished_hands_can_be_reviewed_and_a_review_takes_no_move():
    player = await against("easy", OPENING)
    await player.do(OpenReview(), OpenReview(1))
    assert player.review is None
    player = await same_device(KNOCKED.next_hand())
    await player.do("reveal", OpenReview(2), OpenReview(-1))
    assert player.review is None
    await player.do(OpenReview(1))
    assert not player.command("pass")
    await player.do("close")
    assert (player.match.hand.moves, player.board["mode"]) == ((), "curtain")


@in_a_loop
async def test_a_busy_coach_says_so_and_can_be_asked_again():
    player = await against("hard", KNOCKED)
    player.busy = Busy("Try again")
    await player.do("review")
    assert (player.review.trouble, player.shown.question) == ("Try again", None)
    player.busy = None
    await player.do(Do.GRADE_AGAIN)
    assert not player.review.trouble and player.shown.note == "No mistakes in this hand."
    assert 0.5 in [screen.panel.progress for screen in player.screens if screen.panel]


@in_a_loop
async def test_a_review_from_the_history_shows_no_game_and_leads_back_there():
    reviewer = Seat(MemoryStore(Table(whole_match()), 2), Mode(after_review="/history"))
    await reviewer.do(OpenReview(1), OpenReview(2))
    assert all(screen.panel for screen in reviewer.screens) and reviewer.board["seat"] == 2
    assert (await reviewer.do("close"), reviewer.history) == (Leave("/history"), [])


@in_a_loop
async def test_on_request_every_legal_move_shows_its_loss_on_the_board_and_any_can_be_asked_about():
    player = await against("hard", thrown_gin())
    await player.do(OpenReview(1, 0), "all moves")
    assert [badge["text"][:6] for spot in ("pile", "stock") for badge in player.board["badges"][spot]] == [
        "✓",
        "pass −",
    ]
    await player.do("forward")
    badges, view = player.board["badges"], thrown_gin().rewound(1, 1).view(1)
    assert sum(map(len, badges.values())) == len(view.legal_moves) and "6D" not in badges
    assert badges["4S"][0]["look"] == "blunder asked" and badges["KC"][0]["look"] == "best knock"
    await player.do("ask KC")
    assert player.screen.status == "What if: knock with K♣ (best move)" and player.shown.part == "move"
    assert player.screen.chances.replace("\xa0", " ") == "Win 100% · Gin 100% · Be undercut 0%"
    assert not (player.command("ask 9H") or player.command("ask nothing"))
    await player.do("ask KC")
    assert player.shown.choice.asked == "ask discard KC"
    await player.do("forward", "back")
    assert player.shown.choice.asked == "ask discard 4S"


@in_a_loop
async def test_the_switch_sets_the_opponents_probable_cards_beside_their_real_ones():
    player = await against("hard", thrown_gin())
    await player.do(OpenReview(1, 1), "all moves")
    assert player.shown.choice.holdings is None
    await player.do(ShowHoldings(True))
    probable, real = player.shown.choice.holdings
    theirs = gin.Cards(thrown_gin().rewound(1, 1).hand.held[1])
    assert len(probable) == len(real) == 10 and sum(one.is_right for one in probable) == sum(
        one.is_right for one in real
    )
    assert [player.board["badges"][str(card)][0]["text"] for card in theirs] == [one.chance for one in real]


@in_a_loop
async def test_the_plot_the_list_and_the_luck_agree_with_the_hand():
    player = await against("hard", thrown_gin())
    await player.do(OpenReview(1, 0), "show list")
    review, match = player.shown, thrown_gin()
    assert len(review.moves) == len(match.hand.moves) and review.moves[1][:2] == ("step 1", "2. discard 4♠")
    chances = dict(review.plot.points)
    assert chances[1] == 1 > chances[2] and chances[review.steps] == (match.hand.result.winner == 1)
    assert (1, "blunder", False) in review.plot.marks
    *parts, result = (int(bar.figure.replace("−", "-")) for bar in review.luck.bars)
    assert sum(parts) == result == match.scores[0] - match.scores[1] and parts[1] < -10
    await player.do("mark 1")
    assert (player.shown.step, player.shown.part) == (1, "move")


@in_a_loop
async def test_the_match_is_graded_only_when_its_summary_is_opened_and_the_menu_follows_the_review():
    match = house_match("quick")
    player = await against("hard", match)
    await player.do(OpenReview(1, 0))
    assert (
        list(player.reviewer.review.accounts) == [1]
        and player.controller.hand == match.hands[0] != match.hand
    )
    await player.do("show match")
    summary = player.shown.match
    assert [row[0] for row in summary.rows] == list(range(1, match.number + 1))
    assert int(summary.luck.bars[-1].figure.replace("−", "-")) == match.scores[0] - match.scores[1]
    await player.do("close")
    assert player.controller.hand == match.hand


@in_a_loop
async def test_each_step_leads_to_its_own_position_in_the_analysis():
    player = await against("hard", thrown_gin())
    await player.do(OpenReview(1, 3))
    typed = Typed(**dict(parse_qsl(urlsplit(player.review.analysis).query)))
    assert (
        typed.position().view.hand == thrown_gin().rewound(1, 3).view(2).hand
        and len(typed.position().view.log) == 3
    )
    await player.do("last")
    assert player.review.analysis == ""


@pytest.mark.parametrize(
    ("origin", "kept"), [(Origin.PLAYED, True), (Origin.PRACTICE, False), (Origin.IMPORTED, False)]
)
@in_a_loop
async def test_a_review_keeps_only_the_players_own_mistakes_as_puzzles_and_each_once(origin, kept):
    player = await against(
        "hard", thrown_gin().with_header(replace(thrown_gin().header, origin=origin)), coached=True
    )
    await player.do("review", "close", "review")
    progress = await study.DOCUMENT.update(player.device)
    assert [one.played for one in progress.mistakes].count("discard 4S") == len(progress.hands) == kept
    assert all(one.puzzle().hand.turn == 1 for one in progress.mistakes)


@in_a_loop
async def test_practice_says_so_takes_moves_back_across_the_end_of_the_hand_and_leads_back():
    start = whole_match().rewound(3, 4)
    seated = start.with_header(start.header.against("hard", start.turn))
    player = await local(Storage(seated), lambda match: match, modes.practice(EN, "/history/abc?review=3-4"))
    assert (player.notice, player.answers) == ("Practice: not counted", ("undo", "leave"))
    await play_out(player, hand_only=True)
    assert player.match.scores != start.scores
    while len(player.match.hand.moves) > 4:
        await player.do("undo")
        assert (player.match.turn, player.match.scores) == (start.turn, start.scores)
    assert player.match.hand == start.hand and player.history == []
    with pytest.raises(Refusal, match="no move of yours"):
        await player.do(*["undo"] * 4)
    assert await player.do("leave") == Leave("/history/abc?review=3-4")


@in_a_loop
async def test_a_counted_table_takes_nothing_back():
    player = await against("hard", OPENING.play("take"))
    assert not (player.command("undo") or player.command("leave"))


def test_the_coach_makes_each_move_of_the_lesson_which_ends_with_a_layoff():
    hand = lesson.after("12").hand
    grades = [grade(one) for one in decisions(hand, (0, 0)) if one.view.seat == 1]
    assert {one.verdict for one in grades} == {"best"} and {one.played.action for one in grades} == {
        "pass",
        "draw",
        "take",
        "discard",
        "knock",
    }
    assert [str(one.card) for one in hand.result.layoffs] == ["7H"] and hand.result.winner == 1
    assert lesson.after("13") == lesson.after("-1") == lesson.after("²") == lesson.MATCH


@in_a_loop
async def test_a_hand_with_hints_is_not_praised_as_flawless():
    match = thrown_gin()
    own = tuple(step for step, event in enumerate(match.hand.log) if event.seat == 1)
    player = await against("easy", replace(match, hand=match.hand._replace(hinted=own)))
    await player.do("review")
    assert player.shown.note == "No mistakes in this hand. Moves with a hint are not graded."
    await player.do("whole hand")
    assert player.shown.verdicts[0].note == f"{len(own)} moves had a hint, and are not graded."
    assert player.shown.luck.words.startswith("Moves with a hint are left out")


@in_a_loop
async def test_a_hint_at_a_forced_move_is_no_help():
    player = await against("easy", OPENING.play("pass").play("pass"))
    await player.do("hint")
    assert player.board["marked"] == "draw" and not (player.match.header.helped or player.match.hand.hinted)
