"""Just the result: damage that the players have measured, rolled and added up themselves."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from app.engine.battle.base import BaseBattle, Piece
from app.engine.core.commands import GAME, Command
from app.engine.core.input_types import NUMBER, Id
from app.engine.core.refusals import Malformed

MOST_DAMAGE = 999
Points = Annotated[int, Field(ge=0, le=MOST_DAMAGE), NUMBER]


class BaseDamage(Command):
    """Damage that was worked out on the table. With `unit`, it is that unit's attack."""

    type: Literal["damage"] = "damage"
    target: Id | None = None
    """Only a unit's attack that did nothing can leave it out."""
    amount: Points
    unit: Id | None = None
    finish: bool = True
    """The unit does nothing more in this step."""

    @property
    def owner(self) -> str:
        """Damage from nobody is not its target's action, and uses up no turn of the target's."""
        return self.unit or f"{GAME}/{self.target}"

    @property
    def particulars(self) -> str:
        return f"{self.amount} damage, worked out on the table"

    def check_target(self) -> None:
        if not self.target and (self.amount or not self.unit):
            raise Malformed("Target is missing.")


def is_own_attack(battle: BaseBattle, seat: str, command: BaseDamage) -> bool:
    attacker = battle.markers().get(command.unit or "")
    return attacker is not None and vars(attacker).get("seat") == seat


def idle_objections(battle: BaseBattle, attacker: Piece) -> Iterator[str]:
    """A step does not wait for a piece that has no way to attack."""
    if attacker.activity == "idle" and not (attacker.hidden or battle.on_sheets):
        yield f"{attacker} has nothing that it can attack with now."
