"""Whose turn it is (terra.turns), and who has to wait."""

from collections.abc import Iterator, Sequence

from app.engine.battle import turns
from app.engine.battle.base import Piece
from app.engine.battle.turns import Done, count_by_side, must_finish, next_by_share
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import Unit


def whose_turn(battle: Battle) -> str | None:
    waiting = count_by_side(battle, "waiting")
    if battle.settings.turns == "fleet":
        # A side keeps the turn to its end, even if an earlier side gains a unit meanwhile.
        return next((side for side in (battle.turn, *battle.order) if side in waiting), None)
    if engaged := must_finish(battle, frozenset()):
        return engaged.side
    return next_by_share(battle.order, count_by_side(battle, "done"), waiting)


def turn_objections(battle: Battle, busy: frozenset[str], unit: Unit) -> Iterator[str]:
    if battle.takes_part(unit):
        yield from turns.turn_objections(battle, busy, unit)
    else:
        yield f"{unit} takes no further part in the game."


def done_objections(
    battle: Battle, busy: frozenset[str], command: Done, units: Sequence[Piece]
) -> Iterator[str]:
    if command.everyone or all(unit.hidden for unit in units):
        return
    engaged = must_finish(battle, busy)
    if engaged and not command.covers(engaged):
        yield f"{engaged} must finish its turn first."
    for side in {unit.side: None for unit in units}:
        if battle.turn and side != battle.turn:
            yield f"It is the turn of {battle.sides[battle.turn]}, not {battle.sides[side]}."


def give_back_turn(battle: Battle, before: Battle, unit_id: str) -> Battle:
    """Its side may since have been marked done, which frees a ship to turn. That is taken back."""
    if unit_id not in battle.units:
        return battle
    was = before.units[unit_id]
    unit = battle.units[unit_id].but(
        activity="idle", run_owed=was.run_owed, owed_before_move=was.owed_before_move
    )
    return battle.with_unit(unit).but(turn=battle.turn if unit.hidden else unit.side)
