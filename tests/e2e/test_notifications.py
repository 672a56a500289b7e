"""Notifications, as far as the browser has a part in them."""

import json
import sqlite3
from pathlib import Path

from playwright.sync_api import expect

from storage.db.backup import back_up
from tests.e2e.conftest import PLAIN_HOST
from tests.e2e.player import invite, join_devices
from tests.servers import wait_for
from ui.online.push.sender import Sender

# The browser's own subscribing would go to its maker's service.
SUBSCRIBING = """Notification.requestPermission = async () => (localStorage.permission = "granted");
Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.serverKey = applicationServerKey;
  return { toJSON: () => JSON.parse(localStorage.renewed ?? null) ?? %s };
};"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"


def test_the_page_says_what_is_so_in_this_browser_and_hands_on_a_renewal(
    visit, own_server, service, tmp_path
):
    def stored():
        [[lines]] = sqlite3.connect(database).execute("SELECT push FROM seat")
        return [json.loads(line)["endpoint"] for line in lines.splitlines()]

    def offers(player, choice):
        player.press("Notifications")
        expect(player.button(choice)).to_be_visible()

    server = own_server("--push-service", service.origin)
    [database] = Path(server.data).glob("*.db")
    first, renewed, second = (
        service.subscription | {"endpoint": f"{service.origin}/{name}"} for name in ("a", "b", "c")
    )
    phone, laptop = (visit(server.url, service_workers="allow") for _ in range(2))
    for player, subscription in ((phone, first), (laptop, second)):
        player.page.add_init_script(SUBSCRIBING % json.dumps(subscription))
    room = invite(phone)
    offers(phone, "Turn them on")
    phone.press("Turn them on")
    phone.sees("Notifications are on")
    with server.rows() as rows:
        back_up(rows.engine, tmp_path / "backup.db")
    [[key]] = sqlite3.connect(tmp_path / "backup.db").execute("SELECT value FROM secret WHERE name = 'push'")
    assert Sender(key, ()).public_key == phone.stored("serverKey")

    join_devices(phone, laptop)
    offers(laptop.open(room), "Turn them on")
    laptop.press("Turn them on")
    laptop.sees("Notifications are on")
    assert stored() == [first["endpoint"], second["endpoint"]]

    phone.store("renewed", json.dumps(renewed))
    phone.open(room)
    wait_for(lambda: stored() == [second["endpoint"], renewed["endpoint"]], "the renewal")
    offers(phone, "Turn them off")
    phone.store("permission", "denied")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.sees("You have blocked them")
    assert stored() == [second["endpoint"]]

    offers(laptop, "Turn them off")
    laptop.press("Turn them off")
    laptop.sees("Notifications are off")
    offers(laptop, "Turn them on")
    assert stored() == []


def test_where_notifications_cannot_work_the_page_says_what_would_make_them(visit, server):
    phones = {
        "only over HTTPS": visit(f"http://{PLAIN_HOST}:{server.port}"),
        "Add to Home Screen": visit(by="touch", user_agent=IPHONE),
    }
    for advice, player in phones.items():
        invite(player)
        player.press("Notifications")
        player.sees(advice)
        expect(player.button("Turn them on")).to_have_count(0)
