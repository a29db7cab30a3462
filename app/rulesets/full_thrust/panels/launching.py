"""Launching ordnance, and a group's move and target."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.base_views import PieceView
from app.engine.battle.plotting import Point
from app.engine.battle.turns import Done
from app.engine.core.words import counted
from app.engine.odds.live import Prospect
from app.engine.panels.base import Panel, Written, items
from app.engine.panels.fields import PointField, point_field
from app.engine.panels.selection import Preview, Selection
from app.engine.space import geometry
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.boarding.arithmetic import BFS_IN_A_SALVO
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.craft import fighters
from app.rulesets.full_thrust.craft.fighters import Engage, Fly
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
    the_others,
    the_rest,
)
from app.rulesets.full_thrust.panels.summaries import Target, target
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group, ordnance_for, ordnance_in
from app.rulesets.full_thrust.state.ships import Ship, System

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


@dataclass(frozen=True, kw_only=True)
class Flight(Panel):
    template = "full_thrust/steps/group.html"
    attack_range = fighters.ATTACK_RANGE

    actor: Actor
    rest: AllDone | None
    moving: bool
    """It is the step in which groups move, and not that in which they are given targets."""
    most: int
    aboard: str
    """Blank for craft that carry nobody."""
    point: PointField | None
    engage: Engage
    picked: PieceView | None
    """The target that has been tapped on the map."""
    targets: list[tuple[Target, live.Arrival | live.Dogfight | None]]

    def command(self, action: str) -> Written:
        """A target that a later point has put out of reach is left for the rules to refuse."""
        if action.startswith("engage:") and not (self.point and self.point.fault):
            return {**self.engage.as_json(), "target": action.removeprefix("engage:")}
        return super().command(action)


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
        bearing = measuring.bearing_of(ship, launcher.arcs, aim)
        fault = next(salvos.aim_objections(launcher, reach, *bearing), "")
        supply = _supply(launcher, held)
        found.append(Launcher(key, launcher, kind, supply, reach, aboard, unaimed, fault, odds))
    aimed = [each.kind for each in found if not each.kind.to_hit]
    boarding = [each.kind for each in found if each.load]
    panel = Launchers(
        key=f"salvos-{ship.id}",
        shown=shown,
        actions=actions,
        actor=at.actor,
        rest=the_rest(at.now, "no launches"),
        launchers=found,
        rule=(*boarding, *(each.kind for each in found), ordnance_for(boarding=False))[0].rule,
        point=point if ship.place and (aimed or not found) else None,
        advice=[*dict.fromkeys(_advice(battle, ship, kind) for kind in aimed)],
    )
    rings = [(ship.place, each.reach) for each in found if ship.place]
    if ship.place and point.place:
        rings += [(point.place, _radius(battle, ship, kind)) for kind in aimed]
    return Selection(panel, preview=Preview(panel.point, rings=tuple(dict.fromkeys(rings))))


def flight(at: Acting, group: Group) -> Selection:
    """A point that is too far is taken as far as the group can go that way."""
    battle, start, moving = at.battle, group.place, at.battle.step != "allocate"
    most = fighters.allowance(battle, group) if moving else fighters.SECONDARY_MOVE
    words = "Drag it, or tap where it goes." if moving else "For a secondary move, tap the map."
    point, to, preview = point_field(battle, at.choices, words), None, Preview()
    if start:
        end = start
        if point.place:
            scrolls = battle.settings.scrolling
            goal = point.place if scrolls else battle.field.nearest_to(point.place)
            end = geometry.toward(start, goal, most)
            to, group = Point(x=end.x, y=end.y), group.but(place=end)
        rings = (start, most), (end, fighters.ATTACK_RANGE)
        preview = Preview(point, ((start, end),) if to else (), rings)
    secondary = not moving and bool(to or items(at.choices, "secondary"))
    engage = Engage(unit=group.id, secondary=secondary, to=to)
    picked = None if moving else at.units.get(at.choices.get("target", ""))
    plan: Fly | Engage | None = Fly(unit=group.id, to=to) if moving and to else None
    if secondary or picked:
        plan = engage.but(target=picked.id if picked else None)

    def sighted(other: Ship | Group) -> tuple[Target, live.Arrival | live.Dogfight | None]:
        gap = measuring.gap(group, other)
        note = "" if gap is None else f"{geometry.shown(gap)} MU"
        odds = live.engagement(battle, at.now.viewer, group.id, other.id) if battle.odds else None
        return target(at.units[other.id], note), odds

    found = measuring.nearest_first(group, () if moving else fighters.targets(battle, group))
    all_words = ("all stay" if start else "all moved") if moving else "no more"
    rest, all_done = the_others(at, all_words, plan)
    finish = plan or Done(unit=group.id)
    panel = Flight(
        key=f"group-{group.id}",
        actions={"finish": point.fault or finish, "rest": point.fault or all_done},
        actor=at.actor,
        rest=rest,
        moving=moving,
        most=most,
        aboard=people.described(group.aboard) if group.is_shuttle else "",
        point=preview.point,
        engage=engage,
        picked=picked,
        targets=[*map(sighted, sorted(found, key=lambda other: other.side == group.side))],
    )
    ids = tuple(each.id for each in found) if start else ()
    return Selection(panel, target=picked.id if picked else None, targets=ids, preview=preview)
