"""A group's move (ft.fighter), and the order in which groups make theirs (ft.turn)."""

from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import Literal

from app.engine.battle.plotting import Point
from app.engine.battle.terrain import bodies
from app.engine.battle.turns import next_in_rotation, turn_objections
from app.engine.core.refusals import Gone, Malformed
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.engine.space.terrain import between, way_round
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.craft import FLYING_STEPS, Group
from app.rulesets.full_thrust.turn.activation import Plan

SECONDARY_MOVE = 12
FTL_START = 6
STEP_BACK = 0.25


class Fly(Plan):
    """A group's move. By tape it needs no point, and is for leaving a ship or a robot's dash."""

    type: Literal["fly"] = "fly"
    to: Point | None = None
    secondary: bool = False
    """Robots add their secondary move now, or not at all."""


def allowance(battle: Battle, group: Group) -> int:
    """How far it may move this turn. The map starts FTL craft on their carrier's very spot."""
    if group.launched_in == battle.round:
        return group.type.speed // 2
    head_start = group.launched_in == 0 and battle.round == 1 and group.place
    return group.type.speed + (FTL_START if head_start else 0)


def _launching(battle: Battle, group: Group) -> bool:
    return group.launched_in == battle.round


def order_objections(battle: Battle, group: Group) -> Iterator[str]:
    """Those that launch move first. In Continuum, salvos launch before the others move."""
    continuum = battle.settings.edition == "continuum"
    if battle.step not in FLYING_STEPS:
        yield f"{group} can only move when fighters move."
    elif battle.step == "flights":
        if _launching(battle, group) or not continuum:
            yield f"{group} has had its move this turn."
    elif _launching(battle, group):
        return
    elif continuum:
        yield f"{group} was already in flight, so it moves once salvos have launched."
    elif any(
        _launching(battle, each) and battle.in_flight(each) and each.activity != "done"
        for each in battle.groups.values()
    ):
        yield f"{group} was already in flight, so it moves after the groups that are launching."


def is_due(battle: Battle, group: Group) -> bool:
    return battle.in_flight(group) and not any(order_objections(battle, group))


def whose_turn(battle: Battle) -> str | None:
    """The loser starts among those that launch, and again among the rest."""
    waiting = [each for each in battle.groups.values() if each.activity == "waiting"]
    wave = {_launching(battle, each) for each in waiting}
    moved = (g for g in battle.groups.values() if g.activity == "done")
    return next_in_rotation(
        battle.order,
        Counter(each.side for each in moved if _launching(battle, each) in wave),
        Counter(each.side for each in waiting),
    )


def require_its_move(table: BattleTable, group: Group) -> None:
    battle = table.state
    if not battle.in_flight(group):
        raise Gone(f"{group} is not in flight.")
    if battle.step not in FLYING_STEPS or group.activity == "idle":
        table.heed(order_objections(battle, group))
    else:
        table.heed(turn_objections(battle, table.busy, group))


def end_move(table: BattleTable, group: Group) -> None:
    put(table, group.but(activity="done") if table.state.step in FLYING_STEPS else group)


def path_round(battle: Battle, start: Place, end: Place) -> tuple[Place, ...]:
    """With a corner beside each body that a group has to fly round."""
    passed = (b for b in between(bodies(battle), start, end) if b.detour(start, end))
    return start, *(body.abeam(start, end) for body in passed), end


def terrain_objections(battle: Battle, group: Group, end: Place | None, most: int) -> Iterator[str]:
    """ft.asteroid: a group flies round a solid body, and that counts toward its move."""
    if not (battle.terrain and group.place and end):
        return
    met = between(bodies(battle), group.place, end)
    yield from (f"{group} cannot stop inside {body}." for body in met if body.holds(end))
    if met and (length := way_round(met, group.place, end)) > most:
        way = f"The way round {met[0]} is {geometry.shown(length)} MU"
        yield f"{way}, and {group} can move only {most}."


def flown(table: BattleTable, group: Group, to: Point, most: int) -> Group:
    if not group.place:
        raise Gone(f"{group} is not on the map, so move its model and mark it as done.")
    table.require(geometry.within(group.place, to.place, most), f"{group} can move only {most} MU.")
    on_the_table = table.state.settings.scrolling or table.state.field.holds(to.place)
    table.require(on_the_table, f"{group} cannot leave the table.")
    table.heed(terrain_objections(table.state, group, to.place, most))
    trail = path_round(table.state, group.place, to.place)[:-1]
    return group.but(place=geometry.toward(group.place, to.place, inf), trail=trail)


def as_far_as(battle: Battle, group: Group, goal: Place, most: int) -> Place:
    """The point toward the goal, and no farther, that it can reach round what is in the way."""
    assert group.place
    end = geometry.toward(group.place, goal, most)
    while any(terrain_objections(battle, group, end, most)) and end != group.place:
        shorter = geometry.distance(group.place, end) - STEP_BACK
        end = geometry.toward(group.place, goal, shorter) if shorter > 0 else group.place
    return end


def dash_objections(group: Group) -> Iterator[str]:
    if not group.type.robot:
        yield f"{group} makes its secondary move once ships have moved. Only robots make it now."
    if not group.endurance:
        yield f"That takes 1 endurance, and {group} has 0."


def fly(table: BattleTable, command: Fly) -> None:
    battle, group = table.state, table.state.group(command.unit)
    require_its_move(table, group)
    if group.place and not command.to:
        raise Malformed("A move on the map needs a point. Tap the map, or type its position.")
    moved, most, rules = group.but(escorting=None), allowance(battle, group), ["ft.fighter"]
    if command.secondary:
        table.heed(dash_objections(group))
        moved, most = moved.but(endurance=max(0, group.endurance - 1)), most + SECONDARY_MOVE
        rules.append("ft.fighter-options")
    moved = flown(table, moved, command.to, most) if command.to else moved
    end_move(table, moved)
    gap, ship = measuring.gap(group, moved), battle.escorted(group)
    deed = "has moved" if gap is None else f"flies {geometry.shown(gap)} MU"
    deed += ", with its secondary move" if command.secondary else ""
    table.say("move", f"{group} {f'leaves {ship}, and ' if ship else ''}{deed}.", *rules)
