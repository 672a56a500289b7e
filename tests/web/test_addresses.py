"""Which address an invitation names and whose headers count. Nothing here opens a connection."""

from ipaddress import ip_network

import pytest

from ui.settings import Settings
from ui.web import forwarding
from ui.web.invitation import site_address
from ui.web.limits import household


@pytest.mark.parametrize(
    ("settings", "came_by", "url", "reachable"),
    [
        (
            Settings(public_url="https://example.org/gin"),
            "http://localhost:8080",
            "https://example.org/gin",
            True,
        ),
        (Settings(), "https://example.org/gin", "https://example.org/gin", True),
        (Settings(host="0.0.0.0"), "http://localhost:8080", "http://192.0.2.7:8080", True),
        (Settings(host="::"), "http://[::1]:8080", "http://192.0.2.7:8080", True),
        (Settings(host="0.0.0.0"), "http://0.0.0.0:8080", "http://192.0.2.7:8080", True),
        (Settings(), "http://127.0.0.1:8080", "http://127.0.0.1:8080", False),
    ],
)
def test_an_invitation_uses_the_public_url_then_the_hosts_address_then_the_lan(
    settings, came_by, url, reachable
):
    assert site_address(settings, came_by, lan=lambda: "192.0.2.7") == (url, reachable)


@pytest.mark.parametrize(
    ("peer", "client", "scheme", "headers"),
    [
        ("127.0.0.1", "198.51.100.2", "https", 4),
        ("::ffff:127.0.0.1", "198.51.100.2", "https", 4),
        ("192.0.2.9", "192.0.2.9", "http", 1),
    ],
)
def test_forwarded_headers_count_only_from_a_trusted_proxy(peer, client, scheme, headers):
    sent = {
        "host": "a",
        "x-forwarded-for": "203.0.113.1, 198.51.100.2",
        "x-forwarded-proto": "https",
        "x-forwarded-prefix": "/x",
    }
    scope = {
        "type": "http",
        "scheme": "http",
        "client": (peer, 1),
        "headers": [(k.encode(), v.encode()) for k, v in sent.items()],
    }
    forwarding.resolve(scope, [ip_network("127.0.0.1")])
    assert (scope["client"][0], scope["scheme"], len(scope["headers"])) == (client, scheme, headers)


def test_one_ipv6_network_is_one_household():
    assert household("2001:db8::1") == household("2001:db8::2:3") != household("2001:db8:0:1::1")
    assert household("::ffff:192.0.2.1") == household("192.0.2.1") != household("192.0.2.2")
