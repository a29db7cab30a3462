"""The End Phase (terra.round): wrecks are removed, prizes change sides, and victory is checked."""

from app.engine.battle import victory
from app.engine.core.words import counted, listed
from app.rulesets.sword_of_terra.state.battle import BattleTable, change
from app.rulesets.sword_of_terra.state.units import Pending, Unit, Wreckage


def clear_up(table: BattleTable) -> None:
    wind_up(table)
    victory.check_victory(table)


def wind_up(table: BattleTable) -> None:
    for unit in table.state.units.values():
        if unit.pending != Pending():
            change(table, unit.id, pending=Pending())
        if unit.destroyed and unit.fate == "in_play":
            _remove_wreck(table, unit)
        elif unit.captor:
            hand_over(table, unit.id, unit.captor)


def hand_over(table: BattleTable, unit_id: str, captor: str) -> None:
    seat = table.state.seats[captor]
    prize = change(table, unit_id, side=seat.side, seat=seat.id, captor=None, squadron="")
    table.say("prize", f"{prize} now sails for {table.state.sides[seat.side]}.", "terra.prize")


def _remove_wreck(table: BattleTable, unit: Unit) -> None:
    lost = Wreckage(marines=unit.marines, objectives=unit.objectives, captor=unit.captor)
    change(table, unit.id, fate="wrecked", captor=None, marines=0, objectives=(), wreckage=lost)
    marines = "its prize crew" if unit.captor else counted(unit.marines, "marine")
    aboard = (marines, *unit.objectives) if unit.marines else unit.objectives
    detail = f"Lost with it: {listed(aboard)}." if aboard else ""
    text = f"Take the wreck of {unit} off the table."
    table.say("wreck", text, "terra.victory", "terra.simultaneous", detail=detail)
