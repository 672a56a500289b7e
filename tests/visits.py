"""One page of every kind, and every dialog that they lead to."""

import asyncio
from dataclasses import replace

import gin
from gin.coach.course import Rule
from gin.core.hand_link import link_text
from gin.rooms.tokens import new_secret
from storage.browser.saves import AGAIN, COMPUTER, SAME_DEVICE
from storage.db.club_rows import ClubRows
from tests.backups import finished_matches
from tests.clubs import ADA, BEN, OLGA, club_of, membership_of, stored_club, stored_event, won
from tests.matches import KNOCKED, OPENING, room_with
from tests.wire import opened, stored

_AT_A_TABLE = {"menu", "scores", "review", "rules", "new round", "name 1", "reactions", "hint"}


def every_kind_of_visit(rooms):
    """Addresses, each with what its browser holds. The rooms and the club are stored."""
    club = stored_event(rooms, stored_club(rooms, club_of(6), [won(n, ADA, OLGA) for n in range(1, 4)]))
    home, event = f"/club/{club.id}", ClubRows(rooms).load(club.id).events[1]
    watched = replace(room_with(OPENING), watch=new_secret())
    (table, keys), (waiting, [host]) = stored(rooms, watched), stored(rooms, _without_a_guest())
    history = finished_matches(2, kind="computer", level="hard")
    saves = {key: gin.dumps(KNOCKED) for key in (COMPUTER, AGAIN, SAME_DEVICE)} | history
    paths = [
        *("/", "/help", "/learn", "/same-device", "/computer", "/again", "/pad", "/history", "/my-game"),
        *("/me", "/me/device", "/history/pad/1"),
        *(f"/computer/{level}" for level in ("easy", "medium", "hard", "expert")),
        *(
            "/study",
            "/analysis",
            "/analysis?hand=AS+2S+3S+7H+7D+9S+KS+JH+5H+3D&pile=QD",
            "/puzzles",
            "/daily",
        ),
        *("/course", "/course/memory", "/computer?review=1"),
        *(
            f"/course/{rule}{step}"
            for rule, step in zip(Rule, ("", "?step=0", "?step=1", "?step=done", ""), strict=True)
        ),
        *("/club", f"/join/{club.invitation}", f"/watch/{watched.watch}", waiting),
        f"/history/{next(iter(history)).rpartition(':')[2]}",
        *(
            f"/hand/{link_text(KNOCKED, 1, 1, 1)}{query}"
            for query in ("", "?do=answer", "?do=review", "?do=play")
        ),
    ]
    of_the_club = [home, f"{home}?event=1", f"{home}?member={ADA}", f"{home}?result=1", f"{home}/review/1"]
    of_the_club += [f"{home}/event/{event.token}", f"{home}/watch/{watched.watch}", f"/pad?club={club.id}"]
    return [
        *((path, saves, None) for path in paths),
        *((path, membership_of(club, OLGA), None) for path in of_the_club),
        *((path, membership_of(club, BEN), None) for path in ("/", f"/room/{event.current[0].table}")),
        *((table, {}, key) for key in keys),
        (waiting, {}, host),
    ]


def _without_a_guest():
    room = room_with(OPENING)
    return replace(room, seats=room.seats[:1])


async def open_all(http, url, visits):
    pages = [await opened(http, url, path, saves, key=key) for path, saves, key in visits]
    await asyncio.gather(*(page.settled() for page in pages))
    return pages


def openers(page):
    buttons = (one for one in page.in_reach().values() if one["tag"] in ("q-btn", "button"))
    return [
        name
        for one in buttons
        if one.get("events") or (page.state and one.get("props", {}).get("data-action") in _AT_A_TABLE)
        if (name := one["props"].get("label") or one["props"].get("aria-label")) and name != "Close"
    ]


async def open_each_dialog(page, way=()):
    """By the page's buttons, and through its menus. Gives the titles. Nothing in a dialog is confirmed."""
    titles = set()
    for name in openers(page):
        if page.dialog:
            await page.emit_to(next(id_ for id_, one in page.elements.items() if one is page.dialog), False)
        for step in (*way, name):
            await page.answered()
            if step in openers(page):
                await page.tap(step)
        await page.answered()
        if page.dialog:
            titles.add(page.dialog["props"]["aria-label"])
            if len(way) < 2 and any("menu" in one.get("class", ()) for one in page.in_reach().values()):
                titles |= await open_each_dialog(page, (*way, name))
    return titles
