"""What can be done with just the sheets, apart from marking them."""

from collections.abc import Iterator

from app.engine.battle.just_sheets import damage_offers
from app.engine.battle.steps import Busy
from app.engine.battle.turns import Done
from app.engine.core.commands import GAME, Offer
from app.rulesets.full_thrust.boarding import fight
from app.rulesets.full_thrust.combat import repairs
from app.rulesets.full_thrust.combat.results import Damage
from app.rulesets.full_thrust.referee.corrections import check_due
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.turn import sheet_tools


def can_fight(battle: Battle, ship: Ship) -> bool:
    return battle.fighting_aboard(ship) and not any(fight.second_round_objections(battle, ship))


def can_repair(battle: Battle, ship: Ship) -> bool:
    return repairs.can_repair(battle, ship) and not any(repairs.early_objections(battle, ship))


def offers(battle: Battle, busy: Busy) -> Iterator[Offer]:
    if GAME not in busy and not any(sheet_tools.reveal_objections(battle)):
        yield Offer("Reveal the orders", "order", None, sheet_tools.RevealOrders())
    for key in dict.fromkeys(ship.seat for ship in sheet_tools.unordered(battle)):
        yield Offer(
            f"{battle.seats[key].name}: the rest go straight on", "done", None, Done(seat=key)
        )
    for ship in battle.in_sight():
        if f"{GAME}/{ship.id}" not in busy:
            yield from damage_offers(ship, Damage)
        if ship.id in busy:
            continue
        if ship.checks_due:
            check = check_due(ship.id, ship.checks_due)
            yield Offer(f"Threshold check for {ship}", "fire", ship.id, check)
        if can_fight(battle, ship):
            yield Offer(f"Fight a round aboard {ship}", "board", ship.id, fight.Fight(unit=ship.id))
        if can_repair(battle, ship):
            yield Offer(
                f"{ship} makes its repairs", "repair", ship.id, repairs.Repair(unit=ship.id)
            )
