"""Export, import and backups, and keeping the browser's storage."""

import json
import re

import pytest
from playwright.sync_api import expect

import gin
from storage.browser import history
from storage.browser.items import SETTINGS
from tests.backups import backup, finished_matches
from tests.e2e.endings import two_quick_knocks
from tests.e2e.player import COMPUTER, SAME_DEVICE, invite
from tests.e2e.test_saves import FILL_STORAGE
from tests.matches import KNOCKED, OPENING, noting

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 Version/17.4 Safari/604.1"
)


def store_all(player, items):
    player.page.evaluate("(items) => void Object.assign(localStorage, items)", items)


def kept_matches(player):
    return {key for key in player.everything_stored() if key.startswith(history.PREFIX)}


def test_an_exported_match_is_imported_in_another_browser(visit):
    source = visit().sit("/same-device", KNOCKED)
    with source.page.expect_download() as download:
        source.menu("Export this match")
    source.idle().page.evaluate("localStorage.clear()")
    source.open("/history").upload(download.value.path().read_bytes())
    source.press("Play on with two players here")
    source.sees("Player 1 knocks and scores 64")


def test_a_backup_carries_everything_to_another_browser(visit):
    source = visit().sit("/computer/hard", two_quick_knocks())
    source.sit("/same-device", noting(KNOCKED, pad="é" * 30_000))
    source.open("/history").sees("Finished matches")
    with source.page.expect_download() as download:
        source.press("Download a backup")
    player = visit().open("/history")
    player.store(COMPUTER, OPENING)
    player.upload(download.value.path().read_bytes())
    player.sees("1 match in progress in this browser is replaced.")
    player.sees("The one in the file is further on.")
    player.press("Only add what is missing")
    player.sees("You 128–0 Hard")
    assert player.stored(COMPUTER) == gin.dumps(OPENING)
    assert player.stored(SAME_DEVICE) == source.stored(SAME_DEVICE)
    player.upload(download.value.path().read_bytes())
    player.press("Replace with the backup's")
    player.sees("The backup is imported.")
    player.page.wait_for_selector(".dialog", state="detached")
    assert player.stored(COMPUTER) == source.stored(COMPUTER)
    player.upload(download.value.path().read_bytes())
    player.sees("already has everything")


def test_matches_with_another_language_arrive_whole(visit):
    matches = finished_matches(20)
    player = visit(by="touch").open("/history")
    player.upload(backup({SETTINGS: '{"format": 1, "language": "de"}', **matches}))
    player.sees("20 finished matches are added.")
    assert kept_matches(player) == set()
    player.press("Replace with the backup's")
    player.sees("Die Sicherung")
    player.sees("Beendete Partien")
    assert kept_matches(player) == set(matches)


def test_an_import_that_does_not_fit_changes_nothing(visit):
    player = visit().open("/history")
    store_all(player, {COMPUTER: gin.dumps(OPENING), "room": "x" * 20_000, **finished_matches(2)})
    player.page.evaluate(FILL_STORAGE)
    player.page.evaluate("localStorage.removeItem('room')")
    before = player.everything_stored()
    player.upload(backup({COMPUTER: gin.dumps(KNOCKED), **finished_matches(30, first=10)}))
    player.press("Replace with the backup's")
    player.sees("storage is blocked or full")
    assert player.everything_stored() == before


def test_a_game_that_moves_on_during_the_question_is_not_replaced_by_the_old_answer(visit):
    player = visit().open("/history")
    player.upload(backup({COMPUTER: gin.dumps(KNOCKED)}))
    player.sees("1 match in progress is added.")
    player.store(COMPUTER, OPENING)
    player.press("Import the backup")
    player.sees("A game in another tab has moved on")
    assert player.stored(COMPUTER) == gin.dumps(OPENING)


@pytest.mark.parametrize("granted", [False, True])
def test_the_browser_is_asked_to_keep_the_data_and_an_iphone_is_warned_unless_it_agrees(visit, granted):
    player = visit(user_agent=IPHONE)
    player.page.add_init_script(f"""
      navigator.storage.persist = async () => (sessionStorage.asked = true, {json.dumps(granted)});
      navigator.storage.persisted = async () => Boolean(sessionStorage.asked) && {json.dumps(granted)};""")
    warning = player.page.get_by_text("after seven days without a visit")
    player.open().press("Easy")
    player.page.wait_for_function("sessionStorage.asked")
    for path, heading in (("/", "Your matches"), ("/history", "Import and backup")):
        player.open(path).sees(heading)
        expect(warning).to_have_count(1)
        expect(warning).to_be_visible(visible=not granted)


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
