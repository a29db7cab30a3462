"""Just the result of a ship's fire, or of a salvo's or a group's strike (ft.result)."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from app.engine.battle.results import BaseDamage, Points, idle_objections
from app.engine.battle.secrecy import reveal
from app.engine.core.input_types import Ids
from app.engine.core.position import SETUP, find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import listed
from app.rulesets.full_thrust.combat import damage, fire_control, targeting
from app.rulesets.full_thrust.ordnance.homing import possible_targets
from app.rulesets.full_thrust.secrecy import in_the_open, sighted
from app.rulesets.full_thrust.state.armour import MOST_LAYERS, Blow, Harm
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put, use
from app.rulesets.full_thrust.state.craft import Group, Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.turn.activation import attack_objections, require_turn

RULE = "ft.result"


class Damage(BaseDamage):
    """Damage that was worked out on the table. It fills armour first."""

    through: Points = 0
    """How much of `amount` goes straight to the hull."""
    deeper: Annotated[tuple[Points, ...], Field(max_length=MOST_LAYERS)] = ()
    """How much of it starts one layer of armour further in, how much two layers, and so on."""
    spent: Ids = ()
    """The one-shot weapons that the ship fired."""

    @property
    def harm(self) -> Harm:
        ordinary = self.amount - self.through - sum(self.deeper)
        if any(self.deeper):
            return Harm(blows=(Blow(hits=(ordinary,), again=self.deeper),), on_hull=self.through)
        return Harm(on_armour=ordinary, on_hull=self.through)

    @property
    def outcome(self) -> str:
        past = f", {self.through} of it past armour" if self.through else ""
        deeper = f", {sum(self.deeper)} of it penetrating" if any(self.deeper) else ""
        return f"{self.amount or 'no'} damage{past}{deeper}"

    @property
    def particulars(self) -> str:
        return f"{self.outcome}, worked out on the table"


def give_result(table: BattleTable, command: Damage) -> None:
    battle, key = table.state, command.unit or ""
    command.check_target()
    if battle.step == SETUP:
        raise Gone("The game has not begun. Mark any earlier damage on the ship’s sheet.")
    if command.through > command.amount:
        raise Malformed(
            f"Through is part of the amount, so it is {command.amount} at most, "
            f"not {command.through}."
        )
    if (deeper := sum(command.deeper)) > (rest := command.amount - command.through):
        raise Malformed(f"Deeper is part of the amount, so it is {rest} at most, not {deeper}.")
    if command.spent and key not in battle.units:
        raise Malformed("Only a ship has one-shot weapons to spend.")
    if striker := battle.salvos.get(key) or battle.groups.get(key):
        _strike(table, command, striker)
    elif key:
        _fire(table, command, find(battle.units, key, "ship, salvo or group"))
    else:
        target = battle.unit(command.target or "")
        table.title = f"Damage to {target}"
        table.heed(_absence_objections(battle, target))
        text = f"{target} takes {command.outcome}."
        table.say("fire", text, RULE, target=target, damage=command.amount)
    if command.target:
        _mark(table, table.state.unit(command.target), command.harm)


def _absence_objections(battle: Battle, target: Ship) -> Iterator[str]:
    if not battle.on_table(target):
        yield f"{target} is {'destroyed' if target.destroyed else 'out of the game'}."


def fire_objections(battle: Battle, ship: Ship, target: Ship | None) -> Iterator[str]:
    """All that can be known without the measurements and the dice."""
    yield from attack_objections(battle, ship)
    if target:
        yield from targeting.target_objections(battle, ship, target)
    if battle.on_sheets:
        return  # What it has left to fire is the players' own affair.
    if ship.used.teleported:
        yield f"{ship} has used a teleporter, which ends its fire."
    elif not (fire_control.free_firecons(ship) or targeting.usable_guns(ship)):
        yield f"{ship} has no fire control free for another target."
    elif not targeting.can_fire(battle, ship):
        yield f"{ship} has nothing left to fire."
    elif target and not targeting.bearing_guns(
        battle, ship, targeting.known_bearing(battle, ship, target)
    ):
        yield f"Nothing on {ship} bears on {target}."


def _fire(table: BattleTable, command: Damage, ship: Ship) -> None:
    idle, target = list(idle_objections(table.state, ship)), None
    if command.target:
        ship, target = in_the_open(table, ship.id, command.target)
    else:
        reveal(table, ship.id)
        ship = table.state.unit(ship.id)
    table.title = f"{ship} fires at {target}" if target else f"{ship} fires"
    require_turn(table, ship, "fire", "do that when ships fire")
    table.heed(fire_objections(table.state, ship, target))
    table.heed(idle)
    spent = {key: find(ship.systems, key, "weapon") for key in command.spent}
    for key, gun in spent.items():
        if not (gun.is_weapon and gun.shots):
            raise Malformed(f"{gun.name} is not a one-shot weapon.")
        table.heed(targeting.shot_objections(table.state, ship, key, targeting.Bearing(None, None)))
        put(table, table.state.unit(ship.id).after_firing([key]))
    counts = not table.state.on_sheets
    aimed = (*ship.used.targets, target.id) if target and counts else ship.used.targets
    use(table, ship.id, *spent, begun="fire", targets=aimed, firecons=ship.used.firecons + 1)
    if command.finish and table.state.step == "fire":
        change(table, ship.id, activity="done")
    using = f", spending {listed(gun.name for gun in spent.values())}" if spent else ""
    text = f"{table.title}{using}: {command.outcome}."
    table.say("fire", text, RULE, actor=ship, target=target, damage=command.amount)


def can_strike(attacker: Salvo | Group) -> bool:
    """It does damage, as those that carry boarders do not."""
    return bool(attacker.record.attack) if isinstance(attacker, Salvo) else not attacker.is_shuttle


def strike_objections(battle: Battle, attacker: Salvo | Group, target: Ship) -> Iterator[str]:
    if battle.phase != "arrivals" and not battle.on_sheets:
        yield f"{attacker} can only strike once ships have moved, and before they fire."
    if isinstance(attacker, Salvo) and attacker.bursts_at_mark:
        yield from _absence_objections(battle, target)
        if target.id in attacker.settled:
            yield f"{attacker} has already struck {target}."
        elif attacker.caught is not None and target.id not in attacker.caught:
            yield f"{target} is not in the burst of {attacker}."
        return
    if attacker.struck:
        yield f"{attacker} has already struck this turn."
    if target.side == attacker.side:
        yield f"{target} is on the same side."
    yield from _absence_objections(battle, target)
    if attacker.target not in (None, target.id):
        yield f"{attacker} is bound for {battle.piece(attacker.target or '')}, not {target}."
    declared = attacker.target or battle.on_sheets
    if isinstance(attacker, Group):
        if not battle.in_flight(attacker):
            yield f"{attacker} is not in flight."
        elif not declared:
            yield f"{attacker} has not declared an attack on {target}."
        elif not attacker.free_craft:
            yield f"{attacker} is tied up in its dogfight."
    elif not (declared or target in possible_targets(battle, attacker)):
        yield f"{target} is not the nearest ship within reach of {attacker}."


def _strike(table: BattleTable, command: Damage, attacker: Salvo | Group) -> None:
    """A salvo's result covers its lock-on and point defence. A group is still fired at."""
    if not can_strike(attacker):
        raise Malformed(f"{attacker} carries boarders, and does no damage.")
    if not (aimed_at := command.target or attacker.target):
        raise Malformed("Target is missing.")
    target = sighted(table, aimed_at)
    table.heed(strike_objections(table.state, attacker, target))
    if isinstance(attacker, Group):
        table.title = f"{attacker} attacks {target}"
        spent = attacker.torpedoes_spent or attacker.attack.one_shot
        put(table, attacker.but(struck=True, torpedoes_spent=spent))
    elif attacker.bursts_at_mark:
        table.title = f"The {attacker} strikes {target}"
        caught = attacker.caught and attacker.caught | {target.id: 0}
        put(table, attacker.but(settled=(*attacker.settled, target.id), caught=caught))
    else:
        table.title = f"The {attacker} strikes {target}"
        put(table, attacker.but(struck=True, target=target.id, missiles=0))
        if table.state.on_sheets:
            table.state = table.state.without_piece(attacker)
    text = f"{table.title}: {command.outcome}."
    table.say("strike", text, RULE, actor=attacker, target=target, damage=command.amount)


def _mark(table: BattleTable, target: Ship, harm: Harm) -> None:
    """It waits for whatever else the rules count as the same attack."""
    battle = table.state
    if battle.settings.free_fire and battle.step == "fire":
        damage.leave_pending(table, target, harm, "ft.free-fire")
    elif battle.phase == "arrivals" and (
        battle.attackers(target.id) or battle.bursts_on(target.id)
    ):
        damage.leave_pending(table, target, harm, RULE)
    else:
        damage.suffer(table, target.id, harm)
