"""Plasma bolts and antimatter missiles: what is in a burst, and the dice that each then faces."""

from collections.abc import Iterator
from math import ceil
from typing import Literal

from app.engine.actions.questions import Choice, Option
from app.engine.core.commands import GameStep
from app.engine.core.position import find
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.ordnance.record import Burst
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.craft import BoardingParty, Group, Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import d6


class MeasureBurst(GameStep):
    """Before point defence, since only those in a burst, and their escorts, may fire at it."""

    type: Literal["measure_burst"] = "measure_burst"
    salvo: str


class Detonate(GameStep):
    type: Literal["detonate"] = "detonate"
    salvo: str


def unmeasured(battle: Battle) -> Iterator[MeasureBurst]:
    at_marks = (s for s in battle.salvos.values() if s.bursts_at_mark)
    return (MeasureBurst(salvo=each.id) for each in at_marks if each.caught is None)


def detonations(battle: Battle) -> Iterator[Detonate]:
    """Bolts go first, since they can destroy the rest."""
    live = (s for s in battle.salvos.values() if s.record.burst and not s.struck)
    marked = (each for each in live if each.target or each.caught is not None)
    # One that has burst is due again only to be cleared away, if its ships were all taken out.
    due = [s for s in marked if not (s.has_burst and battle.units.keys() & (s.caught or ()))]
    return (Detonate(salvo=s.id) for s in sorted(due, key=lambda each: not _burst(each).sweeps))


def _burst(salvo: Salvo) -> Burst:
    assert salvo.record.burst
    return salvo.record.burst


def in_burst(table: BattleTable, salvo: Salvo) -> list[Ship | Group | Salvo]:
    battle, burst = table.state, _burst(salvo)
    pieces: list[Ship | Group | Salvo] = [*battle.in_sight()]
    if burst.sweeps:
        pieces += (each for each in battle.groups.values() if battle.in_flight(each))
        pieces += (each for each in battle.salvos.values() if each.record.homing_range)
    reaches = [
        (each, burst.reach(battle.settings.edition, battle.moves_by_vector(each.side)))
        for each in pieces
    ]
    found = {
        each.id for each in measuring.all_within(table, salvo, reaches, salvo.record.rule, salvo)
    }
    return [each for each in pieces if each.id in found or each.id in salvo.settled]


def measure_burst(table: BattleTable, command: MeasureBurst) -> None:
    salvo = find(table.state.salvos, command.salvo, "salvo")
    table.title = f"The {salvo}"
    if salvo.caught is not None:
        return
    if found := in_burst(table, salvo):
        put(table, salvo.but(caught={each.id: salvo.strength or 0 for each in found}))
        outcome = f"its burst will take in {listed(found)}"
    else:
        table.state = table.state.without_piece(salvo)
        outcome = "nothing in its burst, and wasted"
    table.say("salvo", f"The {salvo}: {outcome}.", salvo.record.rule, actor=salvo)


def detonate(table: BattleTable, command: Detonate) -> None:
    """Ships take their dice later, as part of the one attack that each suffers in step 8."""
    battle, salvo = table.state, find(table.state.salvos, command.salvo, "salvo")
    burst, caught = _burst(salvo), salvo.caught or {}
    table.title = f"The {salvo} bursts"
    strength = 0 if salvo.has_burst else salvo.left or 0
    ships = [each for each in battle.in_sight() if each.id in caught]
    dice = {key: 0 for key in salvo.settled if key in caught}
    centre: Ship | Salvo = battle.units.get(salvo.target or "") or salvo
    if isinstance(centre, Ship) and strength:
        reach = strength if burst.fades else burst.radius
        others = [(each, reach) for each in battle.in_sight() if each.id != centre.id]
        ships = measuring.all_within(table, centre, others, salvo.record.rule, salvo)
        dice[centre.id] = strength
    for ship in (each for each in ships if strength and each.id not in salvo.settled):
        lost = _dice_lost(table, salvo, centre, ship, strength) if burst.fades else 0
        dice |= {ship.id: strength - lost} if strength > lost else {}
    if strength and burst.sweeps:
        _sweep(table, salvo, strength)
    if dice.keys() & battle.units.keys():
        put(table, salvo.but(target=None, caught=dice, has_burst=True))
    else:
        table.state = table.state.without_piece(salvo)


def bands_out(gap: float) -> int:
    """The whole MU, after the first, that lie between a ship and a burst."""
    return max(0, ceil(gap) - 1)


def _dice_lost(
    table: BattleTable, salvo: Salvo, centre: Ship | Salvo, ship: Ship, strength: int
) -> int:
    if (gap := measuring.gap(centre, ship)) is not None:
        return bands_out(gap)
    options = [Option(id=str(n), label=f"Within {n + 1} MU") for n in range(strength)]
    if centre is salvo and strength < _burst(salvo).radius:
        options.append(Option(id=str(strength), label="Farther"))
    asking = Choice(
        rule=salvo.record.rule,
        unit=salvo.id,
        purpose=f"gap-{ship.id}",
        seat=salvo.seat,
        text=f"How far is {ship} from {centre}?",
        options=tuple(options),
    )
    return int(table.measure(asking))


def _sweep(table: BattleTable, bolt: Salvo, strength: int) -> None:
    """Boarders and rockets are where the ship is that they are bound for."""
    battle, caught, rule = table.state, bolt.caught or {}, bolt.record.rule
    for salvo in battle.salvos.values():
        there = salvo.target in caught if salvo.record.to_hit else salvo.id in caught
        if there and not salvo.struck:
            table.say("defence", f"The {bolt} destroys the {salvo}.", rule, target=salvo)
            people.thin_out(table, salvo, 0, " on the way", rule)
            table.state = table.state.without_piece(salvo)
    small: list[Group | BoardingParty] = [
        *(each for each in battle.groups.values() if each.id in caught and battle.in_flight(each)),
        *(each for each in battle.parties.values() if each.target in caught and each.aboard),
    ]
    for piece in small:
        size = piece.craft if isinstance(piece, Group) else len(piece.aboard)
        roll = d6(
            rule, bolt.id, bolt.seat, f"at-{piece.id}", f"{bolt.tag} at {piece.name}", strength
        )
        killed = size if strength >= size else min(size, table.roll(roll))
        if isinstance(piece, Group):
            piece, lost = piece.but(craft=size - killed), f"{killed} craft"
        else:
            lost = counted(killed, "BF")
        table.say("defence", f"The {bolt} kills {lost} of {piece}.", rule, target=piece)
        people.thin_out(table, piece, size - killed, " on the way", rule)
