"""Ships' sheets for drawing outside a game, and documents made from what is in one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.engine.battle.base import BaseBattle
from app.engine.battle.base_views import PieceView
from app.engine.core.position import REFEREE
from app.engine.shipyard.documents import AnyShip, Document
from app.engine.shipyard.json_format import checked
from app.engine.shipyard.staging import AnyShipyard, position_of, ship_of
from app.fleets.parsed import clipped
from app.rulesets import RULESETS
from app.rulesets.full_thrust import view as full_thrust
from app.rulesets.sword_of_terra import view as sword_of_terra


class Sheet(NamedTuple):
    ship: full_thrust.SheetView | sword_of_terra.SheetView
    groups: Sequence[full_thrust.GroupView] = ()

    @property
    def manoeuvre(self) -> str:
        """What an order sheet reminds its player of."""
        if isinstance(ship := self.ship, full_thrust.SheetView):
            return f"thrust {ship.thrust}"
        turn = f", turn {ship.turning_cost}, {ship.turning_distance:g}″"
        return f"Thrust {ship.thrust}{turn if ship.kind == 'ship' else ''}"

    @property
    def has_written_orders(self) -> bool:
        return isinstance(self.ship, full_thrust.SheetView)


def sheets_among(units: Sequence[PieceView]) -> list[Sheet]:
    """Of a view's units, those whose sheets are open to it."""
    groups: dict[str, list[full_thrust.GroupView]] = {}
    for unit in units:
        if isinstance(unit, full_thrust.GroupView):
            groups.setdefault(unit.carrier, []).append(unit)
    return [
        Sheet(unit, groups.get(unit.id, []))
        for unit in units
        if isinstance(unit, full_thrust.SheetView | sword_of_terra.SheetView) and not unit.paper
    ]


def sheets_of(shipyard: AnyShipyard, ships: Iterable[AnyShip], clean: bool = False) -> list[Sheet]:
    battle = position_of(shipyard, (ship.but(damage=None) if clean else ship for ship in ships))
    view = RULESETS[shipyard.ruleset].view(battle, frozenset(), REFEREE)
    return sheets_among(view.units)


def fleet_from(
    shipyard: AnyShipyard, battle: BaseBattle, unit_ids: Iterable[str], name: str
) -> Document:
    ships = [ship_of(shipyard, battle, battle.units[unit_id]) for unit_id in unit_ids]
    return checked(shipyard, "fleet", {"name": clipped(name), "ships": ships})
