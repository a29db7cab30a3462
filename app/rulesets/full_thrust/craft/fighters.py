"""A group's secondary move and its target (ft.fighter, ft.fighter-attack), and dogfights."""

from collections.abc import Iterator
from math import inf
from typing import Literal

from app.engine.actions.dice import Roll
from app.engine.battle.plotting import Point
from app.engine.core.commands import GameStep
from app.engine.core.input_types import Distance, Id
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import listed
from app.engine.space import geometry
from app.engine.space.geometry import within
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.boarding.crossing import boarding_objections
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.craft.role import FIGHTER_GUNS
from app.rulesets.full_thrust.secrecy import sighted
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import ONLY_SIXES, d6
from app.rulesets.full_thrust.turn.activation import Plan, require_turn

SECONDARY_MOVE = 12
ATTACK_RANGE = FIGHTER_GUNS.reach()


class Fly(Plan):
    """A group's move on the map."""

    type: Literal["fly"] = "fly"
    to: Point


class Engage(Plan):
    """A ship as the `target` is attacked or boarded, and a group is drawn into a dogfight."""

    type: Literal["engage"] = "engage"
    target: Id | None = None
    secondary: bool = False
    """It makes a secondary move first."""
    to: Point | None = None
    """On the map, where that move ends."""
    range: Distance | None = None


class Dogfight(GameStep):
    type: Literal["dogfight"] = "dogfight"
    unit: str


def allowance(battle: Battle, group: Group) -> int:
    """How far it may move this turn."""
    return group.type.speed // (2 if group.launched_in == battle.round else 1)


def target_objections(battle: Battle, group: Group, target: Ship | Group) -> Iterator[str]:
    friend = target.side == group.side
    if isinstance(target, Group):
        if friend or not battle.in_flight(target):
            yield f"{target} is not an enemy group in flight."
    elif group.is_shuttle:
        yield from boarding_objections(battle, target)
        crew = [bf for bf in group.aboard if bf.trade == "crew"]
        if not group.aboard:
            yield f"{group} is empty, and shuttles do no damage to ships."
        elif not friend and len(people.within_limit(battle, crew)) < len(crew):
            yield f"{group} carries more crew than may be sent against an enemy."
    elif friend or not battle.on_table(target):
        yield f"{target} is not an enemy on the table."
    elif not group.arms.attack:
        yield f"{group.type.record.name.capitalize()} cannot harm ships."


def targets(battle: Battle, group: Group, reach: float = ATTACK_RANGE) -> list[Ship | Group]:
    everything: list[Ship | Group] = [*battle.in_sight(), *battle.groups.values()]
    near = (each for each in everything if within(group.place, each.place, reach))
    return [each for each in near if not any(target_objections(battle, group, each))]


def could_engage(battle: Battle, group: Group) -> bool:
    """It can always make its secondary move, even with nothing to attack."""
    return battle.in_flight(group) and group.endurance > 0


def _flown(table: BattleTable, group: Group, to: Point, most: int) -> Group:
    if not group.place:
        raise Gone(f"{group} is not on the map, so move its model and mark it as done.")
    table.require(within(group.place, to.place, most), f"{group} can move only {most} MU.")
    on_the_table = table.state.settings.scrolling or table.state.field.holds(to.place)
    table.require(on_the_table, f"{group} cannot leave the table.")
    return group.but(place=geometry.toward(group.place, to.place, inf), trail=(group.place,))


def fly(table: BattleTable, command: Fly) -> None:
    battle, group = table.state, table.state.group(command.unit)
    if not battle.in_flight(group):
        raise Gone(f"{group} is not in flight.")
    require_turn(table, group, "fighters", "move when fighters move")
    moved = _flown(table, group, command.to, allowance(battle, group))
    put(table, moved.but(activity="done") if battle.step == "fighters" else moved)
    table.say(
        "move",
        f"{group} flies {geometry.shown(measuring.gap(group, moved) or 0)} MU.",
        "ft.fighter",
    )


def engage(table: BattleTable, command: Engage) -> None:
    group = table.state.group(command.unit)
    if not table.state.in_flight(group) or command.target == group.id:
        raise Gone(f"{group} {'cannot be its own target' if group.flying else 'is not in flight'}.")
    if not (command.target or command.secondary):
        raise Gone(f"Name a target for {group}, or a secondary move, or mark it as done.")
    require_turn(table, group, "allocate", "do that once ships have moved, before point defence")
    cost = command.secondary + bool(command.target)
    tired = f"That takes {cost} endurance, and {group} has {group.endurance}."
    table.require(cost <= group.endurance, tired)
    deeds, rules = ["makes a secondary move"] if command.secondary else [], ["ft.fighter"]
    if command.secondary and group.place and not command.to:
        raise Malformed("A secondary move needs a point. Tap the map, or type its position.")
    if command.secondary and command.to:
        group = _flown(table, group, command.to, SECONDARY_MOVE)
    if command.target:
        target = table.state.groups.get(command.target) or sighted(table, command.target)
        table.heed(target_objections(table.state, group, target))
        near = measuring.in_reach(table, command.range, group, target, ATTACK_RANGE)
        table.require(near, f"A group’s target must be within {ATTACK_RANGE} MU.")
        delivers = group.is_shuttle and isinstance(target, Ship)
        if delivers and target.side != group.side:
            group = group.but(aboard=people.commit(table, group.aboard))
        verb = "makes for" if delivers else "attacks" if isinstance(target, Ship) else "takes on"
        deeds.append(f"{verb} {target}")
        rules.append("board.shuttle" if delivers else "ft.fighter-attack")
        group = group.but(target=target.id, in_combat=True)
    activity = "done" if table.state.step == "allocate" else group.activity
    put(table, group.but(endurance=max(0, group.endurance - cost), activity=activity))
    table.say("engage", f"{group} {listed(deeds)}.", *rules, actor=group)


def dogfight_roll(group: Group, enemy: Group) -> Roll:
    roll = d6("ft.fighter-attack", group.id, group.seat, "dogfight", group.name, group.strength)
    die = group.arms.dogfight if group.in_combat else ONLY_SIXES.but(note="no endurance left")
    return die.scoring(roll, screens=int(enemy.type.heavy)).but(success="kill")


def begin_dogfights(table: BattleTable) -> None:
    for group in table.state.groups.values():
        if group.flying and not group.has_rolled:
            put(table, group.but(strength=group.craft))


def dogfights(battle: Battle) -> Iterator[Dogfight]:
    return (Dogfight(unit=g.id) for g in battle.groups.values() if g.target in battle.groups)


def dogfight(table: BattleTable, command: Dogfight) -> None:
    """A group rolls once a turn: at the group that it chose, or else at its first attacker."""
    battle = table.state
    starter = battle.group(command.unit)
    enemy = battle.group(starter.target or "")
    table.title = f"Dogfight: {starter} against {enemy}"
    mutual = enemy.target == starter.id
    answers = not enemy.has_rolled and (mutual or enemy.target not in battle.groups)
    if not enemy.in_combat and enemy.endurance:
        enemy = enemy.but(in_combat=True, endurance=enemy.endurance - 1)
    rolls = [dogfight_roll(starter, enemy), *([dogfight_roll(enemy, starter)] if answers else [])]
    kills, losses = [*table.roll_together(rolls), 0][:2]
    starter = starter.but(craft=max(0, starter.craft - losses), target=None, has_rolled=True)
    enemy = enemy.but(
        craft=max(0, enemy.craft - kills),
        tied=enemy.tied + starter.strength,
        target=None if mutual else enemy.target,
        has_rolled=enemy.has_rolled or answers,
    )
    text = f"Dogfight: {starter} has {starter.craft} craft left, and {enemy} {enemy.craft}."
    table.say(
        "dogfight",
        text,
        "ft.fighter-attack",
        actor=starter,
        target=enemy,
        kills=kills,
        losses=losses,
    )
    for group in (starter, enemy):
        people.thin_out(table, group, group.craft, " with their shuttles", "board.shuttle")
