"""Leaving by FTL (ft.jump), and the harm that it can do to whatever is near."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from app.engine.actions.questions import Choice, Option
from app.engine.core.commands import GameStep
from app.engine.space import geometry
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.combat import damage, measuring
from app.rulesets.full_thrust.movement import hazards, moving
from app.rulesets.full_thrust.state.armour import Harm
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, use
from app.rulesets.full_thrust.state.craft import Group, Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import d6

RULE = "ft.jump"
DANGER = 6
"""In MU."""
OUTCOMES = ("no jump", *["damaged, and jumps"] * 3, *["destroyed"] * 2)


class Jump(GameStep):
    type: Literal["jump"] = "jump"
    unit: str


class Near(NamedTuple):
    ships: list[Ship]
    anything: bool
    """A body counts too."""


def jumps_due(battle: Battle) -> Iterator[Jump]:
    return (Jump(unit=ship.id) for ship in battle.in_sight() if ship.jumping and ship.used.jumps)


def too_near(table: BattleTable, ship: Ship, rule: str) -> Near:
    """One question covers all that the map cannot measure. A body is measured to its rim."""
    battle = table.state
    ships = [each for each in battle.in_sight() if each.id != ship.id]
    bodies = [each for each in battle.terrain.values() if each.solid]
    gaps = {each.id: measuring.gap(ship, each) for each in ships}
    options = [
        Option(id=each.id, label=each.name, note=each.tag, group=battle.sides[each.side].name)
        for each in ships
        if gaps[each.id] is None
    ]
    if ship.place:
        gaps |= {b.id: geometry.distance(ship.place, b.place) - b.radius for b in bodies}
    else:
        options += [Option(id=each.id, label=each.name, group="Terrain") for each in bodies]
    asking = Choice(
        rule=rule,
        unit=ship.id,
        purpose="danger",
        seat=ship.seat,
        text=f"What is within {DANGER} MU of {ship}?",
        options=tuple(options),
        budget=len(options),
        samples=((), tuple(each.id for each in options)),
        outcomes=("Nothing", *(f"{n + 1} within {DANGER} MU" for n in range(len(options)))),
    )
    near = {key for key, gap in gaps.items() if gap is not None and gap <= DANGER}
    near.update(table.measure_several(asking))
    return Near([each for each in ships if each.id in near], bool(near))


def hurt(table: BattleTable, ship: Ship, amount: int, rule: str) -> None:
    text = f"{ship} takes {amount} damage from the jump."
    table.say("strike", text, rule, target=ship, damage=amount)
    damage.suffer(table, ship.id, Harm(on_hull=amount))


def shock(table: BattleTable, centre: Ship, ships: Sequence[Ship], rule: str) -> None:
    """What a jump that goes wrong does to all but the ship that made it."""
    battle = table.state
    small: list[Group | Salvo] = [*filter(battle.in_flight, battle.groups.values())]
    small += battle.salvos.values()
    for each in measuring.all_within(table, centre, [(s, DANGER) for s in small], rule, centre):
        table.say("jump", f"The jump destroys {each}.", rule, target=each)
        if isinstance(each, Group):
            people.thin_out(table, each.but(craft=0), 0, " on the way", rule)
        else:
            people.thin_out(table, each, 0, " on the way", rule)
            table.state = table.state.without_piece(each)
    for ship in ships:
        if table.state.on_table(table.state.unit(ship.id)):
            roll = d6(rule, ship.id, centre.seat, "shock", f"Damage to {ship.name}", 2)
            hurt(table, ship, table.roll(roll), rule)


def jump(table: BattleTable, command: Jump) -> None:
    if command not in jumps_due(table.state):
        return
    use(table, command.unit, jumps=False)
    ship = change(table, command.unit, jumping=False)
    table.title = f"{ship} jumps"
    near = too_near(table, ship, RULE)
    if near.anything:
        roll = d6(RULE, ship.id, ship.seat, "danger", f"{ship.name} jumps too near")
        face = table.roll(roll.but(meanings=OUTCOMES))
        if face == 1:
            _finish_its_move(table, ship)
            return
        if face >= 5:
            damage.destroy(table, ship, "is torn apart by its own jump", RULE)
            shock(table, ship, near.ships, RULE)
            return
        roll = d6(RULE, ship.id, ship.seat, "damage", f"Damage to {ship.name}")
        hurt(table, ship, table.roll(roll), RULE)
    if table.state.on_table(table.state.unit(ship.id)):
        change(table, ship.id, fate="jumped")
        table.say("leave", f"{ship} jumps out.", RULE, actor=ship)


def _finish_its_move(table: BattleTable, ship: Ship) -> None:
    rest = ship.speed - ship.speed // 2
    table.say("jump", f"{ship} fails to jump, and goes on another {rest} MU.", RULE, actor=ship)
    if ship.place:
        end = geometry.moved(ship.place, rest, ship.heading).but(heading=ship.place.heading)
        met = hazards.met_later(table.state.terrain.values(), ship.speed, ship.place, end)
        use(table, ship.id, hazards=tuple(met))
        moving.carry_out(table, ship.id, (*ship.trail, ship.place, end))
