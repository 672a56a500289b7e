"""Encrypts, signs and posts a message, off the event loop."""

import asyncio
import base64
import json
import logging
import time
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from ui.push.subscription import Subscription

_THREADS, _PATIENCE = 4, 10  # and seconds for an answer
_SIGNED_FOR = 12 * 3600  # seconds; RFC 8292 allows a day, and clocks differ
_GONE = (404, 410)
log = logging.getLogger("gin")


class Delivery(Enum):
    ACCEPTED = auto()
    DEAD = auto()  # the subscription will never work
    REFUSED = auto()
    LATER = auto()  # the service is busy or away


def new_key() -> str:
    return f"{ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value:064x}"


class Sender:
    def __init__(self, key: str, further_services: Collection[str]) -> None:
        self.further_services = further_services
        self._key = ec.derive_private_key(int(key, 16), ec.SECP256R1())
        point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.public_key = base64.urlsafe_b64encode(point).decode().rstrip("=")
        self._threads = ThreadPoolExecutor(_THREADS, "push")

    async def send(self, to: Subscription, message: Mapping[str, str], topic: str, seconds: int) -> Delivery:
        """The service keeps it for that long, unless a later one with the same topic replaces it."""
        if not to.is_allowed(self.further_services):  # any more
            return Delivery.DEAD
        return await asyncio.get_running_loop().run_in_executor(
            self._threads, self._post, to, message, topic, seconds
        )

    def _post(self, to: Subscription, message: Mapping[str, str], topic: str, seconds: int) -> Delivery:
        # Imported late, since most servers never need them.
        import requests
        from py_vapid import Vapid
        from pywebpush import WebPusher

        claims = {"aud": to.origin, "sub": f"https://{to.site}", "exp": int(time.time()) + _SIGNED_FOR}
        headers = Vapid(self._key, {"no-strict": True}).sign(claims)
        headers |= {"TTL": str(seconds), "Topic": topic, "Content-Encoding": "aes128gcm"}
        body = WebPusher(to.model_dump()).encode(json.dumps(message).encode())["body"]
        try:
            # The library's own sending would follow a redirect to any host.
            with requests.post(
                to.endpoint, body, headers=headers, timeout=_PATIENCE, allow_redirects=False, stream=True
            ) as answer:
                status = answer.status_code
        except requests.RequestException as error:
            log.warning(
                "push: %s did not answer: %s", to.origin, type(error).__name__
            )  # its text has the endpoint
            return Delivery.LATER
        if 200 <= status < 300:
            return Delivery.ACCEPTED
        if status in _GONE:
            return Delivery.DEAD
        log.warning("push: %s answered %d", to.origin, status)
        return Delivery.LATER if status == 429 or status >= 500 else Delivery.REFUSED

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
