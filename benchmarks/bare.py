"""The floor to measure against: commit a row, tell the listeners, and serve each a fixed 14 kB."""

import asyncio
import socket
import sqlite3
import sys

import uvicorn
from fastapi import FastAPI
from fastapi.responses import HTMLResponse, StreamingResponse

app, listeners = FastAPI(), set()
FRAGMENT = "<li>One line of a page.</li>" * 500
db = sqlite3.connect(sys.argv[1], isolation_level=None, check_same_thread=False)
db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE taps (tap)")


@app.post("/tap")
async def tap():
    version = (await asyncio.to_thread(db.execute, "INSERT INTO taps VALUES ('tap')")).lastrowid
    for listener in listeners:
        listener.put_nowait(version)
    return HTMLResponse(FRAGMENT)


@app.get("/view")
async def view():
    return HTMLResponse(FRAGMENT)


@app.get("/events")
async def events():
    async def versions():
        listeners.add(queue := asyncio.Queue())
        queue.put_nowait(0)
        while True:
            yield f"event: changed\ndata: {await queue.get()}\n\n"

    return StreamingResponse(versions(), media_type="text/event-stream")


listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
config = uvicorn.Config(app, http="h11", loop="asyncio", log_level="warning")
uvicorn.Server(config).run(sockets=[listener])
