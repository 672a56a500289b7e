"""A page without a browser: it fetches the HTML and speaks NiceGUI's socket protocol, as the scripts do."""

import asyncio
import base64
import functools
import inspect
import json
import re
import secrets
import time
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

import aiohttp

from gin.rooms.tokens import digest
from tests.scripted import LocalStorage, Scripted
from tests.servers import run
from tests.tables import sensible_move


class Closed(Exception):
    pass


class Wire(Scripted):
    blocks_cookies = False

    def __init__(self, http, url, key=None, address=None):
        """`address` is what a proxy would say of this "browser"."""
        super().__init__(key)
        self._http, self.url, self._address = http, url, address
        self.state, self.state_at = {}, 0.0  # the board's, and when it came
        self.events = []
        self.opened = self.download = None  # where the server last sent the page, and a file's address
        self.received = 0  # bytes
        self.closed = False
        self._changed = asyncio.Event()
        self._next_message, self._heard_at = 0, time.monotonic()

    async def open(self, path, headers=None):
        path, _, fragment = path.removeprefix(self.url).partition("#")
        self.path, self.query = path.partition("?")[0], dict(parse_qsl(path.partition("?")[2]))
        headers = {"X-Forwarded-For": self._address, **(headers or {})} if self._address else headers
        async with self._http.get(self.url + path, headers=self.with_cookies(headers)) as response:
            response.raise_for_status()
            if not self.blocks_cookies:
                self.cookies.update({name: one.value for name, one in response.cookies.items()})
            self.hear(html := await response.text())
        self.elements = json.loads(re.search(r"String.raw`(.*?)`", html, re.S)[1])
        self._client = re.search(r"'client_id': '([^']+)'", html)[1]
        query = {"client_id": self._client, "next_message_id": 0, "implicit_handshake": "true"}
        query |= {"document_id": self._client, "tab_id": self._client, "EIO": 4, "transport": "websocket"}
        address = f"{self.url}/_nicegui_ws/socket.io/?{urlencode(query)}"
        self.socket = await self._http.ws_connect(
            address, headers=self.with_cookies(headers), compress=15, max_msg_size=0
        )
        await self.socket.receive_str()
        await self.socket.send_str("40")
        self._reader = asyncio.create_task(self._read())
        await self.until(lambda: "connected" in self.events)
        if self.find("nicegui-browser"):
            await self.emit("nicegui-browser", "hello", self.hello(fragment))
        return self

    def with_cookies(self, headers=None):
        cookies = [
            *(f"{name}={value}" for name, value in self.cookies.items()),
            (headers or {}).get("Cookie"),
        ]
        return {**(headers or {}), "Cookie": "; ".join(filter(None, cookies))}

    def hear(self, text):
        """For a test that wants everything that the server sends."""

    async def close(self):
        await self.socket.close()
        await self._reader

    async def go(self, path=None):
        """The same browser opens another page, or else reloads this one."""
        await self.close()
        self.state, self.events, self.opened, self.closed, self._next_message = {}, [], None, False, 0
        return await self.open(path or f"{self.path}?{urlencode(self.query)}")

    async def follow(self):
        """To where the server sends the page."""
        await self.until(lambda: self.opened)
        return await self.go(self.opened)

    @property
    def dialog(self):
        dialogs = (one for one in self.elements.values() if one["tag"] == "nicegui-dialog")
        return next((one for one in dialogs if one["props"]["model-value"]), None)

    def in_reach(self):
        """By id, the elements that are shown: those of the dialog, while one is open."""
        found = {}

        def visit(element):
            for id_ in map(str, element.get("children", ())):
                child = self.elements[id_]
                if "hidden" not in child.get("class", ()) and child["tag"] != "nicegui-dialog":
                    visit(found.setdefault(id_, child))

        visit(self.dialog or self.elements["0"])
        return found

    def _named(self, name):
        return [
            (id_, one)
            for id_, one in self.in_reach().items()
            if name in map(one.get("props", {}).get, ("label", "aria-label"))
            if one.get("events") or {"data-go", "data-action", "value"} & one["props"].keys()
        ]

    async def tap(self, *names, nth=0):
        """Buttons in turn, with what the page's scripts do for a link and for an action at a table."""
        for name in names:
            await self.until(lambda name=name: len(self._named(name)) > nth)
            id_, element = self._named(name)[nth]
            if path := element["props"].get("data-go"):
                await self.go(path)
            elif action := element["props"].get("data-action"):
                await self.act(action)
            else:
                await self.emit_to(id_)

    async def link(self):
        """The text that a field offers to share."""

        def fields():
            return [one for one in self.in_reach().values() if "link" in one.get("class", ())]

        await self.until(fields)
        return fields()[0]["props"]["value"].removeprefix(self.url)

    async def play(self, *moves):
        for move in map(str, moves):
            await self.until(lambda move=move: move.split()[0] in self.state.get("legal", {}))
            before = self.state
            await self.act(move)
            await self.until(lambda before=before: self.state != before)

    async def upload(self, content):
        self.file, head = content, base64.b64encode(content[:512]).decode()
        await self.emit("nicegui-browser", "file", {"size": len(content), "head": head})

    @property
    def hand(self):
        return sorted(card for group in self.state["near"]["groups"] for card in group.split()[1:])

    def find(self, name, last=False):
        """An element's id, by its tag or label."""
        for keys in [("label", "aria-label", "title")] if last else [("label",), ("aria-label", "title")]:
            for id_, element in (reversed if last else iter)(self.elements.items()):
                if name in (element["tag"], *map(element.get("props", {}).get, keys)):
                    return id_
        return next(
            (id_ for id_, one in self.elements.items() if one.get("text") == name and one.get("events")), None
        )

    async def emit(self, name, *arguments, last=False):
        await self.emit_to(self.find(name, last), *arguments)

    async def emit_to(self, id_, *arguments):
        if "beat" not in arguments:
            self._heard_at = time.monotonic()
        event = {"id": int(id_), "listener_id": self.elements[id_]["events"][0]["listener_id"]}
        await self.send("event", {**event, "args": [json.dumps(argument) for argument in arguments]})

    async def send(self, kind, message):
        await self.socket.send_str("42" + json.dumps([kind, {"client_id": self._client, **message}]))

    async def act(self, action):
        await self.emit("nicegui-board", self.state["position"], action)

    async def until(self, condition, seconds=20):
        async with asyncio.timeout(seconds):
            while not condition():
                if self.closed:
                    raise Closed
                self._changed.clear()
                await self._changed.wait()

    async def _read(self):
        with suppress(ConnectionError, aiohttp.ClientError):
            async for frame in self.socket:
                if frame.type is not aiohttp.WSMsgType.TEXT:
                    break
                self.received += len(frame.data.encode())
                self._heard_at = time.monotonic() if frame.data != "2" else self._heard_at
                self.hear(frame.data)
                await self._handle(frame.data)
                self._changed.set()
        self.closed = True
        self._changed.set()

    async def _handle(self, frame):
        if frame == "2":
            await self.socket.send_str("3")
            await self.send("ack", {"next_message_id": self._next_message})
            if self.path.startswith("/room/") and self.find("nicegui-board"):
                await self.emit("nicegui-browser", "beat", None)
        elif frame.startswith("40"):
            self.events.append("connected")
        elif frame.startswith("43"):
            self.events.append("receipt")
        elif frame.startswith("42"):
            kind, message = [*json.loads(frame[2:]), {}][:2]
            self._next_message = message.pop("_id", self._next_message - 1) + 1
            if kind == "update":
                self._update(message)
            elif kind == "run_javascript" and "runMethod" in message["code"]:
                await self._run(message)
            elif kind == "open":
                self.opened = message["path"]
            elif kind == "download" and isinstance(message["src"], str):
                self.download = message["src"]
                self.events.append(kind)
            else:
                self.events.append(kind)

    def _update(self, elements):
        for id_, element in elements.items():
            if element is None:
                self.elements.pop(id_, None)
                continue
            self.elements[id_] = element
            if element["tag"] == "nicegui-board":
                self.state, self.state_at = json.loads(element["props"]["state"]), time.perf_counter()

    async def _run(self, message):
        _, method, arguments = json.loads(f"[{message['code'].partition('(')[2][:-1]}]")
        name, arguments = arguments if method == "call" else (method, [])
        result = self.answer(name, arguments)
        if name == "replacePage":
            self.opened = arguments[0]
        if "request_id" in message:
            await self.send("javascript_response", {"request_id": message["request_id"], "result": result})

    async def settled(self, seconds=0.3):
        """For a test of what does not come: until nothing has for a while."""
        for _ in range(1000):
            if (quiet := time.monotonic() - self._heard_at) > seconds:
                return
            await asyncio.sleep(1.03 * seconds - quiet)
        raise AssertionError("the page never came to rest")

    async def answered(self):
        """Until the server has dealt with all that was sent, but for work that waits on something else."""
        before = None
        while before != self._next_message:
            before = self._next_message
            for _ in range(2):  # the first may overtake the outbox
                receipts = self.events.count("receipt")
                await self.socket.send_str('421["log", {}]')
                await self.until(lambda receipts=receipts: self.events.count("receipt") > receipts)

    async def sees(self, text):
        await self.until(lambda: self.shows(text))

    async def press(self, name):
        await self.until(lambda: self.find(name))
        await self.emit(name)

    async def type(self, name, text):
        await self.until(lambda: self.find(name))
        await self.emit(name, text)

    async def choose(self, name, key):
        await self.type(name, key)

    @property
    def match_is_over(self):
        return self.state.get("ending", {}).get("kind") == "match"

    async def menu(self, *entries):
        await self.until(lambda: self.state)
        before = self.dialog
        await self.act("menu")
        await self.until(lambda: self.dialog not in (None, before))
        await self.tap(*entries)

    @property
    def is_reviewed(self):
        return self.shows("Mistake 1 of") or self.shows("No mistakes") or self.shows("accuracy")

    def offers(self, name):
        """Whether it shows this button."""
        return bool(id_ := self.find(name)) and "hidden" not in self.elements[id_].get("class", [])

    def shows(self, text):
        return any(
            text in one.get("text", "") or text in one.get("props", {}).get("innerHTML", "")
            for one in self.elements.values()
        )

    def sensible_move(self):
        return sensible_move(self.state)


async def opened(http, url, path, saves=(), headers=None, **facts):
    page = Wire(http, url, facts.pop("key", None))
    page.saves = LocalStorage(saves, page.cookies)
    vars(page).update(facts)
    return await page.open(path, headers)


class WireTable:
    """Two wires in one room."""

    def __init__(self, http, url, guest_url=None, address=None):
        self._http, self._urls, self._address = http, (url, guest_url or url), address

    async def create(self):
        start = await Wire(self._http, self._urls[0]).open("/")
        await start.emit("Play with a friend")
        await start.until(lambda: start.opened)
        await start.close()
        self.path = start.opened
        host = await Wire(self._http, self._urls[0], start.key).open(self.path)
        guest = await Wire(self._http, self._urls[1]).open(self.path)
        await guest.until(lambda: guest.find("Join"))
        await guest.emit("Join")
        self.players = [host, guest]
        return await self.ready()

    async def enter(self, path, keys, urls=None):
        """Open the room afresh, as pages do after a restart."""
        self.path, self._urls = path, urls or self._urls
        self.players = [
            await Wire(self._http, url, key, self._address).open(path)
            for url, key in zip(self._urls, keys, strict=True)
        ]
        return await self.ready()

    async def let_watch(self, guests_name="Player 2"):
        """Both agree, and the host's dialog stays open. Gives the watchers' address."""
        host, guest = self.players
        await host.menu("This table", "Watchers", f"Ask {guests_name} to agree")
        await guest.until(lambda: guest.shows("let others watch"))
        await guest.act("agree watchers")
        await host.until(lambda: host.shows("0 watchers"))
        await host.menu("This table", "Watchers")
        await host.until(lambda: host.find("Stop others watching"))
        self.watch_path = re.search(r"/watch/\w+", str(host.elements))[0]
        return self.watch_path

    async def ready(self):
        for player in self.players:
            await player.until(lambda player=player: player.state.get("why") not in (None, "paused"))
        return self

    @property
    def position(self):
        return max(player.state["position"] for player in self.players)

    async def step(self, seconds=30):
        """Make the next move, or agree on the next hand. Gives the seconds until the opponent saw a move."""
        position = self.position
        mover = next((player for player in self.players if player.state.get("legal")), None)
        started = time.perf_counter()
        if mover:
            await mover.act(mover.sensible_move())
        else:
            for player in self.players:
                await player.act("new round" if player.match_is_over else "next hand")
        for player in self.players:
            await player.until(lambda player=player: player.state["position"] > position, seconds)
        return next(p.state_at for p in self.players if p is not mover) - started if mover else None

    async def close(self):
        for player in self.players:
            await player.close()


def http_session():
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, force_close=True), cookie_jar=aiohttp.DummyCookieJar()
    )


def on_the_wire(test):
    """For a test that is a coroutine, whose first argument is an HTTP session."""

    async def with_a_session(**fixtures):
        async with http_session() as http:
            await test(http, **fixtures)

    def wrapper(**fixtures):
        run(with_a_session(**fixtures))

    signature = inspect.signature(test)
    functools.update_wrapper(wrapper, test).__signature__ = signature.replace(
        parameters=list(signature.parameters.values())[1:]
    )
    return wrapper


def stored(rows, room):
    """Puts a room of `room_with` into a server's database, under keys that a page can hold."""
    keys = [secrets.token_hex(16) for _ in room.seats]
    seats = tuple(replace(one, key_hash=digest(key)) for one, key in zip(room.seats, keys, strict=True))
    rows.create(replace(room, seats=seats))
    return f"/room/{room.id}", keys
