"""What a unit may attack with, as it stood when the phase began (terra.simultaneous)."""

from collections.abc import Iterator
from math import ceil

from app.engine.actions.dice import Modifier
from app.engine.actions.questions import Choice, Option
from app.engine.core.words import listed
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.state.units import ARCS, Arc, Salvo, Unit
from app.rulesets.sword_of_terra.turn.activation import turn_objections


def standing(unit: Unit, weapon_id: str) -> int:
    """How many of these weapons the unit has for this phase. Each craft of a wing has its own."""
    weapon = unit.weapons[weapon_id]
    working = weapon.count - weapon.lost + unit.pending.weapons.get(weapon_id, 0)
    return working * unit.hull_standing if unit.is_wing else working


def _craft_elsewhere(unit: Unit, weapon_id: str) -> int:
    """terra.bomber: a craft launches or fires, so those that did the one cannot do the other."""
    launcher = unit.weapons[weapon_id].is_launcher
    craft = (
        ceil(unit.used.shots.get(key, 0) / (weapon.count or 1))
        for key, weapon in unit.weapons.items()
        if weapon.is_launcher != launcher
    )
    return max(craft, default=0) if unit.is_wing and unit.used.shots else 0


def ready(unit: Unit, weapon_id: str) -> int:
    """How many of them have yet to fire this round."""
    weapon = unit.weapons[weapon_id]
    spent = unit.used.shots.get(weapon_id, 0) + weapon.count * _craft_elsewhere(unit, weapon_id)
    unfired = max(0, standing(unit, weapon_id) - spent)
    return min(unfired, weapon.salvos) if weapon.is_launcher else unfired


def ready_guns(unit: Unit) -> list[str]:
    return [key for key, w in unit.weapons.items() if not w.is_launcher and ready(unit, key)]


def ready_launchers(unit: Unit) -> list[str]:
    return [key for key, w in unit.weapons.items() if w.is_launcher and ready(unit, key)]


def arcs_of(unit: Unit, weapon_id: str) -> tuple[Arc, ...]:
    """terra.wing: a wing has no facing, and attacks in any direction."""
    return ARCS if unit.is_wing else unit.weapons[weapon_id].arcs


def spend(table: BattleTable, unit_id: str, weapon_id: str, count: int) -> None:
    used = table.state.units[unit_id].used
    shots = used.shots | {weapon_id: used.shots.get(weapon_id, 0) + count}
    change(table, unit_id, used=used.but(shots=shots))


def accuracy_modifiers(unit: Unit) -> list[Modifier]:
    lasting = Modifier(amount=unit.accuracy + unit.pending.accuracy, reason="fire control")
    passing = Modifier(amount=-unit.this_round.count("accuracy"), reason="shaken this round")
    return [modifier for modifier in (lasting, passing) if modifier.amount]


def may_attack(unit: Unit) -> bool:
    return not {"no_attacks", "adrift"} & set(unit.this_round)


def attacker_objections(battle: Battle, busy: frozenset[str], unit: Unit) -> Iterator[str]:
    if battle.on_sheets:
        # terra.simultaneous: one that has been destroyed still attacks, until its wreck is removed.
        if unit.fate != "in_play" or unit.due or battle.sides[unit.side].conceded:
            yield f"{unit} takes no further part in the game."
    elif battle.step == "attack":
        yield from turn_objections(battle, busy, unit)
    else:
        yield f"{unit} can only attack in the Attack Phase."
    if not may_attack(unit):
        yield f"{unit} cannot attack this round, from a damage effect."


def target_objections(battle: Battle, side: str, target: Unit | Salvo) -> Iterator[str]:
    if target.side == side:
        yield f"{target} is on the same side."
    elif isinstance(target, Salvo):
        if not target.moves:
            yield f"The {target} cannot be shot at until it has moved."
        elif not battle.in_sight(target):
            yield f"The {target} cannot be shot at while its target is hidden."
    elif not battle.afloat(target):
        yield f"{target} is {'destroyed' if target.destroyed else 'out of the game'}."
    elif battle.captor_side(target) == side:
        yield f"{target} has just been taken by this side’s own marines."


def targets(battle: Battle, side: str) -> list[Unit | Salvo]:
    everything: list[Unit | Salvo] = [*battle.salvos.values(), *battle.units.values()]
    others = (each for each in everything if each.side != side)
    return [each for each in others if not any(target_objections(battle, side, each))]


def arc_objections(unit: Unit, weapon_id: str, arc: Arc | None) -> Iterator[str]:
    arcs = arcs_of(unit, weapon_id)
    if arc and arc not in arcs:
        yield f"{unit.weapons[weapon_id].name} bears only {listed(arcs)}, not {arc}."


def measure_arc(
    table: BattleTable, unit: Unit, target: Unit | Salvo, weapons: list[str]
) -> Arc | None:
    """Which arc the target lies in, or None if these weapons all bear all round anyway."""
    if all(len(arcs_of(unit, weapon)) == len(ARCS) for weapon in weapons):
        return None
    answer = table.measure(
        Choice(
            rule="terra.facing",
            unit=unit.id,
            purpose="arc",
            seat=unit.seat,
            text=f"Which of the arcs of {unit} is {target} in?",
            options=tuple(Option(id=arc, label=arc.capitalize()) for arc in ARCS),
        )
    )
    return next(arc for arc in ARCS if arc == answer)
