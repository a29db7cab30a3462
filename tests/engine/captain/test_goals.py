"""Two sides of two ships, each of 100 points: so a victory is worth 200."""

from app.engine.battle.conditions import Condition
from app.engine.captain.goals import Exit, goals_of
from app.engine.space.terrain import Terrain
from tests.rulesets.full_thrust.story import Story, ship

BEACON = Terrain(id="beacon", kind="marker", name="Beacon", x=9, y=9, radius=4)


def battle(blue=(), red=(), **changes):
    state = Story(blue={"A": ship(), "B": ship()}, red={"Y": ship(), "Z": ship()}).state
    units = {key: unit.but(points=100) for key, unit in state.units.items()}
    units["Z"] = units["Z"].but(objectives=("Plans",))
    for side, ways in (("blue", blue), ("red", red)):
        state = state.with_side(state.sides[side].but(conditions=tuple(ways)))
    return state.but(units=units, terrain={"beacon": BEACON}, **changes)


def test_ships_that_must_escape_share_the_victory_and_both_sides_know_it():
    state = battle([Condition(goal="escape", units=("A", "B", "unseen"), count=2, edge="east")])
    for side in state.sides:
        goals = goals_of(state, side)
        assert goals.worth == {"A": 200, "B": 200, "Y": 100, "Z": 100}
        assert goals.exits == dict.fromkeys("AB", Exit("east", False, 100))


def test_a_way_that_scores_is_worth_its_points():
    goals = goals_of(battle([Condition(goal="defeat", unit="Y", points=30)]), "blue")
    assert (goals.worth["Y"], goals.exits, goals.rounds_left) == (130, {}, None)


def test_only_the_side_that_needs_an_objective_wants_its_ship_whole():
    state = battle([Condition(goal="hold", objective="plans")])
    assert goals_of(state, "blue").wanted_whole == {"Z"}
    assert not goals_of(state, "red").wanted_whole


def test_an_enemys_zone_matters_until_its_round_is_over():
    red = [Condition(goal="zone", zone="beacon", round=3), Condition(goal="points", round=6)]
    goals = goals_of(battle(red=red, round=3), "blue")
    assert (goals.stations, goals.rounds_left) == (((BEACON, 3, 200),), 3)
    assert not goals_of(battle(red=red, round=4), "blue").stations
