"""A missile that goes off in its rack, on failing a threshold check (ft.antimatter)."""

from collections.abc import Iterable, Iterator

from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.state.armour import Harm
from app.rulesets.full_thrust.state.battle import BattleTable, put
from app.rulesets.full_thrust.state.craft import ordnance_in
from app.rulesets.full_thrust.systems.beam_dice import d6


def explosions(table: BattleTable, ship_id: str, failed: Iterable[str]) -> dict[str, Harm]:
    """What they do to each ship, which is one more attack on it."""
    harms: dict[str, Harm] = {}
    for key in failed:
        if ordnance_in(table.state.unit(ship_id).systems[key]).explodes_within:
            for victim, harm in _explode(table, ship_id, key):
                harms[victim] = harms.get(victim, Harm()) + harm
    return harms


def _explode(table: BattleTable, ship_id: str, key: str) -> Iterator[tuple[str, Harm]]:
    ship = table.state.unit(ship_id)
    rack = ship.systems[key]
    record = ordnance_in(rack)
    put(table, ship.with_system(key, spent=True))
    others = [(s, record.explodes_within) for s in table.state.in_sight() if s.id != ship.id]
    for victim in (ship, *measuring.all_within(table, ship, others, record.rule, ship)):
        title = f"{rack.name} explodes: damage to {victim.name}"
        damage = table.roll(d6(record.rule, ship.id, ship.seat, f"explosion-{victim.id}", title))
        text = f"The {record.name} aboard {ship} explodes: {damage} damage to {victim}."
        table.say("strike", text, record.rule, target=victim, damage=damage)
        yield victim.id, Harm(on_hull=damage) if victim is ship else Harm(on_armour=damage)
