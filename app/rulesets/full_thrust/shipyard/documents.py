"""Full Thrust's ship files, and the damage that a ship carries from one battle to the next."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from app.engine.core.input_types import NUMBER, Count
from app.engine.core.model import Frozen
from app.engine.core.position import Seat
from app.engine.shipyard import documents
from app.engine.shipyard.documents import Key
from app.engine.shipyard.record import Shipyard, for_designs, for_ships
from app.rulesets.full_thrust.shipyard import costs, legality
from app.rulesets.full_thrust.shipyard.catalogue import DATA, DESIGNS, commission, with_groups
from app.rulesets.full_thrust.shipyard.sheets import features, sheets
from app.rulesets.full_thrust.shipyard.upgrades import UPGRADES
from app.rulesets.full_thrust.state.armour import MOST_LAYERS, Harm, LayerWear, land
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Attacker, Group
from app.rulesets.full_thrust.state.designs import (
    MOST_PARTS,
    Boxes,
    Design,
    Part,
)
from app.rulesets.full_thrust.state.factors import Factor, Trade
from app.rulesets.full_thrust.state.settings import SETTINGS
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.registry import CORE


class Wear(Frozen):
    """What has befallen one system."""

    hits: Count = 0
    lasting: Count = 0
    spent: bool = False
    turns_left: Count = 0
    loads_used: Count = 0
    shots_used: Count = 0
    craft_lost: Count = 0
    rating: Count | None = None
    """One that the referee gave it, and that no part can be built with."""


class Damage(Frozen):
    hull_lost: Boxes = 0
    armour_lost: Boxes = 0
    """In all. Without `layers`, it is taken from the outside in."""
    layers: Annotated[tuple[LayerWear, ...], Field(max_length=MOST_LAYERS)] = ()
    crew_lost: Boxes = 0
    marines_lost: Annotated[int, Field(ge=-999, le=400)] = 0
    """Below nothing, for a ship that has more aboard than its own: a prize, say."""
    systems: Annotated[dict[Key, Wear], Field(max_length=MOST_PARTS + len(CORE))] = {}


FleetShip = documents.FleetShip[Design, Damage]


class ScenarioShip(documents.ScenarioShip[Design, Damage]):
    speed: Annotated[int, Field(ge=0, le=9999), NUMBER] = 0
    course: Annotated[int, Field(ge=1, le=12), NUMBER] = 12


class ScenarioSide(documents.ScenarioSide[ScenarioShip]):
    movement: Literal["cinematic", "vector"] | None = None


def _worn(system: System, wear: Wear) -> System:
    hits = min(system.most_hits, max(wear.hits, wear.lasting))
    return system.but(
        rating=system.rating if wear.rating is None else wear.rating,
        hits=hits,
        lasting=min(hits, wear.lasting),
        spent=wear.spent and system.kind not in CORE,
        turns_left=wear.turns_left if hits and system.kind in CORE else 0,
        loads=max(0, system.loads - wear.loads_used),
        shots_used=min(wear.shots_used, max(0, system.shots - 1)),
    )


def _with_worn_armour(ship: Ship, damage: Damage) -> Ship:
    if len(damage.layers) != len(ship.layers) or not ship.layers:
        lost = Harm(on_armour=damage.armour_lost)
        return ship.with_layers_left(land(ship.layers_left, lost).left)
    layers = zip(ship.layers, damage.layers, strict=True)
    return ship.with_layers(layer.but(**dict(wear)).with_lost(wear.lost) for layer, wear in layers)


def _damaged(ship: Ship, damage: Damage) -> Ship:
    """However much damage a file claims, the ship arrives afloat."""
    crew_lost = min(ship.crew, damage.crew_lost)
    left: dict[Trade, int] = {
        "marine": ship.marines - damage.marines_lost,
        "crew": ship.crew - crew_lost,
    }
    trades = [trade for trade, count in left.items() for _ in range(count)]
    worn = {k: _worn(ship.systems[k], w) for k, w in damage.systems.items() if k in ship.systems}
    return _with_worn_armour(ship, damage).but(
        hull_lost=min(ship.hull - 1, damage.hull_lost),
        crew_lost=crew_lost,
        systems=ship.systems | worn,
        aboard=tuple(
            ship.aboard[0].but(id=f"{ship.id}.{n}", trade=trade)
            for n, trade in enumerate(trades, 1)
        ),
    )


def launch(
    battle: Battle, listed: FleetShip, seat: Seat, ship_id: str, /, **fields: object
) -> Battle:
    fields |= {"tag": listed.tag, "squadron": listed.squadron, "objectives": listed.objectives}
    ship = commission(battle, listed.design, seat, ship_id, listed.name, **fields)
    ship = _damaged(ship, listed.damage) if listed.damage else ship
    ship = ship.but(place=ship.place and ship.place.but(heading=ship.heading))
    battle = with_groups(battle.with_unit(ship), ship)
    for group in battle.docked(ship_id) if listed.damage else ():
        if listed.damage and (wear := listed.damage.systems.get(group.hangar)):
            battle = battle.with_piece(group.but(craft=max(0, group.craft - wear.craft_lost)))
    return battle


def _groups_of(battle: Battle, ship: Ship) -> dict[str, Group]:
    """By hangar. Those still in flight come home, and one that has landed keeps its place."""
    own = (g for g in battle.groups.values() if (g.carrier, g.side) == (ship.id, ship.side))
    return {g.hangar: g for g in sorted(own, key=lambda g: not g.flying) if g.craft}


def _built_rating(system: System) -> int:
    if (number := system.record.number) is None:
        return system.rating
    return max(number.least, min(system.rating, number.most or system.rating))


def _as_built(system: System, group: Group | None) -> dict[str, object]:
    part = system.but(rating=_built_rating(system), craft=group.type if group else system.craft)
    if part.record.salvos == "holds":
        part = part.but(rating=0, loads=max(part.rating, part.loads))
    return part.model_dump(include=set(Part.model_fields), exclude_defaults=True)


def _wear(ship: Ship, groups: dict[str, Group]) -> Iterator[tuple[str, Wear]]:
    for key, system in ship.systems.items():
        group = groups.get(key)
        craft = group.type if group else system.craft
        wear = Wear(
            **system.model_dump(include={"hits", "lasting", "spent", "turns_left", "shots_used"}),
            loads_used=max(0, system.rating - system.loads)
            if system.record.salvos == "holds"
            else 0,
            craft_lost=max(0, craft.size - (group.craft if group else 0)) if craft else 0,
            rating=None if system.rating == _built_rating(system) else system.rating,
        )
        if wear != Wear():
            yield key, wear


def _stranded(battle: Battle, side: str) -> Iterator[Factor]:
    """Its people who outlive the battle, but whom none of its ships or their groups carry.

    Those in space turn back. Those aboard another side's ship get away only if their side won.
    """
    kept = [ship for ship in battle.units.values() if ship.side == side and not ship.lost]
    landing = {group.id for ship in kept for group in _groups_of(battle, ship).values()}
    flying = (g for g in battle.groups.values() if g.flying and g.craft and g.id not in landing)
    carriers: list[Ship | Attacker] = [*flying, *battle.salvos.values(), *battle.parties.values()]
    if battle.result and battle.result.winners == (side,):
        carriers += (ship for ship in battle.units.values() if ship.side != side)
    return (bf for carrier in carriers for bf in carrier.aboard if bf.side == side)


def _coming_home(battle: Battle, ship: Ship) -> list[Factor]:
    """Once the game is over. Those whose own ship is gone go to their side's first."""
    kept = [k for k, s in battle.units.items() if s.side == ship.side and not (s.lost or s.paper)]
    if not battle.result or ship.id not in kept:
        return []
    stranded = _stranded(battle, ship.side)
    return [bf for bf in stranded if ship.id == (bf.home if bf.home in kept else kept[0])]


def record(battle: Battle, ship_id: str) -> dict[str, object]:
    """Its side's people stay where the battle left them, so a prize keeps its prize crew."""
    ship = battle.unit(ship_id)
    groups = _groups_of(battle, ship)
    people = [*ship.people(ship.side), *(bf for group in groups.values() for bf in group.aboard)]
    people += _coming_home(battle, ship)
    crew = sum(bf.trade == "crew" for bf in people)
    design = ship.model_dump(include=Design.model_fields.keys() - {"parts", "layers"})
    design["stealth"] = ship.stealth_hull
    design["layers"] = [layer.model_dump(include={"boxes", "regrowing"}) for layer in ship.layers]
    design["parts"] = {
        key: _as_built(system, groups.get(key))
        for key, system in ship.systems.items()
        if system.kind not in CORE
    }
    damage = Damage.model_construct(
        hull_lost=ship.hull_lost,
        armour_lost=ship.armour_lost,
        layers=tuple(layer.wear for layer in ship.layers if ship.armour_lost),
        crew_lost=max(0, ship.crew - crew),
        marines_lost=ship.marines - (len(people) - crew),
        systems=dict(_wear(ship, groups)),
    )
    return {"design": design, "damage": damage.model_dump(exclude_defaults=True) or None}


def _thrust(design: Design) -> int:
    return sum(part.rating for part in design.parts.values() if part.kind == "drive")


def outline(design: Design) -> str:
    return f"mass {design.mass}, hull {design.hull}, thrust {_thrust(design)}"


def figures(design: Design) -> dict[str, object]:
    crew = costs.crew_factors(design)
    return {
        "mass": design.mass,
        "mass_used": costs.mass_used(design),
        "hull_rows": costs.hull_rows(design.hull, design.rows),
        "armour": design.armour,
        "layers": [layer.model_dump() for layer in design.armour_layers],
        "edition": design.edition,
        "orientation": design.orientation,
        "stealth": design.stealth,
        "own_points": costs.own_points(design),
        "thrust": _thrust(design),
        "marines": design.marines,
        "crew_factors": crew,
        "crew_boxes": costs.crew_boxes(design.hull, crew),
        "manual": [part.name for part in design.parts.values() if part.is_manual],
        "parts": [
            part.model_dump(exclude_defaults=True) | {"name": part.name}
            for part in design.parts.values()
        ],
    }


SHIPYARD = Shipyard(
    ruleset="full-thrust",
    empty=Battle(sides={}, seats={}),
    settings=SETTINGS,
    catalogue=DESIGNS,
    scenario_files=DATA.scenarios(
        "ft-skirmish", "ft-boarding", "ft-fleet-action", "ft-first-contact", "ft-convoy"
    ),
    design_model=documents.DesignDocument[Design],
    fleet_model=documents.Fleet[FleetShip],
    scenario_model=documents.ScenarioDocument[ScenarioSide],
    ship_model=ScenarioShip,
    side_model=ScenarioSide,
    launch=for_ships(Design, Damage, launch),
    record=record,
    points=for_designs(Design, costs.points),
    faults=for_designs(Design, legality.faults),
    outline=for_designs(Design, outline),
    features=for_designs(Design, features),
    sheets=sheets,
    figures=for_designs(Design, figures),
    upgrades=UPGRADES,
)
