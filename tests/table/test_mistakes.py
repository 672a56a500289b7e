"""Learning from a hand's mistakes, and the lessons, through their screens."""

import random
from dataclasses import replace

import pytest

import gin
from gin.coach.course import Rule
from gin.coach.lessons import QUESTIONS, exercises
from gin.coach.position import Typed
from gin.core.rules import PRESETS
from storage.documents import study
from tests.matches import KNOCKED, thrown_gin
from tests.tables import EN, against, in_a_loop, same_device
from ui.analysis.asking import Answer, asking
from ui.course.lesson import Lesson
from ui.table.commands import OpenReview, board_wording
from ui.table.dispatcher import Dispatcher


def marks(board):
    return {spot: one["text"] for spot, badges in board["badges"].items() for one in badges if one["text"]}


def action_for(screen, move):
    """What a tap on its button, card or pile sends."""
    actions = (f"answer {board_wording(move)}", f"ask {move.card}")
    return next(one for one in actions if screen.command(0, one))


def careless_hand(seed, rules=PRESETS["standard"]):
    rng = random.Random(seed)
    match = gin.new_match(rng, rules)
    while match.turn:
        match = match.play(gin.choose(match.view(match.turn), "easy", rng))
    return match


@in_a_loop
async def test_a_review_begins_with_the_costliest_mistake_and_hides_its_answer_until_it_is_found():
    player = await against("hard", thrown_gin())
    await player.do("review")
    assert (player.review.title[:9], player.screen.status) == ("Mistake 1", "Turn 1 · You chose: discard 4♠")
    assert not (marks(player.board) or player.shown.reason or player.review.analysis)
    assert "marked" not in player.board and "groups" not in player.board["far"]
    await player.do("ask 5S")
    assert player.shown.question.reason.words == "✗ Not this: discard 5♠. Try again." and not marks(
        player.board
    )
    await player.do("answer knock KC")
    assert (player.shown.praise, player.shown.reason.words) == ("✓ Right!", "Knock with K♣: it gives gin.")
    assert marks(player.board) == {"4S": "✗", "KC": "✓"} and player.shown.reason.rule is Rule.KNOCK
    assert player.board["place"] == "1-1-answer" and player.match == thrown_gin().with_header(
        player.match.header
    )


@pytest.mark.parametrize("preset", PRESETS)
@in_a_loop
async def test_next_mistake_goes_down_by_cost_and_each_can_be_solved_with_what_is_offered(preset):
    player, losses = await same_device(careless_hand(1, PRESETS[preset])), []
    await player.do("review")
    while True:
        grade = player.reviewer.review.choice.grade
        losses.append(grade.loss)
        await player.do(action_for(player.screen, grade.best))
        assert player.shown.praise == "✓ Right!" and len(marks(player.board)) <= 2
        if not player.review.onward:
            break
        action, words = player.review.onward
        await player.do(action)
        assert words == "Next mistake" and not player.command(action), "a second tap skips none"
    assert losses == sorted(losses, reverse=True) and player.review.title.endswith(f"of {len(losses)}")
    assert player.shown.note == "That was the last mistake of this hand."


@in_a_loop
async def test_every_knock_is_offered_where_the_least_deadwood_is_not_the_best():
    view = Typed("AS 2S 3S JH QH KH 4D 4C 4H 2C 3D", "KD").position().view
    knocks = [move for move in view.legal_moves if move.action == "knock"]
    for best in knocks:
        assert f"answer {best}" in asking(EN, view, view.legal_moves, "", best).commands
    assert len(knocks) > len(asking(EN, view, view.legal_moves, "").question.buttons) == 1


@in_a_loop
async def test_an_address_leads_to_its_mistake_and_any_other_step_to_the_costliest():
    player = await against("hard", thrown_gin())
    for asked, place in (
        ((1, "answer"), "1-1-answer"),
        ((2, "answer"), "1-1-try"),
        ((999, "try"), "1-1-try"),
    ):
        await player.do(OpenReview(1, *asked))
        assert player.board["place"] == place
    await player.do(Answer(gin.Move.parse("knock KC"), position=-9))
    assert player.shown.question, "an answer to another position is not taken"
    await player.do("show the answer", "whole hand")
    assert (player.board["place"], player.shown.part, player.review.onward[1]) == (
        "1-1",
        "hand",
        "Next mistake",
    )


@in_a_loop
async def test_the_coach_has_a_line_at_the_end_of_a_hand_only_if_there_is_something_to_learn():
    player = await against("hard", thrown_gin(), coached=True)
    assert player.screen.status.startswith("Coach: “Knock early, or wait for gin” would have saved")
    assert "discard 4S" in [one.played for one in (await study.DOCUMENT.update(player.device)).mistakes]
    await player.do("next hand")
    assert "Coach" not in player.screen.status
    hinted = tuple(range(len(KNOCKED.hand.moves)))
    player = await against("hard", replace(KNOCKED, hand=KNOCKED.hand._replace(hinted=hinted)), coached=True)
    assert "Coach" not in player.screen.status


@in_a_loop
async def test_no_mistakes_is_never_said_of_play_that_lost_points():
    for seed in range(4):
        player = await against("easy", careless_hand(seed))
        await player.do(OpenReview(1, 0))
        for verdict, bar in zip(player.shown.verdicts, player.shown.luck.bars[1:3], strict=True):
            assert (verdict.note == "No mistakes.") == (bar.figure == "0")


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("is_right", [True, False])
@in_a_loop
async def test_a_lesson_shows_its_example_and_takes_one_answer_to_each_question(rule, is_right):
    table = Dispatcher()
    lesson = Lesson(EN, rule, 0, table, lambda: None)

    async def tap(action):
        screen = lesson.screen()
        await table.run(screen.command(screen.board["position"], action))

    for exercise in exercises(rule)[1:]:
        assert lesson.screen().panel.reason.words and not lesson.is_done
        await tap(lesson.screen().panel.onward)
        assert not (marks(lesson.screen().board) or lesson.screen().panel.onward)
        await tap(action_for(lesson.screen(), exercise.right if is_right else exercise.lure))
        assert lesson.screen().panel.verdict == ("✓ Right!" if is_right else "✗ Not quite.")
        assert ("✓" in marks(lesson.screen().board).values()) == (rule is not Rule.KNOCK)
    assert lesson.is_done and lesson.step == QUESTIONS
