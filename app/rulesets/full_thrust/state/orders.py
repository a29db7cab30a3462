"""A ship's written order, and the move that it comes to."""

from typing import Literal

from pydantic import NonNegativeInt

from app.engine.core.model import Frozen

Thruster = Literal["MD", "TP", "TS", "PP", "PS", "PR"]


class Burn(Frozen):
    thruster: Thruster
    amount: int


class Sortie(Frozen):
    """A group to launch and, for shuttles, who is to go in it."""

    group: str
    marines: NonNegativeInt = 0
    crew: NonNegativeInt = 0
    friendly: bool = False


class Stance(Frozen):
    """What a ship does with its shroud and its stealth, for one turn."""

    shroud: bool = False
    active: bool = False
    """It gives up its second level of stealth, so as to fire at any range."""
    fields_off: bool = False
    """Its stealth fields are switched off."""

    @property
    def taken(self) -> list[str]:
        return [name for name in Stance.model_fields if getattr(self, name)]


class Order(Stance):
    turn: int = 0
    """Points to starboard; to port if negative."""
    change: int = 0
    burns: tuple[Burn, ...] = ()
    launch: tuple[Sortie, ...] = ()
    recover: bool = False
    roll: bool = False
    ftl: bool = False
    ram: str | None = None
    mounts: dict[str, str] = {}
    """By system: the arc that a turret is to face, or the mode that a fusion array is to take."""
    illegal: str = ""
    """What was written on paper, if the rules object to it."""
    as_written: bool = False
    """The referee has it carried out all the same. Otherwise an illegal order counts as none."""

    @property
    def uses_thrust(self) -> bool:
        return bool(self.turn or self.change or self.burns or self.roll)

    @property
    def ruling(self) -> str:
        how = "but is carried out as written" if self.as_written else "and counts as none"
        return f"Its order, {self.illegal}, is illegal {how}." if self.illegal else ""


class Leg(Frozen):
    heading: float
    """Degrees clockwise from course 12."""
    distance: int
    facing: int
    text: str


class Move(Frozen):
    """An order worked out: how to move the model, and how the ship is going afterwards."""

    order: str
    legs: tuple[Leg, ...]
    speed: int
    course: int
    drift: float | None = None
