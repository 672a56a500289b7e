import shutil
import sqlite3

import pytest
from playwright.sync_api import expect

import gin
from gin.core.json_text import MAX_CHARACTERS
from tests.e2e.player import COMPUTER, SAME_DEVICE
from tests.matches import OPENING, noting
from tests.positions import DATA

FILL_STORAGE = """() => {
  for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem(`x${n}`, "x".repeat(size)); n++; } catch { size >>= 1; }
  }
}"""


def test_a_save_survives_a_reload_a_closed_browser_and_an_emptied_server(visit, own_server):
    server = own_server()
    player = visit(server.url, outages=True).sit("/same-device", OPENING)
    player.press("Reveal my hand")
    player.play("take")
    expect(player.cards).to_have_count(11)
    player.page.reload()
    player.press("Reveal my hand")  # a reload starts curtained
    expect(player.card("KS")).to_contain_class("run drawn")
    server.kill()
    player.sees("The server cannot be reached")
    shutil.rmtree(server.data)
    server.start()
    player.press("Reveal my hand")
    player.play("knock 9C")
    player.sees("Player 1 knocks and scores 64")
    reopened = visit(server.url, storage_state=player.page.context.storage_state()).open()
    reopened.sees("Score 64–0, hand 1")
    reopened.press("Continue")
    reopened.sees("Player 1 knocks and scores 64")
    reopened.page.evaluate("localStorage.clear()")
    reopened.page.reload()
    reopened.sees("Player 1's turn")
    assert reopened.scores() == [0, 0]


def test_a_second_tab_follows_and_a_stale_one_cannot_undo_a_move(visit):
    first = visit(settings={"pace": "slow"}).sit("/computer/easy", OPENING)
    follower = visit(beside=first).sit("/computer/easy")
    stale = visit(beside=first)
    stale.page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    stale.sit("/computer/easy")
    first.play("take")
    expect(follower.cards).to_have_count(11)
    stale.press("Pass")
    expect(stale.cards).to_have_count(11)
    assert stale.saved_moves(COMPUTER) == ["take"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (gin.dumps(OPENING).replace("[]", '["draw"]'), "hand 1, move 1: the first upcard is on offer"),
        ("\x01" * MAX_CHARACTERS, "larger than the limit"),
    ],
    ids=["illegal", "huge once escaped"],
)
def test_a_save_that_cannot_be_read_is_explained_and_kept(visit, text, message):
    player = visit().idle()
    player.store(COMPUTER, text)
    player.open("/computer/easy").sees(message)
    with player.page.expect_download() as download:
        player.press("Download the save")
    assert download.value.path().read_text() == text == player.stored(COMPUTER)
    player.press("Start afresh")
    expect(player.cards).to_have_count(10)
    assert gin.loads(player.stored(COMPUTER)).scores == (0, 0)
    assert text in player.page.evaluate("Object.values(localStorage)")


def test_the_largest_record_crosses_the_socket_both_ways(visit):
    room = MAX_CHARACTERS - len(gin.dumps(noting(OPENING, level="easy", pad=""))) - len('"take"')
    player = visit().sit("/computer/easy", noting(OPENING, pad='"' * (room // 2)))
    player.play("take")
    expect(player.cards).to_have_count(11)
    assert len(player.stored(COMPUTER)) >= MAX_CHARACTERS - 1
    player.page.reload()
    player.play("knock 9C")
    player.sees("This match is too long to save")
    assert player.saved_moves(COMPUTER) == ["take"]


def test_with_storage_blocked_the_game_goes_on_and_says_so(visit):
    player = visit()
    player.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { configurable: true, get() { throw new DOMException(); } });
    }""")
    player.sit("/same-device").sees("This browser cannot save the game")
    for _ in range(3):
        assert player.take_turn(well=False)


def test_full_storage_says_that_it_cannot_save_for_as_long_as_that_lasts(visit):
    player = visit().sit("/computer/easy", OPENING)
    player.page.wait_for_selector('[data-turn="near"]')
    player.page.evaluate(FILL_STORAGE)
    for _ in range(2):
        player.take_turn(well=False)
    player.sees("This browser cannot save the game")
    player.page.evaluate("localStorage.removeItem('x0')")
    if not player.take_turn(well=False):
        player.press("Next hand")
    expect(player.page.locator(".notice")).to_be_empty()


def test_the_frozen_browser_backup_opens_whole(visit, own_server, tmp_path):
    database = shutil.copy(DATA / "formats" / "rooms-0001.db", tmp_path / "rooms.db")
    with sqlite3.connect(database) as rooms:
        rooms.execute("UPDATE room SET active_at = strftime('%s')")
    player = visit(own_server("--database-url", f"sqlite:///{database}").url).open("/history")
    player.page.set_input_files("input[type=file]", DATA / "formats" / "backup-1.json")
    player.press("Replace with the backup's")
    player.sees("You 116–94 Hard")
    expect(player.page.locator("html")).to_contain_class("four-colours")
    player.open()
    for offer in ("Against the computer, Expert", "Ada against Grace", "Online with Grace"):
        player.sees(offer)
    assert gin.loads(player.stored(SAME_DEVICE)).scores == (64, 0)
    player.touch(player.button("Continue").first)
    player.sees("Paused: Grace is not connected")
    assert player.scores() == [64, 0]
