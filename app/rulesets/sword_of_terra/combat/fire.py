"""Direct fire (terra.fire), with batteries (terra.battery) and facings (terra.facing)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from app.engine.actions.dice import Modifier, Roll
from app.engine.actions.first_roll import Scored
from app.engine.actions.questions import Choice, Option
from app.engine.battle.plotting import measured, measured_cloud
from app.engine.battle.terrain import sight_objections
from app.engine.battle.turns import UnitCommand
from app.engine.core.input_types import Distance, Id, Positive
from app.engine.core.model import Frozen, without
from app.engine.core.position import find
from app.engine.core.refusals import Malformed
from app.engine.core.words import counted
from app.rulesets.sword_of_terra.combat import attacks, measuring
from app.rulesets.sword_of_terra.combat.damage import damage, measure_facing, to_damage
from app.rulesets.sword_of_terra.secrecy import in_the_open
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.state.units import FACINGS, Arc, Facing, Salvo, Unit

CLOUD = Modifier(amount=-2, reason="cloud")

Mode = Literal["each", "spread", "focused"]
Struck = Literal["fore", "side", "aft", "fore/side", "side/aft"]
"""A facing, or the line between two."""


class Shot(Frozen):
    weapon: Id
    count: Positive | None = None
    """How many of them fire. All that are ready, if not given."""
    mode: Mode = "each"


class Fire(UnitCommand, Scored):
    """Fires the shots named, or else all that bears. A measurement left out is asked for."""

    type: Literal["fire"] = "fire"
    target: Id
    shots: Annotated[tuple[Shot, ...], Field(max_length=50)] = ()
    range: Distance | None = None
    arc: Arc | None = None
    bears: bool = False
    """By tape, in place of `arc`: the target is in an arc of every weapon that is fired."""
    facing: Struck | None = None
    cloud: bool | None = None
    """By tape, true if the line goes into, out of or through a cloud."""

    @property
    def particulars(self) -> str:
        parts = [
            self.range is not None and f"within {self.range:g}″",
            self.arc and f"{self.arc} arc",
            self.facing and f"{self.facing} Armor",
            self.cloud and "through a cloud",
            self.rolled,
        ]
        return ", ".join(part for part in parts if part)


class Bearing(NamedTuple):
    """Where the target lies. None is not known, or does not matter."""

    range: float | None
    arc: Arc | None
    cloud: bool = False


def is_battery(battle: Battle, unit: Unit, weapon_id: str) -> bool:
    weapon = unit.weapons[weapon_id]
    return battle.settings.batteries and weapon.battery and weapon.count > 1 and not unit.is_wing


def known_bearing(unit: Unit, target: Unit | Salvo, weapons: Sequence[str] = ()) -> Bearing:
    """terra.salvo: one that has arrived is at range 0 from its target, in the arc it came in on."""
    if isinstance(target, Salvo) and target.arrived and target.target == unit.id:
        return Bearing(0, target.arrived)
    if not (unit.place and target.place):
        return Bearing(None, None)
    arc = measuring.arc_to(unit, target, weapons or attacks.ready_guns(unit))
    return Bearing(measuring.range_to(unit, target), arc)


def range_bands(unit: Unit, weapons: list[str]) -> dict[float, str]:
    """The only distances that matter to these weapons, each with its name."""
    ranges = sorted({unit.weapons[weapon].range for weapon in weapons})
    nearer = [0.0, *ranges]
    return {
        far: f"{near:g}–{far:g}″" if near else f"Up to {far:g}″"
        for near, far in zip(nearer, ranges, strict=False)
    }


def shot_objections(
    battle: Battle, unit: Unit, shot: Shot, target: Unit | Salvo, bearing: Bearing
) -> Iterator[str]:
    weapon = unit.weapons[shot.weapon]
    standing, ready = attacks.standing(unit, shot.weapon), attacks.ready(unit, shot.weapon)
    if not standing:
        yield f"{weapon.name} is destroyed."
    elif not ready:
        yield f"{weapon.name} has already fired this round."
    elif (shot.count or 0) > ready:
        yield f"{weapon.name} has only {counted(ready, 'shot')} left this round."
    if bearing.range is not None and bearing.range > weapon.range:
        yield f"{weapon.name} reaches only {weapon.range:g}″."
    yield from attacks.arc_objections(unit, shot.weapon, bearing.arc)
    battery = is_battery(battle, unit, shot.weapon)
    if battery and unit.used.targets.get(shot.weapon, target.id) != target.id:
        yield f"{weapon.name} is a battery, and has already fired at another target."
    if shot.mode != "each":
        if not battery:
            yield f"{weapon.name} is not a battery, so it fires weapon by weapon."
        elif ready and (ready < standing or shot.count not in (None, ready)):
            yield f"Only a whole battery can fire {shot.mode}."


def bearing_shots(battle: Battle, unit: Unit, target: Unit | Salvo, bearing: Bearing) -> list[Shot]:
    shots = (Shot(weapon=weapon) for weapon in attacks.ready_guns(unit))
    return [shot for shot in shots if not any(shot_objections(battle, unit, shot, target, bearing))]


def guns_in(unit: Unit, shot: Shot) -> int:
    # A weapon with no shot left gets here only when the referee overrules.
    return (
        shot.count or attacks.ready(unit, shot.weapon) or attacks.standing(unit, shot.weapon) or 1
    )


def to_hit(unit: Unit, shot: Shot, target: Unit | Salvo, cloud: bool = False) -> Roll:
    weapon, guns = unit.weapons[shot.weapon], guns_in(unit, shot)
    modifiers = [Modifier(amount=weapon.accuracy, reason="Accuracy")]
    if shot.mode == "spread":
        modifiers.append(Modifier(amount=guns - 1, reason="spread"))
    if cloud:
        modifiers.append(CLOUD)
    return Roll(
        rule="terra.fire",
        unit=unit.id,
        purpose=f"hit-{shot.weapon}",
        seat=unit.seat,
        title=f"{weapon.name} to hit",
        sides=10,
        count=guns if shot.mode == "each" else 1,
        modifiers=(*modifiers, *attacks.accuracy_modifiers(unit)),
        target=Modifier(amount=target.target_number, reason="Target Number"),
        success="hit",
    )


def focus(unit: Unit, shot: Shot) -> int:
    return guns_in(unit, shot) - 1 if shot.mode == "focused" else 0


def to_pierce(unit: Unit, shot: Shot, hits: int, target: Unit, facing: Facing) -> Roll:
    weapon = unit.weapons[shot.weapon]
    roll = to_damage(weapon.name, weapon.power, hits, target, facing)
    focused = Modifier(amount=focus(unit, shot), reason="focused")
    return roll.but(
        rule="terra.fire",
        unit=unit.id,
        purpose=f"damage-{shot.weapon}",
        seat=unit.seat,
        modifiers=(*roll.modifiers, focused) if focused.amount else roll.modifiers,
    )


def stronger_facing(target: Unit, struck: str) -> Facing:
    """An attacker exactly on a boundary strikes the stronger Armor."""
    return max((each for each in FACINGS if each in struck.split("/")), key=target.armor)


def fire(table: BattleTable, command: Fire) -> None:
    unit, target = in_the_open(table, command.unit, command.target)
    battle = table.state
    table.title = f"{unit} fires at {target}"
    for shot in command.shots:
        if find(unit.weapons, shot.weapon, "weapon").is_launcher:
            raise Malformed(f"{unit.weapons[shot.weapon].name} is launched, not fired.")
    table.heed(attacks.attacker_objections(battle, table.busy, unit))
    table.heed(attacks.target_objections(battle, unit.side, target))
    table.heed(sight_objections(battle, unit, target))
    weapons = [shot.weapon for shot in command.shots] or attacks.ready_guns(unit)
    table.require(weapons, f"{unit} has nothing left to fire this round.")
    bearing = _measure_bearing(table, command, unit, target, weapons)
    cloud = measured_cloud(table, command.cloud, measuring.clouded(battle, unit, target))
    bearing = bearing._replace(cloud=cloud)
    shots = list(command.shots) or bearing_shots(battle, unit, target, bearing)
    table.require(shots or not weapons, f"No weapon of {unit} bears on {target} there.")
    shots = shots or [Shot(weapon=weapon) for weapon in weapons]
    for shot in shots:
        table.heed(shot_objections(battle, unit, shot, target, bearing))
    facing = (
        stronger_facing(target, command.facing)
        if command.facing and isinstance(target, Unit)
        else None
    )
    facing = measured(table, "side struck", facing, measuring.facing_struck(unit, target))
    for number, shot in enumerate(shots):
        # Each attack is declared after the last is rolled, so none is wasted on a wreck.
        if number and not (_still_there(table.state, target.id) and table.goes_on(str(number))):
            break
        facing = _attack(table, unit.id, shot, target.id, bearing, facing)


def _still_there(battle: Battle, target_id: str) -> bool:
    unit = battle.units.get(target_id)
    return not unit.destroyed if unit else target_id in battle.salvos


def _attack(
    table: BattleTable,
    unit_id: str,
    shot: Shot,
    target_id: str,
    bearing: Bearing,
    facing: Facing | None,
) -> Facing | None:
    """One weapon's or battery's attack. Gives the facing struck, once that is known."""
    unit, target = table.state.units[unit_id], table.state.target(target_id)
    table.heed(shot_objections(table.state, unit, shot, target, bearing))
    weapon, guns = unit.weapons[shot.weapon], guns_in(unit, shot)
    rules = ["terra.fire", "terra.roll"]
    rules += ["terra.wing"] if unit.is_wing else []
    rules += ["terra.cloud"] if bearing.cloud else []
    rules += ["terra.simultaneous"] if unit.destroyed else []
    if is_battery(table.state, unit, shot.weapon):
        rules.append("terra.battery")
        aimed = unit.used.targets | {shot.weapon: target.id}
        change(table, unit.id, used=unit.used.but(targets=aimed))
    attacks.spend(table, unit.id, shot.weapon, guns)
    using = f"{weapon.name} ×{guns}" if guns > 1 else weapon.name
    using += "" if shot.mode == "each" else f", {shot.mode}"

    hits = table.roll(to_hit(unit, shot, target, bearing.cloud))
    if not hits:
        table.say(
            "fire",
            f"{unit} misses {target} with {using}.",
            *rules,
            actor=unit,
            target=target,
            hits=0,
        )
    elif isinstance(target, Salvo):
        _shoot_down(table, unit, using, target, hits, rules)
    else:
        facing = facing or measure_facing(table, target, unit.id, unit.seat)
        through = table.roll(to_pierce(unit, shot, hits, target, facing))
        outcome = f"{through} through" if through else "Armor holds"
        text = f"{unit} hits {target} with {using}: {counted(hits, 'hit')}, {outcome}."
        table.say(
            "fire",
            text,
            *rules,
            "terra.facing",
            actor=unit,
            target=target,
            hits=hits,
            through=through,
        )
        damage(table, target.id, through, weapon.damage, facing, unit.seat)
    return facing


def _shoot_down(
    table: BattleTable, unit: Unit, using: str, salvo: Salvo, hits: int, rules: list[str]
) -> None:
    left = max(0, salvo.missiles - hits)
    down = salvo.missiles - left
    outcome = f"{counted(down, 'missile')} down, {left or 'none'} left"
    text = f"{unit} hits {salvo} with {using}: {outcome}."
    table.say(
        "fire", text, *rules, "terra.salvo", actor=unit, target=salvo, hits=hits, missiles=down
    )
    leave_missiles(table, salvo, left)


def leave_missiles(table: BattleTable, salvo: Salvo, left: int) -> None:
    if left:
        table.state = table.state.with_salvo(salvo.but(missiles=left))
    else:
        table.state = table.state.but(salvos=without(table.state.salvos, salvo.id))


def _measure_bearing(
    table: BattleTable, command: Fire, unit: Unit, target: Unit | Salvo, weapons: list[str]
) -> Bearing:
    known = known_bearing(unit, target, weapons)
    if unit.place and target.place:
        distance = measured(table, "range", command.range, known.range)
        return Bearing(distance, measured(table, "arc", command.arc, known.arc))
    distance = known.range if command.range is None else command.range
    if distance is None and weapons:
        bands = range_bands(unit, weapons)
        options = [Option(id=f"{far:g}", label=name) for far, name in bands.items()]
        band = table.measure(
            Choice(
                rule="terra.fire",
                unit=unit.id,
                purpose="range",
                seat=unit.seat,
                text=f"How far is {target} from {unit}?",
                options=(*options, Option(id="inf", label=f"Over {max(bands):g}″")),
            )
        )
        distance = float(band)
    arc = command.arc or known.arc
    if not (arc or command.bears):
        arc = attacks.measure_arc(table, unit, target, weapons)
    return Bearing(distance, arc)
