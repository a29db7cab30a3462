"""Losing Hull Points, and the damage effects that follow (terra.effect)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.engine.actions.dice import Modifier, Roll
from app.engine.actions.questions import Choice, Option
from app.engine.core.words import counted
from app.rulesets.sword_of_terra.state.battle import BattleTable, change
from app.rulesets.sword_of_terra.state.units import FACINGS, Facing, Lapse, Unit


class Hit(NamedTuple):
    ship: Unit
    facing: Facing | None
    """None if nobody has said which side was struck."""
    attacker_seat: str


def to_damage(name: str, power: int, count: int, target: Unit, facing: Facing) -> Roll:
    armor = "Armor" if target.is_wing else f"{facing} Armor"
    return Roll(
        rule="terra.roll",
        unit=target.id,
        purpose="damage",
        seat=None,
        title=f"{name} to damage",
        sides=10,
        count=count,
        modifiers=(Modifier(amount=power, reason="Power"),),
        target=Modifier(amount=target.armor(facing), reason=armor),
        success="damaging hit",
    )


def measure_facing(table: BattleTable, target: Unit, asker: str, seat: str) -> Facing:
    if target.is_wing:
        return "fore"
    options = (
        Option(id=facing, label=facing.capitalize(), note=f"Armor {target.armor(facing)}")
        for facing in FACINGS
    )
    struck = table.measure(
        Choice(
            rule="terra.facing",
            unit=asker,
            purpose="facing",
            seat=seat,
            text=f"Which side of {target} was hit?",
            hint="Exactly on the line between two, take the stronger Armor.",
            options=tuple(options),
        )
    )
    return next(facing for facing in FACINGS if facing == struck)


def damage(
    table: BattleTable, unit_id: str, hits: int, each: int, facing: Facing, attacker_seat: str
) -> None:
    take_hits(table, unit_id, [each] * hits if each else [], facing, attacker_seat)


def take_hits(
    table: BattleTable, unit_id: str, hits: Sequence[int], facing: Facing | None, attacker_seat: str
) -> None:
    """Mark damaging hits one by one, since any of them may bring an effect or be the last."""
    unsaid = 0
    for each in hits:
        unit = table.state.units[unit_id]
        if unit.destroyed:
            break
        unsaid += lose_hull(table, unit_id, 1 if unit.is_wing else each)
        unit = table.state.units[unit_id]
        if unit.past_threshold and not unit.destroyed:
            log_loss(table, unit_id, unsaid)
            unsaid = 0
            if table.goes_on(f"effect/{unit_id}/{unit.hull_lost}", owed="its remaining effects"):
                take_effect(table, unit_id, facing, attacker_seat)
    log_loss(table, unit_id, unsaid)


def lose_hull(table: BattleTable, unit_id: str, points: int) -> int:
    """Gives how many were there to lose. In the Attack Phase the loss is pending."""
    unit = table.state.units[unit_id]
    lost = min(points, unit.hull_left)
    pending = unit.pending.but(hull=unit.pending.hull + lost * _simultaneous(table))
    change(table, unit_id, hull_lost=unit.hull_lost + lost, pending=pending)
    return lost


def log_loss(table: BattleTable, unit_id: str, lost: int) -> None:
    unit = table.state.units[unit_id]
    if not lost:
        return
    loss = counted(lost, "craft", "craft") if unit.is_wing else counted(lost, "Hull Point")
    rule = "terra.wing" if unit.is_wing else "terra.units"
    if not unit.destroyed:
        left = f"{unit.hull_left} of {unit.hull_points} left"
        left = "mark it on its sheet" if unit.paper else left
        past = ", past its Threshold" if unit.past_threshold else ""
        table.say("damage", f"{unit} loses {loss}: {left}{past}.", rule, target=unit, hull=lost)
        return
    detail = "It still attacks in this phase." if unit.activity == "waiting" else ""
    text = f"{unit} loses {loss}, and is destroyed."
    table.say("destroyed", text, rule, "terra.simultaneous", target=unit, detail=detail, hull=lost)


def take_effect(
    table: BattleTable, unit_id: str, facing: Facing | None, attacker_seat: str
) -> None:
    ship, settings = table.state.units[unit_id], table.state.settings
    face = table.roll(
        Roll(
            rule="terra.effect",
            unit=ship.id,
            purpose="effect",
            seat=attacker_seat,
            title="Damage effect",
            sides=10,
            meanings=tuple(settings.reminder_for(n) or each.name for n, each in EFFECTS.items()),
        )
    )
    # A quick fight knows a ship's marines and hull. The rest of its sheet is on paper.
    on_paper = EFFECTS[face].name if table.state.quick_fight and face < 9 else ""
    if reminder := settings.reminder_for(face) or on_paper:
        change(table, ship.id, reminders=(*ship.reminders, reminder))
        outcome: str | None = reminder.rstrip(".")
    else:
        outcome = EFFECTS[face].harm(table, Hit(ship, facing, attacker_seat))
    outcome = outcome or "nothing is left for it to harm"
    table.say(
        "effect", f"Effect {face} on {ship}: {outcome}.", "terra.effect", target=ship, effect=face
    )
    if face == 10 and not reminder:
        log_loss(table, ship.id, 1)


def _simultaneous(table: BattleTable) -> bool:
    return table.state.phase == "attack"


Harm = Callable[[BattleTable, Hit], str | None]
"""Applies an effect and says what it did, or None if it had nothing left to harm."""


def _next_round(lapse: Lapse, outcome: str) -> Harm:
    def harm(table: BattleTable, hit: Hit) -> str:
        change(table, hit.ship.id, next_round=(*hit.ship.next_round, lapse))
        return outcome

    return harm


def _steering(table: BattleTable, hit: Hit) -> str | None:
    if hit.ship.kind == "station":
        return None
    ship = change(table, hit.ship.id, turning_cost=hit.ship.turning_cost + 1)
    return f"Turning Cost rises to {ship.turning_cost}"


def _fire_control(table: BattleTable, hit: Hit) -> str:
    pending = hit.ship.pending.but(accuracy=hit.ship.pending.accuracy + _simultaneous(table))
    change(table, hit.ship.id, accuracy=hit.ship.accuracy - 1, pending=pending)
    return "−1 Accuracy for the rest of the game"


def _engines(table: BattleTable, hit: Hit) -> str | None:
    if not hit.ship.thrust:
        return None
    return f"Thrust falls to {change(table, hit.ship.id, thrust=hit.ship.thrust - 1).thrust}"


def _weapon_or_system(table: BattleTable, hit: Hit) -> str | None:
    ship = hit.ship
    options = [
        Option(id=key, label=weapon.name, note=f"one of {left}" if left > 1 else "")
        for key, weapon in ship.weapons.items()
        if (left := weapon.count - weapon.lost) > 0
    ]
    options += [Option(id=k, label=s.name) for k, s in ship.systems.items() if not s.destroyed]
    if not options:
        return None
    key = table.choose(
        Choice(
            rule="terra.effect",
            unit=ship.id,
            purpose="destroy",
            seat=hit.attacker_seat,
            text=f"Effect 7: the attacker picks what {ship} loses.",
            options=tuple(options),
        )
    )
    if system := ship.systems.get(key):
        change(table, ship.id, systems=ship.systems | {key: system.but(destroyed=True)})
        return f"{system.name} is destroyed"
    weapon = ship.weapons[key]
    still_fires = {key: ship.pending.weapons.get(key, 0) + _simultaneous(table)}
    change(
        table,
        ship.id,
        weapons=ship.weapons | {key: weapon.but(lost=weapon.lost + 1)},
        pending=ship.pending.but(weapons=ship.pending.weapons | still_fires),
    )
    return f"{'one ' if weapon.count > 1 else ''}{weapon.name} is destroyed"


def _armor(table: BattleTable, hit: Hit) -> str | None:
    facing = hit.facing or measure_facing(table, hit.ship, hit.ship.id, hit.attacker_seat)
    armor = hit.ship.armor(facing)
    if not armor:
        return None
    change(table, hit.ship.id, **{f"armor_{facing}": armor - 1})
    return f"{facing} Armor falls to {armor - 1}"


def _marines(table: BattleTable, hit: Hit) -> str | None:
    if not hit.ship.marines:
        return None
    change(table, hit.ship.id, marines=hit.ship.marines - 1)
    return "one marine is lost"


def _hull(table: BattleTable, hit: Hit) -> str:
    lose_hull(table, hit.ship.id, 1)
    return "one more Hull Point"


class Effect(NamedTuple):
    name: str
    harm: Harm


EFFECTS = {
    1: Effect("−1 Accuracy next round", _next_round("accuracy", "−1 Accuracy next round")),
    2: Effect("No attacks next round", _next_round("no_attacks", "no attacks next round")),
    3: Effect("Adrift next round", _next_round("adrift", "no movement or attacks next round")),
    4: Effect("Turning Cost +1", _steering),
    5: Effect("−1 Accuracy for good", _fire_control),
    6: Effect("Thrust −1", _engines),
    7: Effect("Weapon or system lost", _weapon_or_system),
    8: Effect("Armor −1", _armor),
    9: Effect("Marine lost", _marines),
    10: Effect("One more Hull Point", _hull),
}
