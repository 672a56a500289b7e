"""A tour of every screen, for the checks that hold on all of them. It works in every language."""

import json
import random
import re
from datetime import UTC, date, datetime

from playwright.sync_api import expect

from gin import Rules, new_match
from gin.club import calendar, membership, seating
from gin.club.result import State
from gin.club.season import Season
from gin.core.rules import PRESETS
from gin.rooms.clock import Speed
from gin.rooms.tokens import new_secret
from storage.db.club_rows import ClubRows
from storage.documents import grades
from tests.backups import career, graded_career
from tests.clubs import ADA, BEN, OLGA, club_of, key, secret_of, stored_club, stored_event, stored_table, won
from tests.e2e.player import COMPUTER, SAME_DEVICE
from tests.matches import KNOCKED, OPENING, noting, thrown_gin, whole_match
from tests.positions import DATA, house_edge, house_match
from ui.text import translator

BACKUP = (DATA / "formats" / "backup-1.json").read_bytes()
LONG_NAMES = ["Maximiliane Wolfgang von Hohenberg-Lenné", "Bartholomäus Müller"]
ANALYSIS = "/analysis?hand=AS+2S+3S+7H+7D+7C+9C+TC+JC+9D+KH&pile=QD+4S+TH+5C&known=8D"


def _click(player, selector, nth=0):
    player.page.locator(selector).nth(nth).click()


def _close_dialog(player):
    player.page.keyboard.press("Escape")
    player.page.wait_for_selector(".dialog", state="detached")


def _to_the_end(page):
    """Or a foot that sticks would lie over some control."""
    page.keyboard.press("End")
    page.wait_for_function("scrollY + innerHeight >= document.scrollingElement.scrollHeight - 1")


def tables(player):
    """The states of the table that must fit without scrolling."""
    page = player.page
    player.sit("/same-device", noting(OPENING, names=LONG_NAMES))
    yield "curtain"
    player.sit("/computer/hard", OPENING)
    yield "offer"
    player.play("take")
    page.wait_for_selector('[data-why="discard"]')
    player.select("5H")
    yield "eleven cards"
    _click(player, '[data-action="hint"]')
    page.wait_for_selector(".card.marked")
    yield "hint"
    player.play("knock 9C")
    page.wait_for_selector('[data-mode="over"]')
    yield "end of a hand"
    player.sit("/computer/expert")
    page.wait_for_selector(".notice button")
    yield "a match continued at another level"
    player.sit("/computer/expert", noting(OPENING.play("take"), level="hard"))
    page.wait_for_selector(".notice button")
    yield "the same, with eleven cards"
    player.sit("/computer/hard", whole_match())
    yield "end of the match"
    player.sit("/computer/hard", thrown_gin())
    page.wait_for_function("document.querySelector('.status').textContent.includes(':')")
    yield "the coach's line"
    _click(player, '[data-action="review"]')
    page.wait_for_selector('[data-action="show the answer"]')
    yield "a mistake"
    _click(player, '[data-action="whole hand"]')
    _click(player, "button.mistake")
    page.wait_for_selector(".card.marked, [data-marked]")
    yield "review"
    player.sit(ANALYSIS)
    yield "analysis"
    yield from _house_tables(player)
    player.sit("/learn")
    yield "lesson"


def _house_tables(player):
    player.sit("/computer/easy", house_edge("Big Gin under a spade", 1))
    yield "Big Gin, doubled"
    rules = Rules(deal="eleven", knock_limit="upcard", spades_double=True, head_start=(40, 0))
    player.sit("/computer/easy", new_match(random.Random(18), rules))  # its knock card is a spade
    yield "a knock card and a head start"
    player.sit("/same-device", noting(house_match("hollywood"), names=LONG_NAMES))
    player.page.wait_for_selector(".news:not(:empty)")
    yield "end of a Hollywood match"


def around_the_table(player, friend):
    page = player.page
    player.sit("/same-device", noting(house_match("hollywood"), names=LONG_NAMES))
    page.wait_for_selector(".news:not(:empty)")
    for name, control in (("name", ".plate"), ("score sheet and tally", '[data-action="scores"]')):
        _click(player, control)
        page.wait_for_selector(".dialog :is(input, .plot)")
        yield name
        _close_dialog(player)
    player.store(SAME_DEVICE, OPENING)
    player.sit("/computer/hard", KNOCKED)
    for entry in (None, "sheet", "list", "settings", "help", "rules", "checked"):
        _click(player, '[data-action="menu"]')
        page.wait_for_selector(".dialog .menu")
        if entry:
            _click(player, f".menu .icon-{entry}")
            page.wait_for_selector(".dialog-body > :not(.menu)")
        yield f"menu {entry}"
        _close_dialog(player)
    player.press("New round")
    page.wait_for_selector(".dialog")
    yield "confirmation"
    player.open("/help")
    yield "help"
    yield from _study(player)
    page.evaluate("(items) => Object.assign(localStorage, items)", career())
    player.store(grades.DOCUMENT.key, graded_career())
    player.open("/my-game")
    for part in (".level dd", ".habit .mistake"):
        page.wait_for_selector(part)
    yield "my game"
    player.open("/history")
    page.wait_for_selector(".entry")
    yield "history"
    files = {"bad import": b"{", "import": player.stored(COMPUTER).encode(), "backup": BACKUP}
    for name, content in files.items():
        player.upload(content)
        page.wait_for_selector(".dialog .icon-close")
        yield name
        _close_dialog(player)
    player.open("/")
    page.wait_for_selector(".entry >> nth=1")
    page.wait_for_selector(".today .mode")
    yield "start"
    _click(player, ".rules-button")
    page.wait_for_selector(".presets")
    yield "house rules"
    _close_dialog(player)
    player.press("Play with a friend")
    page.wait_for_selector(".qr")
    yield "invitation"
    yield from _online(player, friend)
    player.open(f"/room/{new_secret()}")
    page.wait_for_selector(".porch h1")
    yield "expired"
    player.store(SAME_DEVICE, "{}")
    player.open("/same-device")
    page.wait_for_selector(".dialog")
    yield "damaged save"


def _study(player):
    page = player.page
    player.store(COMPUTER, noting(thrown_gin(), level="hard"))
    player.open("/computer?review=1-1")
    for part, content in (("list", ".played .loss"), ("match", ".review .sheet")):
        _click(player, f'[data-action="show {part}"]')
        page.wait_for_selector(content)
        yield f"review, {part}"
    _click(player, ".ways > :nth-child(4)")
    link = page.locator(".dialog .link").input_value()
    yield "share a hand"
    player.open(link).page.wait_for_selector(".dealt .card")
    yield "a shared hand"
    for path, part in (("", ".mode.row"), ("/safe", "gin-cards .card"), ("/memory", ".large")):
        player.open(f"/course{path}").page.wait_for_selector(part)
        if path == "/memory":
            _click(player, part)
            page.wait_for_selector(".shown-card")
        yield f"course{path}"
    player.sit("/puzzles?theme=knock")
    player.play("discard KC")
    _click(player, '[data-action="all moves"]')
    page.wait_for_selector(".held")
    yield "its answer"
    player.open(f"{ANALYSIS}+AS")
    page.wait_for_selector(".pack")
    _to_the_end(page)
    yield "position"
    today = {str(datetime.now(UTC).date()): {"rules": "quick", "results": [[1, 2]] * 3}}
    player.store("gin-rummy:daily", json.dumps({"format": 1, "days": today}))
    player.open("/daily")
    page.wait_for_selector(".q-toggle")
    yield "the day's result"
    player.store(COMPUTER, KNOCKED)


def _online(player, friend):
    page = player.page
    own_room = page.url
    friend.open().press("Play with a friend")
    friend.page.wait_for_selector(".qr")
    room = friend.page.url
    player.open(room)
    page.wait_for_selector(".porch input")
    yield "join"
    player.press("Join")
    friend.press("New round")
    friend.press("Yes, start again")
    page.wait_for_selector(".notice button")
    yield "offer of a new round"
    _click(player, '[data-action="menu"]')
    page.wait_for_selector(".dialog .menu")
    yield "a room's menu"
    _click(player, ".menu .icon-people")
    page.wait_for_selector(".menu .icon-bell")
    yield "this table's menu"
    player.idle().open(f"{own_room}#{new_secret()}")
    page.wait_for_selector(".qr")
    yield from _devices(player, friend)
    page.context.clear_cookies(name=re.compile("gin-device"))
    player.idle().open(f"{own_room}#{new_secret()}")
    page.wait_for_selector(".porch .primary")
    yield "seat link"


def _devices(player, friend):
    page = player.page
    player.open("/me").page.wait_for_selector(".panel .large")
    _click(player, ".panel .large")
    link = page.locator(".dialog .link").input_value()
    yield "the link for another device"
    friend.page.context.clear_cookies()
    friend.open(link).press("This is me")
    page.wait_for_selector(".entry >> nth=1")
    yield "my devices"
    friend.page.context.clear_cookies()
    friend.open("/me").press("Use on another device")
    player.open(friend.page.locator(".dialog .link").input_value()).page.wait_for_selector(".panel .large")
    yield "this is me"
    _click(player, ".panel .large")
    page.wait_for_selector(".code")
    yield "waiting for the other device"


def _an_event(player, rows, club):
    page, t = player.page, translator(player.page.evaluate("document.documentElement.lang")[:2])
    player.press(t("Organise"))
    player.press(t("New event"))
    page.wait_for_selector(".dialog select")
    yield "a new event"
    terms = {
        "speed": Speed.LEISURELY,
        "rules": PRESETS["oklahoma"],
        "day": (today := date.today()),
        "minutes": 30,
    }
    event = stored_event(rows, club, name="Gin Rummy", **terms).events[1]
    season = Season(1, "Gin Rummy", today, today, best=3)
    ClubRows(rows).change(club, lambda club: calendar.with_season(club, key(OLGA), season, rows.clock()))
    player.open(f"/club/{club.id}?season=1").page.wait_for_selector(".grid tbody tr")
    yield "a season"
    player.open(f"/club/{club.id}?event=1").page.wait_for_selector(".round-sheet li")
    _to_the_end(page)
    yield "an event"
    page.get_by_role("button", name=t("Decide")).nth(1).click()
    page.wait_for_selector(".dialog")
    yield "deciding a match"
    player.open(f"/club/{club.id}/event/{event.token}").page.wait_for_selector(".pairings li")
    yield "the projector"
    player.open(f"/room/{event.current[0].table}").page.wait_for_selector("gin-clock")
    yield "a table with clocks"
    player.open(f"/pad?club={club.id}&match=1-1-{ADA}-{BEN + 2}").page.wait_for_selector(".pad select")
    _click(player, ".knocker .q-radio")
    for field in page.locator(".pad input[inputmode]").all():
        field.fill("7")
    player.press(t("Add hand"))
    page.wait_for_selector(".sheet .hand")
    yield "the pad"


def a_club(player, rows):
    """As its organiser, with something in every part of its pages."""
    page, club = player.page, membership.called(club_of(7), key(OLGA), "Gin-Freunde Mönchengladbach")
    for number, name in zip((ADA, BEN), LONG_NAMES, strict=True):
        club = membership.renamed(club, key(OLGA), number, name)
    results = [won(n, ADA, OLGA, corrected=True) for n in range(1, 7)]
    dispute = [
        won(10 + n, n, ADA + BEN - n, entered_by=n, same_as=10 + ADA + BEN - n, state=State.DISPUTED)
        for n in (ADA, BEN)
    ]
    club = stored_club(
        rows, club, [*results, won(9, BEN, OLGA, entered_by=BEN, state=State.WAITING), *dispute]
    )
    stored_table(rows, club, ADA, OLGA, OPENING)
    home = f"/club/{club.id}"
    for path, part in (("/club", "input"), (f"/join/{club.invitation}", "input"), (home, ".club p")):
        player.open(path).page.wait_for_selector(part)
        yield f"{path[:5]} for a stranger"
    player.idle().open(f"{home}#{secret_of(OLGA)}")
    page.wait_for_selector(".answered")
    page.reload()
    page.wait_for_selector(".answered")
    yield "the club"
    dialogs = [("Invite",), ("My membership",), ("My membership", "New personal link"), ("Organise",)]
    dialogs += [("Organise", one) for one in ("Seat two members", "Add members by name", "Delete the club")]
    t = translator(page.evaluate("document.documentElement.lang")[:2])
    for names in [*dialogs, ("Enter a result",)]:
        for name in names:
            player.press(t(name))
        expect(page.locator(".dialog")).to_have_count(1)
        if len(names) > 1:
            page.wait_for_selector(".dialog .menu", state="detached")
        if names == ("Enter a result",):
            page.get_by_label(t("Opponent"), exact=True).select_option(str(ADA))
            page.wait_for_selector(".q-radio")
        if names[-1] == "Add members by name":
            page.locator(".dialog textarea").fill("Ada, 01632 960123, Olga")
            player.press(t("Check the list"))
            page.wait_for_selector(".left-out")
        yield names[-1]
        _close_dialog(player)
    yield from _an_event(player, rows, club)
    ClubRows(rows).change(
        club, lambda club: seating.challenged(club, key(BEN), OLGA, True, True, (), rows.clock())
    )
    for path, part in ((f"{home}?member={ADA}", ".plot"), (f"{home}?result=1", "h2"), ("/", ".clubs .entry")):
        player.open(path).page.wait_for_selector(part)
        page.wait_for_selector(".calls p")
        if path != "/":
            _click(player, ".calls .quiet")
            page.wait_for_selector(".calls p", state="detached")
        yield f"{part} for a member"
