"""Notifications, against a stand-in service on loopback. Nothing here connects anywhere else."""

import asyncio
import json
import time
from concurrent.futures import Future
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import formatdate

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from pydantic import ValidationError

from gin import Move
from gin.core.consent import NEW_ROUND, Offer, Withdraw
from gin.core.table import Refusal
from gin.rooms.tokens import digest
from storage.db.database import connect, migrate
from storage.db.players import Holding, Player
from storage.db.rows import RoomRows
from storage.live.instance import Instance
from storage.live.open_rooms import OpenRooms
from tests.matches import KNOCKED, OPENING, RELAXED, before_the_last_move, room_with, whole_match
from tests.push_service import PushService, decoded, decrypted
from tests.secrecy import cards_named
from tests.servers import ClockedServer, wait_for
from tests.tables import Keys, in_a_loop
from tests.wire import Wire, on_the_wire, stored
from ui.online.push.browsers import MOST, subscriptions
from ui.online.push.notifier import Notifier
from ui.online.push.sender import Delivery, Sender, new_key
from ui.online.push.subscription import Subscription
from ui.online.push.switch import RoomSwitch
from ui.server.limits import RateLimit


def subscription(service, **changes):
    return Subscription(**service.subscription | {"language": "en", "site": "gin.example.org"} | changes)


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
            lambda room: replace(room, table=room.table.act([seat], room.table.position, action)),
            settle,
        )


class Browser(Keys):
    """One of Grace's, unless it is given another key. It stands in for its Device too."""

    def __init__(self, at, key="2"):
        super().__init__()
        self.keys, self.switch = {at.live.room.id: key}, RoomSwitch(at.rooms, at.live.room.id, self, self)

    async def write(self, key, text):
        self.texts[key] = text

    async def discard(self, key):
        self.texts.pop(key, None)

    async def known(self):
        return Player(holdings=tuple(Holding("", room_id, None, "") for room_id in self.keys))

    def keys_to(self, room_id):
        return [digest(key)] if (key := self.keys[room_id]) else []


@pytest.fixture
def second():
    with PushService() as running:
        yield running


def noting_in(waits):
    async def sleep(seconds):
        waits.append(seconds)

    return sleep


@asynccontextmanager
async def table(tmp_path, service, allowed=None, match=OPENING, sleep=asyncio.sleep, **changes):
    rows = RoomRows(connect(f"sqlite:///{tmp_path}/rooms.db"))
    migrate(rows.engine)
    # As version 1.0 stored it.
    stored = {"endpoint": service.subscription["endpoint"], "keys": service.subscription["keys"]}
    stored |= {"language": "en", "site": "gin.example.org"} | changes
    rows.create(room := room_with(match).noting(2, push=json.dumps(stored, separators=(",", ":"))))
    rooms = OpenRooms(Instance(rows))
    origins = [one.origin for one in ([service] if allowed is None else allowed)]
    notifier = Notifier(rooms, Sender(new_key(), origins), 60, sleep)
    rooms.on_change = notifier.on_change
    try:
        yield Table(rooms, await rooms.enter(room.id, lambda: None), notifier)
    finally:
        notifier.close()
        await rooms.instance.stop()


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
            (1, NEW_ROUND),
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
            "Ada has resigned. You win the match.",
        ]
        assert service.signers == {at.notifier.sender.public_key} and not cards_named(str(service.messages))
        assert {message["path"] for message in service.messages} == {f"room/{at.live.room.id}"}


@pytest.mark.parametrize(("looking", "texts"), [(True, []), (False, ["Du bist gegen Ada am Zug."])])
@in_a_loop
async def test_only_someone_who_does_not_look_after_the_move_is_told_and_in_their_language(
    tmp_path, service, monkeypatch, looking, texts
):
    monkeypatch.setattr("ui.online.push.notifier._NEXT_BEAT", 1)
    async with table(tmp_path, service, language="de") as at:
        at.rooms.heartbeats.beat(at.live, 2)
        await at.act(1, "pass", settle=False)
        at.rooms.heartbeats.beat(at.live, 2, looking)
        await at.change(lambda room: room)
        assert service.texts == texts


@in_a_loop
async def test_past_the_limit_the_latest_news_comes_later_and_once(tmp_path, service):
    async with table(tmp_path, service) as at:
        at.notifier.allowance = RateLimit(1200, at_once=1)
        await at.change(lambda room: room.wished(digest("1"), RELAXED))
        for wish in (Withdraw(RELAXED), RELAXED) * 3 + (Withdraw(RELAXED),):
            await at.change(lambda room, wish=wish: room.wished(digest("1"), wish), settle=False)
        await at.act(1, "pass")
        assert service.texts == ["Ada has made you an offer.", "Your turn against Ada."]


@pytest.mark.parametrize(
    ("status", "requests", "kept"),
    [
        (404, 1, False),
        (410, 1, False),
        (403, 1, True),
        (307, 1, True),
        (406, 3, True),
        (429, 3, True),
        (503, 3, True),
    ],
)
@in_a_loop
async def test_a_dead_subscription_is_dropped_a_busy_service_tried_again_and_no_redirect_followed(
    tmp_path, service, caplog, status, requests, kept
):
    with PushService() as elsewhere:
        service.status, service.redirect = status, elsewhere.subscription["endpoint"]
        async with table(tmp_path, service, sleep=noting_in([])) as at:
            await at.act(1, "pass")
            assert (service.requests, elsewhere.requests, bool(at.live.room.seats[1].push)) == (
                requests,
                0,
                kept,
            )
    assert service.subscription["endpoint"][-16:] not in caplog.text


@in_a_loop
async def test_nothing_goes_to_a_service_that_is_not_allowed(tmp_path, service):
    async with table(tmp_path, service, allowed=[]) as at:
        await at.act(1, "pass")
        assert service.requests == 0 and not at.live.room.seats[1].push


def test_only_the_text_of_a_known_services_address_is_allowed(service):
    def allowed(endpoint):
        try:
            return subscription(service, endpoint=endpoint).is_allowed(())
        except ValidationError:
            return False

    known = (
        "fcm.googleapis.com",
        "jmt17.google.com",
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


@in_a_loop
async def test_a_hand_that_ends_is_not_called_a_match(tmp_path, service):
    async with table(tmp_path, service) as at:
        await at.act(1, "take")
        await at.act(1, "knock 9C")
        assert service.texts == ["Your hand with Ada has ended."]


@pytest.mark.parametrize(("key", "texts"), [("1", ["Ada has resigned. You win the match."]), ("2", [])])
@pytest.mark.parametrize("match", [OPENING, KNOCKED], ids=["in a hand", "between hands"])
@in_a_loop
async def test_only_the_friends_resignation_is_news(tmp_path, service, match, key, texts):
    async with table(tmp_path, service, match=match) as at:
        await at.change(lambda room: room.resigned(digest(key), match.header.id))
        assert service.texts == texts


@in_a_loop
async def test_the_end_of_a_match_is_told_once_and_with_its_winner(tmp_path, service):
    whole = whole_match()
    async with table(tmp_path, service, match=(match := before_the_last_move(whole))) as at:
        await at.act(match.turn, str(whole.hand.moves[-1]))
        await at.change(lambda room: room.visited(digest("1"), 1000))
        winner = {1: "Ada wins the match.", 2: "You win the match."}[whole.winner]
        assert service.texts == [f"Your match with Ada has ended. {winner}", "Ada is at the table."]


@pytest.mark.parametrize(
    ("retry_after", "seconds"),
    [
        (None, 60),
        ("120", 120),
        ("0", 1),
        ("86400", 3600),
        ("Sun, 06 Nov 1994 08:49:37 GMT", 1),
        (formatdate(4_000_000_000, usegmt=True), 3600),
        ("soon", 60),
        pytest.param("9" * 5000, 60, id="endless"),
    ],
)
@in_a_loop
async def test_a_busy_service_is_left_alone_for_as_long_as_it_asks_up_to_an_hour(
    tmp_path, service, retry_after, seconds
):
    service.status, service.retry_after = 406, retry_after
    async with table(tmp_path, service, sleep=noting_in(waits := [])) as at:
        await at.act(1, "pass")
        assert (service.requests, waits) == (3, [seconds] * 3)


@in_a_loop
async def test_a_message_that_gets_no_thread_is_given_up_for_now(service, monkeypatch):
    sender, queued = Sender(new_key(), [service.origin]), Future()
    monkeypatch.setattr("ui.online.push.sender._DEADLINE", 0)
    monkeypatch.setattr(sender._threads, "submit", lambda *_: queued)
    answer = await sender.send(subscription(service), {}, "topic", 60)
    assert answer.delivery is Delivery.LATER and queued.cancelled()


@in_a_loop
async def test_a_message_is_urgent_and_a_token_serves_for_hours(service):
    now = start = time.time()
    sender = Sender(new_key(), [service.origin], lambda: now)
    for hours in (0, 1, 7, 8):
        now = start + hours * 3600
        await sender.send(subscription(service), {}, "topic", 60)
    sender.close()
    tokens = [headers["Authorization"] for headers in service.headers]
    assert tokens[0] == tokens[1] != tokens[2] == tokens[3]
    assert {headers["Urgency"] for headers in service.headers} == {"high"}


@in_a_loop
async def test_only_a_public_name_is_given_as_the_contact(service):
    sender = Sender(new_key(), [service.origin])
    private = ("localhost", "gin.localhost", "127.0.0.1", "192.168.1.20", "::1", "attic", "attic.local")
    for site in ("gin.example.org", *private):
        await sender.send(subscription(service, site=site), {}, "topic", 60)
    sender.close()
    assert service.contacts == ["https://gin.example.org", *["mailto:gin-rummy@example.com"] * len(private)]


@in_a_loop
async def test_a_second_browser_is_off_until_asked_and_never_ends_the_first(tmp_path, service, second):
    async with table(tmp_path, service, allowed=[service, second]) as at:
        laptop, to = Browser(at).switch, subscription(second)
        assert not await laptop.follow(None) and not await laptop.follow(to)
        assert await laptop.turn_on(to) and await laptop.follow(to)
        await at.act(1, "pass")
        await laptop.turn_off(to)
        assert not await laptop.follow(to)
        await at.change(lambda room: room.wished(digest("1"), RELAXED))
        assert service.texts == ["Your turn against Ada.", "Ada has made you an offer."]
        assert second.texts == ["Your turn against Ada."]


@pytest.mark.parametrize(("status", "requests"), [(410, 1), (503, 3)])
@in_a_loop
async def test_one_browsers_failure_neither_repeats_nor_ends_the_others(
    tmp_path, service, second, status, requests
):
    second.status = status
    async with table(tmp_path, service, allowed=[service, second], sleep=noting_in([])) as at:
        await Browser(at).switch.turn_on(subscription(second))
        await at.act(1, "pass")
        assert (service.requests, second.requests) == (1, requests)
        assert service.subscription["endpoint"] in subscriptions(at.live.room, 2)


@pytest.mark.parametrize("status", [201, 410], ids=["still stored", "dropped as dead"])
@in_a_loop
async def test_a_renewed_subscription_takes_the_old_ones_place(tmp_path, service, second, status):
    service.status = status
    async with table(tmp_path, service, allowed=[service, second]) as at:
        phone = Browser(at).switch
        assert await phone.follow(subscription(service))
        await at.act(1, "pass")
        assert await phone.follow(subscription(second))
        await at.change(lambda room: room.wished(digest("1"), RELAXED))
        assert (service.texts, second.texts) == (["Your turn against Ada."], ["Ada has made you an offer."])


@in_a_loop
async def test_a_renewal_reaches_the_browsers_other_tables_where_they_are_on(tmp_path, service, second):
    async with table(tmp_path, service) as at:
        phone, (on, off) = Browser(at), (room_with(OPENING) for _ in range(2))
        for room in (on, off):
            at.rooms.instance.rooms.create(room)
            phone.keys[room.id] = "2"
        await RoomSwitch(at.rooms, on.id, phone, phone).turn_on(subscription(service))
        for now in (service, second):
            await phone.switch.follow(subscription(now))
        stored = [list(subscriptions(await at.rooms.peek(room.id), 2)) for room in (on, off)]
        assert stored == [[second.subscription["endpoint"]], []]


@in_a_loop
async def test_nothing_is_sent_while_the_permission_is_withdrawn(tmp_path, service):
    async with table(tmp_path, service) as at:
        phone = Browser(at).switch
        assert await phone.follow(subscription(service)) and not await phone.follow(None)
        await at.act(1, "pass")
        assert await phone.follow(subscription(service))
        await at.change(lambda room: room.wished(digest("1"), RELAXED))
        assert service.texts == ["Ada has made you an offer."]


@in_a_loop
async def test_a_browser_without_the_seat_or_past_the_limit_displaces_none(tmp_path, service):
    async with table(tmp_path, service) as at:
        *others, last = (subscription(service, endpoint=f"{service.origin}/{n}") for n in range(MOST))
        for key in (None, "3"):
            assert not await Browser(at, key).switch.turn_on(last)
        for to in others:
            await Browser(at).switch.turn_on(to)
        with pytest.raises(Refusal, match="on in 5 other browsers"):
            await Browser(at).switch.turn_on(last)
        kept = [service.subscription["endpoint"], *(to.endpoint for to in others)]
        assert list(subscriptions(at.live.room, 2)) == kept


@on_the_wire
async def test_leaving_after_a_long_stay_is_not_told_as_an_arrival(http, tmp_path, service):
    browser = json.dumps(service.subscription | {"language": "en", "site": "gin.example.org"})
    with ClockedServer(tmp_path, datetime.now(UTC), "--push-service", service.origin) as server:
        with server.rows() as rows:
            path, keys = stored(rows, replace(room_with(OPENING), relaxed=True).noting(2, push=browser))
        ada = await Wire(http, server.url, keys[0]).open(path)
        await asyncio.to_thread(wait_for, lambda: service.texts, "the arrival")
        for _ in range(3):
            server.wait(minutes=6)
            await ada.emit("nicegui-browser", "beat", None)
            await ada.answered()
        await ada.emit("nicegui-browser", "beat", True)  # the phone is locked
        await ada.settled(0.5)
    assert service.texts == ["Ada is at the table."]


def test_the_wait_for_an_allowance_is_the_time_that_is_left():
    limit = RateLimit(60, at_once=5)
    assert limit.wait("seat") == 0 and [limit.take("seat") for _ in range(6)] == [True] * 5 + [False]
    assert 30 < limit.wait("seat") <= 60 and limit.take("another")
