"""A unit that launches salvos at a ship."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.panels.base import chosen
from app.rulesets.sword_of_terra.combat import attacks, measuring
from app.rulesets.sword_of_terra.odds import live
from app.rulesets.sword_of_terra.ordnance.salvos import Launch, launch_objections
from app.rulesets.sword_of_terra.panels.acting import (
    Acting,
    Attack,
    DamageTable,
    Heading,
    damage_table,
)
from app.rulesets.sword_of_terra.state.units import ARCS, Unit, Weapon


class Launcher(NamedTuple):
    weapon: Weapon
    command: Launch
    objection: str
    check_arc: bool
    """The launch takes it on trust that the target is in one of its arcs."""
    odds: DamageTable | None


@dataclass(frozen=True, kw_only=True)
class Launching(Attack):
    template = "sword_of_terra/launch.html"

    launchers: tuple[Launcher, ...]


def _launcher(acting: Acting, target: Unit, key: str) -> Launcher:
    battle, unit, weapon = acting.battle, acting.unit, acting.unit.weapons[key]
    known = measuring.arc_to(unit, target, [key])
    said = None if known else chosen(acting.choices, "arc", ARCS)
    arc = None if known else said or attacks.arcs_of(unit, key)[0]
    command = Launch(unit=unit.id, weapon=key, target=target.id, arc=arc)
    out_of_arc = attacks.arc_objections(unit, key, known or said)
    faults = (*launch_objections(unit, key, target), *out_of_arc, "")
    odds = live.salvo(battle, acting.situation.viewer, command) if battle.odds else None
    check_arc = not (known or said) and weapon.arcs != ARCS
    return Launcher(weapon, command, faults[0], check_arc, damage_table(target, odds))


def launch(acting: Acting, heading: Heading, target: Unit) -> Launching:
    keys = (key for key, weapon in acting.unit.weapons.items() if weapon.is_launcher)
    launchers = tuple(_launcher(acting, target, key) for key in keys)
    return Launching(key=heading.key, shown=heading.shown, heading=heading, launchers=launchers)
