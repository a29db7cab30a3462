"""An attack as data, which both the rule that rolls it and the odds read."""

from math import ceil
from typing import Literal

from app.engine.actions.dice import Modifier, Roll
from app.engine.core.model import Frozen
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE, Faces, ScoringDie


class ToHit(Frozen):
    """A die that scores one hit or none. Screens do nothing."""

    needs: tuple[int, ...]
    """The lowest face that hits, in each range band."""


class Aimed(Frozen):
    """The weapon is aimed at one system, with a fire control of its own."""

    destroys_on: int
    meanings: tuple[str, ...]
    """What the dice pad says of each face."""


class Attack(Frozen):
    """Dice score hits, each hit does damage, and the damage meets armour."""

    title: str = ""
    """What a ship's handful of these dice is called."""
    band: int
    """The width of each range band, in MU."""
    dice: tuple[int, ...] | Literal["by_class"] = (1,)
    """In each band. By class, there are that many in the first and one fewer in each after it."""
    die: ScoringDie | ToHit
    damage: Faces = (1,)
    """What each hit does: one number, or one for each face of a further die."""
    damage_title: str = "Damage"
    armour: Literal["first", "half_of_each", "half_of_all", "ignored"] = "first"
    """How much the armour takes. Whatever dice that are rolled again score goes past it."""
    aimed: Aimed | None = None
    one_shot: bool = False

    def dice_by_band(self, rating: int) -> tuple[int, ...]:
        return tuple(range(rating, 0, -1)) if isinstance(self.dice, str) else self.dice

    def reach(self, rating: int = 0) -> int:
        return self.band * len(self.dice_by_band(rating))

    def _band_of(self, distance: float, bands: int) -> int:
        """A distance on the edge is in the nearer band. Overruled, one too far is in the last."""
        return min(max(0, ceil(distance / self.band) - 1), bands - 1)

    def dice_at(self, rating: int, distance: float) -> int:
        dice = self.dice_by_band(rating) or (1,)
        return dice[self._band_of(distance, len(dice))]

    @property
    def scores_damage(self) -> bool:
        """Its first dice say all that it does."""
        return isinstance(self.die, ScoringDie) and self.damage == (1,) and not self.aimed

    @property
    def rolls_beam_dice(self) -> bool:
        return isinstance(self.die, ScoringDie) and self.die.lines[0] == BEAM_DIE.lines[0]

    @property
    def again(self) -> Faces:
        return self.die.again if isinstance(self.die, ScoringDie) else ()

    def needs(self, distance: float) -> Modifier | None:
        if not isinstance(self.die, ToHit):
            return None
        band = self._band_of(distance, len(self.die.needs))
        return Modifier(amount=self.die.needs[band], reason=f"within {self.band * (band + 1)} MU:")

    def hits(self, screens: int, distance: float) -> Faces:
        """What each face of the first die scores."""
        if isinstance(self.die, ScoringDie):
            return self.die.line(screens)
        needed = self.die.needs[self._band_of(distance, len(self.die.needs))]
        return tuple(int(face >= needed) for face in range(1, 7))

    def first_roll(self, roll: Roll, screens: int, distance: float) -> Roll:
        if self.aimed:  # Each die is at a system of its own, so their sum will not do.
            return roll.but(meanings=self.aimed.meanings)
        if isinstance(self.die, ToHit):
            return roll.but(target=self.needs(distance), success="hit")
        roll = self.die.scoring(roll, screens).but(extra="penetrating" if self.again else "")
        if self.scores_damage:
            return roll.but(success="damage", plural="damage")
        return roll.but(success="hit")

    def on_armour(self, damage: int) -> int:
        """The part that is meant for armour. A half is rounded up."""
        return {"first": damage, "ignored": 0}.get(self.armour, damage - damage // 2)
