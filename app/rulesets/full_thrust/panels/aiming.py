"""The choices of a ship that fires: its target, the range and arc, and each weapon."""

from dataclasses import dataclass, field
from typing import NamedTuple

from app.engine.core.words import counted
from app.rulesets.full_thrust.boarding import people, teleporters
from app.rulesets.full_thrust.combat import fire, measuring
from app.rulesets.full_thrust.combat.fire import Bearing, Fire, Shot
from app.rulesets.full_thrust.panels.picking import Picks, picked
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship, System
from app.rulesets.full_thrust.systems.records import ARCS, Arc
from app.rulesets.full_thrust.systems.registry import FITTED, WEAPONS


class Gun(NamedTuple):
    key: str
    system: System
    objection: str
    does: str
    firing: bool
    aim: str


@dataclass
class Volley:
    bands: dict[float, str]
    band: float | None
    arcs: dict[Arc, int]
    """How many weapons bear in each arc. Empty where the arc does not matter."""
    bearing: Bearing
    missing: str
    guns: list[Gun]
    marks: dict[str, str]
    """What an aimed weapon can aim at."""
    dice: int
    command: Fire
    more: bool
    """It could go on to another target."""


@dataclass
class Aim:
    targets: list[str]
    links: list[str]
    teleporters: list[str]
    firecons: int
    begun: bool
    ready: list[System] = field(default_factory=list)
    target: str | None = None
    volley: Volley | None = None
    arc_names = fire.ARC_NAMES


def aim(battle: Battle, ship: Ship, picks: Picks) -> Aim:
    targets = list(fire.targets(battle, ship)) if fire.can_fire(battle, ship) else []
    if "anyway" in picks:
        targets = [each for each in battle.in_sight() if each.id != ship.id]
    targets = measuring.nearest_first(ship, targets)
    links = sorted(teleporters.links(battle, ship), key=lambda each: each.side == ship.side)
    panel = Aim(
        targets=[each.id for each in targets],
        links=[each.id for each in links],
        teleporters=ship.ready("teleporter"),
        firecons=fire.free_firecons(ship),
        begun=ship.used.begun == "fire",
        ready=[ship.systems[key] for key in ship.ready(*WEAPONS)],
    )
    if target := next((each for each in targets if each.id == picks.get("target")), None):
        panel.target, panel.volley = target.id, _volley(battle, ship, target, picks)
        panel.volley.command = panel.volley.command.but(finish=not links)
    return panel


def _does(gun: System, distance: float | None) -> str:
    if not (attack := gun.record.attack):
        return "by its own rule"
    if distance is None or attack.aimed:
        return f"to {gun.reach} MU"
    if needs := attack.needs(distance):
        return f"hits on {needs.amount}+"
    return counted(attack.dice_at(gun.rating, distance), "die", "dice")


def _beam_dice(gun: System, distance: float) -> int:
    attack = gun.record.attack
    return attack.dice_at(gun.rating, distance) if attack and attack.rolls_beam_dice else 0


def _marks(battle: Battle, target: Ship, blind: bool) -> dict[str, str]:
    if blind:
        return FITTED | {"marine": "Marines"}
    names = {key: system.name_at_risk for key, system in target.systems.items()}
    names |= {bf.id: people.named(battle, target, bf) for bf in target.aboard}
    by_name = {names[key]: key for key in reversed(fire.aim_points(target))}
    return {key: name for name, key in reversed(by_name.items())}


def _volley(battle: Battle, ship: Ship, target: Ship, picks: Picks) -> Volley:
    fitted = [key for key, system in ship.systems.items() if system.kind in WEAPONS]
    ready = ship.ready(*WEAPONS) or fitted
    bands = fire.range_bands(ship, ready)
    known = fire.known_bearing(battle, ship, target)
    mapped = next((f for f in bands if known.range is not None and f >= known.range), None)
    only = len(bands) == 1 and known.range is None
    band = next((f for f in bands if only or f"{f:g}" == picks.get("range")), mapped)
    far = known.range if band == mapped else band
    arcs: dict[Arc, int] = {}
    if fire.arc_matters(battle, ship, ready):
        arcs = {arc: len(fire.bearing_guns(battle, ship, Bearing(far, arc))) for arc in ARCS}
    bearing = Bearing(far, picked(picks, "arc", arcs) or known.arc)
    # The command carries only what the map cannot say, or what the referee has overruled.
    told = {
        name: value for name, value in bearing._asdict().items() if value != getattr(known, name)
    }
    missing = "range" if bands and far is None else "arc" if arcs and not bearing.arc else ""
    aimed = any(ship.systems[key].record.aimed for key in ready)
    marks = _marks(battle, target, battle.sheets == "closed") if aimed else {}
    guns = []
    for key in ready:
        gun, mark = ship.systems[key], picked(picks, f"f.aim-{key}", marks) or ""
        objection = next(fire.shot_objections(battle, ship, key, bearing), "")
        wanted = bool(mark) if gun.record.aimed else f"hold-{key}" not in picks
        firing = wanted and (not objection or "anyway" in picks)
        guns.append(Gun(key, gun, objection, _does(gun, far), firing, mark))
    shots = tuple(Shot(weapon=gun.key, system=gun.aim) for gun in guns if gun.firing)
    spare = fire.free_firecons(ship) > fire.firecons_for(ship, shots)
    return Volley(
        bands=bands,
        band=band,
        arcs=arcs,
        bearing=bearing,
        missing=missing,
        guns=guns,
        marks=marks,
        dice=sum(_beam_dice(gun.system, far or 0) for gun in guns if gun.firing),
        command=Fire(unit=ship.id, target=target.id, shots=shots, **told),
        more=spare and len(shots) < len(guns) and len(list(fire.targets(battle, ship))) > 1,
    )
