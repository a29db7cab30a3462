"""Terrain that somebody says a move on the real table has met (terra.terrain)."""

from app.engine.battle.terrain import MeetTerrain, said_to_meet
from app.engine.core.refusals import Gone
from app.rulesets.sword_of_terra.movement.terrain import strike_field
from app.rulesets.sword_of_terra.ordnance.salvos import lose_salvo
from app.rulesets.sword_of_terra.state.battle import BattleTable
from app.rulesets.sword_of_terra.state.units import Salvo


def meet_terrain(table: BattleTable, command: MeetTerrain) -> None:
    mover = table.state.target(command.unit)
    piece = said_to_meet(table, command, mover, () if isinstance(mover, Salvo) else mover.used.met)
    if isinstance(mover, Salvo):
        if not piece.solid:
            raise Gone(f"{piece} does nothing to a salvo.")
        lose_salvo(table, mover, piece)
    elif mover.destroyed or not table.state.takes_part(mover):
        raise Gone(f"{mover} is no longer in the fight.")
    elif piece.solid:
        raise Gone(f"No move may cross {piece}. Take {mover} round it.")
    elif piece.kind != "field":
        raise Gone(f"{piece} does nothing to a move.")
    else:
        strike_field(table, mover.id, piece)
