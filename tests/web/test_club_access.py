"""The table of docs/players/organisers.md, against every command and every byte."""

import inspect
import re
from dataclasses import replace
from datetime import date
from functools import partial

import pytest

from gin.club import calendar, membership, merging, round_sheet, running, scorekeeping, seating
from gin.club.club import NotAllowed
from gin.club.event import EventTerms, Form, Pairing
from gin.club.recording import Entered
from gin.club.result import State
from gin.club.season import Season
from gin.core.rules import STANDARD
from gin.core.table import Refusal
from gin.rooms.room import Fixture
from gin.rooms.tokens import digest, new_secret
from storage.db.club_rows import ClubRows
from tests.clubs import (
    ADA,
    BEN,
    CYRUS,
    DORA,
    EMIL,
    FAY,
    NAMES,
    NOW,
    OLGA,
    MemberWire,
    all_results,
    as_member,
    club_of,
    key,
    membership_of,
    pad_of,
    secret_of,
    stored_club,
    stored_table,
    won,
)
from tests.matches import KNOCKED, OPENING
from tests.secrecy import cards_named, may_know
from tests.servers import ROOT
from tests.stores.test_club_rows import resigning
from tests.wire import on_the_wire

WHO = {
    "Stranger": 90,
    "Invited": 91,
    "Removed": DORA,
    "Of another club": 92,
    "Member": ADA,
    "Organiser": OLGA,
}


SWISS = EventTerms("Whitsun Cup", Form.SWISS, 3)


def documented():
    """Who has a tick, by row."""
    section = (ROOT / "docs/players/organisers.md").read_text().partition("## Who may do what")[2]
    head, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in re.findall(r"^\|.*", section, re.M)
    )
    return {row[0]: {who for who, cell in zip(head, row, strict=True) if cell == "✓"} for row in rows}


def gathering():
    """Dora and Fay were removed, and Ben challenges Ada and Olga."""
    club = club_of(7)
    for number in (DORA, FAY):
        club = membership.left(club, key(OLGA), number)
    for number in (ADA, OLGA):
        club = seating.challenged(club, key(BEN), number, True, False, (), NOW).club
    club = running.created(membership.with_role(club, key(OLGA), EMIL, True), key(OLGA), "7" * 32, SWISS, NOW)
    club = running.entered(club, key(OLGA), 1, [BEN, CYRUS, EMIL], NOW)
    return club.with_event(replace(club.events[1], rounds=((Pairing(BEN, CYRUS), Pairing(EMIL)),)))


def commands(own):
    """By row. Each is a function, and its arguments after the club and the key."""
    club, theirs = club_of(), won(1, BEN, CYRUS, entered_by=BEN, state=State.WAITING)
    return {
        "Look for a game, challenge, and refuse games": [
            (seating.looking, (), NOW),
            (seating.not_looking,),
            (seating.challenged, CYRUS, False, False, (), NOW),
            (seating.accepted, BEN, (True, False, 0), (), NOW),
            (seating.declined, BEN),
            (seating.withdrawn, BEN),
            (seating.refusing, BEN, True),
            (seating.arrived, ""),
            (membership.watchable, False),
        ],
        "Change one's own name or link, and leave": [
            (membership.renamed, own, "Zoe"),
            (membership.renewed, own, "f" * 64),
            (membership.left, own),
        ],
        "Enter, confirm or withdraw a result of one's own": [
            (scorekeeping.entered, 9, Entered(NOW, own, BEN), NOW),
            (scorekeeping.agreed, theirs._replace(loser=own)),
            (scorekeeping.disputed, theirs._replace(loser=own), 9, None, NOW),
            (scorekeeping.as_two_matches, theirs._replace(loser=own)),
            (scorekeeping.withdrawn, theirs._replace(entered_by=own)),
            (scorekeeping.from_a_pad, pad_of(club, (own, BEN), (0, 0), 100), None, NOW),
            (scorekeeping.heard, 1),
            (running.scored, pad_of(club, (own, BEN), (1, 1), 30), NOW),
        ],
        "Do that for others, and correct or void any result": [
            (scorekeeping.entered, 9, Entered(NOW, BEN, CYRUS), NOW),
            (scorekeeping.entered_late, 9, Entered(NOW, own, BEN), NOW, Fixture(1, 1)),
            (scorekeeping.agreed, theirs),
            (scorekeeping.disputed, theirs, 9, None, NOW),
            (scorekeeping.as_two_matches, theirs),
            (scorekeeping.withdrawn, theirs),
            (scorekeeping.corrected, won(1, own, BEN), Entered(NOW, BEN, CYRUS), NOW),
            (scorekeeping.voided, won(1, own, BEN)),
            (scorekeeping.from_a_pad, pad_of(club, (own, BEN), (0, 0), 100), won(1, BEN, own), NOW),
            (running.scored, pad_of(club, (BEN, CYRUS), (1, 1), 30), NOW),
        ],
        "Sign up for an event, and withdraw": [
            (running.entered, 1, [own], NOW),
            (running.withdrawn, 1, [own], NOW),
        ],
        "Make and run an event or a season, and write the notice": [
            (running.created, "8" * 32, SWISS, NOW),
            (running.under, 1, SWISS, NOW),
            (running.entered, 1, [own, BEN], NOW),
            (running.withdrawn, 1, [BEN], NOW),
            (running.started, replace(gathering().events[1], rounds=()), (), NOW),
            (running.swapped, Fixture(1, 1), BEN, EMIL, NOW),
            (running.seated_again, Fixture(1, 1), Pairing(BEN, CYRUS), NOW),
            (scorekeeping.entered, 9, Entered(NOW, own, BEN, forfeit=True), NOW),
            (running.closed, 1),
            (running.clock_started_again, 1, NOW),
            (running.with_guest, 1, "Zoe", NOW),
            (membership.with_guest, "Zoe"),
            (round_sheet.saved, Fixture(1, 1), [], NOW),
            (calendar.repeated, 1, "9" * 32, date.max, NOW),
            (calendar.with_season, Season(1, "Winter", date.min, date.max), NOW),
            (calendar.season_ended, 1, date.max),
            (calendar.season_deleted, 1),
            (calendar.with_notice, "Hello"),
        ],
        "Add, seat, rename, merge, promote or remove others, and renew their links": [
            (membership.added, ["Zoe"]),
            (seating.seated_by_organiser, BEN, CYRUS, False, NOW),
            (membership.renamed, BEN, "Zoe"),
            (membership.with_role, BEN, True),
            (membership.renewed, BEN, "f" * 64),
            (membership.left, BEN),
            (membership.unnamed, FAY),
            (membership.with_cards, {BEN: "f" * 64}),
            (membership.claim_answered, BEN, "", True),
            (merging.merged, BEN, CYRUS, "Ben", []),
        ],
        "Change the club's name, rules or invitation, download its data, and delete it": [
            (membership.called, "Other"),
            (membership.under, STANDARD),
            (membership.with_invitation, ""),
            (membership.timed, None),
        ],
    }


@pytest.mark.parametrize("who", WHO)
def test_each_command_is_for_those_that_the_manual_names(who):
    club, own, table = gathering(), WHO[who], documented()

    def may(command, *facts):
        try:
            command(club, key(own), *facts)
        except NotAllowed:
            return False
        except Refusal:  # for another cause
            pass
        return True

    for row, listed in commands(own).items():
        assert [may(*one) for one in listed] == [who in table[row]] * len(listed), row
    if who not in table["See the members, the ladder and the results"]:
        token = club.invitation if who in ("Invited", "Removed") else new_secret()
        assert (
            may(membership.joined, "Zoe", token)
            == may(membership.claimed, BEN, token)
            == (who in table["Join"])
        )


def test_no_command_is_left_out_of_that():
    for_anyone = {membership.joined, membership.started, membership.taken, membership.released}
    for_anyone |= {membership.claimed, membership.unclaimed}
    tested = {one[0] for listed in commands(ADA).values() for one in listed} | for_anyone
    for module in (calendar, membership, merging, round_sheet, running, scorekeeping, seating):
        for name, function in inspect.getmembers(module, inspect.isfunction):
            takes_a_key = "key" in inspect.signature(function).parameters
            assert function in tested or name.startswith("_") or not takes_a_key, name


@pytest.mark.parametrize("who", WHO)
@on_the_wire
async def test_each_is_sent_only_what_the_manual_names(http, server, rows, who):
    club, table, own = stored_club(rows, gathering()), documented(), WHO[who]
    rows.save(ended := stored_table(rows, club, BEN, CYRUS, KNOCKED), resigning(ended, BEN))
    room, [result] = stored_table(rows, club, BEN, CYRUS, OPENING), all_results(rows, club)
    saves = membership_of(club, own) if own in club.members else {}
    if who == "Of another club":
        saves = membership_of(
            stored_club(rows, membership.started(new_secret(), "Other", STANDARD, "Zoe", key(own))), own
        )
    home, watch = f"/club/{club.id}", f"/club/{club.id}/watch/{room.watch}"
    paths = [
        "/",
        "/club",
        home,
        f"{home}?member={BEN}",
        f"{home}?result={result.id}",
        f"{home}/review/{result.id}",
    ]
    paths += [
        watch,
        f"/watch/{room.watch}",
        f"/room/{room.id}",
        f"/room/{ended.id}",
        f"{home}#{key(BEN)[:32]}",
    ]
    paths += [f"{home}?event=1", f"{home}/event/{'8' * 32}", f"/pad?club={club.id}&match=1-1-{BEN}-{CYRUS}"]
    paths += [
        f"{home}?{query}" for query in ("season=1", "print=event&event=1", "print=ladder", "print=cards")
    ]
    paths += [f"/join/{club.invitation}"] * (who in ("Invited", "Removed"))
    pages = {path: await MemberWire(http, server.url, saves).open(path) for path in paths}
    organiser = await as_member(http, server.url, club, EMIL)  # a change, which open pages hear of
    await organiser.press("Look for a game")
    await organiser.sees("You are seated as soon as")
    for page in pages.values():
        await page.settled()
    for entry in ("Invite", "My membership"):
        if pages[home].find(entry):
            await pages[home].press(entry)
            await pages[home].settled()
    heard = "".join(
        page.heard.replace(path, "") if "/join" in path else page.heard for path, page in pages.items()
    )
    others = [name for n, name in enumerate(NAMES, 1) if n != own and re.search(rf"\b{name}\b", heard)]
    seen = {
        "See the club's name and rules": club.name in pages[home].heard,
        "See the members, the ladder and the results": bool(others) or SWISS.name in heard,
        "Watch its tables": bool(pages[watch].state),
        "See the invitation": club.invitation in heard,
    }
    assert seen == {row: who in table[row] for row in seen}
    assert cards_named(heard) <= (may_know(OPENING.hand, None) if seen["Watch its tables"] else set())
    assert not [n for n in club.members if key(n) in heard or (n != own and secret_of(n) in heard)]
    assert "7" * 32 not in heard, "the projector's link"
    assert not any(page.failures for page in pages.values())
    assert pages[home].offers("Organise") == (who == "Organiser")
    for page in (organiser, *pages.values()):
        await page.close()


@on_the_wire
async def test_open_pages_hear_nothing_more_once_their_member_is_shut_out(http, server, rows):
    club = stored_club(rows)
    room = stored_table(rows, club, BEN, CYRUS, OPENING, relaxed=True)
    home, watching = [
        await as_member(http, server.url, club, ADA, path)
        for path in (None, f"/club/{club.id}/watch/{room.watch}")
    ]
    await watching.until(lambda: watching.state)
    olga = await as_member(http, server.url, club, OLGA, f"/club/{club.id}?member={ADA}")
    for name in ("Remove from the club", "Yes, remove"):
        await olga.press(name)
    await home.sees("has removed you")
    await watching.sees("Nothing to watch")
    home.heard = watching.heard = ""
    ClubRows(rows).change(club, partial(membership.joined, key=digest("new"), name="Zoltan", invitation=None))
    ben = await as_member(http, server.url, club, BEN, f"/room/{room.id}")
    await ben.until(lambda: ben.state)
    await ben.act("pass")
    await ben.until(lambda: ben.state["step"])
    for page in (home, watching):
        await page.settled()
        assert "Zoltan" not in page.heard and "Ben" not in page.heard and not page.state
