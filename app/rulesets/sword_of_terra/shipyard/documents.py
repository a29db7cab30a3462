"""Sword of Terra's documents, and the damage that a unit carries from one battle to the next."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from app.engine.core.input_types import (
    NO_BLANKS,
    NUMBER,
    Bonus,
    Count,
    Distance,
    Line,
    Name,
    Positive,
)
from app.engine.core.model import Frozen
from app.engine.core.position import Seat
from app.engine.core.words import counted
from app.engine.shipyard import documents
from app.engine.shipyard.documents import GATHERED, Key, Names, Points
from app.engine.shipyard.record import Shipyard, for_designs, for_ships
from app.rulesets.sword_of_terra.shipyard.catalogue import DATA, DESIGNS, commission
from app.rulesets.sword_of_terra.shipyard.sheets import features, sheets
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.settings import SETTINGS
from app.rulesets.sword_of_terra.state.units import (
    ARCS,
    FEW,
    MOST_CRAFT,
    WEARING,
    Arcs,
    Design,
    Kind,
    Unit,
    Weapon,
)


class WrittenWeapon(Frozen):
    name: Name
    count: Positive = 1
    battery: bool = True
    arcs: Arcs = ARCS
    range: Distance = 0
    accuracy: Bonus = 0
    power: Bonus = 0
    damage: Positive = 1
    missiles: Count = 0
    speed: Distance = 0
    salvos: Count = 0
    salvo_target: Count = 8


class WrittenSystem(Frozen):
    name: Name


class WrittenDesign(Frozen):
    """A `Design` within the limits of what people may write. Play can take a unit beyond them."""

    design: Name
    kind: Kind = "ship"
    target_number: Count
    armor_fore: Count
    armor_side: Count = 0
    armor_aft: Count = 0
    hull_points: Positive
    threshold: Count = 0
    thrust: Count = 0
    turning_cost: Count = 0
    turning_distance: Distance = 0
    marines: Count = 0
    points: Points = 0
    weapons: Annotated[dict[Key, WrittenWeapon], FEW] = {}
    systems: Annotated[dict[Key, WrittenSystem], FEW] = {}
    objectives: Names = ()


def _within_limits(written: object) -> object:
    if isinstance(written, Design):
        return written
    return WrittenDesign.model_validate(written).model_dump()


Drawn = Annotated[Design, BeforeValidator(_within_limits)]
Grown = Annotated[int, Field(ge=0, le=9999), NUMBER]


class Wear(Frozen):
    lost: Count = 0
    salvos_used: Count = 0


class Damage(Frozen):
    """Thrust, Turning Cost, Armor and marines are as they now stand, where that has changed."""

    hull_lost: Count = 0
    accuracy: Annotated[int, Field(ge=-999, le=20), NUMBER] = 0
    thrust: Count | None = None
    turning_cost: Grown | None = None
    armor_fore: Count | None = None
    armor_side: Count | None = None
    armor_aft: Count | None = None
    marines: Grown | None = None
    weapons: Annotated[dict[Key, Wear], FEW] = {}
    systems: Annotated[tuple[Key, ...], FEW] = ()
    """Those that are destroyed."""
    reminders: Annotated[tuple[Line, ...], GATHERED, NO_BLANKS] = ()


class FleetShip(documents.FleetShip[Design, Damage]):
    design: Drawn


class ScenarioShip(documents.ScenarioShip[Design, Damage]):
    design: Drawn


class DesignDocument(documents.DesignDocument[Design]):
    design: Drawn


class ScenarioSide(documents.ScenarioSide[ScenarioShip]):
    command_rating: Bonus = 0


def _worn(weapon: Weapon, wear: Wear) -> Weapon:
    salvos = max(0, weapon.salvos - wear.salvos_used)
    return weapon.but(lost=min(weapon.count, wear.lost), salvos=salvos)


def _damaged(unit: Unit, damage: Damage) -> Unit:
    """However much damage a file claims, the unit arrives afloat."""
    return unit.but(
        **damage.model_dump(include={"accuracy", "reminders", *WEARING}, exclude_none=True),
        hull_lost=min(unit.hull_points - 1, damage.hull_lost),
        weapons={k: _worn(gun, damage.weapons.get(k, Wear())) for k, gun in unit.weapons.items()},
        systems={k: each.but(destroyed=k in damage.systems) for k, each in unit.systems.items()},
    )


def launch(
    battle: Battle,
    listed: documents.FleetShip[Design, Damage],
    seat: Seat,
    unit_id: str,
    /,
    **fields: object,
) -> Battle:
    fields |= {"tag": listed.tag, "squadron": listed.squadron}
    unit = commission(battle, listed.design, seat, unit_id, listed.name, **fields)
    unit = unit.but(objectives=tuple(dict.fromkeys(unit.objectives + listed.objectives)))
    return battle.with_unit(_damaged(unit, listed.damage) if listed.damage else unit)


def record(battle: Battle, unit_id: str) -> dict[str, Any]:
    """Effects that last one round are over by the next battle."""
    unit = battle.unit(unit_id)
    design = unit.model_dump(include=Design.model_fields.keys() - {"objectives"})
    design |= {stat: unit.built[stat] for stat in WEARING} | {"weapons": {}, "systems": {}}
    damage = unit.model_dump(include={"hull_lost", "accuracy", "reminders"})
    damage |= {stat: getattr(unit, stat) for stat in WEARING if getattr(unit, stat) != design[stat]}
    for number, (key, gun) in enumerate(unit.weapons.items(), 1):
        salvos = max(gun.salvos, unit.built.get(f"{key} salvos", 0))
        design["weapons"][f"w{number}"] = gun.but(salvos=salvos).model_dump(exclude={"lost"})
        if gun.lost or salvos > gun.salvos:
            wear = {"lost": gun.lost, "salvos_used": salvos - gun.salvos}
            damage.setdefault("weapons", {})[f"w{number}"] = wear
    for number, system in enumerate(unit.systems.values(), 1):
        design["systems"][f"s{number}"] = {"name": system.name}
        if system.destroyed:
            damage.setdefault("systems", []).append(f"s{number}")
    harmed = any(damage.values()) or damage.keys() & WEARING
    return {"design": design, "damage": damage if harmed else None}


def faults(design: Design) -> Iterator[str]:
    if design.kind == "wing" and design.hull_points > MOST_CRAFT:
        yield f"A wing has at most {MOST_CRAFT} craft, and it has {design.hull_points}."
    if design.kind == "wing" and design.marines:
        yield f"A wing has no marines, and it has {design.marines}."
    if design.kind == "station" and design.thrust:
        yield f"A station has no Thrust, and it has {design.thrust}."
    if design.kind != "wing" and design.threshold >= design.hull_points:
        yield "Its Threshold is no less than its Hull Points, so it takes no damage effects."
    for weapon in design.weapons.values():
        if weapon.is_launcher and not (weapon.speed and weapon.salvos):
            yield f"{weapon.name} is a launcher with no {'salvos' if weapon.speed else 'speed'}."
        elif not (weapon.is_launcher or weapon.range):
            yield f"{weapon.name} has no range."


def outline(design: Design) -> str:
    weapons = counted(sum(weapon.count for weapon in design.weapons.values()), "weapon")
    hull = "craft" if design.kind == "wing" else "HP"
    return f"{design.hull_points} {hull}, Thrust {design.thrust}, {weapons}"


def figures(design: Design) -> dict[str, Any]:
    return design.model_dump(exclude={"design", "points"}) | {
        "weapons": [weapon.model_dump(exclude={"lost"}) for weapon in design.weapons.values()],
        "systems": [system.name for system in design.systems.values()],
    }


SHIPYARD = Shipyard(
    ruleset="sword-of-terra",
    empty=Battle(sides={}, seats={}),
    settings=SETTINGS,
    catalogue=DESIGNS,
    scenario_files=DATA.scenarios(
        "terra-skirmish", "terra-boarding", "terra-fleet-action", "terra-convoy"
    ),
    design_model=DesignDocument,
    fleet_model=documents.Fleet[FleetShip],
    scenario_model=documents.ScenarioDocument[ScenarioSide],
    ship_model=ScenarioShip,
    side_model=ScenarioSide,
    launch=for_ships(Design, Damage, launch),
    record=record,
    points=for_designs(Design, lambda design: design.points),
    faults=for_designs(Design, faults),
    outline=for_designs(Design, outline),
    features=for_designs(Design, features),
    sheets=sheets,
    figures=for_designs(Design, figures),
)
