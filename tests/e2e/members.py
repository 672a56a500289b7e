"""What members of a club do in a browser."""

import re

from playwright.sync_api import expect

from tests.clubs import membership_of


def fill(player, label, text):
    player.page.get_by_label(label, exact=True).fill(text)


def start_a_club(player, name, club="Tuesday Club"):
    """Gives the invitation."""
    player.open("/club")
    fill(player, "Club name", club)
    fill(player, "Your name", name)
    player.press("Start a club")
    player.page.wait_for_url(re.compile(r"/club/[0-9a-f]{32}$"))
    player.press("Invite")
    return link_in(player, "Invitation")


def link_in(player, field):
    link = player.page.get_by_role("textbox", name=field, exact=True).input_value()
    player.press("Close")
    player.page.wait_for_selector(".dialog", state="detached")
    return link


def join(player, invitation, name):
    player.open(invitation)
    fill(player, "Your name", name)
    player.press("Join")
    player.page.wait_for_url(re.compile(r"/club/[0-9a-f]{32}$"))
    expect(player.button("Look for a game")).to_be_visible()
    return player.page.url


def follow(player, text):
    player.touch(player.page.get_by_role("link", name=text).last)


def sees_the_ladder(player, *rows):
    """Each row is a name, a rating, wins and losses."""
    table = player.page.get_by_role("table", name="Ladder")
    expect(table.locator("tbody tr")).to_have_text(
        [re.compile(rf"^\d*{re.escape(name)}{rating}{won}–{lost}$") for name, rating, won, lost in rows]
    )


def enter_a_result(player, opponent, winner, points):
    player.press("Enter a result")
    player.page.get_by_label("Opponent", exact=True).select_option(label=opponent)
    say_how_it_ended(player, winner, points)


def say_how_it_ended(player, winner, points):
    """The points choose the winner."""
    for name, figure in points.items():
        player.page.locator(".dialog").get_by_label(f"Points for {name}").fill(str(figure))
    expect(player.page.get_by_role("radio", name=winner)).to_be_checked()
    player.press("Save the result")
    player.page.wait_for_selector(".dialog", state="detached")


def as_member(player, club, number):
    for key, text in membership_of(club, number).items():
        player.idle().store(key, text)
    return player


def add_a_hand(player, knocker, own, defenders):
    player.touch(player.page.get_by_role("radiogroup", name="Knocker").get_by_role("radio", name=knocker))
    fill(player, "Knocker's deadwood", str(own))
    fill(player, "Defender's deadwood", str(defenders))
    player.press("Add hand")
