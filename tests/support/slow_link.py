"""Club Wi-Fi on loopback: a TCP proxy that delays, stalls and cuts, streams included."""

import asyncio
import threading
from contextlib import suppress


class SlowLink:
    """Stands in for a server. Its attributes can be changed at any moment.

    `round_trip` is in seconds, half of it each way. A connection's handshake is not delayed.
    While `stalled`, nothing passes, and all of it arrives afterwards.
    While `deaf`, a post reaches the server, and its connection is cut before the answer.
    """

    def __init__(self, server, round_trip=0.0):
        self.round_trip = round_trip
        self.stalled = self.deaf = False
        self._server, self._down, self._open = server, False, set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        # Playwright has a loop running in this thread already.
        listening = asyncio.start_server(self._serve, "127.0.0.1", 0)
        self._listener = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def cut(self):
        """Drops every connection, and each new one until `mend`."""
        self._down = True
        asyncio.run_coroutine_threadsafe(self._drop_all(), self._loop).result()

    def mend(self):
        self._down = self.stalled = self.deaf = False

    def close(self):
        self._loop.call_soon_threadsafe(self._listener.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    async def _drop_all(self):
        for task in self._open:
            task.cancel()
        await asyncio.gather(*self._open, return_exceptions=True)

    async def _serve(self, from_client, to_client):
        self._open.add(task := asyncio.current_task())
        writers, posted = [to_client], [False]
        try:
            with suppress(OSError, ExceptionGroup, asyncio.CancelledError):
                if self._down:
                    return
                from_server, to_server = await asyncio.open_connection(
                    "127.0.0.1", self._server.port
                )
                writers.append(to_server)
                async with asyncio.TaskGroup() as group:
                    for reader, writer in ((from_client, to_server), (from_server, to_client)):
                        queue = asyncio.Queue()
                        group.create_task(self._take(reader, queue))
                        group.create_task(self._give(queue, writer, writer is to_server, posted))
        finally:
            self._open.discard(task)
            for writer in writers:
                writer.close()

    async def _take(self, reader, queue):
        data = True
        while data:
            data = await reader.read(1 << 16)
            queue.put_nowait((self._loop.time() + self.round_trip / 2, data))

    async def _give(self, queue, writer, upstream, posted):
        while True:
            due, data = await queue.get()
            await asyncio.sleep(due - self._loop.time())
            while self.stalled:
                await asyncio.sleep(0.01)
            if upstream and data.startswith((b"POST ", b"GET ")):
                posted[0] = data.startswith(b"POST ")
            if not data or (self.deaf and posted[0] and not upstream):
                raise ConnectionResetError
            writer.write(data)
            await writer.drain()
