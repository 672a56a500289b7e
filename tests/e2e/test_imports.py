"""Export and import, and the game on an iPhone's home screen."""

import re

from playwright.sync_api import expect

import gin
from storage.browser.preferences import KEY as SETTINGS
from tests.backups import backup, finished_matches
from tests.e2e.endings import two_quick_knocks
from tests.e2e.player import COMPUTER, invite
from tests.matches import KNOCKED, OPENING

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 Version/17.4 Safari/604.1"
)


def store_all(player, items):
    player.page.evaluate("(items) => void Object.assign(localStorage, items)", items)


def test_an_exported_match_is_imported_in_another_browser(visit):
    source = visit().sit("/same-device", KNOCKED)
    with source.page.expect_download() as download:
        source.menu("Export this match")
    source.idle().page.evaluate("localStorage.clear()")
    source.open("/history").upload(download.value.path().read_bytes())
    source.press("Play on with two players here")
    source.sees("Player 1 knocks and scores 64")


def test_my_data_is_downloaded_deleted_and_imported_again(visit):
    player = visit().sit("/computer/hard", two_quick_knocks())
    player.sees("Matches against Hard")
    with player.open("/me").page.expect_download() as download:
        player.press("Download my data")
    assert re.fullmatch(r"gin-rummy-data-[0-9-]{10}\.json", download.value.suggested_filename)
    player.press("Delete my data")
    player.press("Yes, delete it")
    player.sees("Play the computer")
    player.open("/history").sees("Every match that you finish is listed here.")
    player.upload(download.value.path().read_bytes())
    player.press("Import the backup")
    player.sees("You 128–0 Hard")


def test_matches_with_another_language_arrive_whole(visit):
    matches = finished_matches(20)
    player = visit(by="touch").open("/history")
    player.upload(backup({SETTINGS: '{"format": 1, "language": "de"}', **matches}))
    player.sees("It has 20 finished matches.")
    player.press("Replace with the backup's")
    player.sees("Beendete Partien")
    expect(player.page.locator(".entry")).to_have_count(20)


def test_a_game_that_moves_on_during_the_question_is_not_replaced_by_the_old_answer(visit):
    player = visit().open("/history")
    player.upload(backup({COMPUTER: gin.dumps(KNOCKED)}))
    player.sees("1 match in progress is added.")
    player.store(COMPUTER, OPENING)
    player.press("Import the backup")
    player.sees("A game in another tab has moved on")
    assert player.stored(COMPUTER) == gin.dumps(OPENING)


def test_the_installed_app_opens_a_pasted_invitation(visit):
    host, guest = visit(), visit(user_agent=IPHONE, by="touch")
    room = invite(host)
    guest.open(room).sees("choose Open an invitation there")
    assert not guest.open().button("Open an invitation").is_visible()
    guest.page.add_init_script("navigator.standalone = true")
    guest.open().press("Open an invitation")
    for pasted, answer in (
        ("hello", "That is not an invitation"),
        (re.sub(r"\w{32}$", "0" * 32, room), "has expired, or it is for another server"),
        (f"Play with me: {room}!", "would like to play"),
    ):
        guest.page.get_by_label("Invitation", exact=True).fill(pasted)
        guest.press("Open")
        guest.sees(answer)
