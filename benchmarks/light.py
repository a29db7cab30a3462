"""A client that speaks just enough HTTP to tap, listen and fetch, at a fifth of httpx's cost."""

import asyncio
import re
from contextlib import AsyncExitStack
from urllib.parse import urlencode, urlsplit

from benchmarks.audience import Pages


class LightClient(AsyncExitStack):
    def __init__(self, base, headers):
        super().__init__()
        self._server = urlsplit(base)
        self._headers = {"Host": self._server.netloc, "Accept-Encoding": "gzip", **headers}
        self._reader = self._writer = None

    async def _connect(self):
        reader, writer = await asyncio.open_connection(self._server.hostname, self._server.port)
        self.callback(writer.close)
        return reader, writer

    async def _ask(self, reader, writer, method, url, headers=None, data=None):
        """Gives the head of the answer."""
        body, headers = urlencode(data or {}), self._headers | (headers or {})
        if body:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["Content-Length"] = len(body)
        written = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        writer.write(f"{method} {url} HTTP/1.1\r\n{written}\r\n{body}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200 "), head
        return head

    async def fetch(self, method, url, **request):
        """As a browser does, it asks again if the server had closed an idle connection."""
        kept = self._reader is not None
        if not kept:
            self._reader, self._writer = await self._connect()
        try:
            head = await self._ask(self._reader, self._writer, method, url, **request)
        except (asyncio.IncompleteReadError, ConnectionError):
            if not kept:
                raise
            self._writer.close()
            self._reader = None
            await self.fetch(method, url, **request)
        else:
            await self._reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))

    async def lines(self, url):
        """The sizes of its chunks come as lines too."""
        reader, writer = await self._connect()
        await self._ask(reader, writer, "GET", url)
        async for line in reader:
            yield line.decode().strip()


class LightPages(Pages):
    client = LightClient
