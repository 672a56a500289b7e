"""From a lesson to a mistake, its correction, and the next day."""

import random
from datetime import UTC, datetime

from playwright.sync_api import expect

import gin
from gin.coach import assess
from gin.coach.course import Rule, book, turn_of
from gin.coach.lessons import exercises
from gin.coach.teaching import rule_behind
from gin.core.moves import DRAW, TAKE
from tests.e2e.player import COMPUTER
from tests.servers import ClockedServer


def before_a_bad_pickup():
    """Late in a hand that has been played without a fault."""
    rng = random.Random(1)
    while True:
        match = gin.new_match(rng)
        while seat := match.turn:
            view = match.view(seat)
            tempts = seat == 1 and turn_of(view) > 8 and view.allows(TAKE) and book(view, rng) == DRAW
            if tempts and (found := assess(view, TAKE)).loss > 6 and rule_behind(view, found.best, TAKE):
                return match
            match = match.play(gin.choose(view, "expert" if seat == 1 else "hard", rng))


def test_a_newcomer_takes_a_lesson_makes_its_mistake_corrects_it_and_meets_it_the_next_day(visit, tmp_path):
    with ClockedServer(tmp_path, datetime(2027, 1, 2, 12, tzinfo=UTC)) as server:
        player = visit(server.url, by="touch").open("/")
        page = player.page
        for name in ("Menu", "Course and puzzles", "1. Take only for a meld", "See an example", "Continue"):
            player.press(name)
        for number, exercise in enumerate(exercises(Rule.MELD)[1:], 1):
            player.sees(f"Question {number} of 5")
            if number == 3:
                page.reload()
                player.press("Back to the rule")
                player.press("Back to question 3")
            player.press("Discard pile" if exercise.right == TAKE else "Stock")
            player.sees("✓ Right!")
            player.press("Continue")
        player.sees("Lesson finished")

        player.sit("/computer/hard", before_a_bad_pickup()).play("take")
        expect(player.cards).to_have_count(11)
        while (seen := player.called_on())["mode"] != "over":
            match = gin.loads(player.stored(COMPUTER))
            if match.turn == 1 and sorted(seen["hand"]) == sorted(map(str, match.view(1).hand)):
                player.play(gin.choose(match.view(1), "expert"))
                expect(player.cards).not_to_have_count(len(seen["hand"]))
        player.sees("Coach: “Take only for a meld” would have saved")
        player.press("Review")
        player.sees("You chose: take the discard")
        player.press("Draw from the stock")
        player.sees("✓ Right!")
        expect(player.button("Lesson: Take only for a meld")).to_be_visible()
        hand = sorted(player.look()["hand"])

        server.wait(days=1)
        player.open("/").sees("Count your outs")
        player.press("Your mistakes")
        player.sees("From your games: Which pile?")
        assert sorted(player.called_on()["hand"]) == hand
        player.idle()
