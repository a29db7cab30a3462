"""A roll is data. The pad, the log and the rules all read the same record."""

from app.engine.model import Frozen
from app.engine.words import counted, signed


class Modifier(Frozen):
    amount: int
    reason: str


class Roll(Frozen):
    """A handful of dice. With a target it counts successes, and without one it adds up."""

    rule: str
    unit: str
    purpose: str
    seat: str | None
    title: str
    sides: int
    count: int = 1
    modifiers: tuple[Modifier, ...] = ()
    target: Modifier | None = None
    success: str = "success"
    """What one success is called: a hit, say."""
    meanings: tuple[str, ...] = ()
    """For a roll on a table, what each face brings."""

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    @property
    def needs(self) -> int | None:
        """The lowest face that succeeds. It may lie off the die, at either end."""
        return self.target.amount - self.bonus if self.target else None

    def score(self, face: int) -> int:
        return face + self.bonus if self.needs is None else int(face >= self.needs)

    @property
    def foregone(self) -> bool:
        """Every face scores the same, so nobody need pick up the dice."""
        return self.score(1) == self.score(self.sides)

    @property
    def working(self) -> str:
        """How the number needed came about."""
        parts = [f"{self.target.reason} {self.target.amount}"] if self.target else []
        return " · ".join(parts + [f"{m.reason} {signed(m.amount)}" for m in self.modifiers])

    def successes(self, number: int) -> str:
        ending = "es" if self.success.endswith("s") else "s"
        return counted(number, self.success, self.success + ending)


class Die(Frozen):
    face: int
    typed: bool
    """Rolled on the table, rather than by the app."""


class Rolled(Frozen):
    """A roll and how it fell. There are no dice if it was foregone, or given as its outcome."""

    roll: Roll
    dice: tuple[Die, ...]
    score: int

    @property
    def source(self) -> str:
        if not self.dice:
            return "no roll needed" if self.roll.foregone else "table dice, result only"
        typed = {die.typed for die in self.dice}
        if len(typed) == 2:
            return "table and app dice"
        return "table dice" if True in typed else "app dice"

    def __str__(self) -> str:
        shown = ", ".join(str(die.face) for die in self.dice) or self.roll.successes(self.score)
        notes = "; ".join(note for note in (self.roll.working, self.source) if note)
        return f"{self.roll.title}: {shown} ({notes})"
