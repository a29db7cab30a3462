"""Limits that must hold before a request reaches the application."""

import sys
from contextlib import suppress
from http import HTTPStatus

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from app.web.http.guard import STRICT

MOST_HEAD_BYTES = 64_000
OPEN_FILES_WANTED = 10_240
"""A screen takes two connections. This is the most that macOS gives."""


class Connection(HttpToolsProtocol):
    """uvicorn's own gathers headers without end, and refuses bad HTTP without our policy."""

    _room_in_head: int | None = MOST_HEAD_BYTES
    """None while a body is being read."""

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing():
            room = self._room_in_head
            if room is None:
                super().data_received(data)
                return
            if room == 0:
                most = f"The address and headers can be {MOST_HEAD_BYTES // 1000} kB at most."
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, most)
                return
            first, data = data[:room], data[room:]
            self._room_in_head = room - len(first)
            super().data_received(first)

    def on_headers_complete(self) -> None:
        self._room_in_head = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._room_in_head = MOST_HEAD_BYTES
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        self._refuse(HTTPStatus.BAD_REQUEST, "That is not HTTP. Use http://, and not https://.")

    def _refuse(self, status: int, detail: str) -> None:
        body = f'{{"detail":"{detail}"}}'
        about = {"Content-Type": "application/json", "Content-Length": len(body)}
        headers = {**STRICT, **about, "Connection": "close"}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.transport.write(STATUS_LINE[status] + f"{lines}\r\n{body}".encode())
        self.transport.close()


def allow_many() -> None:
    """A shell allows 256 or 1,024 open files, and with none left the database could not open."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = OPEN_FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES_WANTED)
        if 0 <= soft < most:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
