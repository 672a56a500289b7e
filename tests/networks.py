"""A bad network between a browser and a server, both on loopback."""

import asyncio
import math
import threading
import time
from contextlib import suppress


class Network:
    def __init__(self, port, round_trip=0.0, websockets="carried"):
        """WebSockets can also be "held" at the upgrade, or "opened" with no frame carried afterwards."""
        self._websockets = websockets
        self.handshake = 0.0  # seconds that the first request of each new socket is held
        self.handshakes = []  # those requests
        self._target, self._delay = port, round_trip / 2
        self._loop = asyncio.new_event_loop()
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._writers = set()
        self._heard = []  # for each request, its first line and every byte of the answer
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        listening = asyncio.start_server(self._connect, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def go_silent(self):
        """Nothing gets through, and nothing is closed."""
        self._do(self._flowing.clear)

    def recover(self):
        self._do(self._flowing.set)

    def drop_connections(self):
        self._do(lambda: [writer.transport.abort() for writer in self._writers])

    def take_answers(self):
        """What the server has sent since the last call, on sockets too, with each request line."""
        taken = []

        def take():
            for request, answer in self._heard:
                taken.append((request, answer.decode(errors="replace")))
                answer.clear()

        self._do(take)
        return taken

    def _do(self, change):
        async def run():
            change()

        asyncio.run_coroutine_threadsafe(run(), self._loop).result()

    async def _close(self):
        self._server.close()
        for writer in self._writers:
            writer.transport.abort()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _connect(self, reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            self._writers.add(writer)
            await self._flowing.wait()
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            self._writers.add(far_writer)
            answer = bytearray()

            upgraded = False

            def on_request(data):
                nonlocal answer, upgraded
                if not data.startswith((b"GET ", b"POST ")):
                    return math.inf if upgraded and self._websockets == "opened" else 0
                answer, request = bytearray(), data.partition(b"\r")[0].decode()
                self._heard.append((request, answer))
                upgraded = "transport=websocket" in request
                if upgraded and self._websockets == "held":
                    return math.inf
                if "transport=" in request and "&sid=" not in request:
                    self.handshakes.append(request)
                    return self.handshake
                return 0

            await asyncio.gather(
                self._carry(reader, far_writer, on_request),
                self._carry(far_reader, writer, lambda data: answer.extend(data) or 0),
            )
        writer.close()

    async def _carry(self, reader, writer, listen):
        """`listen` hears the bytes, and says for how long to hold them."""
        under_way = asyncio.Queue()

        async def deliver():
            while (item := await under_way.get())[1]:
                await asyncio.sleep(item[0] - time.monotonic())
                await self._flowing.wait()
                if not writer.is_closing():
                    writer.write(item[1])
            await self._flowing.wait()
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                if (held := listen(data)) < math.inf:
                    under_way.put_nowait((time.monotonic() + self._delay + held, data))
        under_way.put_nowait((0, b""))
        await delivering
