"""The running matches, the pad and the settings of a backup, which go into the browser."""

from collections.abc import Mapping
from contextlib import suppress

from gin.core.record import dumps, load_stored
from storage.browser import pad, preferences
from storage.browser.saves import AGAIN, COMPUTER, SAME_DEVICE

SAVES = (COMPUTER, SAME_DEVICE, AGAIN, pad.DOCUMENT.key)
SET_ASIDE = ":set-aside:"


def meanings(items: Mapping[str, str]) -> dict[str, str]:
    """Of those that are sound: a text that is the same for two that say the same. It replays the saves."""
    found = {}
    for key, text in items.items():
        with suppress(ValueError):
            if key == preferences.KEY:
                found[key] = preferences.Preferences.model_validate_json(text).model_dump_json()
            elif key == pad.DOCUMENT.key:
                found[key] = pad.DOCUMENT.write(pad.DOCUMENT.read(text))
            elif key in SAVES:
                found[key] = dumps(load_stored(text))
            elif SET_ASIDE in key:
                found[key] = text
    return found
