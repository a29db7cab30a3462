"""SIGKILL at random moments of concurrent play: python -m tests.faults.killing [KILLS] [SEED]

Four players share a game of each rule set, two to a link. Each keeps a ledger of what it sent and
what it was told, which is held against the journal whenever the server has started again.
"""

import json
import sqlite3
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

import httpx2

from tests.support.api_game import ApiGame
from tests.support.server import Server

SCENARIOS = ("terra-fleet-action", "ft-fleet-action"), ("terra-boarding", "ft-boarding")
KILLS_TO_A_GAME = 10
LONGEST_PLAY_SECONDS = 0.5
_KEYS = count()


class Player:
    def __init__(self, game, who, seed):
        self.game, self.who, self.random = game, who, Random(seed)
        self.acknowledged = {}
        """Each command by its key."""
        self.unanswered = None
        self.shown = None
        """The view that came with the latest acknowledgement."""

    def _next(self, view, key):
        chance = self.random.random()
        if self.who == "referee" and (chance < 0.3 or not view["offers"]):
            undo = chance < 0.1 or view["finished"]
            return {"type": "undo"} if undo else {"type": "note", "text": f"Note {key}."}
        return self.random.choice(view["offers"])["command"] if view["offers"] else None

    def send(self, key, command):
        self.unanswered = key, command
        answer = self.game.send(command, self.who, key)
        self.unanswered = None
        assert answer.status_code in (200, 403, 409), answer.text
        if answer.status_code == 200:
            self.acknowledged[key], self.shown = command, answer.json()
        return answer.status_code == 200

    def play(self, under_way):
        """Until the server has gone."""
        try:
            view = self.game.view(self.who)
            while True:
                command = self._next(view, key := f"k{next(_KEYS)}")
                if command and self.send(key, command):
                    view = self.shown
                    under_way.set()
                else:
                    time.sleep(0.01)
                    view = self.game.view(self.who)
        except httpx2.TransportError:
            return


def _journal(server, game):
    with closing(sqlite3.connect(server.database.path)) as db:
        query = "SELECT version, key, command FROM journal WHERE game = ? ORDER BY version"
        rows = db.execute(query, [game.made["id"]]).fetchall()
    assert [row[0] for row in rows] == list(range(game.view()["version"] + 1))
    return [(key, json.loads(command)["type"]) for _, key, command in rows[1:]]


def _notes(game):
    texts, page = [], {"more": True, "entries": [{"version": 0}]}
    while page["more"]:
        page = game.get("/log", after=page["entries"][-1]["version"]).json()
        texts += [entry["text"] for entry in page["entries"] if entry["kind"] == "note"]
    return texts


def audit(server, game, players, tally):
    saved = dict(_journal(server, game))
    unanswered = {player: player.unanswered for player in players if player.unanswered}
    for player in players:
        lost = player.acknowledged.keys() - saved.keys()
        assert not lost, f"Acknowledged and lost: {sorted(lost)}"
        if shown := player.shown:
            then = game.view(player.who, at=shown["version"])
            assert (then["state"], then["questions"]) == (shown["state"], shown["questions"])
            assert player.send(*list(player.acknowledged.items())[-1])
    for player, (key, command) in unanswered.items():
        tally["unanswered, and saved" if key in saved else "unanswered, not saved"] += 1
        assert player.send(key, command) or key not in saved
    ledger = [(key, each["type"]) for p in players for key, each in p.acknowledged.items()]
    stored, told = Counter(_journal(server, game)), Counter(ledger)
    assert stored == told, (
        f"Only stored: {[*stored - told]}. Only acknowledged: {[*told - stored]}."
    )
    notes = Counter(_notes(game))
    sent = Counter(f"Note: Note {key}." for key, kind in ledger if kind == "note")
    assert notes == sent, f"Only in the log: {[*notes - sent]}. Only sent: {[*sent - notes]}."


def _sit_down(server, random):
    tables = {}
    for scenario in random.choice(SCENARIOS):
        options = {"dice": ["app", "real"], "table": ["tape", "plotted"]}
        options = {name: random.choice(values) for name, values in options.items()}
        game = ApiGame(server.client, scenario, seed=random.randrange(1000), **options)
        links = ["referee", random.choice(list(game.made["tokens"]["seats"]))] * 2
        tables[game] = [Player(game, who, random.random()) for who in links]
    return tables


def _play_until_killed(server, tables, seconds):
    under_way = {game: threading.Event() for game in tables}
    with ThreadPoolExecutor(8) as pool:
        playing = [pool.submit(p.play, under_way[game]) for game in tables for p in tables[game]]
        began = all(each.wait(30) for each in under_way.values())
        time.sleep(seconds)
        server.process.kill()
    for each in playing:
        each.result()
    assert began
    server.kill()


def kill_repeatedly(server, kills, seed):
    random, tally = Random(seed), Counter()
    for first in range(0, kills, KILLS_TO_A_GAME):
        tables = _sit_down(server, random)
        for _ in range(min(KILLS_TO_A_GAME, kills - first)):
            _play_until_killed(server, tables, random.uniform(0, LONGEST_PLAY_SECONDS))
            server.start()
            tally["kills"] += 1
            with closing(sqlite3.connect(server.database.path)) as db:
                assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                assert db.execute("PRAGMA foreign_key_check").fetchall() == []
            for game, players in tables.items():
                game.client = server.client
                audit(server, game, players, tally)
        tally["acknowledged"] += sum(len(p.acknowledged) for each in tables.values() for p in each)
    return tally


def main(kills=100, seed=0):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        print(dict(kill_repeatedly(server, kills, seed)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
