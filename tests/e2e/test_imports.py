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
from tests.servers import ROOT

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 Version/17.4 Safari/604.1"
)


def store_all(player, items):
    player.page.evaluate("(items) => void Object.assign(localStorage, items)", items)


def kept_matches(player):
    return {key for key in player.everything_stored() if key.startswith(history.PREFIX)}


def test_a_match_is_exported_and_imported_and_nothing_is_replaced_unasked(visit):
    source = visit().sit("/same-device", KNOCKED)
    with source.page.expect_download() as download:
        source.menu("Export this match")
    record = download.value.path().read_text()
    player = visit(by="touch").open("/history")
    player.store(SAME_DEVICE, OPENING)
    player.upload(record.replace("take", "fold").encode())
    player.sees("hand 1, move 1: 'fold' is not a move")
    player.upload(b" " * 12_000_001)
    player.sees("larger than the limit of 12 MB")
    player.upload(record.lower().replace("tc", "10♣").encode("utf-16"))
    player.press("Play on with two players here")
    player.sees("Replace the saved match?")
    player.sees("In this browser: 0–0, hand 1, move 1")
    player.sees("The one in the file is further on.")
    assert player.stored(SAME_DEVICE) == gin.dumps(OPENING)
    player.press("Replace")
    player.sees("Player 1 knocks and scores 64")
    player.open("/history").upload(record.encode())
    player.press("Add its finished hands to the history")
    player.sees("Player 1 64–0 Player 2")


def test_an_export_on_one_device_leaves_the_open_hand_out(visit):
    player = visit().sit("/same-device", OPENING)
    player.menu("Export this match")
    player.sees("nothing to export until a hand has ended")
    player.sit("/same-device", KNOCKED.next_hand())
    with player.page.expect_download() as download:
        player.menu("Export this match")
    assert gin.loads(download.value.path().read_text()).hands == KNOCKED.hands
    player.sees("The hand in play is left out")


def test_a_backup_carries_everything_to_another_browser(visit):
    source = visit().sit("/computer/hard", two_quick_knocks())
    source.sit("/same-device", noting(KNOCKED, pad="é" * 30_000))
    source.open("/my-game").sees("2 of the 30")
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


def test_the_largest_backup_shows_its_progress_disturbs_no_other_tab_and_deletes_nothing_unasked(visit):
    own, matches = finished_matches(3), finished_matches(210, first=100)
    file = backup(matches).decode().ljust(5_990_000).encode("utf-16")  # just under the 12 MB
    player = visit().listening().open("/history")
    store_all(player, own)
    table = visit(beside=player).listening().sit("/same-device")
    player.upload(file)
    player.page.wait_for_function(
        "[document.querySelector('.dialog progress')?.value].find((n) => n > 0 && n < 1)"
    )
    # A worker process does the work, and gives way to everything else on a busy machine.
    player.sees("3 finished matches in this browser, the oldest, are deleted to make room.", seconds=300)
    player.press("Only add what is missing")
    player.sees("The backup is imported.")
    assert kept_matches(player) == {*own, *list(matches)[-197:]}
    assert not any("too_fast" in frame for frame in player.frames + table.frames)


def test_one_match_does_not_push_another_out_of_a_full_history_unasked(visit):
    player, own = visit().open("/history"), finished_matches(history.MAX_MATCHES)
    store_all(player, own)
    player.upload(gin.dumps(KNOCKED).encode())
    player.press("Add its finished hands to the history")
    player.sees("1 finished match in this browser, the oldest, is deleted")
    assert kept_matches(player) == set(own)
    player.press("Delete and import")
    player.sees("The match is in the history.")
    assert set(own) - kept_matches(player) == {next(iter(own))}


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


def test_a_good_backup_repairs_a_damaged_history(visit):
    matches = finished_matches(2)
    player = visit().idle()
    store_all(player, {key: text[:-50] for key, text in matches.items()})
    player.open("/history").sees("2 matches are damaged")
    player.upload(backup({**matches, SETTINGS: '{"pace": 7}'}))
    player.sees("2 damaged items in this browser are repaired.")
    player.sees("1 item of the backup is damaged")
    player.press("Import the backup")
    expect(player.page.locator(".entry")).to_have_count(2)
    assert json.loads(player.stored(SETTINGS))["pace"] == "instant"


def test_a_photo_gets_a_players_words_whatever_its_size(visit):
    player = visit().open("/history")
    player.upload((ROOT / "docs" / "screenshot.png").read_bytes() + bytes(13_000_000), "photo.png")
    player.sees("This file is a picture. Choose a backup or an exported match.")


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
