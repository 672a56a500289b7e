"""The file of Download my data: all that is kept for a player, but the keys to seats and clubs."""

import json
from collections.abc import AsyncIterator

from storage.documents import people
from storage.documents.belongings import PROGRESS, StoredMatch
from storage.files import DATA_MARK
from storage.live.device import Device
from storage.live.ledger import Ledger

_AT_ONCE = 50  # matches


async def written(device: Device) -> AsyncIterator[str]:
    """In parts. Raises StoreError."""
    texts = {key: (await device.read(key)).text for key in (people.DOCUMENT.key, *PROGRESS)}
    head = {
        DATA_MARK: 1,
        "name": device.player.name,
        "documents": {key: text for key, text in texts.items() if text},
    }
    yield json.dumps(head).removesuffix("}") + ', "matches": ['
    separator = "\n"
    async for part in Ledger(device).in_parts(_AT_ONCE, records=True):
        yield separator + ",\n".join(map(StoredMatch.text_of, part))
        separator = ",\n"
    yield "\n]}\n"
