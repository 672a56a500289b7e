"""Where a browser wants its notifications, and whether the server may send there."""

import base64
import re
from collections.abc import Collection
from typing import Annotated

from cryptography.hazmat.primitives.asymmetric import ec
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

# Of Chrome and its relatives (the second outside the stable channel), Firefox, Safari, and Edge on Windows.
_KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
# So plain that no two parsers can disagree on its host.
_ENDPOINT = r"^https?://[a-z0-9.-]+(:[0-9]{1,5})?/[A-Za-z0-9._~%/?=&:+-]*$"
_PUBLIC_NAME = re.compile(r".+\.(?!(localhost|local|internal|lan|home|arpa|invalid|test)$)[a-z][a-z0-9-]+")
_NOBODY = "mailto:gin-rummy@example.com"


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
    site: str = Field(max_length=300)  # the host that the player came by
    device: str = Field(default="", max_length=64)  # the hash of its key. It gets none once it is removed

    @property
    def origin(self) -> str:
        return "/".join(self.endpoint.split("/")[:3])

    @property
    def contact(self) -> str:
        """Ours, for the service. Apple's refuses one that cannot be on the internet, such as localhost."""
        return f"https://{self.site}" if _PUBLIC_NAME.fullmatch(self.site) else _NOBODY

    def is_allowed(self, further: Collection[str]) -> bool:
        """`further` are the origins that the operator has added."""
        return bool(_KNOWN.fullmatch(self.origin)) or self.origin in further
