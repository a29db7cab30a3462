"""Step 8, for one ship: salvos and fighters strike as one attack, and then boarders land."""

from typing import Literal

from app.engine.core.commands import GameStep
from app.engine.core.words import counted
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.combat import damage
from app.rulesets.full_thrust.combat.attacks import roll_attack
from app.rulesets.full_thrust.state.armour import Harm
from app.rulesets.full_thrust.state.battle import BattleTable, change, put
from app.rulesets.full_thrust.state.craft import Attacker, Group, Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import d6


class Arrive(GameStep):
    type: Literal["arrive"] = "arrive"
    unit: str


def arrive(table: BattleTable, command: Arrive) -> None:
    ship, attackers = table.state.unit(command.unit), table.state.attackers(command.unit)
    table.title = f"Arrivals at {ship}"
    harm = ship.pending  # From those that were given as just their result.
    change(table, ship.id, pending=Harm())
    bursts = [each for each in table.state.bursts_on(ship.id) if each.has_burst]
    for attacker in (*bursts, *attackers) if table.state.on_table(ship) else ():
        if isinstance(attacker, Salvo):
            harm += _strike(table, ship, attacker)
        elif isinstance(attacker, Group) and not (attacker.is_shuttle or attacker.struck):
            harm += _strafe(table, ship, attacker)
    table.state = table.state.out_of_bursts(ship.id)
    damage.suffer(table, ship.id, harm)
    for attacker in table.state.attackers(ship.id):
        _deliver(table, table.state.unit(ship.id), attacker)


def _strike(table: BattleTable, ship: Ship, salvo: Salvo) -> Harm:
    record, attack = salvo.record, salvo.record.attack_in(table.state.settings.edition)
    number = (salvo.caught or {}).get(ship.id) if record.burst else salvo.left
    if not (number and attack) or ship.id in salvo.settled:
        return Harm()
    title = f"Damage of {salvo.tag}" + (f" to {ship.name}" if record.burst else "")
    dice = d6(record.rule, salvo.id, salvo.seat, "damage", title, number * record.dice_each)
    harm, note = roll_attack(table, attack, dice, ship)
    how = f" with {counted(number, record.noun)}" if record.strength is None else ""
    what = f"The burst of the {salvo}" if record.burst else f"The {salvo}"
    verb = "strike" if record.to_hit else "strikes"
    text = f"{what} {verb} {ship}{how}: {harm.total} damage{note}."
    table.say("strike", text, actor=salvo, target=ship, damage=harm.total)
    return harm


def _strafe(table: BattleTable, ship: Ship, group: Group) -> Harm:
    if not group.free_craft:
        table.say(
            "engage", f"{group} is tied up in its dogfight.", "ft.fighter-attack", actor=group
        )
        return Harm()
    dice = d6(group.type.record.rule, group.id, group.seat, "attack", group.name, group.free_craft)
    harm, note = roll_attack(table, group.attack, dice, ship, dust=group.in_dust)
    text = f"{group} attacks {ship} with {group.free_craft} craft: {harm.total} damage{note}."
    table.say("strike", text, actor=group, target=ship, damage=harm.total)
    if group.attack.one_shot:
        put(table, group.but(torpedoes_spent=True))
    return harm


def _deliver(table: BattleTable, ship: Ship, attacker: Attacker) -> None:
    landing, staying = attacker.aboard, attacker.aboard[:0]
    if isinstance(attacker, Group):
        source, way, rule = attacker.carrier, "by shuttle", "board.shuttle"
        landing, staying = landing[: attacker.free_craft], landing[attacker.free_craft :]
    elif isinstance(attacker, Salvo):
        source, way, rule = attacker.source, "by torpedo", attacker.record.rule
    else:
        source, way, rule = attacker.source, "on their own", "board.individual"
    if ship.hulk or not table.state.on_table(ship):
        people.thin_out(table, attacker.but(aboard=landing), 0, " with no ship to land on", rule)
    elif landing:
        people.land(table, ship.id, landing, source)
        whose = table.state.sides[attacker.side]
        text = f"Aboard {ship} {way}: {people.described(landing)} of {whose}."
        table.say("board", text, rule, actor=whose, target=ship, bfs=len(landing))
    if isinstance(attacker, Group):
        put(table, attacker.but(aboard=staying, target=None))
    else:
        table.state = table.state.without_piece(attacker)
