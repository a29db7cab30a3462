"""An attack as data, which both the rule that rolls it and the odds read."""

from bisect import bisect_left
from typing import Literal, NamedTuple

from app.engine.actions.dice import Modifier
from app.engine.core.model import Frozen
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE, Cover, Faces, ScoringDie

Armour = Literal["first", "half_of_each", "half_of_all", "piercing", "ignored"]

PROJECTILE_BANDS = {"": 6, "short": 4, "long": 9}
"""By variant."""


class ToHit(Frozen):
    """A die that scores one hit or none. Screens do nothing."""

    needs: tuple[int, ...]
    """The lowest face that hits, in each range band."""


PROJECTILE = ToHit(needs=(2, 3, 4, 5, 6))


class Aimed(Frozen):
    """The weapon is aimed at one system, with a fire control of its own."""

    destroys_on: int = 6
    within: int = 12
    """Any farther, it only does damage."""


class Throw(NamedTuple):
    """What each die of an attack does to one target, at one range."""

    hits: Faces
    """What each face scores. Empty if no die is rolled, and each is one hit."""
    again: Faces
    needs: Modifier | None
    damage: Faces
    """What each hit does: one number, or one for each face of further dice."""
    damage_again: Faces
    damage_dice: int
    armour: Armour

    @property
    def one_hit_a_die(self) -> bool:
        """The score is damage, but each die's meets armour by itself."""
        return self.damage == (1,) and self.damage_dice == 1 and self.hit_by_hit

    @property
    def hit_by_hit(self) -> bool:
        return self.armour in ("half_of_each", "piercing")


class Attack(Frozen):
    """Dice score hits, each hit does damage, and the damage meets armour."""

    title: str = ""
    """What a ship's handful of these dice is called."""
    band: int
    """The width of each range band, in MU."""
    ranges: tuple[int, ...] = ()
    """The far edge of each band, where they are not all as wide."""
    dice: tuple[int, ...] | Literal["by_class"] = (1,)
    """In each band. By class, there are that many in the first and one fewer in each after it."""
    die: ScoringDie | ToHit | None
    """With none, each that arrives is a hit."""
    damage: Faces | ScoringDie = (1,)
    """What each hit does: one number, one for each face of a further die, or such a die.

    That may roll again only if the first die does not, and if the hits meet armour together.
    """
    damage_dice: tuple[int, ...] = (1,)
    """How many of those each hit rolls and adds up: one number, or one for each band."""
    damage_title: str = "Damage"
    by_speed: tuple[int, ...] = ()
    """In place of `damage`, a hit does 1 for each of these speeds that the target has reached."""
    armour: Armour = "first"
    """How it meets armour (ft.layers). Whatever dice that are rolled again score goes further."""
    aimed: Aimed | None = None
    when_aimed: "Attack | None" = None
    """What an advanced fire control lets it do instead, at one system."""
    disrupts: bool = False
    """Its hits do no damage, and are tests of systems at the turn's end (ft.emp)."""
    only_bare: bool = False
    """It does nothing to a ship that has armour, a screen or a field."""
    fire_control: bool = True
    """It needs one."""
    one_shot: bool = False

    def dice_by_band(self, rating: int) -> tuple[int, ...]:
        return tuple(range(rating, 0, -1)) if isinstance(self.dice, str) else self.dice

    def edges(self, rating: int = 0, stealth: int = 0) -> list[float]:
        """The far edge of each band."""
        bands = rating if isinstance(self.dice, str) else len(self.dice)
        edges = self.ranges or range(self.band, self.band * bands + 1, self.band)
        return [shrunk(edge, stealth) for edge in edges]

    def reach(self, rating: int = 0) -> int:
        bands = rating if isinstance(self.dice, str) else len(self.dice)
        return self.ranges[-1] if self.ranges else self.band * bands

    def farthest(self, rating: int, stealth: int) -> float:
        return shrunk(self.reach(rating), stealth)

    def _band_of(self, rating: int, distance: float, stealth: int) -> int:
        """A distance on the edge is in the nearer band. Overruled, one too far is in the last."""
        return bisect_left(self.edges(rating, stealth)[:-1], distance)

    def dice_at(self, rating: int, distance: float, stealth: int = 0) -> int:
        return (self.dice_by_band(rating) or (1,))[self._band_of(rating, distance, stealth)]

    def picks_out(self, distance: float, stealth: int = 0) -> bool:
        return self.aimed is not None and distance <= shrunk(self.aimed.within, stealth)

    @property
    def scores_damage(self) -> bool:
        """Its first dice say all that it does."""
        special = self.aimed or self.by_speed or self.disrupts
        plain = self.damage == self.damage_dice == (1,)
        return isinstance(self.die, ScoringDie) and plain and not special

    @property
    def rolls_beam_dice(self) -> bool:
        return isinstance(self.die, ScoringDie) and self.die.lines[0] == BEAM_DIE.lines[0]

    def against(self, cover: Cover, distance: float = 0, rerolls: bool = True) -> Throw:
        band = self._band_of(0, distance, cover.stealth)
        die, damage, needs = self.die, self.damage, None
        hits: Faces = ()
        if isinstance(die, ScoringDie):
            hits = die.line(die.level(cover))
        elif die:
            edge = self.edges(0, cover.stealth)[band]
            needs = Modifier(amount=die.needs[band], reason=f"within {edge:g} MU:")
            hits = tuple(int(face >= needs.amount) for face in range(1, 7))
        if self.only_bare and not cover.bare:
            hits = (0,) * len(hits)
        if self.by_speed or self.disrupts:
            damage = (sum(cover.speed >= speed for speed in self.by_speed),)
        return Throw(
            hits=hits,
            again=die.again if rerolls and isinstance(die, ScoringDie) else (),
            needs=needs,
            damage=damage.line(damage.level(cover)) if isinstance(damage, ScoringDie) else damage,
            damage_again=damage.again if rerolls and isinstance(damage, ScoringDie) else (),
            damage_dice=self.damage_dice[min(band, len(self.damage_dice) - 1)],
            armour=self.armour,
        )


def shrunk(distance: int, stealth: int) -> float:
    """Each level of stealth takes a sixth off an enemy's ranges (ft.stealth)."""
    return round(distance * (6 - stealth) / 6, 1) if stealth else distance
