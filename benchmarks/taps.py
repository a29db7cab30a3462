"""How long a tap takes, early and late in a game: python -m benchmarks.taps [ENTRIES]

A real server plays `terra-fleet-action`, with 40 units, over loopback. Each timing runs from
sending a tap to having the whole rendered board, with the commit to disk between. The history is
lengthened by playing a round and mending the fleets, so late rounds have as many ships as early.
A young game and an old one are timed turn and turn about, so a drifting machine slows both alike.
"""

import json
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from operator import methodcaller
from pathlib import Path
from random import Random

from tests.api_game import ApiGame
from tests.server import Server

WINDOW = 300
TIMED_KINDS = ("initiative", "move", "fire", "launch", "answer", "done")


class Bench:
    def __init__(self, server):
        self.server, self.random = server, Random(1)
        self.game = ApiGame(server.client, "terra-fleet-action", seed=1)
        self.page = server.client.get(self.game.made["links"]["referee"]).headers["location"]
        for side in self.game.view()["state"]["sides"]:
            for way in side["conditions"]:
                self.game.do("remove_condition", side=side["id"], condition=way["condition"])
        self.taps = 0

    def entries(self):
        with closing(sqlite3.connect(self.server.database.path)) as db:
            count = "SELECT count(*) FROM entries WHERE game = ?"
            return db.execute(count, [self.game.made["id"]]).fetchone()[0]

    def timed(self, method, url, **request):
        self.taps += 1
        headers = {"HX-Request": "true", "HX-Request-Type": "partial", "X-Tap": str(self.taps)}
        start = time.perf_counter()
        answer = self.server.client.request(method, url, headers=headers, **request)
        elapsed = (time.perf_counter() - start) * 1000
        answer.raise_for_status()
        return elapsed

    def tap(self, command):
        return self.timed("POST", f"{self.page}/do", data={"command": json.dumps(command)})

    def play(self):
        view = self.game.view()
        if view["phase"] == "initiative":
            for unit in view["state"]["units"]:
                if unit["hull_left"] < unit["hull_points"]:
                    self.game.do("correct_unit", unit=unit["id"], hull_left=unit["hull_points"])
        offers = [offer for offer in view["offers"] if offer["kind"] in TIMED_KINDS]
        offers = [offer for offer in offers if offer["kind"] == "answer"] or offers
        weights = [0.02 if offer["kind"] == "done" else 1 for offer in offers]
        return self.tap(self.random.choices(offers, weights)[0]["command"])

    def grown_to(self, entries):
        while self.entries() < entries:
            self.play()
        return self


def compare(name, benches, taps):
    names = [f"{name}, from entry {bench.entries():,}" for bench in benches]
    times = zip(*([tap(bench) for bench in benches] for tap in taps), strict=True)
    for each, column in zip(names, times, strict=True):
        report(each, column)


def report(name, times):
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"| {name} | {statistics.median(times):.1f} ms | {slow:.1f} ms |", flush=True)


def main(entries=5000):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            young, old = Bench(server).grown_to(50), Bench(server).grown_to(entries)
            print("| Request to rendered answer | Median | 95th percentile |\n| --- | --- | --- |")
            compare("A command", (young, old), [Bench.play] * WINDOW)
            rewind = [methodcaller("tap", {"type": way}) for way in ["undo"] * 50 + ["redo"] * 50]
            compare("Undo or redo", (young, old), rewind)
            report(
                "Opening a sheet",
                [old.timed("GET", f"{old.page}?sheet=u{n}") for n in range(1, 41)],
            )
            size, held = server.database.path.stat().st_size / 1e6, young.entries() + old.entries()
            print(f"\nThe database holds {held:,} entries in {size:.1f} MB.")
        finally:
            server.kill()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
