"""A roll is data. The pad, the log and the rules all read the same record."""

from app.engine.core.model import Frozen
from app.engine.core.words import counted, signed


class Modifier(Frozen):
    amount: int
    reason: str


class Trial(Frozen):
    """What one die of a handful is rolled for, where each is rolled for something different."""

    id: str
    label: str
    bonus: int = 0


class Roll(Frozen):
    """A handful of dice. It counts successes against a target, scores by a table, or adds up."""

    rule: str
    unit: str
    purpose: str
    seat: str | None
    title: str
    sides: int
    count: int = 1
    modifiers: tuple[Modifier, ...] = ()
    target: Modifier | None = None
    low: bool = False
    """A success is the target or less, and a bonus raises the target."""
    success: str = "success"
    """What one success, or one point scored, is called: a hit, say."""
    plural: str = ""
    meanings: tuple[str, ...] = ()
    """For a roll on a table, what each face brings."""
    scores: tuple[int, ...] = ()
    """What each face scores, with any modifier already counted."""
    again: tuple[int, ...] = ()
    """If the top face rolls again, what each face of that die scores. Its top face does too."""
    extra: str = ""
    """What the score of dice rolled again is called, where a rule tells it from the rest."""
    note: str = ""
    trials: tuple[Trial, ...] = ()

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    @property
    def needs(self) -> int | None:
        """The worst face that succeeds. It may lie off the die, at either end."""
        return self._needs_with(0) if self.target else None

    def _needs_with(self, own: int) -> int:
        target, bonus = self.target.amount if self.target else 0, self.bonus + own
        return target + bonus if self.low else target - bonus

    def faces_for(self, own: int) -> str:
        """Those on which a trial with that bonus of its own succeeds: 6, 4+ or 1–3."""
        needs = self._needs_with(own)
        if self.low:
            return f"1–{needs}" if needs > 1 else str(needs)
        return f"{needs}+" if needs < self.sides else str(needs)

    def score(self, face: int, place: int | None = None) -> int:
        """With a place in the handful, that die's own trial counts too."""
        if self.scores:
            return self.scores[face - 1]
        own = self.trials[place].bonus if self.trials and place is not None else 0
        if self.target is None:
            return face + self.bonus
        return int(face <= self._needs_with(own) if self.low else face >= self._needs_with(own))

    @property
    def tallies(self) -> bool:
        """Its outcome can be given as a number, without the faces."""
        return bool(self.target or self.scores) and not self.trials

    @property
    def totals(self) -> tuple[int, ...]:
        """What the first throw can come to, from least to most."""
        scores = set(self.scores or (0, 1))
        least, possible = min(scores), 1  # Bit n is set if n more than the least total can be made.
        for _ in range(self.count):
            before, possible = possible, 0
            for score in scores:
                possible |= before << (score - least)
        bits = range(possible.bit_length())
        return tuple(least * self.count + n for n in bits if possible >> n & 1)

    @property
    def foregone(self) -> bool:
        """Every face scores the same, so nobody need pick up the dice."""
        alike = self.score(1) == self.score(self.sides) and not (self.again or self.trials)
        return alike or not self.count

    @property
    def terms(self) -> str:
        """All that decides what faces come to. A result without them holds for no other terms."""
        trials = [(trial.id, trial.bonus) for trial in self.trials]
        return f"{self.count}d{self.sides} {self.needs} {self.scores} {self.again} {trials}"

    def as_played(self, rolls_again: bool) -> "Roll":
        return self if rolls_again or not self.again else self.but(again=(), extra="")

    def rolled_again(self, count: int) -> "Roll":
        title = f"{self.title}, {self.sides}s again"
        fresh = {"modifiers": (), "note": "", "extra": ""}
        return self.but(title=title, count=count, scores=self.again, **fresh)

    @property
    def working(self) -> str:
        """How the number needed came about."""
        parts = [f"{self.target.reason} {self.target.amount}"] if self.target else []
        parts += [f"{m.reason} {signed(m.amount)}" for m in self.modifiers]
        return " · ".join([*parts, self.note] if self.note else parts)

    def successes(self, number: int) -> str:
        ending = "es" if self.success.endswith("s") else "s"
        return counted(number, self.success, self.plural or self.success + ending)


class Die(Frozen):
    face: int
    typed: bool
    """Rolled on the table, rather than by the app."""


class Rolled(Frozen):
    """A roll and how it fell. There are no dice if it was foregone, or given as its outcome."""

    roll: Roll
    dice: tuple[Die, ...]
    score: int
    again: tuple[Die, ...] = ()
    extra: int = 0
    """The part of the score that came from dice rolled again."""
    passed: tuple[str, ...] = ()
    """The trials whose dice reached the target."""

    @property
    def source(self) -> str:
        if not self.dice:
            return "no roll needed" if self.roll.foregone else "table dice, result only"
        typed = {die.typed for die in (*self.dice, *self.again)}
        if len(typed) == 2:
            return "table and app dice"
        return "table dice" if True in typed else "app dice"

    def __str__(self) -> str:
        shown = ", ".join(str(die.face) for die in self.dice) or self.roll.successes(self.score)
        if self.again:
            shown += f", then {', '.join(str(die.face) for die in self.again)}"
        notes = "; ".join(note for note in (self.roll.working, self.source) if note)
        return f"{self.roll.title}: {shown} ({notes})"
