"""The tools of a game with just the sheets, which do what a phase would have (terra.sheets)."""

from collections.abc import Iterator
from typing import Literal

from app.engine.battle.just_sheets import damage_offers, require_sheets
from app.engine.battle.setup import Correction
from app.engine.battle.steps import Busy
from app.engine.core.commands import GAME, Command, Offer
from app.engine.core.input_types import Id, Positive
from app.engine.core.position import find
from app.engine.core.refusals import Gone
from app.rulesets.sword_of_terra.combat.damage import take_effect
from app.rulesets.sword_of_terra.combat.results import Damage
from app.rulesets.sword_of_terra.ordnance import salvos
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.state.units import Arc, Salvo


class RollEffects(Correction):
    """Damage effects, after damage was marked by hand."""

    type: Literal["effects"] = "effects"
    unit: Id
    count: Positive = 1
    after_the_end = False

    @property
    def owner(self) -> str:
        return f"{GAME}/{self.unit}"


class SalvoStrike(Command):
    """A salvo has reached its target, in that arc of the target's."""

    type: Literal["salvo_strike"] = "salvo_strike"
    salvo: Id
    arc: Arc

    @property
    def owner(self) -> str:
        return f"{GAME}/{self.salvo}"


def roll_effects(table: BattleTable, command: RollEffects) -> None:
    unit = table.state.unit(command.unit)
    table.title = f"Damage effects on {unit}"
    if unit.hidden:
        raise Gone(f"Reveal {unit} first, or mark the effect by hand.")
    if unit.destroyed or not unit.past_threshold:
        raise Gone(f"{unit} is {'destroyed' if unit.destroyed else 'not past its Threshold'}.")
    change(table, unit.id, checks_due=0)
    for _ in range(command.count):
        if not table.state.unit(unit.id).destroyed:
            take_effect(table, unit.id, None, unit.seat)


def strike_objections(salvo: Salvo) -> Iterator[str]:
    if not salvo.moves:
        yield f"The {salvo} first moves next round."


def salvo_strike(table: BattleTable, command: SalvoStrike) -> None:
    require_sheets(table.state)
    salvo = find(table.state.salvos, command.salvo, "salvo")
    table.heed(strike_objections(salvo))
    table.state = table.state.with_salvo(salvo.but(arrived=command.arc))
    salvos.strike(table, salvos.Strike(salvo=salvo.id))


def count_moves(table: BattleTable) -> None:
    """The players move the salvos, once in each round. The app only keeps count."""
    for salvo in table.state.salvos.values():
        if table.state.in_sight(salvo) and not salvo.arrived:
            moved = salvo.but(moves=salvo.moves + 1, moved_in=table.state.round)
            table.state = table.state.with_salvo(moved)


def burn_out(table: BattleTable) -> None:
    for salvo in table.state.salvos.values():
        if salvo.moves >= salvos.MOVES_BEFORE_BURNOUT and not salvo.arrived:
            target = table.state.units[salvo.target]
            salvos.remove_salvo(table, salvo, f"burns out short of {target}")


def offers(battle: Battle, busy: Busy) -> Iterator[Offer]:
    for unit in filter(battle.afloat, battle.units.values()):
        if f"{GAME}/{unit.id}" not in busy:
            yield from damage_offers(unit, Damage)
            if unit.checks_due and unit.past_threshold:
                effects = RollEffects(unit=unit.id, count=unit.checks_due)
                yield Offer(f"Damage effects on {unit}", "fire", unit.id, effects)
    for salvo in battle.salvos.values():
        free = f"{GAME}/{salvo.id}" not in busy and battle.in_sight(salvo)
        if free and not any(strike_objections(salvo)):
            command = SalvoStrike(salvo=salvo.id, arc="fore")
            yield Offer(f"The {salvo} strikes, in the fore arc", "fire", None, command)
