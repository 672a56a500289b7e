"""Random tokens, and the hashes by which the server knows them."""

import hashlib
import hmac
import re
import secrets

_SECRET = re.compile(r"[0-9a-f]{32}")


def new_secret() -> str:
    """128 random bits: a room's id, a device's key, or the token of a link."""
    return secrets.token_hex(16)


def is_secret(text: object) -> bool:
    return isinstance(text, str) and bool(_SECRET.fullmatch(text))


def digest(secret: str) -> str:
    # The secrets are random, so there is nothing to guess and no need for a slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()


def new_key() -> str:
    """For a seat or a membership. It never leaves the server, and changes when that changes hands."""
    return secrets.token_hex(32)


def public_id(secret: str) -> str:
    """What other players' tallies know someone by. It opens nothing."""
    return digest(secret)[:16]


def derived(secret: str, purpose: str) -> str:
    """Another token, which only a holder of this one can work out."""
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()[:32]
