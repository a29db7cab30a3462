"""What odds cost: python -m benchmarks.odds

A cold sum is its processor time in a new process, once modules are loaded. For pages, a real server
plays two games alike, one with odds and one without, and the two are fetched turn and turn about.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import httpx2

from benchmarks.audience import slow
from tests.support.api_game import ApiGame
from tests.support.server import Server

COLD = {
    "Ohlson's fight, 12 a side": "ohlson(Assault(attackers=12, defenders=12))",
    "The same, with 5 systems": "ohlson(Assault(attackers=12, defenders=12, systems=5))",
    "20×20 map, Ohlson": "heat_map(MapQuestion(rules='ohlson'))",
    "The same, with 12 systems, by torpedo": (
        "heat_map(MapQuestion(rules='ohlson', systems=12, way='torpedo', pds=3))"
    ),
    "20×20 map, ratio table": "heat_map(MapQuestion(rules='ratio'))",
    "20×20 map, missions": "heat_map(MapQuestion(rules='missions'))",
    "The whole lab at 60 a side, with 60 systems": (
        "overview(OverviewQuestion(attackers=60, defenders=60, systems=60, size=20))"
    ),
}
TIMING = """
import time
from app.lab.answers import ohlson
from app.lab.heat_maps import heat_map
from app.lab.questions import Assault, MapQuestion
from app.lab.overview import OverviewQuestion, overview
start = time.process_time()
{}
print((time.process_time() - start) * 1000)
"""
GAMES = {"terra-fleet-action": 1, "terra-boarding": 3, "ft-fleet-action": 1, "ft-boarding": 3}
COMMANDS = 250


def cold():
    print("| Cold | Median of 5 |\n| --- | --- |")
    for name, call in COLD.items():
        command = [sys.executable, "-c", TIMING.format(call)]
        times = [float(subprocess.check_output(command)) for _ in range(5)]
        print(f"| {name} | {statistics.median(times):,.0f} ms |", flush=True)


class Table:
    def __init__(self, server, scenario, **options):
        self.client, self.game = server.client, ApiGame(server.client, scenario, **options)
        self.page = self.client.get(self.game.made["links"]["referee"]).headers["location"]

    def draw(self, picks):
        start = time.perf_counter()
        answer = self.client.get(self.page, params=picks).raise_for_status()
        return (time.perf_counter() - start) * 1000, answer.text


def picks_before(command):
    """The page from which somebody would give that command."""
    picks = {name: command[name] for name in ("unit", "target", "arc") if name in command}
    picks |= {"range": f"{command['range']:g}"} if "range" in command else {}
    picks |= {"from": command.get("source") or command.get("unit"), "to": command.get("target")}
    return picks | {"tab": command["type"], "at": f"{command.get('round')}.{command.get('step')}"}


def play(server, scenario, seed, times):
    """Only pages that show odds are counted. Each is drawn twice."""
    random = Random(seed)
    tables = {odds: Table(server, scenario, seed=seed, odds=odds) for odds in (True, False)}
    for _ in range(COMMANDS):
        if not (offers := tables[True].game.view()["offers"]):
            break
        weights = [1 if offer["kind"] != "done" else 0.2 for offer in offers]
        command = random.choices(offers, weights)[0]["command"]
        tables[False].game.view()
        for drawing in ("first", "again"):
            order = random.sample(list(tables), 2)
            drawn = {odds: tables[odds].draw(picks_before(command)) for odds in order}
            if drawn[True][1].count("odds") > drawn[False][1].count("odds"):
                times[drawing].append((drawn[True][0], drawn[False][0]))
        for table in tables.values():
            table.game.send(command).raise_for_status()


def pages(server):
    print("| Pages that show odds | Pages | Without | With | Added | Added, drawn again | Worst |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for scenario, games in GAMES.items():
        times = defaultdict(list)
        for seed in range(games):
            play(server, scenario, seed, times)
        (on, off), again = ([*map(statistics.mean, zip(*times[k], strict=True))] for k in times)
        worst = max(with_odds - without for with_odds, without in times["first"])
        print(
            f"| `{scenario}` | {len(times['first'])} | {off:.2f} ms | {on:.2f} ms "
            f"| {on / off - 1:.0%} | {again[0] / again[1] - 1:.0%} | +{worst:.0f} ms |",
            flush=True,
        )


def beside_the_lab(server):
    """The two are timed in turns, four times each."""
    table, idle, busy = Table(server, "terra-fleet-action"), [], []

    def tap(number):
        start = time.perf_counter()
        table.game.do("correct_unit", unit="u1", marines=number % 2)
        return (time.perf_counter() - start) * 1000

    server.client.get("/odds").raise_for_status()
    for defenders in range(57, 61):
        idle += map(tap, range(150))
        with ThreadPoolExecutor() as threads:
            url = f"{server.url}/odds?attackers=60&defenders={defenders}&systems=60"
            asked = threads.submit(httpx2.get, url, trust_env=False, timeout=120)
            busy += (tap(number) for number in range(150) if not asked.done())
        asked.result().raise_for_status()
    print("| A command in a live game | Median | 95th percentile |\n| --- | --- | --- |")
    for name, times in (("is idle", idle), ("is doing its largest sums", busy)):
        print(f"| The lab {name} | {statistics.median(times):.1f} ms | {slow(times):.1f} ms |")


def main():
    cold()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            for part in (pages, beside_the_lab):
                print()
                part(server)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
