"""What the faces of a die score. Most of the game's rolls are made from the beam die (ft.beam)."""

from app.engine.actions.dice import Modifier, Roll
from app.engine.core.model import Frozen

Faces = tuple[int, ...]


class ScoringDie(Frozen):
    lines: tuple[Faces, ...]
    """What each face scores, by the target's level of screens. With one line, they do nothing."""
    again: Faces = ()
    """If a natural 6 rolls again, what that die scores. It has no modifier and meets no screen."""
    plus_one: str = ""
    """Why it is rolled at +1, if it is."""
    note: str = ""

    def line(self, screens: int = 0) -> Faces:
        line = self.lines[min(screens, len(self.lines) - 1)]
        return (*line[1:], line[-1]) if self.plus_one else line

    def scoring(self, roll: Roll, screens: int = 0) -> Roll:
        return roll.but(
            scores=self.line(screens),
            again=self.again,
            modifiers=(Modifier(amount=1, reason=self.plus_one),) if self.plus_one else (),
            note=f"level {screens} screens" if screens and self.lines[1:] else self.note,
        )


BEAM_DIE = ScoringDie(
    lines=((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1)), again=(0, 0, 0, 1, 1, 2)
)
ONLY_SIXES = ScoringDie(lines=((0, 0, 0, 0, 0, 1),))
D6: Faces = (1, 2, 3, 4, 5, 6)


def d6(rule: str, unit: str, seat: str | None, purpose: str, title: str, count: int = 1) -> Roll:
    return Roll(rule=rule, unit=unit, seat=seat, purpose=purpose, title=title, sides=6, count=count)


def as_beams(roll: Roll, screens: int = 0) -> Roll:
    return BEAM_DIE.scoring(roll, screens)
