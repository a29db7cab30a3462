"""Launching ordnance."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle import terrain
from app.engine.battle.plotting import Point
from app.engine.core.words import counted
from app.engine.odds.live import Prospect
from app.engine.panels.base import Panel, Written
from app.engine.panels.fields import PointField, point_field
from app.engine.panels.selection import Preview, Selection
from app.rulesets.full_thrust.boarding.arithmetic import BFS_IN_A_SALVO
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.odds import live
from app.rulesets.full_thrust.ordnance import salvos
from app.rulesets.full_thrust.ordnance.homing import VECTOR_HOMING_RANGE
from app.rulesets.full_thrust.ordnance.record import Ordnance
from app.rulesets.full_thrust.ordnance.salvos import Launch
from app.rulesets.full_thrust.panels.acting import (
    Acting,
    Actor,
    AllDone,
    Load,
    load,
    the_rest,
)
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import ordnance_for, ordnance_in
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System

NOBODY_GOES = "Nobody has been chosen to go."


class Launcher(NamedTuple):
    key: str
    system: System
    kind: Ordnance
    supply: str
    reach: int
    load: Load | None
    unaimed: bool
    objection: str
    odds: dict[int, Prospect] | None


@dataclass(frozen=True, kw_only=True)
class Launchers(Panel):
    template = "full_thrust/steps/salvos.html"

    actor: Actor
    rest: AllDone | None
    launchers: list[Launcher]
    rule: str
    point: PointField | None
    advice: list[str]


def _radius(battle: Battle, ship: Ship, kind: Ordnance) -> int:
    """Within which it finds a target, or else bursts, as the enemy's ships move."""
    foes = [each for each in battle.sides if each != ship.side]
    vector = all(map(battle.moves_by_vector, foes))
    if kind.homing_range:
        return VECTOR_HOMING_RANGE if vector else kind.homing_range
    return kind.burst.reach(battle.settings.edition, vector) if kind.burst else 0


def _advice(battle: Battle, ship: Ship, kind: Ordnance) -> str:
    radius = _radius(battle, ship, kind)
    if kind.homing_range:
        vector = radius > VECTOR_HOMING_RANGE and any(map(battle.moves_by_vector, battle.sides))
        nearer = f", or {VECTOR_HOMING_RANGE} if that ship uses vector movement" if vector else ""
        return f"A missile goes for the nearest ship within {radius} MU of it{nearer}."
    return f"The {kind.name} strikes all within {radius} MU of it, friends too."


def _supply(launcher: System, store: System) -> str:
    if launcher.record.one_shot:
        return "one shot"
    return counted(store.loads, "load") if store.loads else "every other turn"


def launchers(at: Acting, ship: Ship) -> Selection:
    battle, found = at.battle, []
    point = point_field(battle, at.choices, "Tap the map, or type the point.")
    actions: dict[str, Written | str] = {}
    shown: dict[str, str] = {}
    for key, store in salvos.loaded_launchers(battle, ship):
        launcher, held = ship.systems[key], ship.systems[store]
        kind, reach = ordnance_in(held), salvos.reach_of(ship, store)
        needs_aim = bool(ship.place) and not kind.to_hit
        aim = point.place if needs_aim else None
        command = Launch(unit=ship.id, weapon=key, magazine=store)
        command = command.but(aim=Point(x=aim.x, y=aim.y) if aim else None)
        aboard, odds, unaimed = None, None, needs_aim and not aim
        refusal = (point.fault or "Tap the aim point first.") if unaimed else ""
        if held.boarding:
            aboard = load(at, ship, key, BFS_IN_A_SALVO)
            friendly, shown = aboard.friendly, shown | aboard.shown
            command = command.but(marines=aboard.marines, crew=aboard.crew, friendly=friendly)
            if battle.odds and aboard.total and not friendly:
                odds = live.gauntlet(battle.settings, "torpedo", aboard.total)
            refusal = refusal if aboard.total else NOBODY_GOES
        elif battle.odds and not kind.to_hit:
            odds = live.warheads(battle.settings, kind.id, salvos.strength_of(held))
        actions[f"launch:{key}"] = refusal or command
        if kind.may_burst_at_mark:
            actions[f"at-mark:{key}"] = refusal or command.but(at_mark=True)
        bearing = measuring.bearing_of(ship, launcher.bears, aim)
        fault = next(salvos.aim_objections(launcher, reach, *bearing), "")
        fault = fault or next(terrain.aim_objections(battle, ship, aim), "")
        supply = _supply(launcher, held)
        found.append(
            Launcher(
                key=key,
                system=launcher,
                kind=kind,
                supply=supply,
                reach=reach,
                load=aboard,
                unaimed=unaimed,
                objection=fault,
                odds=odds,
            )
        )
    aimed = [each.kind for each in found if not each.kind.to_hit]
    boarding = [each.kind for each in found if each.load]
    kinds = boarding or [each.kind for each in found]
    panel = Launchers(
        key=f"salvos-{ship.id}",
        shown=shown,
        actions=actions,
        actor=at.actor,
        rest=the_rest(at.now, "no launches"),
        launchers=found,
        rule=(kinds[0] if kinds else ordnance_for(boarding=False)).rule,
        point=point if ship.place and (aimed or not found) else None,
        advice=[*dict.fromkeys(_advice(battle, ship, kind) for kind in aimed)],
    )
    rings = [(ship.place, each.reach) for each in found if ship.place]
    if ship.place and point.place:
        rings += [(point.place, _radius(battle, ship, kind)) for kind in aimed]
    return Selection(panel, preview=Preview(panel.point, rings=tuple(dict.fromkeys(rings))))
