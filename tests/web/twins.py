"""Two games played alike, and what an outsider sees of each."""

import json
import re
from contextlib import ExitStack, contextmanager
from itertools import cycle, groupby
from random import Random
from unittest.mock import patch

from fastapi.testclient import TestClient

from app.engine.core.position import REFEREE
from app.games.views import see_with_offers
from tests.support.open_stream import OpenStream

OUTSIDERS = ("patrol", "spectator")
RAIDERS = ("u5", "u6", "u7")
# That something has happened is no secret, so version numbers, and ids made of them, are left out.
# Each pattern begins with plain text, which is found many times faster than a choice of texts.
VERSIONS = [
    re.compile(rf"({start})\w+")
    for start in (
        *("told-", "line=", '"line":', '"version": ?', '"has": "'),
        *(r"a(?=\d+\.\d)(?<!\wa)", r'"n(?=\d+")'),
    )
]
CLOCK = re.compile(r'"now": ?[\d.]+')
INVITATION = re.compile(r'<div class=\\?"invitation\\?">.*?"code\\?">[^<]*', re.DOTALL)


class Twin:
    """A boarding scenario from set-up on, with a Patrol player and a spectator looking in."""

    def __init__(self, app, store, scenario, game_id=None):
        self.store, self.keys = store, iter(range(10**6))
        self.id = game_id or store.set_up(scenario, "referee", str(id(self)))
        self.links = {k.viewer.seat or k.viewer.role: k for k in store.access.room(self.id).links}
        self._app, self.clients, self.streams = app, {}, []
        for who in OUTSIDERS:
            self.let_in(who)

    def let_in(self, who):
        client = self.clients[who] = TestClient(self._app, headers={"Accept-Encoding": "identity"})
        client.get(f"/join/{self.links[who].token}")
        client.headers["Authorization"] = f"Bearer {self.links[who].token}"

    @property
    def view(self):
        return see_with_offers(self.store.open(self.id), REFEREE)

    def send(self, command):
        game = self.store.command(self.links["referee"], str(next(self.keys)), command)
        for stream in self.streams:
            stream.wait_for(game.version)

    @contextmanager
    def followed(self):
        url = f"/games/{self.id}/events"
        screens = [("patrol", {}), ("spectator", {}), ("spectator", {"display": "true"})]
        with ExitStack() as stack:
            self.streams = [
                stack.enter_context(OpenStream(self.clients[who], url, **query))
                for who, query in screens
            ]
            yield
        self.streams = []

    def do(self, kind, /, **fields):
        self.send({"type": kind, **fields})

    def read(self, who, path):
        answer = self.clients[who].get(path.replace("GAME", f"games/{self.id}"))
        assert answer.status_code == 200
        return self.unnumbered(answer.text)

    def pushed(self):
        """All that has gone down each outsider's stream, but for updates that change nothing."""
        version = self.store.open(self.id).version
        updates = [each for stream in self.streams for each in stream.up_to(version)]
        changes = [each for each in updates if each["html"] or each["order"]]
        return [
            self.unnumbered(json.dumps(each, ensure_ascii=False).replace('\\"', '"'))
            for each in changes
        ]

    def unnumbered(self, text):
        text = CLOCK.sub("", INVITATION.sub("", text.replace(self.id, "")))
        for pattern in VERSIONS:
            text = pattern.sub(r"\1", text)
        return text

    def now(self, random):
        state = self.store.open(self.id).state
        unit, target = random.choice(["u1", "u2"]), random.choice(RAIDERS)
        aim = f"at={state.round}.{state.step}&unit={unit}&target={target}"
        picks = random.choice(
            [
                f"{aim}&range={random.choice([5, 12])}&facing=aft&arc=F",
                f"{aim}&tab=board",
                f"sheet={random.choice(RAIDERS)}",
            ]
        )
        return [
            self.read("patrol", "/GAME"),
            self.read("patrol", f"/GAME?{picks}"),
            self.read("patrol", "/api/v1/GAME"),
            self.read("spectator", random.choice(["/GAME", "/GAME/display", "/api/v1/GAME"])),
        ]

    def past(self):
        # Both outsiders look at each old position, which need be rebuilt only once.
        at, rebuilt = self.store.at, {}

        def once(game, version):
            return rebuilt.get(version) or rebuilt.setdefault(version, at(game, version))

        seen, versions = [], range(self.store.open(self.id).version + 1)
        with patch.object(self.store, "at", once):
            for who in OUTSIDERS:
                views = (self.read(who, f"/api/v1/GAME?at={n}") for n in versions)
                seen += [view for view, _ in groupby(views)]
                seen += [self.read(who, "/api/v1/GAME/log"), self.read(who, "/GAME/log")]
                seen.append(self.read(who, "/GAME/news?after=0"))
        return seen

    def exports(self):
        """Every other moment of the replay, and every file."""
        moments = (f"/GAME/replay?at={n}&sheet=u7" for n in range(1, self.view.version, 2))
        files = (f"/api/v1/GAME/{name}" for name in ("report.html", "log.md", "log.csv"))
        paths = [*moments, *files, "/GAME/report", "/GAME/print"]
        return [self.read(who, path) for path, who in zip(paths, cycle(OUTSIDERS))]

    def copies(self, at):
        """A branch, a rematch and an imported archive, each with its own outsiders."""
        client, url = self.clients["patrol"], f"/api/v1/games/{self.id}"
        referee = {"Authorization": f"Bearer {self.links['referee'].token}"}
        archive = client.get(f"{url}/archive", headers=referee).content
        made = [
            client.post(f"{url}/branch", json={"at": at}, headers=referee),
            client.post(f"{url}/rematch", headers=referee),
            client.post("/api/v1/archives", content=archive),
        ]
        return [Twin(self._app, self.store, None, answer.json()["id"]) for answer in made]


def play_alike(twins, seed, allowed, between=lambda random: None, faces=None, taps=70):
    """The same public commands and dice in both, comparing what outsiders see after each."""
    plain, secret = twins
    with plain.followed(), secret.followed():
        _play(twins, Random(seed), allowed, between, faces, taps)
    assert '"kind":"fire"' in plain.read("patrol", "/api/v1/GAME/log")
    assert plain.past() == secret.past()


def _play(twins, random, allowed, between, faces, taps):
    plain, secret = twins
    for _ in range(taps):
        between(random)
        look = random.random()
        assert plain.now(Random(look)) == secret.now(Random(look))
        assert plain.pushed() == secret.pushed()
        view = plain.view
        if view.finished:
            break
        if view.questions:
            asked = view.questions[0]
            if asked.kind == "dice":
                answer = {"dice": random.choices(faces or range(1, asked.sides + 1), k=asked.count)}
            elif asked.budget:
                answer = {"picked": random.choice(asked.choice.samples)}
            else:
                answer = {"option": random.choice(asked.options).id}
            for twin in twins:
                twin.do("answer", question=twin.view.questions[0].id, **answer)
        else:
            offers = [offer for offer in view.offers if allowed(offer)]
            command = random.choices(offers, [0.3 if o.kind == "done" else 1 for o in offers])[
                0
            ].command
            for twin in twins:
                twin.send(command)
        if random.random() < 0.1:
            for twin in twins:
                twin.do("undo")
                twin.do("redo")
