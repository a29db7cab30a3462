"""Small positions for Blue's captain. The plain ship has Thrust 8, and Armor 8, 6 and 4."""

from app.engine.autoplay.briefing import brief
from app.engine.autoplay.deciding import decide
from app.rulesets.sword_of_terra import SWORD_OF_TERRA
from tests.rulesets.sword_of_terra.story import Story

NORTH, EAST, SOUTH, WEST = 0, 90, 180, 270


def table(blue, red, settings=None, wins=None):
    """Each fleet gives a design and a place by name. Red moves and attacks first."""
    fleets = {
        side: {name: design for name, (design, _) in fleet.items()}
        for side, fleet in (("red", red), ("blue", blue))
    }
    ways = {"blue": [*(wins or ()), {"goal": "last_side"}]}
    game = Story(settings, wins=ways, **fleets)
    return game.plot(**{name: place for name, (_, place) in (blue | red).items()})


def after_red(game):
    return game.do("done", side="red") if game.state.turn == "red" else game


def to_move(game):
    return after_red(game.to_movement())


def to_attack(game):
    return after_red(game.to_attack())


def decision(game, temper="steady"):
    known = brief(SWORD_OF_TERRA, game.state, game.actions, "blue", temper)
    return decide(SWORD_OF_TERRA.captains.best, known)


def choice(game, temper="steady"):
    return decision(game, temper).command


def obeyed(game, temper="steady"):
    fields = choice(game, temper).as_json()
    return game.do(fields.pop("type"), **fields)


def sailed(game, rounds, temper="steady"):
    """The captain moves Heron. Nobody does anything else."""
    for _ in range(rounds):
        if game["Heron"].fate == "in_play" and not game.state.result:
            obeyed(to_move(game), temper)
            while game.state.step in ("move", "attack"):
                game.do("done")
    return game
