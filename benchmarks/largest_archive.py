"""Importing the largest archive allowed, while another game plays on. Linux only.

python -m benchmarks.largest_archive [MEGABYTES] [CAP_IN_MEGABYTES]
"""

import json
import resource
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import httpx2
from pydantic_core import to_json

from app.engine.history.changes import diff
from app.games.archives.writing import write_archive
from app.games.store import GameStore
from app.storage.database import Database
from tests.support.api_game import ApiGame
from tests.support.random_play import Sitting, pick
from tests.support.server import Server

TAPS_PLAYED = 400
SECONDS_BETWEEN_TAPS = 0.1


def shifted(version, versions, entries):
    """The same version, as it would be after that many more versions and entries."""
    mark, play = version["mark"], version["mark"]["play"]
    counts = {name: mark[name] + entries for name in ("head", "depth", "entries")}
    return version | {
        "mark": mark | counts | {"version": mark["version"] + versions, "play": play + versions},
        "entries": [
            each | {name: each[name] + entries for name in ("id", "parent")}
            for each in version["entries"]
        ],
        "lines": [
            each | {"entry": each["entry"] and each["entry"] + entries} for each in version["lines"]
        ],
    }


def long_archive(store, most_bytes):
    """One fleet action over and over, with an entry between that puts the ships back."""
    sitting, random = Sitting(store, "terra-fleet-action", seed=1), Random(1)
    start = sitting.game.state
    while not sitting.view.finished and (
        sitting.game.version < TAPS_PLAYED or sitting.game.actions
    ):
        sitting.send(pick(sitting.view, random)[1])
    back = list(diff(sitting.game.state, start))
    sitting.do("note", text="Once more.")
    archive = json.loads(write_archive(store.database, sitting.game))
    first, *played = archive.pop("journal")
    played[-1]["entries"][-1]["changes"] = back
    written, entries = [to_json(first)], played[-1]["mark"]["entries"]
    size = len(to_json(archive)) + len(written[0]) + 100
    while size <= most_bytes:
        laps, place = divmod(len(written) - 1, len(played))
        written.append(to_json(shifted(played[place], laps * len(played), laps * entries)))
        size += len(written[-1]) + 1
    head = to_json(archive | {"versions": len(written) - 1})
    return b'%s,"journal":[%s]}' % (head[:-1], b",".join(written[:-1]))


def resident_bytes(pid):
    """Of a process and its children."""
    with suppress(OSError):
        process = Path(f"/proc/{pid}")
        children = " ".join(each.read_text() for each in process.glob("task/*/children")).split()
        own = int((process / "statm").read_text().split()[1]) * resource.getpagesize()
        return own + sum(map(resident_bytes, children))
    return 0


def measure(name, server, other, job):
    """Gives the job's answer."""
    sizes, waits, done = [], [], threading.Event()

    def watch():
        while not done.wait(0.02):
            sizes.append(resident_bytes(server.process.pid))

    began = time.perf_counter()
    with ThreadPoolExecutor(2) as pool:
        pool.submit(watch)
        (running := pool.submit(job)).add_done_callback(lambda _: done.set())
        while not done.wait(SECONDS_BETWEEN_TAPS if waits else 0):
            sent = time.perf_counter()
            other.do("note", text="Still here.")
            waits.append((time.perf_counter() - sent) * 1000)
    seconds, answer = time.perf_counter() - began, running.result()
    assert answer is None or answer.status_code < 400, answer.text
    taps = f"{len(waits):,} | {statistics.median(waits):,.0f} ms | {max(waits):,.0f} ms"
    print(f"| {name} | {seconds:.0f} s | {max(sizes) / 1e6:.0f} MB | {taps} |", flush=True)
    return answer


def main(megabytes=64, cap=400):
    with tempfile.TemporaryDirectory() as folder:
        with closing(Database(Path(folder, "source"))) as database:
            archive = long_archive(GameStore(database), megabytes * 10**6)
        with (
            Server(Path(folder, "served")) as server,
            httpx2.Client(base_url=server.url, trust_env=False, timeout=1800) as client,
        ):
            resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (cap * 10**6,) * 2)
            other = ApiGame(server.client)

            def timed(name, job):
                return measure(name, server, other, job)

            print("| While | Takes | Peak memory | Taps | Median tap | Slowest tap |")
            print("| --- | --- | --- | --- | --- | --- |")
            timed("Nothing else happens", lambda: time.sleep(5))
            made = timed(
                f"{len(archive):,} bytes are imported",
                lambda: client.post("/api/v1/archives", content=archive),
            ).json()
            page = f"/games/{made['id']}"
            client.headers["Authorization"] = f"Bearer {made['tokens']['referee']}"
            last = client.get(f"/api/v1{page}").json()["version"]
            timed(
                f"That game is branched, at version {last:,}",
                lambda: client.post(f"/api/v1{page}/branch", json={"at": last}),
            )
            timed("It is exported", lambda: client.get(f"/api/v1{page}/archive"))
            client.get(f"/join/{made['tokens']['referee']}")
            client.post(f"/past/{made['id']}", data={"do": "bin"})
            timed(
                "It is deleted for good",
                lambda: client.post(f"/past/{made['id']}", data={"do": "erase"}),
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
