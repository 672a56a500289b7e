import asyncio
import json
import re
from urllib.parse import urlencode

import pytest

from gin.club import membership
from storage.db.club_rows import ClubRows
from storage.db.database import connect
from storage.db.rows import RoomRows
from tests.bench.faults import club_kills
from tests.clubs import (
    ADA,
    BEN,
    CYRUS,
    OLGA,
    MemberWire,
    all_results,
    as_member,
    club_of,
    key,
    secret_of,
    stored_club,
    stored_table,
    won,
)
from tests.matches import KNOCKED, OPENING
from tests.players import looking
from tests.secrecy import cards_named
from tests.servers import ForkedServer, command, get, run, wait_for
from tests.wire import on_the_wire, opened

MARKUP = "<img src=x>&\"'"


async def pressing(page, *names):
    for name in names:
        await page.press(name)


def link_of(page):
    return re.findall(r"/club/\w+#\w+", str(page.elements))[0]


async def joining(page, name):
    await page.type("Your name", name)
    await page.press("Join")


@on_the_wire
async def test_only_a_tap_makes_a_member_and_two_taps_make_one(http, server, rows):
    await as_member(http, server.url, club := stored_club(rows), ADA)
    page = await MemberWire(http, server.url).open(f"/join/{club.invitation}")
    await joining(page, "ADA")
    await page.until(lambda: page.notices)
    assert "already has a member called" in page.notices[0] and not looking(
        rows, page, lambda access: access.player
    )
    assert ClubRows(rows).load(club.id) == club
    await joining(page, "Zoe")
    await page.emit("Join")
    await page.until(lambda: page.opened == f"/club/{club.id}")
    assert [one.name for one in ClubRows(rows).load(club.id).present[4:]] == ["Zoe"]
    again = await page.go(f"/join/{club.invitation}")
    await again.until(lambda: again.opened == page.opened)


@on_the_wire
async def test_a_bar_calls_the_member_who_plays_the_computer_meanwhile(http, server, rows):
    club = stored_club(rows)
    ada = await as_member(http, server.url, club, ADA)
    await ada.press("Look for a game")
    await ada.until(lambda: ada.find("Play the computer meanwhile"))
    await ada.close()
    ada, ben = await ada.go("/computer/easy"), await as_member(http, server.url, club, BEN)
    await ben.sees("Ada is looking for a game")
    await ben.press("Look for a game")
    await ada.sees("Your table with Ben is ready")
    await ben.until(lambda: ben.opened)
    assert ada.elements[ada.find("Go to the table")]["props"]["data-go"] == ben.opened and not ada.opened
    await ada.go(ben.opened)
    await ada.until(lambda: not ada.find("Go to the table"))


@on_the_wire
async def test_nobody_is_seated_with_someone_who_has_gone(http, own_server):
    with (server := own_server(grace=0.5)).rows() as rows:
        club = stored_club(rows)
        ada, ben = [await as_member(http, server.url, club, number) for number in (ADA, BEN)]
        await ada.press("Look for a game")
        await ben.sees("Ada is looking")
        await ada.close()
        await ben.until(lambda: not ben.shows("Ada is looking"))
        await ben.press("Look for a game")
        await ben.sees("You are seated as soon as")
        assert not ClubRows(rows).tables(club.id)


@on_the_wire
async def test_a_challenge_reaches_any_page_and_a_closed_browser_as_text(http, own_server, service):
    with (server := own_server("--push-service", service.origin)).rows() as rows:
        club = stored_club(rows, membership.renamed(club_of(), key(ADA), ADA, MARKUP))
    ben = await as_member(http, server.url, club, BEN)
    await ben.emit("nicegui-browser", "push", service.subscription)
    await ben.until(lambda: ben.notices == ["Notifications are on for this club."])
    assert ben.shows(MARKUP) and "innerHTML" not in str(ben.elements)
    ben = await ben.go("/help")
    for answer in ("Decline", "Accept"):
        ada = await as_member(http, server.url, club, ADA, f"/club/{club.id}?member={BEN}")
        await pressing(ada, "Challenge", "Send the challenge")
        await ben.sees(f"{MARKUP} challenges you")
        await ben.press(answer)
        if answer == "Decline":
            await ada.sees("Ben declined your challenge")
    await ada.sees("Your table with Ben is ready")
    await asyncio.to_thread(wait_for, lambda: service.messages, "a push")
    assert service.messages[0] == {"text": f"{MARKUP} challenges you to a match", "path": f"club/{club.id}"}


@on_the_wire
async def test_a_notification_is_tried_again_when_its_service_is_busy(http, own_server, service):
    with (server := own_server("--push-service", service.origin)).rows() as rows:
        club = stored_club(rows)
    ben = await as_member(http, server.url, club, BEN)
    await ben.emit("nicegui-browser", "push", service.subscription)
    await ben.until(lambda: ben.notices)
    service.status, service.retry_after = 503, "1"
    ada = await as_member(http, server.url, club, ADA, f"/club/{club.id}?member={BEN}")
    await pressing(ada, "Challenge", "Send the challenge")
    await asyncio.to_thread(wait_for, lambda: service.requests == 2, "a second try")
    assert service.texts == ["Ada challenges you to a match"] * 2


@on_the_wire
async def test_a_damaged_club_hides_no_other_and_is_logged_once(http, own_server):
    with (server := own_server(grace=0.1)).rows() as rows:
        sound, damaged = (
            stored_club(rows, club_of(name=name), [won(1, ADA, BEN)]) for name in ("Sound", "Bad")
        )
        with rows.engine.begin() as connection:
            connection.exec_driver_sql(f"UPDATE result SET loser = 99 WHERE club_id = '{damaged.id}'")
    kept = {"format": 1, "clubs": {sound.id: [secret_of(ADA)], damaged.id: [secret_of(BEN)]}}
    page = await MemberWire(http, server.url, {"gin-rummy:clubs": json.dumps(kept)}).open("/")
    await page.until(lambda: page.shows("Sound") and page.shows("data is damaged"))
    await (await page.go(f"/club/{damaged.id}")).sees("data is damaged")
    await page.settled(0.5)
    listed = command("club", "list", "--database-url", rows.engine.url.render_as_string())
    assert listed.stdout.split() == [damaged.id, "?", "(damaged)", sound.id, "4", "Sound"]
    assert server.log.count("names a member who does not exist") == 1


@on_the_wire
async def test_an_organiser_rescues_a_member_and_never_sees_their_hand(http, server, rows):
    club = stored_club(rows)
    path = f"/room/{stored_table(rows, club, ADA, BEN, OPENING).id}"
    ada, ben = [await as_member(http, server.url, club, number, path) for number in (ADA, BEN)]
    await ada.until(lambda: ada.state)
    home, hand = await ada.go(f"/club/{club.id}"), ada.state["near"]
    olga = await as_member(http, server.url, club, OLGA, f"/club/{club.id}?member={ADA}")
    await pressing(olga, "New personal link", "Make the link")
    await olga.sees("It is shown only this once")
    for page in (ada, home):
        await page.sees("or its link was renewed")
    await ben.sees("dealt again")
    new = await MemberWire(http, server.url).open(link_of(olga))
    await new.until(lambda: new.notices == ["Welcome, Ada."])
    new = await new.go(path)
    await new.until(lambda: new.state)
    assert new.state["near"]["groups"] != hand["groups"] and not cards_named(olga.heard)
    old = await MemberWire(http, server.url).open(f"/club/{club.id}#{secret_of(ADA)}")
    await old.until(lambda: old.notices)
    assert "no longer works" in old.notices[0] and not old.saves


@on_the_wire
async def test_renewing_my_own_link_keeps_this_browser_and_my_hand(http, server, rows):
    club = stored_club(rows)
    room = stored_table(rows, club, ADA, BEN, OPENING)
    phone, tablet = [await as_member(http, server.url, club, ADA) for _ in range(2)]
    await pressing(phone, "My membership", "New personal link", "Make the link")
    await tablet.sees("or its link was renewed")
    table = await phone.go(f"/room/{room.id}")
    await table.until(lambda: table.state)
    assert rows.load(room.id).table.match.hand == OPENING.hand and phone.offers("Look for a game")


@on_the_wire
async def test_a_friendly_match_is_listed_and_not_rated(http, server, rows):
    club = stored_club(rows)
    path = f"/room/{stored_table(rows, club, ADA, BEN, KNOCKED).id}"
    ada, ben = [await as_member(http, server.url, club, number, path) for number in (ADA, BEN)]
    await ada.until(lambda: ada.state and ada.state["why"] != "paused")
    await ada.menu("This table", "Friendly match", "Suggest a friendly match")
    await ben.sees("suggests a friendly match")
    await ben.act("agree friendly")
    await ben.menu("Resign", "Yes, resign")
    cyrus = await as_member(http, server.url, club, CYRUS)
    await cyrus.sees("Friendly match")
    assert cyrus.shows("Ada beat Ben") and not all_results(rows, club)[0].rated


@on_the_wire
async def test_two_members_who_press_at_once_on_two_instances_get_one_table(http, own_server, postgres):
    url = postgres.new_database()
    servers, rows = [own_server("--database-url", url) for _ in range(2)], RoomRows(connect(url))
    club = stored_club(rows)
    ada, ben, cyrus = [await as_member(http, servers[n % 2].url, club, n) for n in (ADA, BEN, CYRUS)]
    await asyncio.gather(ada.press("Look for a game"), ben.press("Look for a game"))
    for page in (ada, ben):
        await page.until(lambda page=page: page.opened)
    assert [ada.opened] == [ben.opened] == [f"/room/{one}" for one in ClubRows(rows).tables(club.id)]
    await cyrus.until(lambda: cyrus.find("Watch"))
    ada, ben = [await page.go(page.opened) for page in (ada, ben)]
    await ben.until(lambda: ben.state and ben.state["why"] != "paused")
    await ben.menu("Resign", "Yes, resign")
    await cyrus.sees("Ada beat Ben")
    rows.engine.dispose()


@on_the_wire
async def test_the_operator_starts_a_public_club_and_rescues_its_organiser(http, own_server, tmp_path):
    where = "--database-url", f"sqlite:///{tmp_path}/rooms.db"
    first = command(
        "club", "start", "Open Club", "Olga", *where, "--public-url", "https://gin.example.org"
    ).stdout
    club_id = re.fullmatch(r"https://gin.example.org/club/(\w{32})#\w{32}\n", first)[1]
    server = own_server(
        *where,
        "--clubs",
        "operator",
        "--public-club",
        club_id,
        "--limit",
        "joins=1",
        "--backup-dir",
        tmp_path / "copies",
    )
    start, founding = [await opened(http, server.url, path) for path in ("/", "/club")]
    await start.sees("Open Club")
    assert founding.shows("Only whoever runs this server") and not founding.find("Start a club")
    zoe, yan = [await MemberWire(http, server.url).open(f"/club/{club_id}") for _ in range(2)]
    await joining(zoe, "Zoe")
    await yan.sees("Zoe")
    await joining(yan, "Yan")
    await yan.until(lambda: yan.notices and "too often" in yan.notices[0])
    link = command("club", "organiser", club_id, "zoe", *where).stdout.strip()
    rescued = await MemberWire(http, server.url).open(link[link.index("/club") :])
    await rescued.until(lambda: rescued.find("Invite"))
    await zoe.sees("or its link was renewed")
    assert command("club", "list", *where).stdout.split() == [club_id, "2", "Open", "Club"]
    wait_for(lambda: [*(tmp_path / "copies").glob("gin-rummy-*.db")], "the copy")


@on_the_wire
async def test_with_clubs_off_nothing_leads_to_one(http, own_server):
    server = own_server("--clubs", "off")
    assert get(f"{server.url}/club").status == 404
    await (start := await opened(http, server.url, "/")).tap("Menu")
    await start.until(lambda: start.find("Score pad"))
    assert not start.find("Clubs")


@on_the_wire
async def test_deleting_a_club_takes_its_name_and_ends_its_pages(http, server, rows):
    club = stored_club(rows)
    table = await as_member(
        http, server.url, club, BEN, f"/room/{stored_table(rows, club, ADA, BEN, OPENING).id}"
    )
    olga, ada = [await as_member(http, server.url, club, number) for number in (OLGA, ADA)]
    await pressing(olga, "Organise", "Delete the club", "Delete it for good")
    await olga.until(lambda: olga.notices)
    await olga.type("Club name", "tuesday club")
    await olga.press("Delete it for good")
    await ada.sees("This club has been deleted")
    await table.sees("This table has been closed")


@pytest.mark.parametrize("instances", [1, 2])
def test_kills_lose_and_double_no_join_and_no_result(request, instances):
    database = request.getfixturevalue("postgres").new_database() if instances == 2 else None
    run(club_kills("A club", 2, database, ForkedServer))


@on_the_wire
async def test_a_long_ladder_shows_a_page_at_a_time_with_the_own_row_and_names_stay_text(http, server, rows):
    club = stored_club(rows, membership.renamed(club_of(120), key(OLGA), ADA, "<b>Ada"))
    page = await as_member(http, server.url, club, OLGA)

    def names():
        [body] = (one for one in page.elements.values() if one["tag"] == "tbody")
        cells = (page.elements[str(row)]["children"][1] for row in body["children"])
        return [page.elements[str(page.elements[str(cell)]["children"][0])]["text"] for cell in cells]

    seen = [names()]
    for turn, place in (("Next page", "51 to 100 of 120"), ("Next page", "101 to 120 of 120")):
        await page.tap(turn)
        await page.sees(place)
        seen.append(names())
    assert all("Olga" in one for one in seen) and sorted(map(len, seen)) in ([21, 50, 51], [20, 51, 51])
    assert {name for one in seen for name in one} == {one.name for one in club.present}
    assert not page.find("Next page") and "innerHTML" not in str(page.elements)
    await page.tap("Previous page")
    await page.until(lambda: names() == seen[1])
    await page.answered()
    await (await page.go(f"{page.path}?{urlencode(page.query)}")).sees("51 to 100 of 120")
