"""Fighters against missiles (ft.interception), after dogfights and before point defence."""

from collections.abc import Iterator
from typing import Literal

from app.engine.actions.dice import Modifier, Roll
from app.engine.battle.terrain import in_the_way
from app.engine.core.commands import GameStep
from app.engine.core.words import counted
from app.engine.space.geometry import within
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.craft.role import FIGHTER_GUNS
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.craft import Group, Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import ONLY_SIXES, ScoringDie, d6
from app.rulesets.full_thrust.systems.defence import FIVE_OR_SIX, Quarry

RULE = "ft.interception"
MISSILES_IN_A_SALVO = 6
DICE: dict[Quarry, ScoringDie] = {
    "craft": ScoringDie(lines=(FIVE_OR_SIX,), again=FIVE_OR_SIX),
    "missile": ONLY_SIXES,
}


class Intercept(GameStep):
    type: Literal["intercept"] = "intercept"
    unit: str


def marker_of(battle: Battle, salvo: Salvo) -> Salvo | Ship:
    """Rockets have no aim point, and are where their target is."""
    return salvo if salvo.place else battle.units.get(salvo.target or "") or salvo


def still_flying(salvo: Salvo) -> int:
    return max(0, MISSILES_IN_A_SALVO - salvo.short) if salvo.left is None else salvo.left


def roll_at(group: Group, salvo: Salvo) -> Roll:
    """If the referee lets craft try that may not, they roll as standard fighters."""
    die = DICE.get(salvo.record.quarry, ONLY_SIXES)
    if bonus := group.role.at_missiles:
        die = die.modified(bonus, group.role.name)
    dice = d6(RULE, group.id, group.seat, "intercept", group.name, group.free_craft)
    return die.scoring(dice.but(success="kill"))


def objections(group: Group, salvo: Salvo) -> Iterator[str]:
    if salvo.side == group.side or salvo.struck:
        yield f"The {salvo} is not an enemy’s, and on its way."
    elif group.role.at_missiles is None:
        yield f"{group.role.name.capitalize()} cannot intercept missiles."
    elif salvo.record.quarry not in DICE or not any(
        (*(roll := roll_at(group, salvo)).scores, *roll.again)
    ):
        yield f"{group} cannot intercept the {salvo}."


def quarries(battle: Battle, group: Group) -> list[Salvo]:
    found = (each for each in battle.salvos.values() if not any(objections(group, each)))
    reach = FIGHTER_GUNS.reach()
    places = ((each, marker_of(battle, each).place) for each in found)
    near = ((each, place) for each, place in places if within(group.place, place, reach))
    return [each for each, place in near if not in_the_way(battle, group.place, place)]


def interceptions(battle: Battle) -> Iterator[Intercept]:
    return (Intercept(unit=g.id) for g in battle.groups.values() if g.target in battle.salvos)


def intercept(table: BattleTable, command: Intercept) -> None:
    group = table.state.group(command.unit)
    salvo = table.state.salvos.get(group.target or "")
    put(table, group := group.but(target=None))
    if not salvo or salvo.struck or not table.state.in_flight(group):
        return
    if not group.free_craft:
        table.say("engage", f"{group} is tied up in its dogfight.", RULE, actor=group)
        return
    table.title = f"{group} intercepts the {salvo}"
    kills = min(still_flying(salvo), table.roll(roll_at(group, salvo)))
    blasts = d6(RULE, group.id, group.seat, "blast", f"Blast on {group.name}", kills).but(
        target=Modifier(amount=6, reason="a craft is lost on"), success="loss"
    )
    losses = min(group.free_craft, table.roll(blasts)) if kills else 0
    put(table, group.but(craft=group.craft - losses))
    left = still_flying(salvo) - kills
    outcome = f"{left} left" if left else "it is gone"
    cost = f", for {losses} craft" if losses else ""
    text = f"{table.title}: {counted(kills, 'kill')}{cost}; {outcome}."
    table.say("defence", text, RULE, actor=group, target=salvo, kills=kills)
    if salvo.left is None:
        salvo = salvo.but(short=salvo.short + kills)
    else:
        salvo = salvo.but(strength=left) if salvo.missiles is None else salvo.but(missiles=left)
    people.thin_out(table, salvo, left, " on the way", RULE)
    if not left:
        table.state = table.state.without_piece(salvo)
