"""Looking back at a long game, and at many: python -m benchmarks.review [ENTRIES] [GAMES]

A real server answers over loopback. Each timing runs from the request to the whole rendered page.
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from app.games.store import GameStore
from app.storage.database import Database
from benchmarks.hall import grown
from tests.support.random_play import Sitting
from tests.support.server import Server

SAMPLES = 100
YOUNG = 500


def timed(server, name, paths, **request):
    times = []
    for path in paths:
        start = time.perf_counter()
        answer = server.client.request("POST" if request else "GET", path, **request)
        times.append((time.perf_counter() - start) * 1000)
        assert answer.status_code < 400, answer.text
    middle, size = statistics.median(times), len(answer.content) / 1000
    print(f"| {name} | {middle:,.0f} ms | {max(times):,.0f} ms | {size:,.0f} kB |", flush=True)
    return answer


def look_back(server, young, old):
    random, rules = Random(1), old.game.ruleset.name
    for sitting in (young, old):
        server.client.get(f"/join/{sitting.link.token}")
    young_url, url, last = f"/games/{young.id}", f"/games/{old.id}", old.game.version
    for page in ("/replay?sheet=u1", "/log"):  # Templates are compiled on first use.
        server.client.get(young_url + page)
    moments = [random.randrange(last + 1) for _ in range(SAMPLES)]
    entries = [f"{each.game.current.row.entries:,} entries" for each in (young, old)]
    timed(server, f"{rules}: any moment of {entries[1]}", [f"{url}/replay?at={n}" for n in moments])
    timed(server, f"The log of {entries[0]}", [f"{young_url}/log"] * 20)
    timed(server, f"The log of {entries[1]}", [f"{url}/log"] * 20)
    timed(server, "Any later page of it", [f"{url}/log?before_line={n}_0" for n in moments[:20]])
    timed(server, "A search of it that finds nothing", [f"{url}/log?q=zzz"] * 3)
    timed(server, "Its report", [f"{url}/report"] * 3)
    archive = timed(server, "Its archive", [f"{url}/export?file=archive"]).content
    timed(server, "Importing that", ["/api/v1/archives"], content=archive, timeout=600)
    timed(server, "A branch from its end", [f"{url}/branch"], data={"at": last})


def main(entries=5000, games=1000):
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        store = GameStore(database)
        scenarios = ("terra-fleet-action", "ft-fleet-action")
        pairs = [
            [grown(Sitting(store, each, seed=1), n) for n in (YOUNG, entries)] for each in scenarios
        ]
        server = Server(Path(folder))
        try:
            print("| Request | Median | Slowest | Size |\n| --- | --- | --- | --- |")
            for pair in pairs:
                look_back(server, *pair)
            for number in range(games):
                scenario = ("terra-skirmish", "ft-boarding", "terra-fleet-action")[number % 3]
                server.client.post("/games", data={"scenario": scenario})
            timed(server, f"The home page, with {games:,} games", ["/"] * 20)
            timed(server, "Past games", ["/past"] * 20)
            timed(server, "A search of them by ship", ["/past?q=shrike"] * 20)
        finally:
            server.kill()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
