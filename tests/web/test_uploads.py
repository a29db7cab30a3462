"""Uploads that stall, trickle or come all at once."""

import asyncio
import signal
import socket
import sys
import threading
import tracemalloc

import httpx2
import pytest

from app.engine.core.refusals import Malformed
from app.fleets.files import read_file
from app.web.http import uploads
from app.web.routes.review import api
from tests.support.server import Server

FORM = {"Content-Type": "multipart/form-data; boundary=b"}
FIELD = b'--b\r\nContent-Disposition: form-data; name="pasted"\r\n\r\n'
PATHS = ["/api/v1/archives", "/archives", "/shipyard/fleet-file"]


def visit(app, story):
    async def run():
        transport = httpx2.ASGITransport(app)
        async with httpx2.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
            return await story(client)

    return asyncio.run(run())


@pytest.mark.parametrize("path", [*PATHS, "/api/v1/games"])
@pytest.mark.parametrize("pause", [60, 0.01], ids=["stalls", "trickles"])
def test_a_body_that_stops_coming_is_timed_out(app, monkeypatch, path, pause):
    monkeypatch.setattr(uploads, "SECONDS_STALLED", 0.05)

    async def body():
        yield FIELD
        for _ in range(500):
            await asyncio.sleep(pause)
            yield b" "

    answer = visit(app, lambda client: client.post(path, content=body(), headers=FORM))
    assert (answer.status_code, "stalled" in answer.text) == (408, True)
    assert answer.headers["connection"] == "close"


@pytest.mark.parametrize("path", PATHS)
def test_stalled_uploads_wait_on_disk_and_hold_up_no_other(app, monkeypatch, path):
    monkeypatch.setattr(uploads, "MOST_BYTES_WAITING", 21_000_000)

    async def story(client):
        sent = asyncio.Barrier(6)

        async def body():
            for _ in range(40):
                yield b"\r\n" + FIELD + b"x" * 100_000
            await sent.wait()
            await asyncio.sleep(60)

        await client.post(path, files={"file": ("a.json", b"{")})
        tracemalloc.start()
        five = [
            asyncio.create_task(client.post(path, content=body(), headers=FORM)) for _ in range(5)
        ]
        await sent.wait()
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        assert held < 3_000_000
        large = {"file": ("a.json", b"{".ljust(2_000_000))}
        assert (await client.post(path, files={"file": ("a.json", b"{")})).status_code == 422
        assert "Too many uploads" in (await client.post(path, files=large)).text
        for each in five:
            each.cancel()
        await asyncio.wait(five)
        assert "Too many uploads" not in (await client.post(path, files=large)).text

    visit(app, story)


def test_imports_that_wait_their_turn_take_no_thread_from_a_game(app, monkeypatch):
    begun, finish = [], threading.Event()

    def slow(*_):
        begun.append(1)
        finish.wait(60)
        raise Malformed("No good.")

    monkeypatch.setattr(api, "import_upload", slow)

    async def story(client):
        crowd = asyncio.gather(*(client.post(PATHS[0], content=b"{}") for _ in range(50)))
        while not begun:
            await asyncio.sleep(0.01)
        made = await client.post("/api/v1/games", json={"scenario": "terra-skirmish"})
        during = made.status_code, len(begun)
        finish.set()
        assert (during, {each.status_code for each in await crowd}) == ((201, 1), {422})

    visit(app, story)


def test_a_ship_file_of_empty_lists_is_refused_before_it_takes_the_memory():
    with pytest.raises(Malformed, match="over 500,000 objects and lists"):
        read_file(b'{"x": [%s[]]}' % (b"[]," * 500_000))
    with pytest.raises(Malformed, match="holds no ships"):
        read_file(b'{"x": "\\"%s"}' % (b"[" * 500_000))


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a POSIX signal")
@pytest.mark.thorough
def test_ctrl_c_during_an_upload_gives_a_sentence_and_no_traceback(tmp_path):
    head = "POST /api/v1/archives HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\nExpect: 100-continue"
    with (
        (tmp_path / "log").open("w") as log,
        Server(tmp_path / "data", log=log) as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as upload,
        upload.makefile("rb") as answer,
    ):
        upload.sendall(f"{head}\r\n\r\n".encode())
        assert b"100 Continue" in answer.readline()
        server.process.send_signal(signal.SIGINT)
        said = answer.read()
        server.process.wait(30)
    assert (b"HTTP/1.1 503" in said, b"Starboard is stopping" in said) == (True, True)
    assert "Traceback" not in (tmp_path / "log").read_text()
