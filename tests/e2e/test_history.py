"""The history and the statistics, as the browser keeps them."""

from playwright.sync_api import expect

from storage.browser import history, totals
from tests.backups import finished_matches
from tests.e2e.endings import two_quick_knocks
from tests.e2e.test_imports import store_all
from tests.matches import before_the_last_move, whole_match


def counted(player):
    return player.open("/my-game").page.locator(".level dd").first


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
    first.press("Later hand")
    first.sees("Hand 2, as dealt")
    first.page.keyboard.press("Escape")
    first.page.wait_for_url("**/history")


def test_the_statistics_outlast_the_history(visit):
    player = visit().idle()
    old = finished_matches(history.MAX_MATCHES, kind="computer", level="hard", graded=True)
    store_all(player, {**old, "gin-rummy:history:newer": '{"format": 2}'})
    player.sit("/computer/hard", whole_match())
    player.page.wait_for_function("(key) => !localStorage[key]", arg=next(iter(old)))
    oldest = dict([next(iter(old.items()))])
    assert totals.read(player.stored(totals.KEY)) == totals.lines_of(
        {k: history.Entry.read(v) for k, v in oldest.items()}
    )
    player.open("/history").sees("1 match is damaged or from a newer version")
    expect(counted(player)).to_have_text("201")
