"""Two games that differ only in a secret look the same to an outsider."""

import json
from dataclasses import replace
from random import Random

import pytest

from app.games.scenarios import SCENARIOS
from tests.support.thorough import further, seeds
from tests.web.twins import RAIDERS, Twin, play_alike


@pytest.fixture
def twins(app, store, monkeypatch):
    """Without the briefing, which names Gallowglass, and so reads differently if it is hidden."""
    ruleset, scenario = SCENARIOS["terra-boarding"]
    unbriefed = replace(scenario, position=scenario.position.but(briefing=""))
    monkeypatch.setitem(SCENARIOS, scenario.id, (ruleset, unbriefed))
    return Twin(app, store, "terra-boarding"), Twin(app, store, "terra-boarding")


@pytest.mark.parametrize("seed", seeds(1, 4))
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
            before = secret.store.open(secret.id).current.row.play
            secret.send(random.choice(moves + others))
            if random.random() < 0.3 and secret.store.open(secret.id).current.row.play != before:
                secret.do("undo")

    play_alike(twins, seed, lambda offer: True, something_secret)
    insider = secret.clients["patrol"].get(
        f"/api/v1/games/{secret.id}",
        headers={"Authorization": f"Bearer {secret.links['corsairs'].token}"},
    )
    assert "Nemesis" in insider.text


@pytest.mark.parametrize("seed", seeds(1, 4))
def test_closed_sheets(twins, seed):
    """The sheets differ only where a 1 still fails and a 10 still succeeds."""
    for more, twin in enumerate(twins):
        twin.do("settings", settings={"boarding": ["ratio", "missions"][seed % 2]})
        for unit in RAIDERS:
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
    units = json.loads(twins[0].clients["patrol"].get(f"/api/v1/games/{twins[0].id}").text)[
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
        answer = twin.clients["patrol"].post(
            f"/api/v1/games/{twin.id}/commands", json={"key": "k", "command": command}
        )
        answers.append((answer.status_code, answer.json()))
    assert answers[0] == answers[1]
    assert answers[0][0] in (403, 409)


@pytest.mark.parametrize(
    ("scenario", "design", "table", "taps"),
    [
        ("terra-boarding", "battleship", "tape", 0),
        ("ft-boarding", "carrier", "plotted", 0),
        further("terra-boarding", "battleship", "plotted", 20),
        further("ft-boarding", "carrier", "tape", 70),
    ],
)
def test_a_ship_that_is_still_due(app, store, scenario, design, table, taps):
    """In the other game it was never there. Ways to win count it, or name it with others."""
    twins = plain, secret = Twin(app, store, scenario), Twin(app, store, scenario)
    raiders = secret.view.state.sides[1].id
    ship = {"type": "add_unit", "seat": raiders, "design": design, "name": "Nemesis"}
    for twin in twins:
        twin.send(ship | {"hidden": True})
        twin.do("settings", settings={"table": table})
    nemesis = next(unit.id for unit in secret.view.state.units if unit.name == "Nemesis")
    if table == "plotted":
        secret.do("place", unit=nemesis, x=5, y=5)
    else:
        secret.do("set_due", unit=nemesis, edge="north")
    secret.do("set_due", unit=nemesis, in_round=4, after="u1", delay=3)
    for twin in twins:
        twin.do("add_condition", side="patrol", goal="break", share=90)
        twin.do("add_condition", side="patrol", goal="defeat", units=[*RAIDERS, nemesis], count=3)
    plain.do("remove_unit", unit=nemesis)
    plain.do("note", text="So that both games have as many moments", private=True)
    for twin in twins:
        twin.do("start", dice="real")
    if taps:
        play_alike(twins, 1, lambda offer: True, taps=taps)
    else:
        with plain.followed(), secret.followed():
            secret.do("set_due", unit=nemesis, delay=2)
            plain.do("note", text="As many moments again", private=True)
            for twin in twins:
                twin.do("set_round", round_number=3)
            assert plain.pushed() == secret.pushed()
        assert plain.now(Random(1)) == secret.now(Random(1))
    exported = secret.exports()
    assert exported == plain.exports()
    assert "Nemesis" not in str(exported)
    secret.do("set_round", round_number=4)
    assert "Nemesis" in secret.read("patrol", "/GAME")


def test_with_closed_sheets_a_spectators_report_has_a_joint_party_but_not_its_losses(twins):
    """8 against 4 is 2:1, so a 4 is a Draw. The ally's share of the losses differs."""
    for twin, ally in zip(twins, (2, 6), strict=True):
        twin.do("settings", settings={"boarding": "ratio"})
        twin.do("permit", sheets="closed")
        for unit, marines in {"u1": 4, "u5": 6, "u6": 6}.items():
            twin.do("correct_unit", unit=unit, marines=marines)
        twin.do("start", dice="real")
        twin.do("order_of_play", order=["corsairs"])
        while ("u5", "board") not in {(offer.unit, offer.kind) for offer in twin.view.offers}:
            twin.send(twin.view.offers[-1].command)
        allies = [{"unit": "u6", "marines": ally}]
        twin.do("board", unit="u5", target="u1", marines=8 - ally, range=1, joined_by=allies)
        while questions := twin.view.questions:
            (asked,) = questions
            given = {"dice": [4]} if asked.kind == "dice" else {"option": asked.options[0].id}
            twin.do("answer", question=asked.id, **given)
        twin.do("end_game", winners=["patrol"])
    assert len({twin.view.state.units[5].marines for twin in twins}) == 2
    (report,) = {twin.read("spectator", "/GAME/report") for twin in twins}
    assert "joins in boarding" in report
