"""Headers, origins and limits, against a server of the test's own on loopback."""

import asyncio
import gzip
import json
import os
import re
import socket
from urllib.request import urlopen

import aiohttp
import pytest

import gin
from gin.coach import decisions, grade
from tests.matches import OPENING, whole_match
from tests.servers import get, metric, run, wait_for
from tests.wire import Wire, WireTable, http_session
from ui.server import assets
from ui.server.nicegui_internals import STATIC_PATH
from ui.server.settings import Limits
from ui.server.workers import Busy, Priority, Workers


def test_pages_carry_the_security_headers_and_invitations_stay_private(server):
    answer = get(f"{server.url}/room/{'0' * 32}", X_Forwarded_Prefix="/made-up")
    html, policy = answer.read().decode(), answer.headers["Content-Security-Policy"]
    nonce = re.search(r"script-src 'self' 'nonce-(\w+)' 'unsafe-eval';", policy)[1]
    assert f'<script nonce="{nonce}"' in html and "made-up" not in html
    assert "frame-ancestors 'none'" in policy and "default-src 'self'" in policy
    assert (answer.headers["Referrer-Policy"], answer.headers["X-Robots-Tag"]) == (
        "no-referrer",
        "noindex, nofollow",
    )
    assert "Disallow: /room/" in get(server.url + "/robots.txt").read().decode()
    assert [get(server.url + path).status for path in ("/healthz", "/metrics", "/room/secret/x")] == [
        200,
        404,
        404,
    ]
    assert "secret" not in server.log


@pytest.mark.parametrize("origin", ["https://example.org", "null", "http://127.0.0.1:1"])
def test_a_socket_from_another_origin_is_refused(server, origin):
    async def connect(origin):
        async with http_session() as http:
            await (await Wire(http, server.url).open("/", {"Origin": origin})).close()

    run(connect(server.url))
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        run(connect(origin))
    assert get(server.url + "/_nicegui_ws/socket.io/?EIO=4&transport=polling", Origin=origin).status == 403


def test_a_flood_an_oversized_message_and_nonsense_touch_no_other_table(own_server):
    server = own_server()

    async def scenario():
        async with http_session() as http:
            table = await WireTable(http, server.url).create()
            flooding, huge, confused = [await Wire(http, server.url).open("/same-device") for _ in range(3)]
            for _ in range(400):
                await flooding.send("ack", {"next_message_id": 0})
            await flooding.until(lambda: "too_fast" in flooding.events)
            await huge.socket.send_str("4" + "2" * 1_100_000)
            await huge.until(lambda: huge.closed)
            await confused.until(lambda: confused.state)
            for message in ({}, {"id": []}, {"id": int(confused.find("nicegui-board")), "listener_id": -1}):
                await confused.send("event", message)
            for frame in ("42{", "42[]", "49", '42["handshake",7]', '451-["event",{}]'):
                await confused.socket.send_str(frame)
            await confused.send("log", {"level": "error", "message": "written by a page"})
            for name in ("hello", "preferences", "changed", "file", "beat"):
                await confused.emit("nicegui-browser", name, [{}])
            for arguments in (("0", 1), (0, "x" * 99), (0, "fold"), (0, "pass", "1")):
                await confused.emit("nicegui-board", *arguments)
            await confused.act("reveal")
            await confused.until(lambda: confused.state["mode"] == "play")
            for _ in range(4):
                await table.step()
            assert table.position == 4

    run(scenario())
    assert server.log.count("\n") == 1, server.log


def test_pages_and_rooms_are_limited_by_address_and_freed_again(own_server):
    server = own_server(
        "--limit",
        "pages=5,rooms=1",
        "--trusted-proxy",
        "127.0.0.1",
        "--metrics",
        reconnect=1,
        never_connected=3,
    )
    neighbour, stranger = {"X-Forwarded-For": "192.0.2.1"}, {"X-Forwarded-For": "192.0.2.2"}

    async def open_room(http, headers):
        page = await Wire(http, server.url).open("/", headers)
        await page.emit("Play with a friend")
        await page.until(lambda: page.opened or page.notices)
        if page.opened:
            await (await Wire(http, server.url, page.key).open(page.opened, headers)).close()
        await page.close()
        return page.notices

    async def scenario():
        async with http_session() as http:
            return [await open_room(http, headers) for headers in (neighbour, neighbour, stranger)]

    first, [second], third = run(scenario())
    assert first == third == [] and "too often" in second
    answers = [get(server.url, **neighbour) for _ in range(6)]  # these never open a socket
    assert answers[-1].status == 429 and "Too many pages" in answers[-1].read().decode()
    assert get(server.url, **stranger).status == get(server.url + "/healthz", **neighbour).status == 200
    assert metric(server, 'gin_refusals_total{limit="rooms"}') == 1
    wait_for(
        lambda: metric(server, "gin_open_pages") == metric(server, "gin_open_rooms") == 0, "pages to go", 90
    )
    assert get(server.url, **neighbour).status == 200


def test_work_past_the_queues_limit_is_refused_and_a_dead_worker_is_logged_and_replaced(caplog):
    async def scenario():
        workers = Workers(Limits(expert=2, reviews=1))
        work, progress = decisions(whole_match().hands[0], (0, 0)), []
        jobs = [workers.think(gin.choose, OPENING.view(1), "expert") for _ in range(3)]
        jobs += [workers.grade(work, progress.append) for _ in range(2)]
        results = await asyncio.gather(*jobs, return_exceptions=True)
        assert [isinstance(result, Busy) for result in results] == [False, False, True, False, True]
        assert len(results[3]) == len(work) and progress == sorted(progress) and len(progress) > 2
        with pytest.raises(Busy):
            await workers.think(os._exit, 1)
        assert await workers.think(gin.choose, OPENING.view(1), "expert") == results[0]
        workers.close()

    run(scenario())
    assert "a worker process has died" in caplog.text


def test_a_waiting_player_goes_before_background_work_which_takes_no_place_from_a_review():
    async def scenario():
        workers, order = Workers(Limits(reviews=1), count=1), []
        work = decisions(whole_match().hands[0], (0, 0))

        async def note(name, job):
            await job
            order.append(name)

        background = [
            asyncio.create_task(note("background", workers.run(Priority.BACKGROUND, grade, work[0])))
            for _ in range(9)
        ]
        await asyncio.sleep(0)
        background.pop().cancel()
        await asyncio.gather(
            note("review", workers.grade(work, lambda done: None)),
            *background,
        )
        workers.close()
        return order

    assert run(scenario()) == ["background", "review", *["background"] * 7]


def test_an_abandoned_request_leaves_no_traceback(own_server):
    server, files = own_server(), sorted(assets.STATIC.glob("*.*g"))
    for path in ["/_nicegui_ws/socket.io/?EIO=4&transport=polling"] * 20 + [
        f"{assets.ROOT}/{f.name}" for f in files
    ]:
        with socket.create_connection(("127.0.0.1", server.port)) as leaving:
            leaving.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    assert all(get(f"{server.url}{assets.ROOT}/{file.name}").read() == file.read_bytes() for file in files)
    assert "Traceback" not in server.log


@pytest.mark.parametrize("has_left", [False, True])
def test_a_page_that_polls_does_not_hold_up_a_stop(own_server, has_left):
    server, path = own_server(grace=1), "/_nicegui_ws/socket.io/?EIO=4&transport=polling"
    path += "&sid=" + json.loads(get(server.url + path).read()[1:])["sid"]
    assert get(server.url + path).read() == b"2"  # a ping; no other comes until it is answered
    with socket.create_connection(("127.0.0.1", server.port)) as poll:
        poll.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert get(server.url + "/healthz").status == 200  # by which time the poll is waiting
        if has_left:
            assert urlopen(server.url + path, data=b"1").status == 200
        assert server.stop() == 0
    assert "ERROR" not in server.log


@pytest.mark.parametrize("path", [f"{assets.ROOT}/all.js", f"{STATIC_PATH}static/quasar.umd.prod.js"])
def test_a_static_file_is_compressed_for_those_who_ask_and_kept_for_good(server, path):
    plain = get(server.url + path).read()
    answer = get(server.url + path, Accept_Encoding="gzip")
    assert gzip.decompress(answer.read()) == plain and answer.headers["Vary"] == "Accept-Encoding"
    assert "immutable" in answer.headers["Cache-Control"]
    assert len(answer.headers.get_all("Content-Security-Policy")) == 1
    missing = get(f"{server.url}{path}.missing")
    assert (missing.status, missing.headers["Cache-Control"]) == (404, "no-store")
