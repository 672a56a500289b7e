"""Backups of a browser, as large as the tests need them."""

import json
from functools import cache

from storage.local import history, merge
from tests.positions import random_match

_SEEDS = (0, 7, 11)  # matches of a usual length, with entries of about 5,000 characters


@cache
def _entry(seed):
    *_, match = random_match(seed)
    # Imported, so that the History page neither grades nor tallies it while a test watches the storage.
    return json.loads(history.filing_of(match, "imported", "", 0).entry)


def finished_matches(count, first=0, **changes):
    """History entries by key, the oldest first. `first` is its time, and keeps two such sets apart."""
    return {
        f"{history.PREFIX}{n:020x}": json.dumps(_entry(_SEEDS[n % len(_SEEDS)]) | {"finished": n} | changes)
        for n in range(first, first + count)
    }


def backup(items, codec="utf-8"):
    return json.dumps({"gin-rummy-backup": 1, "items": items}, indent=1).encode(codec)


def plan(imported, own):
    return merge.plan(
        merge.compare((key, text, merge.rivals(key, own)) for key, text in imported.items()), own
    )
