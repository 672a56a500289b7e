"""What all pages of a club would work out alike is worked out once."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from storage.live.open_club import OpenClub

T = TypeVar("T")
_made: WeakKeyDictionary[OpenClub, dict[Hashable, tuple[tuple[object, ...], Any]]] = WeakKeyDictionary()


def shared(live: OpenClub, name: Hashable, sources: tuple[object, ...], make: Callable[[], T]) -> T:
    """It is made again once its `sources` differ."""
    made = _made.setdefault(live, {})
    made_from, found = made.get(name, (None, None))
    if made_from != sources:
        made[name] = sources, (found := make())
    return cast(T, found)
