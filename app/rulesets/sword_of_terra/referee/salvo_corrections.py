"""The referee's corrections to a salvo."""

from typing import Literal

from app.engine.battle.setup import SetFields, log_correction
from app.engine.core.input_types import (
    Bonus,
    Count,
    Distance,
    Id,
    Positive,
    Tag,
)
from app.engine.core.position import find
from app.rulesets.sword_of_terra.referee.wording import changes_in, report
from app.rulesets.sword_of_terra.state.battle import BattleTable
from app.rulesets.sword_of_terra.state.units import (
    Arc,
)


class CorrectSalvo(SetFields):
    """Sets a salvo's fields. One with no missiles is removed, until it is given some again."""

    type: Literal["correct_salvo"] = "correct_salvo"
    salvo: Id
    tag: Tag | None = None
    target: Id | None = None
    missiles: Count | None = None
    speed: Distance | None = None
    power: Bonus | None = None
    damage: Positive | None = None
    target_number: Count | None = None
    moves: Count | None = None
    arrived: Arc | Literal[""] | None = None


def correct_salvo(table: BattleTable, command: CorrectSalvo) -> None:
    battle = table.state
    revives = command.missiles or command.target
    salvo = find(battle.salvos | (battle.removed_salvos if revives else {}), command.salvo, "salvo")
    changes = changes_in(command, salvo)
    new = salvo.but(**changes)
    battle.unit(new.target)
    if not new.missiles:
        table.state = battle.without_salvo(new)
        log_correction(table, f"{table.giver} removes the {salvo}.")
        return
    if new.arrived and "arrived" in changes:
        new = new.but(moves=max(1, new.moves), moved_in=battle.round)
    table.state = battle.with_salvo(new)
    report(table, f"the {salvo}", salvo, changes)
