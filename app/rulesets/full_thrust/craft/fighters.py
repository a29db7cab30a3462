"""A group's secondary move and its target (ft.fighter, ft.fighter-attack), and dogfights."""

from collections.abc import Iterator
from typing import Literal

from app.engine.actions.dice import Roll
from app.engine.battle.plotting import Point
from app.engine.battle.terrain import sight_objections
from app.engine.core.commands import GameStep
from app.engine.core.input_types import Distance, Id
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import listed
from app.engine.space.geometry import within
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.boarding.crossing import boarding_objections
from app.rulesets.full_thrust.combat import dust, measuring
from app.rulesets.full_thrust.craft import escorts, interception
from app.rulesets.full_thrust.craft.flying import SECONDARY_MOVE, flown
from app.rulesets.full_thrust.craft.role import FIGHTER_GUNS
from app.rulesets.full_thrust.secrecy import sighted
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.craft import Group, Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import ONLY_SIXES, d6
from app.rulesets.full_thrust.turn.activation import Plan, require_turn

ATTACK_RANGE = FIGHTER_GUNS.reach()


class Engage(Plan):
    """A ship as the `target` is attacked or boarded, a group fought, and a salvo intercepted."""

    type: Literal["engage"] = "engage"
    target: Id | None = None
    secondary: bool = False
    """It makes a secondary move first."""
    to: Point | None = None
    """On the map, where that move ends."""
    range: Distance | None = None
    guns_only: bool = False
    """It keeps back what it can use only once."""
    cloud: bool | None = None
    """By tape, true if the group or the ship that it attacks is in a cloud."""


class Dogfight(GameStep):
    type: Literal["dogfight"] = "dogfight"
    unit: str


def target_objections(battle: Battle, group: Group, target: Ship | Group) -> Iterator[str]:
    yield from _unfit(battle, group, target)
    yield from sight_objections(battle, group, target)
    if isinstance(target, Ship):
        yield from escorts.attack_objections(battle, group, target)


def screened_from(battle: Battle, group: Group) -> Iterator[str]:
    """Why it cannot go for those ships in reach that terrain or their escorts keep from it."""
    for ship in battle.in_sight():
        if within(group.place, ship.place, ATTACK_RANGE) and not any(_unfit(battle, group, ship)):
            yield from sight_objections(battle, group, ship)
            yield from escorts.attack_objections(battle, group, ship)


def _unfit(battle: Battle, group: Group, target: Ship | Group) -> Iterator[str]:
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
        yield f"{group.role.name.capitalize()} cannot harm ships."


def targets(battle: Battle, group: Group, reach: float = ATTACK_RANGE) -> list[Ship | Group]:
    everything: list[Ship | Group] = [*battle.in_sight(), *battle.groups.values()]
    near = (each for each in everything if within(group.place, each.place, reach))
    afforded = (each for each in near if cost_of(group, each) <= group.endurance)
    return [each for each in afforded if not any(target_objections(battle, group, each))]


def could_engage(battle: Battle, group: Group) -> bool:
    """It can make its secondary move even with nothing to attack, as robots cannot."""
    if not battle.in_flight(group) or group.endurance < cost_of(group, group):
        return False
    return may_dash(group) or bool(targets(battle, group) or interception.quarries(battle, group))


def may_dash(group: Group) -> bool:
    return group.endurance > 0 and not group.type.robot


def cost_of(group: Group, target: Ship | Group | Salvo | None) -> int:
    """In endurance. A group that has launched a salvo this turn has paid for its combat."""
    cost = group.role.attack_endurance if isinstance(target, Ship) else int(target is not None)
    return max(0, cost - 1) if group.in_combat and group.role.launches_salvo else cost


def _named(table: BattleTable, key: str) -> Ship | Group | Salvo:
    return table.state.groups.get(key) or table.state.salvos.get(key) or sighted(table, key)


def _dashed(table: BattleTable, group: Group, to: Point | None) -> Group:
    late = f"{group} are robots, whose secondary move is made before ships move."
    table.require(not group.type.robot, late)
    if group.place and not to:
        raise Malformed("A secondary move needs a point. Tap the map, or type its position.")
    return (flown(table, group, to, SECONDARY_MOVE) if to else group).but(escorting=None)


def _going_for(
    table: BattleTable, group: Group, target: Ship | Group | Salvo, command: Engage
) -> tuple[Group, str, str]:
    """The group with its target, what the log says that it does, and by which rule."""
    if isinstance(target, Salvo):
        table.heed(interception.objections(group, target))
        table.heed(
            sight_objections(table.state, group, interception.marker_of(table.state, target))
        )
    else:
        table.heed(target_objections(table.state, group, target))
    marker = interception.marker_of(table.state, target) if isinstance(target, Salvo) else target
    near = measuring.in_reach(table, command.range, group, marker, ATTACK_RANGE)
    table.require(near, f"A group’s target must be within {ATTACK_RANGE} MU.")
    group = group.but(target=target.id, in_combat=True, guns_only=False)
    if isinstance(target, Salvo):
        return group, f"goes for the {target}", interception.RULE
    if isinstance(target, Group):
        return group, f"takes on {target}", "ft.fighter-attack"
    if group.is_shuttle:
        aboard = group.aboard if target.side == group.side else people.commit(table, group.aboard)
        return group.but(aboard=aboard), f"makes for {target}", "board.shuttle"
    group = group.but(in_dust=dust.hinders(table, command.cloud, group, target))
    keeping = command.guns_only and group.attack.one_shot
    kept = f", keeping its {group.role.payload}" if keeping else ""
    return group.but(guns_only=keeping, escorting=None), f"attacks {target}{kept}", group.role.rule


def engage(table: BattleTable, command: Engage) -> None:
    group = table.state.group(command.unit)
    if not table.state.in_flight(group) or command.target == group.id:
        raise Gone(f"{group} {'cannot be its own target' if group.flying else 'is not in flight'}.")
    if not (command.target or command.secondary):
        raise Gone(f"Name a target for {group}, or a secondary move, or mark it as done.")
    require_turn(table, group, "allocate", "do that once ships have moved, before point defence")
    target = _named(table, command.target) if command.target else None
    cost = command.secondary + cost_of(group, target)
    tired = f"That takes {cost} endurance, and {group} has {group.endurance}."
    table.require(cost <= group.endurance, tired)
    deeds, rules = [], ["ft.fighter"]
    if command.secondary:
        group = _dashed(table, group, command.to)
        deeds.append("makes a secondary move")
    if target:
        group, deed, rule = _going_for(table, group, target, command)
        deeds, rules = [*deeds, deed], [*rules, rule]
    activity = "done" if table.state.step == "allocate" else group.activity
    put(table, group.but(endurance=max(0, group.endurance - cost), activity=activity))
    table.say("engage", f"{group} {listed(deeds)}.", *rules, actor=group)


def dogfight_roll(group: Group, enemy: Group) -> Roll:
    roll = d6("ft.fighter-attack", group.id, group.seat, "dogfight", group.name, group.strength)
    die = group.arms.dogfight if group.in_combat else ONLY_SIXES.but(note="no endurance left")
    screened = enemy.type.heavy and group.edition == "fleet-book"
    if enemy.type.heavy and not screened:
        die = die.modified(-1, "at heavy craft")
    if enemy.type.light:
        die = die.modified(1, "at light craft")
    return die.scoring(roll, screens=int(screened)).but(success="kill")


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
    rolls = [dogfight_roll(starter, enemy)]
    if answers:
        rolls.append(dogfight_roll(enemy, starter))
    scores = table.roll_together(rolls)
    kills, losses = scores[0], scores[1] if answers else 0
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
