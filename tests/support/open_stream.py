"""A page's event stream, held open on the test client's own application."""

import json
import threading
from urllib.parse import urlencode

import anyio


class OpenStream:
    def __init__(self, client, path, **query):
        cookies = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
        self._scope = {
            "type": "http",
            "method": "GET",
            "scheme": "http",
            "path": path,
            "raw_path": path.encode(),
            "query_string": urlencode(query).encode(),
            "headers": [(b"host", b"testserver"), (b"cookie", cookies.encode())],
            "client": ("testclient", 1),
            "server": ("testserver", 80),
        }
        self._client, self._updates, self._arrived = client, [], threading.Condition()
        self._version, self._asked = -1, False

    def __enter__(self):
        portal = self._client.portal
        self._closing = portal.call(anyio.Event)
        self._task = portal.start_task_soon(
            self._client.app, self._scope, self._receive, self._send
        )
        self.wait_for(0)
        return self

    def __exit__(self, *_):
        self._client.portal.call(self._closing.set)
        self._task.result(timeout=10)

    async def _receive(self):
        if not self._asked:
            self._asked = True
            return {"type": "http.request"}
        await self._closing.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message):
        event, _, data = message.get("body", b"").decode().partition("\ndata: ")
        if event == "event: update":
            with self._arrived:
                self._updates.append(json.loads(data))
                self._version = self._updates[-1]["version"]
                self._arrived.notify_all()

    def wait_for(self, version):
        with self._arrived:
            assert self._arrived.wait_for(lambda: self._version >= version, timeout=10)

    def up_to(self, version):
        """The updates that have come since the last call."""
        self.wait_for(version)
        with self._arrived:
            updates, self._updates = self._updates, []
        return updates
