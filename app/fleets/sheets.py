"""Ships' sheets for drawing outside a game, and documents made from what is in one."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, cast

from app.engine.battle.base import BaseBattle
from app.engine.core.position import REFEREE
from app.engine.shipyard.documents import AnyShip, Document
from app.engine.shipyard.json_format import checked
from app.engine.shipyard.staging import Shipyard, position_of, ship_of
from app.fleets.parsed import clipped
from app.rulesets import RULESETS


class Sheet(NamedTuple):
    ship: Any
    """The rule set's view of it."""
    groups: Sequence[Any] = ()


def sheets_among(units: Sequence[Any]) -> list[Sheet]:
    """Of a view's units, those whose sheets are open to it."""
    groups = [unit for unit in units if unit.kind == "group"]
    return [
        Sheet(unit, [group for group in groups if group.carrier == unit.id])
        for unit in units
        if unit.kind != "group" and not unit.closed and not unit.paper
    ]


def sheets_of(
    shipyard: Shipyard[Any], ships: Iterable[AnyShip], clean: bool = False
) -> list[Sheet]:
    battle = position_of(shipyard, (ship.but(damage=None) if clean else ship for ship in ships))
    view = RULESETS[shipyard.ruleset].view(battle, frozenset(), REFEREE)
    return sheets_among(cast(Any, view).units)


def fleet_from(
    shipyard: Shipyard[Any], battle: BaseBattle, unit_ids: Iterable[str], name: str
) -> Document:
    ships = [ship_of(shipyard, battle, battle.units[unit_id]) for unit_id in unit_ids]
    return checked(shipyard, "fleet", {"name": clipped(name), "ships": ships})
