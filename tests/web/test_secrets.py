"""Two games that differ only in a secret look the same to an outsider."""

import json
import re
from itertools import groupby
from random import Random

import pytest
from fastapi.testclient import TestClient

from app.engine.position import REFEREE
from app.games.views import see_with_offers

CORSAIRS = ("u5", "u6", "u7")
# That something has happened is no secret, so version numbers, and ids made of them, are left out.
VERSIONS = re.compile(
    r'(data-version="|data-tap="|told-|line=|"version": ?|\ba(?=\d+\.\d)|"n(?=\d+"))\w+'
)
INVITATION = re.compile(r'<div class="invitation">.*')


class Twin:
    """The Envoy's Passage, from set-up on, with a Patrol player and a spectator looking in."""

    def __init__(self, app, shelf):
        self.shelf, self.keys = shelf, iter(range(10**6))
        self.id = shelf.set_up("terra-boarding", "referee", str(id(self)))
        self.links = {k.viewer.seat or k.viewer.role: k for k in shelf.access.room(self.id).links}
        self.outsiders = {who: TestClient(app) for who in ("patrol", "spectator")}
        for who, client in self.outsiders.items():
            client.get(f"/join/{self.links[who].token}")
            client.headers["Authorization"] = f"Bearer {self.links[who].token}"

    @property
    def view(self):
        return see_with_offers(self.shelf.open(self.id), REFEREE)

    def send(self, command):
        self.shelf.command(self.links["referee"], str(next(self.keys)), command)

    def do(self, kind, **fields):
        self.send({"type": kind, **fields})

    def read(self, who, path):
        answer = self.outsiders[who].get(path.replace("GAME", f"games/{self.id}"))
        assert answer.status_code == 200
        return INVITATION.sub("", VERSIONS.sub(r"\1", answer.text.replace(self.id, "")))

    def now(self, random):
        state = self.shelf.open(self.id).state
        unit, target = random.choice(["u1", "u2"]), random.choice(CORSAIRS)
        aim = f"at={state.round}.{state.step}&unit={unit}&target={target}"
        picks = random.choice(
            [f"{aim}&range=5&facing=aft", f"{aim}&tab=board", f"sheet={random.choice(CORSAIRS)}"]
        )
        return [
            self.read("patrol", "/GAME"),
            self.read("patrol", f"/GAME?{picks}"),
            self.read("patrol", "/api/v1/GAME"),
            self.read("spectator", random.choice(["/GAME", "/GAME/display", "/api/v1/GAME"])),
        ]

    def past(self):
        seen = []
        for who in self.outsiders:
            views = (self.read(who, f"/api/v1/GAME?at={n}") for n in range(self.view.version + 1))
            seen += [view for view, _ in groupby(views)]
            seen += [self.read(who, "/api/v1/GAME/log"), self.read(who, "/GAME/log")]
        return seen


def play_alike(twins, seed, allowed, between=lambda random: None, faces=range(1, 11)):
    """The same public commands and dice in both, comparing what outsiders see after each."""
    random, (plain, secret) = Random(seed), twins
    for _ in range(70):
        between(random)
        look = random.random()
        assert plain.now(Random(look)) == secret.now(Random(look))
        view = plain.view
        if view.finished:
            break
        if view.questions:
            asked = view.questions[0]
            if asked.kind == "dice":
                answer = {"dice": random.choices(faces, k=asked.count)}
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
    assert " hits " in plain.read("patrol", "/api/v1/GAME/log")
    assert plain.past() == secret.past()


@pytest.fixture
def twins(app, shelf):
    return Twin(app, shelf), Twin(app, shelf)


@pytest.mark.parametrize("seed", range(4))
def test_hidden_ships_and_private_notes(twins, seed):
    plain, secret = twins
    secret.do("add_unit", seat="corsairs", design="battleship", name="Nemesis", hidden=True)
    *_, nemesis = secret.view.state.units
    secret.do("add_condition", side="patrol", goal="defeat", unit=nemesis.id)
    # Gallowglass is hidden in one game, and was never there in the other.
    secret.do("hide", unit="u7")
    plain.do("remove_unit", unit="u7")
    for twin in twins:
        twin.do("settings", settings={"turns": ["fleet", "unit"][seed % 2], "boarding": "missions"})
        twin.do("start", dice="real")

    def something_secret(random):
        moves = [
            o.command
            for o in secret.view.offers
            if o.unit in (nemesis.id, "u7") and o.kind == "move"
        ]
        others = [
            {"type": "note", "text": "The Envoy is a double", "private": True},
            {"type": "correct_unit", "unit": nemesis.id, "hull_left": random.randint(1, 9)},
            {"type": "add_unit", "seat": "corsairs", "design": "frigate", "hidden": True},
        ]
        if random.random() < 0.4:
            secret.send(random.choice(moves + others))
            if random.random() < 0.3:
                secret.do("undo")

    play_alike(twins, seed, lambda offer: True, something_secret)
    insider = secret.outsiders["patrol"].get(
        f"/api/v1/games/{secret.id}",
        headers={"Authorization": f"Bearer {secret.links['corsairs'].token}"},
    )
    assert "Nemesis" in insider.text


@pytest.mark.parametrize("seed", range(4))
def test_closed_sheets(twins, seed):
    """The sheets differ only where a 1 still fails and a 10 still succeeds."""
    for more, twin in enumerate(twins):
        twin.do("settings", settings={"boarding": ["ratio", "missions"][seed % 2]})
        for unit in CORSAIRS:
            armor = dict.fromkeys(("armor_fore", "armor_side", "armor_aft"), 7 + more)
            hull = {"hull_points": 60 + 30 * more, "threshold": 50 + 30 * more}
            numbers = {"target_number": 6 + more, "marines": 2 + 50 * more, "thrust": 10 + more}
            twin.do("correct_unit", unit=unit, **armor, **hull, **numbers)
            twin.do("correct_weapon", unit=unit, weapon="w1", accuracy=1 + more, range=20 + more)
        twin.do("correct_weapon", unit="u7", weapon="w2", salvos=20 + more, salvo_target=7 + more)
        twin.do("permit", sheets="closed")
        twin.do("start", dice="real")

    def between(random):
        if random.random() < 0.1:
            twins[1].do("correct_unit", unit="u5", marines=random.randint(1, 9), reason="stowaways")

    def reveals_nothing_by_itself(offer):
        return offer.kind != "board" and "shots" not in offer.command

    play_alike(twins, seed, reveals_nothing_by_itself, between, faces=(1, 10, 10))
    units = json.loads(twins[0].outsiders["patrol"].get(f"/api/v1/games/{twins[0].id}").text)[
        "state"
    ]["units"]
    assert [unit["hull_left"] is None for unit in units] == [
        unit["side"] == "corsairs" for unit in units
    ]


@pytest.mark.parametrize(
    "command",
    [
        {"type": "fire", "unit": "u1", "target": "u7"},
        {"type": "fire", "unit": "u1", "target": "u7", "round": 9},
        {"type": "launch", "unit": "u1", "target": "u7", "weapon": "w1"},
        {"type": "board", "unit": "u1", "target": "u7", "marines": 1},
        {"type": "move", "unit": "u7"},
        {"type": "surrender", "unit": "u7"},
        {"type": "done", "unit": "u7"},
        {"type": "hide", "unit": "u7", "hidden": False},
    ],
)
def test_no_refusal_tells_a_hidden_ship_from_none(twins, command):
    twins[0].do("remove_unit", unit="u7")
    twins[1].do("hide", unit="u7")
    answers = []
    for twin in twins:
        twin.do("start")
        twin.do("order_of_play", order=["corsairs"])
        twin.do("done")
        answer = twin.outsiders["patrol"].post(
            f"/api/v1/games/{twin.id}/commands", json={"key": "k", "command": command}
        )
        answers.append((answer.status_code, answer.json()))
    assert answers[0] == answers[1]
    assert answers[0][0] in (403, 409)
