"""The built-in scenarios, read from `data/`."""

from app.engine.engagement import Condition
from app.engine.geometry import Place
from app.engine.position import Seat
from app.engine.ruleset import Scenario
from app.rulesets.full_thrust.battle import Battle, Side
from app.rulesets.full_thrust.catalogue import DESIGNS, commission, read_data, with_groups


def _scenario(scenario_id: str) -> Scenario[Battle]:
    written = read_data(f"{scenario_id}.toml")
    conditions = (
        Condition(goal="last_side"),
        Condition(goal="points", round=written["last_round"]),
    )
    battle = Battle(
        briefing=" ".join(written["briefing"].split()), field=written["field"], sides={}, seats={}
    )
    for colour, side in enumerate(written["sides"]):
        battle = battle.with_side(
            Side(id=side["id"], name=side["name"], colour=colour, conditions=conditions)
        )
        for place in side["seats"]:
            seat = Seat(id=place["id"], name=place["name"], side=side["id"])
            battle = battle.but(seats=battle.seats | {seat.id: seat})
            squadron = seat.name if len(side["seats"]) > 1 else ""
            going = {"speed": side["speed"], "course": side["course"], "squadron": squadron}
            for unit in place["units"]:
                design, ship_id = DESIGNS[unit["design"]], f"u{len(battle.units) + 1}"
                ship = commission(battle, design, seat, ship_id, unit["name"], **going)
                x, y = unit["place"]
                ship = ship.but(place=Place(x=x, y=y, heading=ship.heading))
                battle = with_groups(battle.with_unit(ship), ship)
    return Scenario(scenario_id, written["name"], written["summary"], written["last_round"], battle)


SCENARIOS = {name: _scenario(name) for name in ("ft-skirmish", "ft-boarding", "ft-fleet-action")}
