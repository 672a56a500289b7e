"""The start page: every mode, and the matches and rooms that this browser can go back to."""

import asyncio
from functools import partial

from nicegui import html, ui

from gin import Match, RecordError
from gin.core.rules import STANDARD, Rules, Seat, other
from gin.core.table import Refusal
from storage.local.saves import COMPUTER, SAME_DEVICE
from storage.room import Room, digest, new_secret
from storage.store import DamagedRoom, StoreError
from ui.dialogs import preferences, rules
from ui.dialogs.invitations import ask_for_link
from ui.dialogs.storage_warning import storage_warning
from ui.rule_words import name_of
from ui.tab import Tab
from ui.table.levels import DEFAULT, against_computer
from ui.table.narration import player_names
from ui.widgets import button, described, link_button, subtitled

_MOST_ROOMS = 20


def build(tab: Tab) -> None:
    t = tab.t
    levels = {
        "Easy": t("Slips up at times"),
        "Medium": t("Minds its own cards"),
        "Hard": t("Watches yours too"),
        "Expert": t("As strong as it gets"),
    }
    with html.div().classes("page start"):
        with html.div().classes("hero"):
            described(html.div(), aria_hidden="true").classes("fan")
            html.h1("Gin Rummy")
            html.p(t("Free, with no account and no ads"))
        with html.div().classes("panel"):
            html.h2(t("Play the computer"))
            with html.div().classes("modes four"):
                for level, about in levels.items():
                    subtitled(link_button(level, f"/computer/{level.lower()}", "mode"), about)
            html.h2(t("Two players"))
            with html.div().classes("modes"):
                subtitled(link_button("Same device", "/same-device", "mode"), t("Pass it back and forth"))
                subtitled(friend_button(tab, "mode"), t("Send an invitation"))
            _rules_button(tab)
            button(t("Open an invitation"), partial(ask_for_link, tab), "if-installed")
        saved = html.div().classes("panel saved")
        with html.nav().classes("links"):
            link_button(t("Learn to play"), "/learn", "quiet")
            link_button(t("Study"), "/study", "quiet")
            link_button(t("Rules and tips"), "/help", "quiet")
            link_button(t("History"), "/history", "quiet")
            button(t("Settings"), partial(preferences.show, tab), "quiet")
    tab.when_ready(partial(_list_saved, tab, saved))


def _rules_button(tab: Tab) -> None:
    t = tab.t

    def name(chosen: Rules) -> None:
        made.text = t("House rules") if chosen == STANDARD else t("Rules: {name}", name=name_of(chosen))

    def choose() -> None:
        note = t("These rules hold for every new match in this browser.")
        rules.choose_rules(
            tab, rules.chosen(tab), f"{note} {t('A running match keeps its rules.')}", on_change=name
        )

    async def follow() -> None:
        name(rules.chosen(tab))

    made = button(t("House rules"), choose, "quiet rules-button")
    tab.when_ready(follow)
    tab.browser.listen("preferences", lambda _: name(rules.chosen(tab)))


def friend_button(tab: Tab, kind: str) -> ui.button:
    room_id = new_secret()
    opening = asyncio.Lock()

    async def open_once() -> None:
        if not opening.locked():  # a double tap opens one room
            async with opening:
                if await tab.site.open_rooms.peek(room_id) is None:
                    await _open_room(tab, room_id)
                tab.go(f"/room/{room_id}")

    return button("Play with a friend", lambda: tab.spawn(open_once()), kind)


async def _open_room(tab: Tab, room_id: str) -> None:
    if not tab.site.new_rooms.take(tab.client.ip):
        tab.site.refusals["rooms"] += 1
        raise Refusal(
            "Too many rooms were opened from your network in the last hour. Try again in a few minutes."
        )
    key, state = await tab.browser.seat_key(room_id, create=True)
    if key is None or state != "stored":
        raise Refusal("This browser cannot keep the key to a seat: its storage is blocked or full.")
    name = str(tab.preferences.get("name", ""))
    await tab.site.open_rooms.create(Room.open(room_id, digest(key), name, rules.chosen(tab)))


async def _list_saved(tab: Tab, panel: ui.element) -> None:
    t = tab.t

    def offer(title: str, state: str, path: str) -> None:
        with panel:
            if not panel.default_slot.children:
                html.h2(t("Your matches"))
            with html.div().classes("entry"):
                with html.div() as about:
                    html.b(title)
                    html.span(state)
                link_button(t("Continue"), path, "primary", aria_describedby=about.html_id)

    def standing(match: Match, seat: Seat) -> str:
        first, second = match.scores[seat - 1], match.scores[other(seat) - 1]
        score = t("Score {first}–{second}, hand {n}", first=first, second=second, n=match.number)
        return score if match.rules == STANDARD else f"{score} · {t.say(name_of(match.rules))}"

    for key, path in ((COMPUTER, "/computer"), (SAME_DEVICE, "/same-device")):
        try:
            match = await (await tab.browser.read(key)).match()
        except RecordError:
            offer(t("Computer") if key == COMPUTER else "Same device", t("This save cannot be read"), path)
            continue
        if match and not match.winner:
            header = against_computer(match, DEFAULT).header
            title = t("Against the computer, {level}", level=header.level.title())
            if key == SAME_DEVICE:
                first, second = player_names(t, header.against(""), None).by_seat
                title = t("{first} against {second}", first=first, second=second)
            offer(title, standing(match, 1 if key == SAME_DEVICE else header.seat), path)
    for room_id, seat_key in (await tab.browser.seat_keys(_MOST_ROOMS)).items():
        try:
            room = await tab.site.open_rooms.peek(room_id)
        except DamagedRoom:
            offer(t("Online"), t("This save cannot be read"), f"/room/{room_id}")
            continue
        except StoreError:
            break  # the database is away, and every other room would wait for it too
        if room and (seat := room.seat_of(digest(seat_key))):
            match = room.table.match
            friend = player_names(t, match.header, seat).of(other(seat))
            if room.full:
                offer(t("Online with {name}", name=friend), standing(match, seat), f"/room/{room_id}")
            else:
                offer(t("Your invitation"), t("Waiting for your friend"), f"/room/{room_id}")
    if panel.default_slot.children:
        with panel:
            storage_warning(t)
