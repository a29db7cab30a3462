"""Our own designs, and making a ship from one."""

from string import ascii_lowercase
from typing import Any

from app.engine.battle.base import NO_TAG
from app.engine.core.data_folder import DataFolder
from app.engine.core.model import without
from app.engine.core.position import Seat
from app.rulesets.full_thrust.shipyard import costs
from app.rulesets.full_thrust.state.armour import WornLayer
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.designs import Design, Part
from app.rulesets.full_thrust.state.factors import Factor, Trade
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.registry import CORE

DATA = DataFolder("app.rulesets.full_thrust")


def _design(written: dict[str, Any]) -> Design:
    """As `designs.toml` has it."""
    each = [
        without(part, "count") for part in written["parts"] for _ in range(part.get("count", 1))
    ]
    parts = {
        f"s{n}": part | ({"arcs": part["arcs"].split()} if "arcs" in part else {})
        for n, part in enumerate(each, 1)
    }
    return Design.model_validate(written | {"parts": parts})


DESIGNS = {key: _design(written) for key, written in DATA.toml("designs").items()}


def teleporter_surcharge(ship: Ship, points_each: int) -> int:
    fitted = sum(system.kind == "teleporter" for system in ship.systems.values())
    return fitted * (points_each - costs.TELEPORTER_POINTS)


def _fitted(part: Part) -> System:
    system = System(**dict(part))
    return system.but(rating=part.loads) if part.record.salvos == "holds" else system


def commission(
    battle: Battle, design: Design, seat: Seat, ship_id: str, name: str = "", **fields: object
) -> Ship:
    """A new ship. A hidden one takes no tag until it is revealed, so that it leaves no gap."""
    tag = fields.get("tag") or (NO_TAG if fields.get("hidden") else battle.free_tag(seat.side))
    crew = costs.crew_factors(design)
    trades: list[Trade] = ["marine"] * design.marines
    trades += ["crew"] * crew
    # A drive with no thrust is no system: it could be neither lost nor given up.
    parts = {k: part for k, part in design.parts.items() if part.kind != "drive" or part.rating}
    systems = {key: _fitted(part) for key, part in parts.items()}
    ship = Ship(
        id=ship_id,
        name=name or design.design,
        tag=NO_TAG,
        side=seat.side,
        seat=seat.id,
        first_side=seat.side,
        design=design.design,
        mass=design.mass,
        hull=design.hull,
        rows=design.rows,
        armour=design.armour,
        stealth_hull=design.stealth,
        orientation=design.orientation,
        edition=design.edition,
        file_points=design.file_points,
        notes=design.notes,
        crew=crew,
        marines=design.marines,
        merchant=design.merchant,
        vector=battle.moves_by_vector(seat.side),
        turns_at_rest=battle.settings.turns_at_rest,
        systems=systems | {kind: System(kind=kind) for kind in CORE},
        aboard=tuple(
            Factor(id=f"{ship_id}.{n}", trade=trade, side=seat.side, home=ship_id)
            for n, trade in enumerate(trades, 1)
        ),
    )
    ship = ship.with_layers(WornLayer(**dict(layer)) for layer in design.armour_layers)
    ship = ship.with_turrets_trained()
    surcharge = teleporter_surcharge(ship, battle.settings.teleporter_points)
    given = fields | {"tag": tag, "points": costs.points(design) + surcharge}
    return Ship.model_validate(dict(ship) | given)


def with_groups(battle: Battle, ship: Ship) -> Battle:
    """The battle with a group in each of a new ship's hangars that starts with one."""
    hangars = [(key, system.craft) for key, system in ship.systems.items() if system.craft]
    for place, (hangar, craft) in enumerate(hangars):
        mark = ascii_lowercase[place] if place < len(ascii_lowercase) else f".{place + 1}"
        group = Group(
            id=f"{ship.id}{mark}",
            name=f"{ship.name} {craft.record.name}",
            tag=ship.tag + mark,
            squadron=ship.squadron,
            side=ship.side,
            seat=ship.seat,
            type=craft,
            carrier=ship.id,
            hangar=hangar,
            craft=craft.size,
            endurance=craft.endurance,
        )
        battle = battle.with_piece(group)
    return battle
