"""A person at a browser. It knows only what the page shows, and uses the Contract's names."""

import json
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error, expect

import gin
from tests.matches import room_with
from tests.wire import stored

SAME_DEVICE, COMPUTER = "gin-rummy:same-device", "gin-rummy:computer"
PHONE, DESKTOP = (390, 844), (1440, 900)
_UPLOADS = tempfile.TemporaryDirectory(prefix="gin-uploads-")

_LOOK = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.offsetWidth);
  const name = (button) => (button.ariaLabel ?? button.textContent).split(",")[0];
  return {
    can: all(".table button:not([aria-disabled])").map(name),
    hand: all('[data-zone="hand"] [data-card]').map((card) => card.dataset.card),
    upcard: all('[data-zone="discard"] [data-card]')[0]?.dataset.card,
    drawn: all(".near .drawn")[0]?.dataset.card,
    ...document.querySelector(".table")?.dataset,
  };
}"""
_CALLED_ON = f"""() => {{
  const seen = ({_LOOK})();
  const discarding = seen.why === "discard" && seen.hand.length === 11 && seen.can.length;
  const drawing = seen.can.includes("Stock") || seen.can.includes("Discard pile");
  return (discarding || drawing || ["over", "curtain"].includes(seen.mode)) && seen;
}}"""


class Player:
    def __init__(self, page, url, by="mouse"):
        self.page, self.url, self.by = page, url, by
        self._took = False

    def listening(self):
        """From now on, `frames` has what the server sends on the socket."""
        self.frames = []
        self.page.on("requestfinished", self._on_poll)
        self.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame))
        )
        return self

    def _on_poll(self, request):
        if "transport=polling" in request.url and request.method == "GET":
            with suppress(Error):  # the page may be gone, and the answer with it
                self.frames += request.response().text().split("\x1e")

    def open(self, path="/"):
        self.page.goto(path if "://" in path else self.url + path)
        self.page.wait_for_function("window.socket?.connected")
        return self

    def idle(self):
        """Go to the cheapest page that has the game's storage."""
        if self.page.url != self.url + "/robots.txt":
            self.page.goto(self.url + "/robots.txt")
        return self

    def hold_seat(self, path, key):
        self.idle().store(f"gin-rummy:room:{path[-32:]}", json.dumps({"format": 1, "key": key}))
        return self

    def sit(self, path, record=None, key=None):
        """Open a table, with this match as its save."""
        if record is not None:
            self.idle().store(key or (SAME_DEVICE if path == "/same-device" else COMPUTER), record)
        self.open(path)
        self.page.wait_for_selector(".table[data-mode]")
        return self

    def store(self, key, value):
        text = gin.dumps(value) if isinstance(value, gin.Match) else value
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])

    def stored(self, key):
        return self.page.evaluate("(key) => localStorage.getItem(key)", key)

    def saved_moves(self, key):
        return json.loads(self.stored(key))["hands"][-1]["moves"]

    def button(self, name):
        pile = name in ("Stock", "Discard pile")
        return self.page.get_by_role("button", name=re.compile(f"^{name}") if pile else name, exact=True)

    def card(self, card):
        return self.page.locator(f'[data-zone="hand"] [data-card="{card}"]')

    @property
    def cards(self):
        return self.page.locator('[data-zone="hand"] [data-card]')

    def look(self):
        return self.page.evaluate(_LOOK)

    def sees(self, text, seconds=None):
        shown = self.page.get_by_text(text).and_(self.page.locator(":not(.unseen *)")).filter(visible=True)
        expect(shown.first).to_be_visible(timeout=seconds and seconds * 1000)

    def touch(self, target):
        if self.by == "keyboard":
            self._tab_to(target)
            self.page.keyboard.press("Enter")
        else:
            target.tap() if self.by == "touch" else target.click()

    def _tab_to(self, target):
        handle = target.element_handle()
        for _ in range(40):
            if handle.evaluate("(node) => node === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {target}")

    def upload(self, content, name="a.json"):
        """As a file, since Playwright takes seconds to carry a large buffer into the page."""
        file = Path(tempfile.mkdtemp(dir=_UPLOADS.name), name)
        file.write_bytes(content)
        self.page.set_input_files("input[type=file]", file)

    def everything_stored(self):
        return self.page.evaluate("({ ...localStorage })")

    def press(self, name):
        self.touch(self.button(name))

    def menu(self, *entries):
        self.touch(self.page.locator('[data-action="menu"]'))
        for entry in entries:
            self.press(entry)

    def sees_the_mark(self, name):
        expect(self.page.get_by_role("img", name=name)).to_be_visible()

    def select(self, card):
        if self.by != "keyboard":
            return self.touch(self.card(card))
        self.page.keyboard.press("Home")
        for _ in range(self.look()["hand"].index(card)):
            self.page.keyboard.press("ArrowRight")
        return expect(self.card(card)).to_be_focused()

    def play(self, *moves):
        """Make moves in the record's notation, each once the page allows it."""
        for move in moves:
            action, _, card = str(move).partition(" ")
            if card:
                expect(self.cards).to_have_count(11)
                self.select(card)
            name = {"draw": "Stock", "take": "Discard pile"}.get(action, action.title())
            if self.by == "keyboard":
                expect(self.button(name)).to_be_enabled()
                self.page.keyboard.press("s" if action == "draw" else action[0])
            else:
                self.press(name)

    def called_on(self):
        return self.page.wait_for_function(_CALLED_ON, polling=20).json_value()

    def take_turn(self, well=True):
        """Play one turn, or pass. Playing badly on purpose keeps a match to a few hands."""
        seen = self.called_on()
        if seen["mode"] == "curtain":
            self.press("Reveal my hand")
            self.page.wait_for_selector('[data-mode="play"]')
            seen = self.called_on()
        if seen["mode"] == "over":
            return False
        self._took = False
        if len(seen["hand"]) == 10:
            hand, upcard = gin.cards(" ".join(seen["hand"])), gin.cards(seen["upcard"])
            melds = gin.deadwood(hand | upcard) < gin.deadwood(hand)
            self._took = well and melds and "Discard pile" in seen["can"]
            self.play("take" if self._took else "draw" if "Stock" in seen["can"] else "pass")
            if not self._took and "Stock" not in seen["can"]:
                self.page.wait_for_selector('.table:not([data-why="offer"])')
                return True
            expect(self.cards).to_have_count(11)
            seen = self.look()
        after = gin.deadwood_after_discards(gin.cards(" ".join(seen["hand"])))
        after = {
            str(card): left for card, left in after.items() if not (self._took and str(card) == seen["drawn"])
        }
        # No gin, which could end a match in its first hand.
        card = (min if well else max)((card for card in after if after[card]), key=after.get)
        self.play(f"knock {card}" if well and after[card] <= 10 else f"discard {card}")
        self.page.wait_for_selector('.table:not([data-why="discard"])')
        return True

    @property
    def match_is_over(self):
        return self.page.locator('.actions [data-action="new round"]').is_visible()

    def scores(self):
        return [int(text) for text in self.page.locator(".score").all_text_contents()]


def play_online_hand(host, guest, after_turn=lambda: None):
    """The host plays well and the guest badly, until both see the result."""
    while True:
        host.page.wait_for_selector('.table[data-mode="over"], .table[data-turn]:not([data-why="paused"])')
        seen = host.look()
        if seen["mode"] == "over":
            guest.page.wait_for_selector('[data-mode="over"]')
            return
        mover = host if seen["turn"] == "near" else guest
        mover.take_turn(well=mover is host)
        if mover is guest:
            host.page.wait_for_selector('.table:not([data-turn="far"])')
        after_turn()


def play_online_match(host, guest, after_turn=lambda: None):
    while True:
        play_online_hand(host, guest, after_turn)
        if host.match_is_over:
            return
        host.press("Next hand")
        guest.press("Next hand")
        for player in (host, guest):
            player.page.wait_for_selector('[data-mode="play"]')


def invite(host):
    host.open().press("Play with a friend")
    host.page.wait_for_selector(".share .link")
    return host.page.url


def seat_both(host, guest):
    room = invite(host)
    guest.open(room).press("Join")
    for player in (host, guest):
        player.page.wait_for_selector('[data-mode="play"]:not([data-why="paused"])')
    return room


def seat_at(rows, match, *players):
    """Ada and Grace, in a room that is already at this match."""
    path, keys = stored(rows, room_with(match))
    for player, key in zip(players, keys, strict=True):
        player.hold_seat(path, key).open(path)
    for player in players:
        player.page.wait_for_selector('.table[data-mode]:not([data-why="paused"])')
    return path


def join_devices(first, second):
    first.open("/me").press("Use on another device")
    second.open(first.page.get_by_label("Link for your other device").input_value()).press("This is me")
    second.sees("This device is yours now")
