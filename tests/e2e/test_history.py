"""The history and the statistics."""

from playwright.sync_api import expect

from tests.e2e.endings import two_quick_knocks
from tests.matches import before_the_last_move


def test_a_match_counts_once_with_two_tabs_and_opens_to_review(visit):
    first = visit().sit("/computer/hard", before_the_last_move(two_quick_knocks()))
    second = visit(beside=first).sit("/computer")
    first.play("knock 9C")
    second.sees("You win the match")
    second.page.reload()
    second.sees("You win the match")
    first.open("/").press("My game")
    expect(first.page.locator(".level dd")).to_have_text(["1", "100%", "+64.0", "0", "0"])
    first.sees("Too few hands to tell: 2 of the 30")
    first.sees("Milestones: 5 of 12")
    first.press("History")
    first.press("Review")
    first.sees("No mistakes in this hand.")
    first.press("Later hand")
    first.page.wait_for_url("**review=2*")
    first.page.keyboard.press("Escape")
    first.page.wait_for_url("**/history")
