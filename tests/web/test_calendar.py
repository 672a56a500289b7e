"""What depends on the date, on a server whose clock the tests set."""

import json
from datetime import UTC, datetime

import pytest
import sqlalchemy as sa

from gin.club import membership
from gin.core.result import OnlineSeat
from gin.players.finished import filing_of
from gin.rooms.tokens import public_id
from storage.db import ledger
from storage.db.backup import back_up
from storage.documents import days
from tests.clubs import ADA, BEN, CYRUS, OLGA, StoredClub, as_member
from tests.matches import whole_match
from tests.players import document_of, looking, write_document
from tests.servers import ClockedServer
from tests.wire import WireTable, on_the_wire, opened

EVENING = datetime(2027, 1, 2, 23, 50, tzinfo=UTC)
DAILY = days.DOCUMENT.key


@pytest.fixture(scope="module")
def clocked(tmp_path_factory):
    with ClockedServer(tmp_path_factory.mktemp("clocked"), EVENING) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def game(clocked):
    clocked.set_clock(EVENING)
    return clocked


async def at_the_daily(http, game, saves=(), path="/daily"):
    page = await opened(http, game.url, path, saves)
    await page.until(lambda: page.state.get("legal"))
    return page


async def move(page):
    position = page.state["position"]
    await page.act(page.sensible_move())
    await page.until(lambda: page.state["position"] > position and page.state["turn"] != "far")


def played(game, page):
    with game.rows() as rows:
        return document_of(rows, page, days.DOCUMENT).days


@on_the_wire
async def test_a_day_that_is_finished_after_midnight_counts_for_that_day_and_its_streak(http, game):
    earlier = {"2027-01-01": [[1, 2]] * 3, "2027-01-02": [[1, 2]] * 2}
    kept = {day: {"rules": "standard", "results": found} for day, found in earlier.items()}
    page = await at_the_daily(http, game, {DAILY: json.dumps({"format": 1, "days": kept})})
    await move(page)
    game.wait(hours=2)
    page = await at_the_daily(http, game, page.saves, "/daily?day=2027-01-02&deal=3")
    assert page.state["step"] > 0
    while page.state["mode"] != "over":
        await move(page)
    assert [len(day.results) for day in played(game, page).values()] == [3, 3]
    await (await opened(http, game.url, "/daily?day=2027-01-02", page.saves)).sees("Streak: 2 days")
    await (await opened(http, game.url, "/", page.saves)).sees("0 of 3 played · Streak: 2 days")
    game.wait(days=1)
    start = await opened(http, game.url, "/", page.saves)
    await start.sees("0 of 3 played")
    assert not start.shows("Streak")


@on_the_wire
async def test_the_day_turns_at_the_players_own_midnight(http, game):
    page = await at_the_daily(http, game)
    for hours, minutes, day in ((0, 60, "03"), (5, -360, "02"), (0, 10**6, "03"), (0, "x", "03")):
        game.wait(hours=hours)
        page.minutes_from_utc = minutes
        await (await page.go("/daily")).until(lambda: page.query.get("day"))
        assert page.query["day"] == f"2027-01-{day}"


@on_the_wire
async def test_only_friends_and_members_see_a_daily_result_and_only_if_it_is_shown(http, game):
    def finished(page, points):
        day = {"rules": "standard", "results": [[points, 2]] * 3}
        write_document(rows, page, DAILY, json.dumps({"format": 1, "days": {"2027-01-02": day}}))

    async def at_the_result(page):
        await (result := await page.go("/daily")).sees("Friends and club")
        return result

    async def seeing():
        return [(await at_the_result(page)).shows("+333") for page in (ben, cyrus, stranger, friend)]

    with game.rows() as rows:
        club, elsewhere = StoredClub(rows), StoredClub(rows)
        ada, ben, cyrus = [await as_member(http, game.url, club.club, one) for one in (ADA, BEN, CYRUS)]
        stranger, friend = [await as_member(http, game.url, elsewhere.club, one) for one in (OLGA, BEN)]
        known_as = looking(rows, ada, lambda access: public_id(access.player))
        match = filing_of(whole_match(), 1, OnlineSeat(1, known_as, "seat"))
        looking(rows, friend, lambda access: (ledger.file(access, [match]), access.connection.commit()))
        for page in (ben, cyrus, stranger, friend):
            finished(page, 1)
        finished(ada, 111)
        ada = await at_the_result(ada)
        club.do(OLGA, membership.left, CYRUS)
        assert not any(await seeing())
        for shows, seen in ((True, [True, False, False, True]), (False, [False] * 4)):
            await ada.type("Show my daily results to my online opponents and my clubs", shows)
            await ada.settled()
            assert await seeing() == seen


@on_the_wire
async def test_midnight_brings_other_cards_and_the_same_ones_for_everyone(http, game):
    first, second = await at_the_daily(http, game), await at_the_daily(http, game)
    game.wait(minutes=11)
    assert first.state["near"] == second.state["near"] != (await at_the_daily(http, game)).state["near"]


@pytest.mark.parametrize("hours", [2.2, 48])
@on_the_wire
async def test_a_move_after_the_grace_period_ends_the_day_and_leads_to_todays(http, game, hours):
    old = await at_the_daily(http, game)
    await move(old)
    game.wait(hours=hours)
    before = played(game, old)
    await old.act(old.sensible_move())
    await old.sees("That day is over")
    assert old.offers("Today's deals") and played(game, old) == before and not old.failures
    assert (await at_the_daily(http, game, old.saves, "/daily?day=2027-01-02")).state["step"] == 0


@pytest.mark.parametrize("text", ["{", '{"format": 2}'])
@on_the_wire
async def test_daily_results_that_cannot_be_read_can_be_set_aside(http, game, text):
    await move(page := await at_the_daily(http, game))
    with game.rows() as rows:
        write_document(rows, page, DAILY, text)
    await (await page.go("/daily")).sees("damaged or from a newer version")
    await page.press("Start afresh")
    await page.until(lambda: page.opened == "/daily")
    assert played(game, page) == {}
    with game.rows() as rows, rows.engine.connect() as connection:
        assert text in connection.scalars(sa.text("SELECT text FROM document")).all()


@on_the_wire
async def test_a_room_that_nobody_visits_for_a_week_has_expired(http, game):
    table = await WireTable(http, game.url).create()
    saves = table.players[0].saves
    (copy := game.folder / "copy").mkdir()
    with game.rows() as rows:
        back_up(rows.engine, copy / "rooms.db")
    with ClockedServer(game.folder / "other", EVENING, "--data-dir", copy) as other:  # has it not open
        other.wait(days=6.9)
        start = await opened(http, other.url, "/", saves)
        await start.sees("Online with")
        other.wait(days=0.2)
        await (await opened(http, other.url, table.path, saves)).sees("This room has expired")


@on_the_wire
async def test_a_link_to_a_seat_runs_out(http, game):
    host = (await WireTable(http, game.url).create()).players[0]
    await host.menu("This table", "Give my friend their seat back", "Make the link")
    link = await host.link()
    game.wait(hours=71.9)
    other = await opened(http, game.url, link)
    await other.until(lambda: other.offers("Play here"))
    game.wait(hours=0.2)
    await other.press("Play here")
    await other.sees("This link no longer works")
    await host.until(lambda: "The link has been used or has run out." in host.notices)


@on_the_wire
async def test_the_link_for_another_device_runs_out(http, game):
    await (first := await opened(http, game.url, "/me")).tap("Use on another device")
    link = await first.link()
    game.wait(minutes=9)
    await (other := await opened(http, game.url, link)).until(lambda: other.offers("This is me"))
    game.wait(minutes=2)
    await other.tap("This is me")
    for page in (first, other):
        await page.until(lambda page=page: "has run out" in str(page.notices))
