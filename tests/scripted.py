"""What a page's scripts would answer the server, for a page without a browser."""

import base64
import gzip
import json
import secrets

_BROWSERS = {}  # by key: its cookies, and the rooms to which it has brought that key


class LocalStorage(dict):
    """A copy is the same browser's, and so has its cookies."""

    def __init__(self, items=(), cookies=None):
        super().__init__(items)
        self.cookies = getattr(items, "cookies", {} if cookies is None else cookies)

    def __or__(self, others):
        return LocalStorage({**self, **others}, self.cookies)


class Scripted:
    def __init__(self, key=None):
        """A `key` names a browser. A new one also opens a seat, as an earlier version would have kept it."""
        self.key = key or secrets.token_hex(16)
        cookies, self._brought = _BROWSERS.setdefault(self.key, ({}, set() if key else None))
        self._saves = LocalStorage((), cookies)
        self.preferences = {"pace": "instant"}
        self.minutes_from_utc = 0
        self.file, self._packed = b"", {}
        self.seats = {}  # further such keys, by room
        self.calls = []  # by name
        self.path, self.query = "", {}  # its address
        self.notices, self.failures, self.spoken = [], [], []

    @property
    def saves(self):
        return self._saves

    @saves.setter
    def saves(self, items):
        self._saves = items if isinstance(items, LocalStorage) else LocalStorage(items, self.cookies)

    @property
    def cookies(self):
        return self._saves.cookies

    def hello(self, fragment):
        seats, self.seats = self.seats, {}
        if (
            self._brought is not None
            and self.path.startswith("/room/")
            and self.path[6:] not in self._brought
        ):
            seats[self.path[6:]] = self.key
        self.saves.update({f"gin-rummy:room:{room}": json.dumps({"key": key}) for room, key in seats.items()})
        facts = {"preferences": self.preferences, "fragment": fragment, "keys": sorted(self.saves)[:200]}
        return facts | {"minutesFromUtc": self.minutes_from_utc}

    def answer(self, name, arguments):
        self.calls.append(name)
        match name, *arguments:
            case "notify", text, *_:
                self.notices.append(text)
            case "showFailure", *cause:
                self.failures.append(cause[0] if cause else "Something went wrong")
            case "speak", text, _:
                self.spoken.append(text)
            case "remove", *keys:
                for key in keys:
                    self.saves.pop(key, None)
                    if self._brought is not None:
                        self._brought.add(key[-32:])
            case "read", key, _:
                return {"text": self.saves.get(key), "version": 0, "tooLarge": False}
            case "swap", key, _, keep, tail:
                self.saves[key] = self.saves.get(key, "")[:keep] + tail
                return "saved"
            case "setAside", key:
                if key in self.saves:
                    self.saves[f"{key}:set-aside:0"] = self.saves.pop(key)
                return True
            case "put", key, text:
                self.saves[key] = text
                return True
            case "pack", what:
                self._packed[what] = gzip.compress(
                    self.file if what == "file" else json.dumps(self.saves).encode(), 1
                )
                return len(self._packed[what])
            case "packedPart", what, start, size:
                return base64.b64encode(self._packed[what][start : start + size]).decode()
            case "setQuery", parameters:
                self.query = {name: value for name, value in (self.query | parameters).items() if value}
            case "replacePath", path:
                self.path, self.query = path, {}
            case "prefer", name, value:
                self.preferences = self.preferences | {name: value}
        return None
