"""A group's move, its salvo and its target."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.base_views import PieceView
from app.engine.battle.plotting import Point
from app.engine.battle.terrain import aim_objections
from app.engine.battle.turns import Done
from app.engine.core.words import Mention
from app.engine.panels.base import Panel, Written, items
from app.engine.panels.fields import PointField, point_field
from app.engine.panels.selection import Preview, Selection
from app.engine.panels.terrain import CloudKey, cloud_key
from app.engine.space import geometry
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.craft import escorts, fighters, flying, interception, missile_fighters
from app.rulesets.full_thrust.craft.fighters import ATTACK_RANGE, Engage
from app.rulesets.full_thrust.craft.flying import SECONDARY_MOVE, Fly
from app.rulesets.full_thrust.odds import group_odds, live
from app.rulesets.full_thrust.panels.acting import Acting, Actor, AllDone, the_others, the_rest
from app.rulesets.full_thrust.panels.summaries import Target, target
from app.rulesets.full_thrust.panels.terrain import CLOUD_FOR_CRAFT
from app.rulesets.full_thrust.state.craft import Group, Salvo, ordnance_for
from app.rulesets.full_thrust.state.ships import Ship

Prospects = live.Arrival | live.Dogfight | None


@dataclass(frozen=True, kw_only=True)
class GroupPanel(Panel):
    attack_range = ATTACK_RANGE

    actor: Actor
    rest: AllDone | None
    rule: str
    aboard: str
    """Blank for craft that carry nobody."""
    point: PointField | None


@dataclass(frozen=True, kw_only=True)
class Flight(GroupPanel):
    template = "full_thrust/steps/flight.html"
    farther = SECONDARY_MOVE

    most: int
    to: Point | None
    secondary: bool | None
    """None unless it may add its secondary move now."""
    escorted: PieceView | None
    friends: list[Target]
    """Those that it could escort."""
    choosing: bool
    """They are listed."""


@dataclass(frozen=True, kw_only=True)
class MissileRun(GroupPanel):
    template = "full_thrust/steps/missile_run.html"
    reach = missile_fighters.REACH
    homing_range = ordnance_for(boarding=False).homing_range

    short: int
    objection: str


@dataclass(frozen=True, kw_only=True)
class Targets(GroupPanel):
    template = "full_thrust/steps/group.html"
    most = SECONDARY_MOVE

    engage: Engage
    may_dash: bool
    payload: str
    """What it would use up on a ship, unless it keeps that back."""
    ship_cost: int
    picked: PieceView | None
    """The target that has been tapped on the map."""
    targets: list[tuple[Target, Prospects]]
    screened: list[str]
    cloud: CloudKey | None

    def command(self, action: str) -> Written:
        """A target that a later point has put out of reach is left for the rules to refuse."""
        if action.startswith("engage:") and not (self.point and self.point.fault):
            return {**self.engage.as_json(), "target": action.removeprefix("engage:")}
        return super().command(action)


class Course(NamedTuple):
    group: Group
    """Where the move would leave it."""
    to: Point | None
    fault: str
    preview: Preview


def of_group(at: Acting, group: Group) -> Selection:
    if at.battle.step == "allocate":
        return _targets(at, group)
    launching = at.battle.step == "salvos" and group.role.launches_salvo
    return missile_run(at, group) if launching else _flight(at, group)


def _course(
    at: Acting, group: Group, most: int, words: str, ring: int = ATTACK_RANGE, flies: bool = True
) -> Course:
    """A point that is too far is taken as far as the group can go that way."""
    battle, start = at.battle, group.place
    if not (start and most):
        return Course(group, None, "", Preview(rings=((start, ring),) if start else ()))
    point, end, to = point_field(battle, at.choices, words), start, None
    if point.place:
        goal = point.place if battle.settings.scrolling else battle.field.nearest_to(point.place)
        end = (
            flying.as_far_as(battle, group, goal, most)
            if flies
            else geometry.toward(start, goal, most)
        )
        to = Point(x=end.x, y=end.y)
    path = flying.path_round(battle, start, end) if flies else (start, end)
    preview = Preview(point, (path,) if to else (), ((start, most), (end, ring)))
    return Course(group.but(place=end), to, point.fault, preview)


def _aboard(group: Group) -> str:
    return people.described(group.aboard) if group.is_shuttle else ""


def _gap(group: Group, other: Ship | Group | Salvo) -> str:
    gap = measuring.gap(group, other)
    return "" if gap is None else f"{geometry.shown(gap)} MU"


def _flight(at: Acting, group: Group) -> Selection:
    battle, may_dash = at.battle, not any(flying.dash_objections(group))
    secondary = may_dash and bool(items(at.choices, "secondary"))
    most = flying.allowance(battle, group) + (SECONDARY_MOVE if secondary else 0)
    _, to, fault, preview = _course(at, group, most, "Drag it, or tap where it goes.")
    move = Fly(unit=group.id, to=to, secondary=secondary)
    plan = move if to or (secondary and not group.place) else None
    rest, all_done = the_others(at, "all stay" if group.place else "all moved", plan)
    friends, escorted = escorts.could_join(battle, group), battle.escorted(group)
    actions: dict[str, Written | str] = {
        "finish": fault or plan or Done(unit=group.id),
        "rest": fault or all_done,
        "leave": move,
    }
    actions |= {f"escort:{s.id}": escorts.Escort(unit=group.id, target=s.id) for s in friends}
    panel = Flight(
        key=f"group-{group.id}",
        actions=actions,
        actor=at.actor,
        rest=rest,
        rule="ft.escort" if escorted else "board.shuttle" if group.is_shuttle else "ft.fighter",
        aboard=_aboard(group),
        point=preview.point,
        most=most,
        to=to,
        secondary=secondary if may_dash else None,
        escorted=at.units.get(escorted.id) if escorted else None,
        friends=[target(at.units[each.id], _gap(group, each)) for each in friends],
        choosing=bool(items(at.choices, "escort")),
    )
    return Selection(panel, preview=preview)


def missile_run(at: Acting, group: Group) -> Selection:
    words, ring = "Tap the map, or type the point.", MissileRun.homing_range
    _, aim, fault, preview = _course(at, group, missile_fighters.REACH, words, ring, flies=False)
    blocked = aim_objections(at.battle, group, aim.place if aim else None)
    unaimed = "Tap the aim point first." if group.place and not aim else ""
    launch = missile_fighters.LaunchMissiles(unit=group.id, aim=aim)
    panel = MissileRun(
        key=f"missiles-{group.id}",
        actions={"launch": fault or unaimed or launch},
        actor=at.actor,
        rest=the_rest(at.now, "no launches"),
        rule=group.role.rule,
        aboard="",
        point=preview.point,
        short=group.type.size - group.craft,
        objection=next(missile_fighters.objections(at.battle, group), "") or next(blocked, ""),
    )
    return Selection(panel, preview=preview)


def _listed(at: Acting, group: Group, other: Ship | Group | Salvo) -> tuple[Target, Prospects]:
    battle, viewer = at.battle, at.now.viewer
    if isinstance(other, Salvo):
        bound_for = at.units.get(other.target or "")
        drawn = Target(
            other.id,
            Mention(other.side, other.name.capitalize(), other.id, other.tag),
            None,
            f"bound for {bound_for.name}" if bound_for else "",
            _gap(group, interception.marker_of(battle, other)),
        )
        return drawn, group_odds.intercepting(battle, viewer, group, other) if battle.odds else None
    planned = battle.with_piece(group)
    odds = live.engagement(planned, viewer, group.id, other.id) if battle.odds else None
    return target(at.units[other.id], _gap(group, other)), odds


def _targets(at: Acting, group: Group) -> Selection:
    battle, may_dash = at.battle, fighters.may_dash(group)
    most, words = SECONDARY_MOVE if may_dash else 0, "For a secondary move, tap the map."
    group, to, fault, preview = _course(at, group, most, words)
    secondary = may_dash and bool(to or items(at.choices, "secondary"))
    payload = group.role.payload if group.attack.one_shot else ""
    keeping = bool(payload and items(at.choices, "keep"))
    group = group.but(guns_only=keeping, endurance=group.endurance - secondary)
    engage = Engage(unit=group.id, secondary=secondary, to=to, guns_only=keeping)
    cloud = None
    if not (group.place or group.is_shuttle):
        cloud = cloud_key(battle, at.choices, None, False, CLOUD_FOR_CRAFT)
    if cloud:
        group, engage = group.but(in_dust=cloud.on), engage.but(cloud=cloud.said)
    picked = at.units.get(at.choices.get("target", ""))
    plan = engage.but(target=picked.id if picked else None) if secondary or picked else None
    found = measuring.nearest_first(group, fighters.targets(battle, group))
    found.sort(key=lambda other: other.side == group.side)
    fresh = group.endurance >= fighters.cost_of(group, group)
    everything = [*found, *(interception.quarries(battle, group) if fresh else ())]
    rest, all_done = the_others(at, "no more", plan)
    panel = Targets(
        key=f"group-{group.id}",
        actions={"finish": fault or plan or Done(unit=group.id), "rest": fault or all_done},
        actor=at.actor,
        rest=rest,
        rule=group.role.rule,
        aboard=_aboard(group),
        point=preview.point,
        engage=engage,
        may_dash=may_dash,
        payload=payload,
        ship_cost=group.role.attack_endurance,
        picked=picked,
        targets=[_listed(at, group, each) for each in everything],
        cloud=cloud,
        screened=list(fighters.screened_from(battle, group)),
    )
    ids = tuple(each.id for each in found) if group.place else ()
    return Selection(panel, target=picked.id if picked else None, targets=ids, preview=preview)
