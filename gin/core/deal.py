"""A shuffled deck, and the seal that lets a player check it afterwards."""

import hashlib
import secrets
from functools import lru_cache
from random import Random
from typing import NamedTuple

from gin.core.cards import DECK, SPELLING, Card, sequence


@lru_cache(maxsize=1024)  # a hand's deck is written at every move
def _spelled(deck: tuple[Card, ...]) -> str:
    return " ".join([SPELLING[one] for one in deck])


class Deal(NamedTuple):
    deck: tuple[Card, ...]  # the non-dealer's cards, the dealer's, the upcard, then the stock from the top
    salt: str = ""
    notes: str = "{}"  # further keys of this hand in its record, as JSON

    @property
    def text(self) -> str:
        return _spelled(self.deck)

    @property
    def proof(self) -> str:
        return f"{self.salt}:{self.text}"

    @property
    def seal(self) -> str | None:
        """The SHA-256 of the proof. With no salt there is no seal: it would give the last cards away."""
        return hashlib.sha256(self.proof.encode()).hexdigest() if self.salt else None


def shuffle(rng: Random | None = None) -> Deal:
    """Shuffle with the operating system's random source, unless a seeded one is given."""
    rng = rng or secrets.SystemRandom()
    deck = list(DECK)
    rng.shuffle(deck)
    return Deal(tuple(deck), f"{rng.getrandbits(128):032x}")


def stacked(top: str) -> Deal:
    """A deck that begins with these cards, and has the others in their usual order."""
    chosen = sequence(top)
    return Deal((*chosen, *(card for card in DECK if card not in chosen)))
