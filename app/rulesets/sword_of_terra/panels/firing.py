"""A unit that fires: the range, the arc, the side struck, and each of its guns."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.turns import Done
from app.engine.core.words import signed
from app.engine.panels.attack_keys import AttackKeys, handful_keys
from app.engine.panels.base import Choices, Written, chosen
from app.engine.panels.terrain import CloudKey, cloud_key
from app.engine.space.geometry import shown
from app.rulesets.sword_of_terra.combat import attacks, fire, measuring
from app.rulesets.sword_of_terra.combat.fire import Bearing, Fire, Mode, Shot
from app.rulesets.sword_of_terra.odds import live
from app.rulesets.sword_of_terra.panels import results
from app.rulesets.sword_of_terra.panels.acting import (
    Acting,
    Attack,
    DamageTable,
    Heading,
    damage_table,
    needs,
)
from app.rulesets.sword_of_terra.panels.terrain import CLOUD
from app.rulesets.sword_of_terra.state.units import ARCS, FACINGS, Arc, Facing, Salvo, Unit

MODES: tuple[Mode, ...] = ("each", "spread", "focused")


class Measures(NamedTuple):
    bands: dict[float, str]
    band: float | None
    """The far edge of the band that the range is in."""
    arcs: dict[Arc, bool]
    """Whether any weapon bears in each. Empty where the arc is known, or does not matter."""
    bearing: Bearing
    facing: Facing | None
    told: Fire
    """With what the table has said. It leaves out what the map measures."""
    missing: str = ""


class Gun(NamedTuple):
    shot: Shot
    name: str
    ready: int
    bears: bool
    note: str
    """What it needs to roll, or why it cannot fire."""
    modes: tuple[Mode, ...] = ()
    splits: bool = False


@dataclass(frozen=True, kw_only=True)
class Volley(Attack):
    template = "sword_of_terra/fire.html"

    measures: Measures
    sighted: str
    referee: bool
    overruled: bool
    cloud: CloudKey | None
    facings: dict[Facing, int | None]
    """Each with its Armor, if that may be shown."""
    guns: tuple[Gun, ...]
    bears: bool
    can_finish: bool
    keys: AttackKeys
    odds: live.Volley | None
    damage: DamageTable | None


def sighted(unit: Unit, target: Unit | Salvo) -> str:
    bearing, facing = fire.known_bearing(unit, target), measuring.facing_struck(unit, target)
    if bearing.range is None:
        return ""
    arc = "" if unit.is_wing else f" {bearing.arc}"
    return f"{shown(bearing.range)}″{arc}" + (f", on its {facing}" if facing else "")


def _range_chosen(unit: Unit, guns: list[str], choices: Choices) -> float | None:
    reaches = (unit.weapons[gun].range for gun in guns)
    return next((far for far in reaches if f"{far:g}" == choices.get("range")), None)


def _by_tape(unit: Unit, target: Unit | Salvo, guns: list[str], choices: Choices) -> Measures:
    """What is taken as said comes from all its guns, so that firing one changes none of it."""
    standing = [gun for gun in guns if attacks.standing(unit, gun)] or guns
    ready = attacks.ready_guns(unit) or guns
    far, arc, _ = fire.known_bearing(unit, target)
    bands: dict[float, str] = {}
    arcs: dict[Arc, bool] = {}
    alike = False
    if arc is None:
        bands, said = fire.range_bands(unit, standing), _range_chosen(unit, guns, choices)
        if said is not None or len(bands) == 1:
            far = next((edge for edge in bands if edge >= (said or 0)), said)
        if any(attacks.arcs_of(unit, gun) != ARCS for gun in ready):
            reach = [gun for gun in standing if unit.weapons[gun].range >= (far or 0)]
            covered = {each for gun in reach for each in attacks.arcs_of(unit, gun)}
            left = {each for gun in reach if gun in ready for each in attacks.arcs_of(unit, gun)}
            arcs = {each: each in left for each in ARCS}
            arc = chosen(choices, "arc", ARCS) or (covered.pop() if len(covered) == 1 else None)
            alike = len({frozenset(attacks.arcs_of(unit, gun)) for gun in reach}) == 1
    wing = isinstance(target, Unit) and target.is_wing
    facing = "fore" if wing else chosen(choices, "facing", FACINGS)
    bears = alike and not arc
    told = Fire(unit=unit.id, target=target.id, range=far, arc=arc, bears=bears, facing=facing)
    missing = "range" if far is None else "arc" if arcs and not (arc or bears) else ""
    return Measures(bands, far, arcs, Bearing(far, arc), facing, told, missing)


def _by_map(unit: Unit, target: Unit | Salvo, guns: list[str], choices: Choices) -> Measures:
    known, bands = fire.known_bearing(unit, target), fire.range_bands(unit, guns)
    struck = measuring.facing_struck(unit, target)
    band = next((far for far in bands if far >= (known.range or 0)), None)
    far, arc = _range_chosen(unit, guns, choices), chosen(choices, "arc", ARCS)
    facing = chosen(choices, "facing", FACINGS)
    told = Fire(
        unit=unit.id,
        target=target.id,
        range=None if far == band else far,
        arc=None if arc == known.arc else arc,
        facing=None if facing == struck else facing,
    )
    bearing = Bearing(known.range if told.range is None else told.range, arc or known.arc)
    arcs = {} if unit.is_wing else dict.fromkeys(ARCS, True)
    return Measures(bands, told.range or band, arcs, bearing, facing or struck or "fore", told)


def _needs(acting: Acting, shot: Shot, target: Unit | Salvo, measures: Measures) -> str:
    unit, weapon, facing = acting.unit, acting.unit.weapons[shot.weapon], measures.facing
    to_hit = fire.to_hit(unit, shot, target, measures.bearing.cloud)
    damage = f"Damage {weapon.damage}"
    power = f"Power {signed(weapon.power + fire.focus(unit, shot))}"
    if acting.blind:
        return f"Accuracy {signed(to_hit.bonus)}, {power}, {damage}"
    parts = [f"{'' if shot.mode == 'each' else 'one attack: '}hits {needs(to_hit)}"]
    if isinstance(target, Unit):
        pierce = fire.to_pierce(unit, shot, 1, target, facing) if facing else None
        parts.append(f"damages {needs(pierce)}" if pierce else power)
    return ", ".join([*parts, damage] if weapon.damage > 1 else parts)


def _gun(acting: Acting, target: Unit | Salvo, key: str, measures: Measures) -> Gun:
    battle, unit, name = acting.battle, acting.unit, acting.unit.weapons[key].name
    ready, battery = attacks.ready(unit, key), fire.is_battery(battle, unit, key)
    whole = battery and ready == attacks.standing(unit, key) > 1
    modes = (MODES if isinstance(target, Unit) else MODES[:2]) if whole else ()
    shot = Shot(weapon=key, mode=chosen(acting.choices, f"mode-{key}", MODES) or "each")
    if objection := next(fire.shot_objections(battle, unit, shot, target, measures.bearing), ""):
        # Its row is already headed by its name.
        return Gun(shot, name, ready, False, objection.removeprefix(f"{name} "))
    note = _needs(acting, shot, target, measures)
    return Gun(shot, name, ready, True, note, modes, splits=ready > 1 and not battery)


def volley(acting: Acting, heading: Heading, target: Unit | Salvo) -> Volley:
    battle, unit, viewer = acting.battle, acting.unit, acting.situation.viewer
    keys = [key for key, weapon in unit.weapons.items() if not weapon.is_launcher]
    mapped = unit.place and target.place
    measures = (_by_map if mapped else _by_tape)(unit, target, keys, acting.choices)
    clouded = measuring.clouded(battle, unit, target)
    if cloud := cloud_key(battle, acting.choices, clouded, viewer.is_referee, CLOUD):
        bearing = measures.bearing._replace(cloud=cloud.on)
        measures = measures._replace(bearing=bearing, told=measures.told.but(cloud=cloud.said))
    guns = tuple(_gun(acting, target, key, measures) for key in keys)
    told, missing = measures.told, measures.missing
    command = told.but(shots=tuple(gun.shot for gun in guns if gun.bears))
    actions: dict[str, Written | str] = {
        "fire": f"Pick the {missing} first." if missing else command,
        # Fire all takes this button's place, so a quick finger may have meant either.
        "done": Done(unit=unit.id) if missing else "It is now ready to fire, so it is not done.",
    }
    for shot, *_ in guns:
        actions[f"only:{shot.weapon}"] = told.but(shots=(shot,))
        actions[f"one:{shot.weapon}"] = told.but(shots=(shot.but(count=1),))
    whole, handful = results.of_fire(acting, target), None
    if command.shots and not missing:
        handful = handful_keys(acting.situation, acting.choices, fire.fire, command)
    guided = any(name in acting.choices for name in ("range", "arc", "facing"))
    result_keys = AttackKeys(handful, whole, guided, battle.dice_of(unit.seat) == "real")
    odds = None
    if battle.odds and not missing:
        odds = live.volley(battle, viewer, command.but(facing=measures.facing))
    facings: dict[Facing, int | None] = {}
    if isinstance(target, Unit) and not target.is_wing:
        facings = {each: None if acting.blind else target.armor(each) for each in FACINGS}
    return Volley(
        key=heading.key,
        shown=heading.shown,
        actions=actions | result_keys.actions,
        heading=heading,
        measures=measures,
        sighted=sighted(unit, target) if mapped else "",
        referee=viewer.is_referee,
        overruled=bool(told.range or told.arc or told.facing),
        cloud=cloud,
        facings=facings,
        guns=guns,
        bears=bool(command.shots),
        can_finish=bool(missing) and unit.has_attacked and unit.activity == "waiting",
        keys=result_keys,
        odds=odds,
        damage=damage_table(target, odds.by_facing) if odds else None,
    )
