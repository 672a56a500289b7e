"""An organiser's card and the link to a friend's seat: nobody watches a hand by them unnoticed."""

from dataclasses import replace

import pytest

from gin.club import membership
from gin.rooms.tokens import digest, new_secret
from storage.db.club_rows import ClubRows
from tests.backups import finished_matches
from tests.clubs import ADA, BEN, CYRUS, OLGA, as_member, key, secret_of, stored_club, stored_table
from tests.matches import OPENING, room_with
from tests.players import career_at, ledger_of
from tests.secrecy import cards_named
from tests.web.test_devices import another_device
from tests.wire import WireTable, on_the_wire, opened, stored

ASK, LOST = "I have that device too", ("It is lost, or not mine", "Yes, play here")


def with_a_card(rows):
    """Olga has made Ada a link. Gives the club, the link, and Ada's table with Ben."""
    club, secret = stored_club(rows), new_secret()
    club = (
        ClubRows(rows)
        .change(club, lambda club: membership.renewed(club, key(OLGA), ADA, digest(secret)))
        .club
    )
    return (
        club,
        f"/club/{club.id}#{secret}",
        f"/room/{stored_table(rows, club, ADA, BEN, OPENING, relaxed=True).id}",
    )


async def using(http, server, link, then="", saves=()):
    page = await opened(http, server.url, link, saves)
    await page.sees("Ladder")
    if then:
        await (await page.go(then)).until(lambda: page.state)
    return page


@on_the_wire
async def test_a_card_is_the_first_users_and_whoever_takes_it_next_gets_a_new_hand_and_all_are_told(
    http, server, rows
):
    club, link, table = with_a_card(rows)
    ada = await using(http, server, link, table, finished_matches(1, kind="computer", level="hard"))
    ben, seen = await as_member(http, server.url, club, BEN, table), ada.hand
    assert seen == sorted(map(str, OPENING.view(1).hand)) and "dealt again" not in str(ada.notices)
    other, heard = await opened(http, server.url, link), []
    await other.sees("used in another browser already")
    await (await opened(http, server.url, table, other.saves)).sees("It belongs to two members")
    ada.hear = heard.append
    await other.tap(*LOST)
    await other.until(lambda: "Any hand that you had in play was dealt again." in str(other.notices))
    await ben.sees("so this hand was dealt again")
    await ada.sees("Your membership has gone to another browser")
    assert not cards_named("".join(heard)) and not ledger_of(rows, other)
    await (await ada.go("/")).sees("Your membership has gone to another browser")
    await (await other.go(table)).until(lambda: other.state)
    assert other.hand != seen
    other.notices.clear()
    await (await other.go(link)).until(lambda: other.notices)
    assert other.notices == ["Welcome, Ada."]


@on_the_wire
async def test_a_second_browser_with_the_card_can_ask_the_first_and_nothing_is_dealt_again(
    http, server, rows
):
    _, link, table = with_a_card(rows)
    phone, tablet = await using(http, server, link, table), await opened(http, server.url, link)
    await tablet.tap(ASK)
    await phone.tap("Yes, it is mine")
    await tablet.sees("Ladder")
    await (await tablet.go(table)).until(lambda: tablet.state)
    assert tablet.hand == phone.hand == sorted(map(str, OPENING.view(1).hand))


@on_the_wire
async def test_of_two_browsers_that_kept_a_card_from_an_earlier_version_the_first_has_it(http, server, rows):
    club, link, table = with_a_card(rows)
    kept = {"gin-rummy:clubs": f'{{"format": 1, "clubs": {{"{club.id}": ["{link[-32:]}"]}}}}'}
    first = await using(http, server, f"/club/{club.id}", table, kept)
    second = await opened(http, server.url, table, kept)
    await second.sees("Your membership has gone to another browser")
    await second.tap("To the club")
    await second.sees("used in another browser already")
    assert first.hand == sorted(map(str, OPENING.view(1).hand))


@on_the_wire
async def test_a_member_who_renews_an_organisers_link_gets_a_new_hand(http, server, rows):
    _, link, table = with_a_card(rows)
    ada = await using(http, server, link)
    await ada.tap("My membership", "New personal link", "Make the link")
    own = await ada.link()
    assert rows.load(table[-32:]).table.match.hand.deal != OPENING.hand.deal
    await using(http, server, own)
    await (old := await opened(http, server.url, link)).until(lambda: "no longer works" in str(old.notices))
    assert ada.shows("Ladder")


@pytest.mark.parametrize("is_a_card", [True, False])
@on_the_wire
async def test_on_a_borrowed_device_a_member_plays_and_is_forgotten_with_their_matches(
    http, server, rows, is_a_card
):
    club, link, table = with_a_card(rows)
    if not is_a_card:
        ClubRows(rows).change(club, lambda club: club.noting(ADA, link_by_another=False))
    owners = await as_member(http, server.url, club, OLGA)
    await (borrowed := await owners.go(link)).tap("Yes, change")
    await borrowed.until(lambda: borrowed.notices)
    await (at_the_table := await borrowed.go(table)).menu("Resign", "Yes, resign")
    await at_the_table.sees("The club has the result")
    await borrowed.tap("My membership", "Forget me on this device", "Yes, forget me")
    await borrowed.until(lambda: borrowed.offers("Organise"))
    await borrowed.settled(0.1)
    assert not ledger_of(rows, owners) and not at_the_table.state
    assert [one.wins for one in career_at(rows, await using(http, server, link)).tallies] == [(0, 1)]


@on_the_wire
async def test_a_link_that_only_its_member_has_seen_works_in_any_number_of_browsers(http, server, rows):
    club = stored_club(rows)
    table = f"/room/{stored_table(rows, club, ADA, BEN, OPENING, relaxed=True).id}"
    first, second = [await using(http, server, f"/club/{club.id}#{secret_of(ADA)}", table) for _ in range(2)]
    await first.play("take")
    await second.play("discard 9C")


@on_the_wire
async def test_the_link_to_a_friends_seat_is_held_by_one_player_at_a_time(http, server, rows):
    path, keys = stored(rows, replace(room_with(OPENING), relaxed=True))
    host, old = (await WireTable(http, server.url).enter(path, keys)).players
    await host.menu("This table", "Give my friend their seat back", "Make the link")
    link = await host.link()
    spy, friend, tablet = [await opened(http, server.url, link) for _ in range(3)]
    await spy.tap("Play here")
    await spy.until(lambda: spy.state)
    await (await old.go("/")).sees("Your seat went to another browser")
    seen = spy.hand
    await friend.tap(*LOST)
    await spy.sees("Your seat went to another browser")
    await friend.until(lambda: friend.state)
    await tablet.answered()  # its buttons are built anew for the new holder
    await tablet.tap(ASK)
    await friend.tap("Yes, it is mine")
    await tablet.until(lambda: tablet.state)
    assert tablet.hand == friend.hand != seen


@pytest.mark.parametrize("is_a_member", [True, False])
@on_the_wire
async def test_a_lenders_other_device_has_neither_the_borrowers_cards_nor_their_matches(
    http, server, rows, is_a_member
):
    club, link, table = with_a_card(rows)
    phone = await (
        as_member(http, server.url, club, OLGA) if is_a_member else opened(http, server.url, "/help")
    )
    tablet = await another_device(http, server, phone, link)
    await tablet.tap("Yes, change" if is_a_member else "No, I have borrowed it")
    await tablet.until(lambda: "Welcome, Ada." in tablet.notices)
    lender = await opened(http, server.url, table, phone.saves)
    await lender.sees("It belongs to two members")
    await (await tablet.go(table)).menu("Resign", "Yes, resign")
    await tablet.sees("The club has the result")
    await tablet.answered()
    assert not lender.state and not ledger_of(rows, phone)


@on_the_wire
async def test_a_borrower_who_plays_the_lender_leaves_each_their_own_result(http, server, rows):
    club, link, _ = with_a_card(rows)
    table = f"/room/{stored_table(rows, club, ADA, OLGA, OPENING, relaxed=True).id}"
    phone = await as_member(http, server.url, club, OLGA)
    await (tablet := await another_device(http, server, phone, link)).tap("Yes, change")
    await tablet.until(lambda: "Welcome, Ada." in tablet.notices)
    await (await tablet.go(table)).menu("Resign", "Yes, resign")
    await tablet.sees("The club has the result")
    await (await tablet.go(f"/club/{club.id}")).tap(
        "My membership", "Forget me on this device", "Yes, forget me"
    )
    await tablet.until(lambda: tablet.offers("Organise"))
    await tablet.settled(0.1)
    tallies = [career_at(rows, page).tallies[0] for page in (phone, await using(http, server, link))]
    assert [(one.names, one.wins) for one in tallies] == [
        (("Olga", "Ada"), (1, 0)),
        (("Ada", "Olga"), (0, 1)),
    ]


@pytest.mark.parametrize("owner", [OLGA, CYRUS])
@on_the_wire
async def test_deleting_on_a_lent_device_is_about_its_owner(http, server, rows, owner):
    club, link, _ = with_a_card(rows)
    page = await as_member(http, server.url, club, owner)
    await (lent := await page.go(link)).tap("Yes, change")
    await lent.until(lambda: lent.notices)
    await (me := await page.go("/me")).tap("Delete my data", "Yes, delete it")
    await me.until(lambda: "needs an organiser" in str(me.notices) if owner == OLGA else me.opened)
    members = ClubRows(rows).load(club.id).members
    assert (members[owner].belongs, members[ADA].belongs) == (owner == OLGA, True)


@on_the_wire
async def test_a_member_who_came_by_a_card_is_one_on_all_their_devices_until_they_delete_their_data(
    http, server, rows
):
    club, link, _ = with_a_card(rows)
    old = await using(http, server, link)
    await (await another_device(http, server, old, f"/club/{club.id}")).sees("Ladder")
    await (await old.go(f"/club/{club.id}")).tap("My membership")
    await old.until(lambda: old.dialog)
    assert not old.find("Forget me on this device")
    await (await old.go("/me")).tap("Delete my data", "Yes, delete it")
    await old.until(lambda: old.opened)
    assert not ClubRows(rows).load(club.id).members[ADA].belongs
