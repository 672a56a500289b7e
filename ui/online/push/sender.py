"""Encrypts, signs and posts a message, off the event loop."""

import asyncio
import base64
import json
import logging
import threading
import time
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from typing import NamedTuple

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from ui.online.push.subscription import Subscription

TRIES = 3  # at one message
_THREADS, _PATIENCE = 4, 10  # and seconds for an answer
_DEADLINE = 60  # seconds for a message, with its wait for a thread
_SIGNED_FOR = 12 * 3600  # seconds; RFC 8292 allows a day, and clocks differ
_TOKEN_USED_FOR = 6 * 3600  # seconds; Apple asks for no more than one an hour
_RETRY, _LONGEST_RETRY = 60, 3600  # seconds
_GONE = (404, 410)
_THROTTLED = (406, 429)  # the first is Windows's
log = logging.getLogger("gin")


class Delivery(Enum):
    ACCEPTED = auto()
    DEAD = auto()  # the subscription will never work
    REFUSED = auto()
    LATER = auto()  # the service is busy or away


class Answer(NamedTuple):
    delivery: Delivery
    wait: float = _RETRY  # seconds, if it is LATER


def _wait(retry_after: str) -> float:
    from urllib3 import Retry
    from urllib3.exceptions import InvalidHeader

    try:
        return min(max(Retry().parse_retry_after(retry_after), 1), _LONGEST_RETRY)
    except (InvalidHeader, ValueError, OverflowError):
        return _RETRY


def new_key() -> str:
    return f"{ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value:064x}"


class Sender:
    def __init__(
        self, key: str, further_services: Collection[str], clock: Callable[[], float] = time.time
    ) -> None:
        self.further_services = further_services
        self._key = ec.derive_private_key(int(key, 16), ec.SECP256R1())
        point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.public_key = base64.urlsafe_b64encode(point).decode().rstrip("=")
        self._threads = ThreadPoolExecutor(_THREADS, "push")
        self._clock = clock
        self._tokens: dict[
            tuple[str, str], tuple[float, str]
        ] = {}  # with their times, by service and contact
        self._signing = threading.Lock()

    async def send(self, to: Subscription, message: Mapping[str, str], topic: str, seconds: int) -> Answer:
        """The service keeps it for that long, unless a later one with the same topic replaces it."""
        if not to.is_allowed(self.further_services):  # any more
            return Answer(Delivery.DEAD)
        posting = self._threads.submit(self._post, to, message, topic, seconds)
        try:
            return await asyncio.wait_for(asyncio.wrap_future(posting), _DEADLINE)
        except TimeoutError:
            return Answer(Delivery.LATER)

    def _authorization(self, to: Subscription) -> str:
        from py_vapid import Vapid

        with self._signing:
            now, audience = self._clock(), (to.origin, to.contact)
            self._tokens = {
                key: made for key, made in self._tokens.items() if 0 <= now - made[0] < _TOKEN_USED_FOR
            }
            if audience not in self._tokens:
                claims = {"aud": to.origin, "sub": to.contact, "exp": int(now) + _SIGNED_FOR}
                self._tokens[audience] = (
                    now,
                    Vapid(self._key, {"no-strict": True}).sign(claims)["Authorization"],
                )
            return self._tokens[audience][1]

    def _post(self, to: Subscription, message: Mapping[str, str], topic: str, seconds: int) -> Answer:
        # Imported late, since most servers never need them.
        import requests
        from pywebpush import WebPusher

        headers = {
            "Authorization": self._authorization(to),
            "Content-Encoding": "aes128gcm",
            "TTL": str(seconds),
            "Topic": topic,
            "Urgency": "high",  # anything less waits until a sleeping Android phone wakes
        }
        body = WebPusher(to.model_dump()).encode(json.dumps(message).encode())["body"]
        try:
            # The library's own sending would follow a redirect to any host.
            with requests.post(
                to.endpoint, body, headers=headers, timeout=_PATIENCE, allow_redirects=False, stream=True
            ) as answer:
                status = answer.status_code
        except requests.RequestException as error:
            # Its text has the endpoint.
            log.warning("push: %s did not answer: %s", to.origin, type(error).__name__)
            return Answer(Delivery.LATER)
        if 200 <= status < 300:
            return Answer(Delivery.ACCEPTED)
        if status in _GONE:
            return Answer(Delivery.DEAD)
        log.warning("push: %s answered %d", to.origin, status)
        if status in _THROTTLED or status >= 500:
            return Answer(Delivery.LATER, _wait(answer.headers.get("Retry-After", "")))
        return Answer(Delivery.REFUSED)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
