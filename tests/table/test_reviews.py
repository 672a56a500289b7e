"""Reviewing, through the controller."""

from gin.core.table import Human, Table
from storage.store import MemoryStore
from tests.matches import KNOCKED, OPENING, thrown_gin, whole_match
from tests.tables import ME, Seat, against, in_a_loop, same_device
from ui.table import mode
from ui.table.commands import GoToStep, GradeAgain, Leave, OpenReview
from ui.workers import Busy


@in_a_loop
async def test_a_review_steps_within_the_hand_and_marks_the_better_move():
    player = await against("hard", thrown_gin())
    await player.do("review", "back")
    assert (player.screen.review.step, player.screen.news) == (0, "Hand 1, as dealt")
    worst = player.screen.review.verdicts[0].mistakes[0]
    assert worst.move.startswith("Move 2: discard 4♠ (blunder") and "it gives you gin" in worst.better
    await player.do(GoToStep(worst.step))
    assert player.board["marked"] == "knock KC" and "groups" in player.board["far"]
    await player.do("last", "forward")
    assert player.screen.review.step == len(player.match.hand.moves)
    await player.do("close")
    assert player.screen.review is None and "next" in player.screen.buttons


@in_a_loop
async def test_only_finished_hands_can_be_reviewed_and_a_review_takes_no_move():
    player = await against("easy", OPENING)
    await player.do("review", OpenReview(1))
    assert player.screen.review is None
    player = await same_device(KNOCKED.next_hand())
    await player.do("reveal", OpenReview(2), OpenReview(0))
    assert player.screen.review is None
    await player.do(OpenReview(1), "pass", "close")
    assert (player.match.hand.moves, player.board["mode"]) == ((), "curtain")


@in_a_loop
async def test_a_busy_coach_says_so_and_can_be_asked_again():
    player = await against("hard", KNOCKED)
    player.busy = Busy("Try again")
    await player.do("review")
    assert (player.screen.review.trouble, player.screen.review.verdicts) == ("Try again", ())
    player.busy = None
    await player.do(GradeAgain())
    assert not player.screen.review.trouble and len(player.screen.review.verdicts) == 2
    assert 0.5 in [screen.review.progress for screen in player.screens if screen.review]


@in_a_loop
async def test_a_review_from_the_history_shows_no_game_and_leads_back_there():
    reviewer = Seat(MemoryStore(Table(whole_match(), (Human("other"), ME))), ME, mode.FROM_HISTORY)
    await reviewer.do(OpenReview(1), OpenReview(2))
    assert all(screen.review for screen in reviewer.screens) and reviewer.board["seat"] == 2
    assert (await reviewer.do("close"), reviewer.history) == (Leave("/history"), [])
