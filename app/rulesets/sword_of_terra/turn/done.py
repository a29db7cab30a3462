"""Marking units as done for a phase (terra.turns)."""

from app.engine.battle.turns import Done, who_is_done
from app.engine.core.words import counted, listed, plain
from app.rulesets.sword_of_terra.state.battle import BattleTable
from app.rulesets.sword_of_terra.turn.steps import ROUND


def done(table: BattleTable, command: Done) -> None:
    battle = table.state
    who, units = who_is_done(battle, command), ROUND.covered_by(battle, command)
    table.heed(ROUND.done_objections(battle, table.busy, command, units))
    moving = battle.step == "move"
    for unit in units:
        if moving:
            # terra.move: a move that was only marked done leaves the ship free to turn.
            # On the map it has simply stayed where it was.
            unit = unit.moved(unit.run_owed if unit.place else 0).but(trail=())
        table.state = table.state.with_unit(unit.but(activity="done"))
    silent = [unit for unit in units if not moving and not unit.has_attacked]
    if command.unit:
        moved = "stays put" if battle.plotted else "has moved"
        words = moved if moving else "holds its fire" if silent else "has finished attacking"
        table.say("move" if moving else "done", f"{who} {words}.", "terra.turns")
    elif moving:
        words = "stayed put" if battle.plotted else "moved"
        table.say("move", f"{who}: {counted(len(units), 'unit')} {words}.", "terra.turns")
    else:
        detail = f"No attack from {plain(listed(silent))}." if silent else ""
        table.say("done", f"{who}: no more attacks.", "terra.turns", detail=detail)
