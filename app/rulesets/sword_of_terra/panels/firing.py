"""The choices of a unit that fires: the range, the arc, and each of its guns."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.engine.actions.dice import Roll
from app.engine.core.model import until_changed
from app.engine.space.geometry import shown
from app.rulesets.sword_of_terra.combat import attacks, fire, measuring
from app.rulesets.sword_of_terra.combat.fire import Bearing, Fire, Mode, Shot
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import ARCS, FACINGS, Arc, Facing, Salvo, Unit

MODES: tuple[Mode, ...] = ("each", "spread", "focused")


@dataclass
class Gun:
    shot: Shot
    ready: int
    modes: tuple[Mode, ...]
    objection: str
    power: int
    to_hit: Roll
    to_pierce: Roll | None
    alone: Fire
    just_one: Fire | None


@dataclass
class Volley:
    bands: dict[float, str]
    arcs: dict[Arc, int]
    """How many weapons bear in each arc. Empty where the arc is known, or does not matter."""
    bearing: Bearing
    facing: Facing | None
    guns: list[Gun]
    missing: str
    command: Fire
    band: float | None = None
    """The far edge of the band that the range is in."""


@until_changed
@until_changed
def sighted(unit: Unit, target: Unit | Salvo) -> str:
    bearing, facing = fire.known_bearing(unit, target), measuring.facing_struck(unit, target)
    if bearing.range is None:
        return ""
    arc = [f"{bearing.arc}"] * (not unit.is_wing)
    return " ".join([f"{shown(bearing.range)}″", *arc]) + f", on its {facing}" * bool(facing)


def volley_of(
    battle: Battle, unit: Unit, target: Unit | Salvo, guns: list[str], picks: Mapping[str, str]
) -> Volley:
    ready = attacks.ready_guns(unit) or guns
    if unit.place and target.place:
        return _plotted_volley(battle, unit, target, guns, picks)
    bearing = fire.known_bearing(unit, target)
    bands: dict[float, str] = {}
    arcs: dict[Arc, int] = {}
    missing = ""
    if bearing.arc is None:
        bands = fire.range_bands(unit, ready)
        picked = (far for far in bands if len(bands) == 1 or f"{far:g}" == picks.get("range"))
        bearing = Bearing(next(picked, None), None)
        if any(attacks.arcs_of(unit, gun) != ARCS for gun in ready):
            reach = [gun for gun in ready if unit.weapons[gun].range >= (bearing.range or 0)]
            arcs = {arc: sum(arc in attacks.arcs_of(unit, gun) for gun in reach) for arc in ARCS}
            only = [arc for arc in ARCS if arcs[arc]]
            arc = next((arc for arc in ARCS if arc == picks.get("arc")), None)
            bearing = Bearing(bearing.range, arc or (only[0] if len(only) == 1 else None))
        missing = "range" if bearing.range is None else "arc" if arcs and not bearing.arc else ""
    facing = next((facing for facing in FACINGS if facing == picks.get("facing")), None)
    if isinstance(target, Unit) and target.is_wing:
        facing = "fore"
    command = Fire(unit=unit.id, target=target.id, facing=facing, **bearing._asdict())
    rows = [_gun(battle, unit, target, gun, command, picks) for gun in guns]
    shots = tuple(row.shot for row in rows if not row.objection)
    return Volley(
        bands, arcs, bearing, facing, rows, missing, command.but(shots=shots), bearing.range
    )


def _plotted_volley(
    battle: Battle, unit: Unit, target: Unit | Salvo, guns: list[str], picks: Mapping[str, str]
) -> Volley:
    """The map's answers are filled in. The command carries only those that have been overruled."""
    known, bands = fire.known_bearing(unit, target), fire.range_bands(unit, guns)
    struck = measuring.facing_struck(unit, target)
    band = next((far for far in bands if far >= (known.range or 0)), None)
    told = Fire(
        unit=unit.id,
        target=target.id,
        range=next(
            (far for far in bands if f"{far:g}" == picks.get("range") and far != band), None
        ),
        arc=next((arc for arc in ARCS if arc == picks.get("arc") != known.arc), None),
        facing=next((each for each in FACINGS if each == picks.get("facing") != struck), None),
    )
    bearing = Bearing(known.range if told.range is None else told.range, told.arc or known.arc)
    facing = next((each for each in FACINGS if each == (told.facing or struck or "fore")), None)
    seen = told.but(facing=facing, **bearing._asdict())
    rows = [_gun(battle, unit, target, gun, seen, picks) for gun in guns]
    for row in rows:
        row.alone = told.but(shots=row.alone.shots)
        row.just_one = row.just_one and told.but(shots=row.just_one.shots)
    command = told.but(shots=tuple(row.shot for row in rows if not row.objection))
    arcs = {} if unit.is_wing else dict.fromkeys(ARCS, 1)
    return Volley(bands, arcs, bearing, facing, rows, "", command, told.range or band)


def _gun(
    battle: Battle, unit: Unit, target: Unit | Salvo, gun: str, at: Fire, picks: Mapping[str, str]
) -> Gun:
    ready, bearing = attacks.ready(unit, gun), Bearing(at.range, at.arc)
    whole = fire.is_battery(battle, unit, gun) and ready == attacks.standing(unit, gun) > 1
    modes = (MODES if isinstance(target, Unit) else MODES[:2]) if whole else ()
    shot = Shot(weapon=gun, mode=next((m for m in modes if m == picks.get(f"mode-{gun}")), "each"))
    pierce = None
    if isinstance(target, Unit) and at.facing:
        pierce = fire.to_pierce(unit, shot, 1, target, fire.stronger_facing(target, at.facing))
    splits = ready > 1 and not fire.is_battery(battle, unit, gun)
    return Gun(
        shot=shot,
        ready=ready,
        modes=modes,
        objection=next(fire.shot_objections(battle, unit, shot, target, bearing), ""),
        power=unit.weapons[gun].power + fire.focus(unit, shot),
        to_hit=fire.to_hit(unit, shot, target),
        to_pierce=pierce,
        alone=at.but(shots=(shot,)),
        just_one=at.but(shots=(shot.but(count=1),)) if splits else None,
    )
