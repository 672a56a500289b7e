"""Where a browser wants its notifications, and whether the server may send there."""

import base64
import re
from collections.abc import Collection
from typing import Annotated

from cryptography.hazmat.primitives.asymmetric import ec
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

# Of Chrome and its relatives, Firefox, Safari, and Edge on Windows.
_KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
# So plain that no two parsers can disagree on its host.
_ENDPOINT = r"^https?://[a-z0-9.-]+(:[0-9]{1,5})?/[A-Za-z0-9._~%/?=&:+-]*$"


def _decoded(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


def _on_the_curve(text: str) -> str:
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(text))
    return text


class Keys(BaseModel):
    """65 and 16 bytes, by RFC 8291."""

    model_config = ConfigDict(frozen=True)

    p256dh: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{87}=?$"), AfterValidator(_on_the_curve)]
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")


class Subscription(BaseModel):
    model_config = ConfigDict(frozen=True)

    endpoint: str = Field(pattern=_ENDPOINT, max_length=2000)
    keys: Keys
    language: str = Field(max_length=20)
    site: str = Field(
        max_length=300
    )  # the host that the player came by, which the service gets as our contact

    @property
    def origin(self) -> str:
        return "/".join(self.endpoint.split("/")[:3])

    def is_allowed(self, further: Collection[str]) -> bool:
        """`further` are the origins that the operator has added."""
        return bool(_KNOWN.fullmatch(self.origin)) or self.origin in further
