"""Small positions for Blue's captain. Every ship starts at speed 4, heading east."""

from app.engine.autoplay.briefing import brief
from app.engine.autoplay.deciding import decide
from app.engine.battle.conditions import Condition
from app.engine.space.terrain import Terrain
from app.rulesets.full_thrust import FULL_THRUST
from tests.rulesets.full_thrust.story import Story, ship

EAST, WEST, NORTH = 90, 270, 0


def facing(ours, at, settings=None, **enemies):
    """Heron, at that place, against ships that are each a design and a place. Each is worth 100."""
    red = {name: design or ship() for name, (design, _) in enemies.items()}
    game = Story({"aft_fire": "forbidden"} | (settings or {}), (), blue={"Heron": ours}, red=red)
    game.plot(Heron=at, **{name: place for name, (_, place) in enemies.items()})
    return worth_100(game)


def worth_100(game):
    game.state = game.state.but(units={k: u.but(points=100) for k, u in game.state.units.items()})
    return game


def with_way(game, **way):
    blue = game.state.sides["blue"]
    game.state = game.state.with_side(blue.but(conditions=(*blue.conditions, Condition(**way))))
    return game


def with_terrain(game, kind, x, y, radius):
    piece = Terrain(id="it", kind=kind, name="Cinder", x=x, y=y, radius=radius)
    game.state = game.state.with_terrain(piece)
    return game


def decision(game, temper="steady"):
    known = brief(FULL_THRUST, game.state, game.actions, "blue", temper)
    return decide(FULL_THRUST.captains.best, known)


def choice(game, temper="steady"):
    return decision(game, temper).command


def obeyed(game, temper="steady"):
    """Blue's next command is carried out."""
    fields = choice(game, temper).as_json()
    return game.do(fields.pop("type"), **fields)


def sailed(game, turns, temper="steady"):
    """The captain gives Heron's orders. Nobody does anything else."""
    for _ in range(turns):
        if game.state.on_table(game["Heron"]) and not game.state.result:
            obeyed(game, temper) if game["Heron"].activity == "waiting" else None
            game.to("initiative").to("orders")
    return game
