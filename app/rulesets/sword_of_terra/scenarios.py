"""The built-in scenarios, read from `data/`."""

from app.engine.engagement import Condition
from app.engine.geometry import Place
from app.engine.position import Seat
from app.engine.ruleset import Scenario
from app.rulesets.sword_of_terra.battle import Battle, Side
from app.rulesets.sword_of_terra.catalogue import DESIGNS, commission, read_data
from app.rulesets.sword_of_terra.units import Design


def _scenario(scenario_id: str) -> Scenario[Battle]:
    written = read_data(f"{scenario_id}.toml")
    battle = Battle(
        briefing=" ".join(written["briefing"].split()), field=written["field"], sides={}, seats={}
    )
    for colour, side in enumerate(written["sides"]):
        battle = battle.with_side(
            Side(id=side["id"], name=side["name"], colour=colour, command_rating=side["command"])
        )
        for place in side["seats"]:
            seat = Seat(id=place["id"], name=place["name"], side=side["id"])
            battle = battle.but(seats=battle.seats | {seat.id: seat})
            squadron = seat.name if len(side["seats"]) > 1 else ""
            for unit in place["units"]:
                refit = {k: v for k, v in unit.items() if k not in ("name", "design", "place")}
                design = Design.model_validate(dict(DESIGNS[unit["design"]]) | refit)
                unit_id = f"u{len(battle.units) + 1}"
                made = commission(battle, design, seat, unit_id, unit["name"], squadron=squadron)
                x, y, heading = unit["place"]
                battle = battle.with_unit(made.but(place=Place(x=x, y=y, heading=heading)))
    named = {"": ""} | {unit.name: unit.id for unit in battle.units.values()}
    for side in written["sides"]:
        conditions = (
            *(Condition(**c | {"unit": named[c.get("unit", "")]}) for c in side.get("wins", [])),
            Condition(goal="last_side"),
            Condition(goal="points", round=written["last_round"]),
        )
        battle = battle.with_side(battle.sides[side["id"]].but(conditions=conditions))
    return Scenario(scenario_id, written["name"], written["summary"], written["last_round"], battle)


SCENARIOS = {
    name: _scenario(name) for name in ("terra-skirmish", "terra-boarding", "terra-fleet-action")
}
