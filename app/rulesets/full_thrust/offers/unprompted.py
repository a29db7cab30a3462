"""What a ship or a group may do though no step waits for it. None of it is offered."""

from collections.abc import Iterator

from app.engine.core.commands import Offer
from app.rulesets.full_thrust.boarding import crossing
from app.rulesets.full_thrust.craft import hangars
from app.rulesets.full_thrust.movement import moving
from app.rulesets.full_thrust.offers.boarding import parties
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship


def actions(battle: Battle, ship: Ship | Group) -> Iterator[Offer]:
    if isinstance(ship, Group):
        carrier = battle.units.get(ship.carrier)
        if carrier and battle.on_table(carrier) and ship in hangars.deployable(battle, carrier):
            yield Offer(f"{ship} begins in flight", "move", ship.id, hangars.Deploy(unit=ship.id))
        return
    if not battle.on_table(ship):
        return
    if battle.step == "move" or (battle.step == "allocate" and ship.activity != "done"):
        for route in crossing.routes(battle, ship):
            yield from parties(battle, ship, route)
    for ftl, words in ((False, "leaves the table"), (True, "jumps out")):
        if not any(moving.leave_objections(battle, ship, ftl)):
            yield Offer(f"{ship} {words}", "leave", ship.id, moving.Leave(unit=ship.id, ftl=ftl))
    yield Offer(f"{ship} surrenders", "leave", ship.id, moving.Surrender(unit=ship.id))
