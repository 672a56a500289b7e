"""The table in docs/players/devices.md, against every byte that each of its readers is sent."""

import re

from gin.rooms.tokens import digest
from storage.db import players
from tests.backups import filed
from tests.clubs import ADA, BEN, OLGA, MemberWire, membership_of, stored_club, stored_table
from tests.matches import OPENING, noting, whole_match
from tests.secrecy import cards_named
from tests.servers import ROOT
from tests.web.test_devices import another_device
from tests.wire import on_the_wire

PHONE = {"User-Agent": "Mozilla/5.0 (iPhone) Safari/604.1"}


def documented():
    """By reader, the rows that say Yes."""
    text = (ROOT / "docs" / "players" / "devices.md").read_text().partition("## Who sees what")[2]
    head, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in re.findall(r"^\|.*", text, re.M)
    )
    return {reader: {row[0] for row in rows if row[n] == "Yes"} for n, reader in enumerate(head) if n}


@on_the_wire
async def test_each_reader_is_sent_what_the_manual_says_and_no_more(http, server, rows):
    club, own = stored_club(rows), noting(whole_match(), names=["Ada", "Wilhelmina"])
    room = stored_table(rows, club, ADA, BEN, OPENING, relaxed=True)
    ada = MemberWire(http, server.url, membership_of(club, ADA) | dict([filed(own, "same-device")]))
    await (await ada.open("/history", PHONE)).sees("Wilhelmina")
    device, removed = [await another_device(http, server, ada, "/help") for _ in range(2)]
    await (me := await ada.go("/me")).tap("Remove", nth=2)
    await me.tap("Yes, remove it")
    await removed.until(lambda: removed.opened)
    readers = {
        "A stranger": {},
        "Your device": device.saves,
        "A removed device": removed.saves,
        "Your opponent": membership_of(club, BEN),
        "An organiser": membership_of(club, OLGA),
    }
    with rows.engine.connect() as connection:
        device_key, player = players.look_up(connection, [digest(one) for one in ada.cookies.values()], 0)
    keys = [*ada.cookies.values(), device_key, player.id, *(one.key for one in player.holdings)]
    hand = {str(card) for card in OPENING.view(1).hand}
    signs = {
        "Your cards in play": lambda heard: bool(hand & cards_named(heard["table"])),
        "Your history, tallies and grades": lambda heard: (
            "Wilhelmina" in heard["all"] or own.first_deal.text in heard["all"]
        ),
        "Your devices": lambda heard: (
            "iPhone \\u00b7 Safari" in heard["all"] or "iPhone · Safari" in heard["all"]
        ),
        "Your name and results in the club": lambda heard: bool(re.search(r"\bAda\b", heard["all"])),
        "The keys to your devices, seats and clubs": lambda heard: any(key in heard["all"] for key in keys),
    }
    home = f"/club/{club.id}"
    at_the_table = ["/", f"/room/{room.id}", f"/watch/{room.watch}", f"{home}/watch/{room.watch}"]
    others = [
        "/me",
        "/me/device",
        "/history",
        f"/history/{own.header.id}",
        "/my-game",
        "/study",
        "/pad",
        "/club",
    ]
    others += [home, f"{home}?member={ADA}", f"/join/{club.invitation}"]
    found = {}
    for reader, saves in readers.items():
        page, heard = MemberWire(http, server.url, saves), {"table": "", "all": ""}
        for path in (*at_the_table, *others):
            page = await page.go(path)
            await page.settled(0.1)
            heard["all"] += page.heard
            heard["table"] += page.heard if path in at_the_table else ""
            await page.close()
        found[reader] = {what for what, is_sent in signs.items() if is_sent(heard)}
    assert found == documented()
