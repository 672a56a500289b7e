"""What a page's scripts would answer the server, for a page without a browser."""

import base64
import gzip
import json
import secrets

from storage.browser import history, totals
from tests.tables import summary


class Scripted:
    def __init__(self, key=None):
        self.key = key  # to a seat
        self.saves = {}  # its localStorage
        self.preferences = {"pace": "instant"}
        self.seats, self.file, self.totals, self._packed = {}, b"", b"", {}  # keys by room, and what it packs
        self.calls = []  # by name
        self.path, self.query = "", {}  # its address
        self._staged = []
        self.notices, self.failures, self.spoken = [], [], []

    def answer(self, name, arguments):
        self.calls.append(name)
        match name, *arguments:
            case "notify", text, *_:
                self.notices.append(text)
            case "showFailure", *cause:
                self.failures.append(cause[0] if cause else "Something went wrong")
            case "speak", text, _:
                self.spoken.append(text)
            case "seatKey", _, create:
                self.key = self.key or (secrets.token_hex(16) if create else None)
                return [self.key, "stored" if self.key else "none"]
            case ["seatKeys"]:
                return self.seats
            case "remove", key:
                self.saves.pop(key, None)
                self.seats.pop(key[-32:], None)
            case "read", key, _:
                return {"text": self.saves.get(key), "version": 0, "tooLarge": False}
            case "swap", key, _, keep, tail:
                self.saves[key] = self.saves.get(key, "")[:keep] + tail
                return "saved"
            case "setAside", key:
                self.saves[f"{key}:set-aside:0"] = self.saves.pop(key)
                return True
            case "put" | "rewrite", key, text:
                self.saves[key] = text
                return True
            case ["history"]:
                return {
                    key: summary(text) for key, text in self.saves.items() if key.startswith(history.PREFIX)
                }
            case "pack", what:
                texts = {
                    "file": self.file,
                    "storage": json.dumps(self.saves).encode(),
                    totals.KEY: self.totals,
                }
                self._packed[what] = gzip.compress(texts[what], 1)
                return len(self._packed[what])
            case "packedPart", what, start, size:
                return base64.b64encode(self._packed[what][start : start + size]).decode()
            case "setQuery", parameters:
                self.query = {name: value for name, value in (self.query | parameters).items() if value}
            case "replacePath", path:
                self.path, self.query = path, {}
            case "prefer", name, value:
                self.preferences = self.preferences | {name: value}
            case "stage", number, part:
                self._staged[number:] = [part]
            case ["applyStaged"]:
                for key, text in json.loads("".join(self._staged)).items():
                    self.saves.pop(key) if text is None else self.saves.update({key: text})
                return "written"
        return None
