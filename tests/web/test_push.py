"""Notifications, against a stand-in service on loopback. Nothing here connects anywhere else."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from pydantic import ValidationError

from gin import Move
from gin.core.table import Offer
from storage.db.database import connect, migrate
from storage.db.rows import RoomRows
from storage.holder import Wish
from storage.room import SEATING
from storage.rooms.open_rooms import OpenRooms
from storage.tokens import digest
from tests.matches import OPENING, room_with
from tests.push_service import PushService, decoded, decrypted
from tests.secrecy import cards_named
from tests.tables import in_a_loop
from ui.limits import HourlyAllowance
from ui.push.notifier import Notifier
from ui.push.sender import Sender, new_key
from ui.push.subscription import Subscription


def subscription(service, **changes):
    return Subscription(**service.subscription | {"language": "en", "site": "gin.example.test"} | changes)


class Table:
    """Ada plays, and Grace has asked for notifications."""

    def __init__(self, rooms, live, notifier):
        self.rooms, self.live, self.notifier = rooms, live, notifier

    async def change(self, change, settle=True):
        await self.live.change(change)
        while settle and self.notifier._tasks:
            await asyncio.sleep(0.01)

    async def act(self, seat, action, settle=True):
        action = action if isinstance(action, Offer) else Move.parse(action)
        await self.change(
            lambda room: replace(room, table=room.table.act(SEATING[seat - 1], room.table.position, action)),
            settle,
        )


@asynccontextmanager
async def table(tmp_path, service, allowed=None, **changes):
    rows = RoomRows(connect(f"sqlite:///{tmp_path}/rooms.db"))
    migrate(rows.engine)
    rows.create(room := room_with(OPENING).noting(2, push=subscription(service, **changes).model_dump_json()))
    rooms = OpenRooms(rows)
    notifier = Notifier(rooms, Sender(new_key(), [service.origin] if allowed is None else allowed), 60)
    rooms.on_change = notifier.on_change
    try:
        yield Table(rooms, await rooms.enter(room.id, lambda: None), notifier)
    finally:
        notifier.close()
        await rooms.stop()


def test_the_stand_in_decrypts_the_example_of_rfc_8291():
    key = ec.derive_private_key(
        int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")), ec.SECP256R1()
    )
    body = (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6Tlz"
        "AC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    assert decrypted(decoded(body), key, decoded("BTBZMqHH6r4Tts7J_aSIgg")).endswith(b"to be a watermelon")


@in_a_loop
async def test_a_player_hears_of_their_turn_an_offer_a_result_and_a_visit_but_of_no_card(tmp_path, service):
    async with table(tmp_path, service) as at:
        for now in (1000, 1300):  # the second is a reload
            await at.change(lambda room, now=now: room.visited(digest("1"), now))
        for seat, action in (
            (1, "pass"),
            (2, "pass"),
            (1, "draw"),
            (1, Offer.NEW_ROUND),
            (1, "discard 3D"),
            (2, "draw"),
        ):
            await at.act(seat, action)
        await at.change(lambda room: room.resigned(digest("1"), OPENING.header.id))
        assert service.texts == [
            "Ada is at the table.",
            "Your turn against Ada.",
            "Ada has made you an offer.",
            "Your turn against Ada.",
            "Your hand with Ada has ended.",
        ]
        assert service.signers == {at.notifier.sender.public_key} and not cards_named(str(service.messages))
        assert {message["path"] for message in service.messages} == {f"room/{at.live.room.id}"}


@pytest.mark.parametrize(("looking", "texts"), [(True, []), (False, ["Du bist gegen Ada am Zug."])])
@in_a_loop
async def test_only_someone_who_does_not_look_after_the_move_is_told_and_in_their_language(
    tmp_path, service, monkeypatch, looking, texts
):
    monkeypatch.setattr("ui.push.notifier._NEXT_BEAT", 1)
    async with table(tmp_path, service, language="de") as at:
        at.rooms.heartbeat(at.live, 2)
        await at.act(1, "pass", settle=False)
        at.rooms.heartbeat(at.live, 2, looking)
        await at.change(lambda room: room)
        assert service.texts == texts


@in_a_loop
async def test_past_the_limit_the_latest_news_comes_later_and_once(tmp_path, service):
    async with table(tmp_path, service) as at:
        at.notifier.allowance = HourlyAllowance(1200, at_once=1)
        await at.change(lambda room: room.wished(digest("1"), Wish.RELAXED))
        for wish in (None, Wish.RELAXED) * 3 + (None,):
            await at.change(lambda room, wish=wish: room.wished(digest("1"), wish), settle=False)
        await at.act(1, "pass")
        assert service.texts == ["Ada has made you an offer.", "Your turn against Ada."]


@pytest.mark.parametrize(
    ("status", "requests", "kept"),
    [(404, 1, False), (410, 1, False), (403, 1, True), (307, 1, True), (503, 3, True)],
)
@in_a_loop
async def test_a_dead_subscription_is_dropped_a_busy_service_tried_again_and_no_redirect_followed(
    tmp_path, service, monkeypatch, caplog, status, requests, kept
):
    monkeypatch.setattr("ui.push.notifier._RETRY", 0)
    with PushService() as elsewhere:
        service.status, service.redirect = status, elsewhere.subscription["endpoint"]
        async with table(tmp_path, service) as at:
            await at.act(1, "pass")
            assert (service.requests, elsewhere.requests, bool(at.live.room.holders[1].push)) == (
                requests,
                0,
                kept,
            )
    assert service.subscription["endpoint"][-16:] not in caplog.text


@in_a_loop
async def test_nothing_goes_to_a_service_that_is_not_allowed(tmp_path, service):
    async with table(tmp_path, service, allowed=[]) as at:
        await at.act(1, "pass")
        assert service.requests == 0 and not at.live.room.holders[1].push


def test_only_the_text_of_a_known_services_address_is_allowed(service):
    def allowed(endpoint):
        try:
            return subscription(service, endpoint=endpoint).is_allowed(())
        except ValidationError:
            return False

    known = (
        "fcm.googleapis.com",
        "updates.push.services.mozilla.com",
        "web.push.apple.com",
        "wns2-db5p.notify.windows.com",
    )
    for host in known:
        assert allowed(f"https://{host}/a/b:c?token=d%2B")
        near = (
            "http://{}/",
            "https://{}:8443/",
            "https://{}.example.test/",
            "https://{}@example.test/",
            "https://example.test/{}/",
        )
        assert not any(
            allowed(one.format(host)) for one in (*near, "https://example.test\\.{}/", "https://{}/a\n")
        )
    with pytest.raises(ValidationError):
        subscription(service, keys=service.subscription["keys"] | {"p256dh": "B" + "A" * 86})
