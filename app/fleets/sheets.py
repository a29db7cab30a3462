"""Ships' sheets for drawing outside a game, and documents made from what is in one."""

from collections.abc import Iterable

from app.engine.battle.base import BaseBattle
from app.engine.core.position import REFEREE
from app.engine.shipyard.documents import AnyShip, Document
from app.engine.shipyard.json_format import checked
from app.engine.shipyard.record import AnyShipyard, Sheet
from app.engine.shipyard.saving import ship_of
from app.engine.shipyard.staging import position_of
from app.fleets.parsed import clipped
from app.rulesets import RULESETS


def sheets_of(shipyard: AnyShipyard, ships: Iterable[AnyShip], clean: bool = False) -> list[Sheet]:
    battle = position_of(shipyard, (ship.but(damage=None) if clean else ship for ship in ships))
    view = RULESETS[shipyard.ruleset].view(battle, frozenset(), REFEREE)
    return shipyard.sheets(view.units)


def fleet_from(
    shipyard: AnyShipyard, battle: BaseBattle, unit_ids: Iterable[str], name: str
) -> Document:
    ships = [ship_of(shipyard, battle, battle.units[unit_id]) for unit_id in unit_ids]
    return checked(shipyard, "fleet", {"name": clipped(name), "ships": ships})
