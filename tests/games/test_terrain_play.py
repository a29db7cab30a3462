"""Random games among random terrain."""

import math
from itertools import pairwise
from random import Random

import pytest

from app.engine.core.refusals import Forbidden
from app.games.access import seat_viewer
from app.games.store import GameStore
from app.rulesets.sword_of_terra.movement.moving import Move, track
from tests.support.random_play import Sitting, play_out
from tests.support.thorough import seeds

SCENARIOS = ["terra-boarding", "ft-boarding", "terra-skirmish", "ft-skirmish", "ft-first-contact"]


def strewn(store, scenario, seed, **options):
    """Between the fleets, so that it is in the way."""
    random = Random(seed)
    places = [u.place for u in Sitting(store, scenario, table="plotted").game.state.units.values()]
    sitting = Sitting(store, scenario, seed=seed, **options)
    for kind in ("asteroid", "asteroid", "asteroid", "planet", "field", "cloud", "marker"):
        one, other = random.sample(places, 2)
        x, y = (one.x + other.x) / 2 + random.random(), (one.y + other.y) / 2 + random.random()
        radius = random.uniform(0.5, 2) if kind in ("asteroid", "planet") else random.uniform(4, 8)
        drift = {"x": random.choice((0, 0, -2)), "y": random.choice((0, 0, 1.5))}
        sitting.do("add_terrain", kind=kind, x=x, y=y, radius=radius, drift=drift)
    return sitting


def goes_through(body, start, end):
    """By points along the line, which shares nothing with the app's own sum."""
    points = (
        (start.x + (end.x - start.x) * n / 50, start.y + (end.y - start.y) * n / 50)
        for n in range(51)
    )
    return any(math.dist(point, (body.x, body.y)) < body.radius - 0.001 for point in points)


def lines_of(state, command):
    markers, fields = state.markers(), vars(command)
    if not (actor := markers.get(fields.get("source") or fields.get("unit"))) or not actor.place:
        return []
    if isinstance(command, Move):
        return list(pairwise(track(actor.place, command.legs)))
    start = fields["to"].place if fields.get("to") else actor.place
    target = markers.get(fields.get("target")) if command.type != "escort" else None
    end = fields["aim"].place if fields.get("aim") else target and target.place
    return [(start, end)] if end else [(start, start)] if fields.get("to") else []


@pytest.mark.parametrize("seed", seeds(2, 40))
def test_no_offer_crosses_what_blocks_it_and_every_one_can_be_played(store, database, seed):
    options = {"table": "plotted", "dice": ["app", "real"][seed % 2]}
    if seed % 5 in (1, 3) and seed > 10:
        options["movement"] = "vector"
    sitting, seen = strewn(store, SCENARIOS[seed % 5], seed, **options), []

    def check():
        game = sitting.game
        bodies = [each for each in game.state.terrain.values() if each.solid]
        for offer in sitting.view.offers:
            command = game.ruleset.read(offer.command)
            for start, end in lines_of(game.state, command):
                seen.append(command.type)
                for body in bodies:
                    leaving = command.type == "move" and body.holds(
                        game.state.units[command.unit].place
                    )
                    assert leaving or not goes_through(body, start, end), offer

    play_out(sitting, seed, check)
    assert seen
    assert GameStore(database).open(sitting.id) == sitting.game


@pytest.mark.parametrize("scenario", ["terra-skirmish", "ft-skirmish"])
def test_by_tape_a_game_with_terrain_takes_the_very_same_commands(store, scenario):
    plain, among = Sitting(store, scenario), Sitting(store, scenario)
    for kind in ("planet", "field", "cloud"):
        among.do("add_terrain", kind=kind, drift={"x": 1})
    for sitting in (plain, among):
        for _ in range(12):
            if sitting.game.state.step == "initiative":
                sitting.do("order_of_play", order=list(sitting.game.state.sides))
            else:
                sitting.do("done")
    assert plain.game.state.round > 2
    assert among.game.state.but(terrain={}) == plain.game.state


def test_a_seat_says_what_its_own_ships_meet_and_cannot_change_terrain_or_the_map(store):
    sitting = Sitting(store, "terra-boarding", play="sheets").do("add_terrain", kind="field")
    link, keys = store.access.room(sitting.id).link_for(seat_viewer("patrol")), iter(range(9))

    def give(kind, /, **fields):
        return store.command(link, f"own{next(keys)}", {"type": kind, **fields})

    give("meet_terrain", unit="u1", terrain="t1")
    assert any(line.fact.kind == "hazard" for line in sitting.log)
    for kind, fields in (
        ("meet_terrain", {"unit": "u5", "terrain": "t1"}),
        ("add_terrain", {"kind": "planet"}),
        ("correct_terrain", {"terrain": "t1", "x": 1}),
        ("remove_terrain", {"terrain": "t1"}),
    ):
        with pytest.raises(Forbidden):
            give(kind, **fields)
    mapped = Sitting(store, "terra-boarding", table="plotted")
    link = store.access.room(mapped.id).link_for(seat_viewer("patrol"))
    with pytest.raises(Forbidden, match="The map does the measuring"):
        give("fire", unit="u1", target="u5", cloud=False)
