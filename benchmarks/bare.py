"""The floor to measure against: commit a row, and push 2 kB into a page of 1,100 elements.

It takes the flags of `starboard serve` that the tests' `Server` gives, and uses only `--data`.
"""

import asyncio
import socket
import sqlite3
import sys
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.sse import EventSourceResponse, format_sse_event

from app.resources import STATIC

ELEMENTS = 1100
LINES = 25
PAGE = """<!doctype html>
<meta name="viewport" content="width=device-width, initial-scale=1">
<script src="/htmx.js"></script>
<button id="fire">Fire</button>
{news}
<ul>{rest}</ul>
<script>
  const target = document.getElementById("news");
  document.getElementById("fire").onclick = () => fetch("/tap", {{ method: "POST" }});
  new EventSource("/events").onmessage = ({{ data }}) =>
    htmx.swap({{ text: data, target, sourceElement: target, swap: "outerMorph" }});
</script>"""

app, listeners = FastAPI(), set()


def news(version):
    """2 kB, of which every line changes."""
    line = "<li><b>Ship {}</b> fires at its target, and marks damage in turn {:05}.</li>"
    lines = "".join(line.format(number, version) for number in range(10, 10 + LINES))
    return f'<div id="news"><ul>{lines}</ul><p id="told-{version}">It is saved.</p></div>'


@app.get("/")
async def page():
    rows = (ELEMENTS - 2 * LINES) // 2
    rest = "".join(f"<li><b>Ship {number}</b> is waiting.</li>" for number in range(rows))
    return HTMLResponse(PAGE.format(news=news(0), rest=rest))


@app.get("/htmx.js")
async def htmx():
    return FileResponse(STATIC / "vendor" / "htmx.min.js", media_type="text/javascript")


@app.get("/healthz")
async def health():
    return {}


@app.post("/tap")
async def tap():
    row = await asyncio.to_thread(app.state.db.execute, "INSERT INTO taps VALUES ('tap')")
    for listener in listeners:
        listener.put_nowait(row.lastrowid)
    return {}


@app.get("/events")
async def events():
    async def updates():
        listeners.add(queue := asyncio.Queue())
        while True:
            yield format_sse_event(data_str=news(await queue.get()))

    return EventSourceResponse(updates())


def main(folder):
    db = sqlite3.connect(folder / "bare.sqlite3", isolation_level=None, check_same_thread=False)
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE taps (tap)")
    app.state.db = db
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    config = uvicorn.Config(app, http="h11", loop="asyncio", log_level="warning")
    uvicorn.Server(config).run(sockets=[listener])


if __name__ == "__main__":
    main(Path(sys.argv[sys.argv.index("--data") + 1]))
