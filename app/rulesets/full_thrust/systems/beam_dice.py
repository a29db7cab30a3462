"""What the faces of a die score. Most of the game's rolls are made from the beam die (ft.beam)."""

from typing import Literal, NamedTuple

from app.engine.actions.dice import Modifier, Roll
from app.engine.core.model import Frozen

Faces = tuple[int, ...]
Screens = Literal["any", "advanced"]

MOST_SCREENS = 2


class Cover(NamedTuple):
    """All about a target that changes an attack on it."""

    screens: int = 0
    """Of either sort. A shroud counts as level 2."""
    advanced: int = 0
    stealth: int = 0
    speed: int = 0
    bare: bool = True
    """It has no armour left, and no screen or field."""
    dust: bool = False
    """It or its attacker is in a cloud, which is a level of screens to beam dice (ft.cloud)."""


class ScoringDie(Frozen):
    lines: tuple[Faces, ...]
    """What each face scores, by the target's level of screens. With one line, they do nothing."""
    screens: Screens = "any"
    """The sort that counts."""
    again: Faces = ()
    """If a natural 6 rolls again, what that die scores. It has no modifier and meets no screen."""
    modifiers: tuple[Modifier, ...] = ()
    plus_one: str = ""
    """Why it is rolled at +1, if it is."""
    note: str = ""

    def modified(self, amount: int, reason: str) -> "ScoringDie":
        return self.but(modifiers=(*self.modifiers, Modifier(amount=amount, reason=reason)))

    def level(self, cover: Cover) -> int:
        if self.screens != "any":
            return cover.advanced
        return min(MOST_SCREENS, cover.screens + (cover.dust and self.lines == BEAM_DIE.lines))

    def line(self, screens: int = 0) -> Faces:
        """A modifier moves a die no lower than 1 and no higher than 6."""
        line = self.lines[min(screens, len(self.lines) - 1)]
        bonus = sum(each.amount for each in self.modifiers) + bool(self.plus_one)
        return tuple(line[min(5, max(0, face + bonus))] for face in range(6)) if bonus else line

    def scoring(self, roll: Roll, screens: int = 0) -> Roll:
        sort = "screens" if self.screens == "any" else "advanced screens"
        return roll.but(
            scores=self.line(screens),
            again=self.again,
            modifiers=(Modifier(amount=1, reason=self.plus_one),)
            if self.plus_one
            else self.modifiers,
            note=f"level {screens} {sort}" if screens and self.lines[1:] else self.note,
        )


def less_screens(faces: Faces, screens: Screens = "advanced") -> ScoringDie:
    """A damage die that loses the level of those screens, down to 0 (ft.advanced-screen)."""
    levels = range(MOST_SCREENS + 1)
    lines = tuple(tuple(max(0, score - level) for score in faces) for level in levels)
    return ScoringDie(lines=lines, screens=screens)


BEAM_DIE = ScoringDie(
    lines=((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1)), again=(0, 0, 0, 1, 1, 2)
)
UNSCREENED_DIE = BEAM_DIE.but(screens="advanced")
"""The beam die of a weapon that ignores standard screens."""
PLASMA_DIE = less_screens((0, 0, 1, 2, 3, 4), "any").but(again=(0, 0, 1, 2, 3, 4))
ONLY_SIXES = ScoringDie(lines=((0, 0, 0, 0, 0, 1),))
D3: Faces = (1, 1, 2, 2, 3, 3)
D6: Faces = (1, 2, 3, 4, 5, 6)


def d6(rule: str, unit: str, seat: str | None, purpose: str, title: str, count: int = 1) -> Roll:
    return Roll(rule=rule, unit=unit, seat=seat, purpose=purpose, title=title, sides=6, count=count)


def as_beams(roll: Roll, screens: int = 0) -> Roll:
    return BEAM_DIE.scoring(roll, screens)
