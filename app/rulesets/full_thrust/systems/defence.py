"""Point defence as data, which the rule, the app's suggestion and the odds all read."""

from typing import Literal

from app.engine.core.model import Frozen
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE, Faces

Pool = Literal["pds", "beams"]
Quarry = Literal["craft", "heavy", "light", "missile", "bolt"]
"""What is fired at. Boarders and the missiles of a salvo fall as ordinary craft do."""

COVER_RANGE = 6

BEAM = BEAM_DIE.again
BEAM_LESS_ONE = FIVE_OR_SIX = (0, 0, 0, 0, 1, 1)
FOUR_OR_MORE = (0, 0, 0, 1, 1, 1)
SIX = (0, 0, 0, 0, 0, 1)


class Kills(Frozen):
    """What each face kills, by what it is fired at. With no faces, it may not try."""

    craft: Faces
    heavy: Faces
    light: Faces
    missile: Faces
    """One that flies alone."""
    bolt: Faces = ()
    again: Faces = ()
    """If a natural 6 rolls again, what that die kills. It never does at a missile or a bolt."""

    def of(self, quarry: Quarry) -> Faces:
        faces: Faces = getattr(self, quarry)
        return faces

    def again_at(self, quarry: Quarry) -> Faces:
        return () if quarry in ("missile", "bolt") else self.again


class Defence(Frozen):
    """What a system does as point defence (ft.pds). A weapon that does it gives up its fire."""

    kills: Kills
    continuum: Kills | None = None
    """Where that edition differs."""
    pool: Pool | None = None
    """Which of an assignment's two numbers it counts in. Any other is assigned by its id."""
    only_class: int | None = None
    dice: int = 1
    """In each shot."""
    shots: int = 1
    """In a turn, each at an attacker of its own if it likes."""
    reach: int = COVER_RANGE
    """How far off a friend may be. Past the usual range, all its shots together come to one."""
    covers: Literal["nobody", "by_adfc", "unaided"] = "by_adfc"
    """Which friends it can fire for."""
    stray: int = 0
    """The face that also does a point of damage to a friend that it covers."""
    in_arcs: bool = False
    """It has to bear on the attacker."""
    blind_aft_in_continuum: bool = False
    one_shot: bool = False
    worth: float = 0
    """Roughly the damage that is given up by using it, for each class. If 0, it is always used."""
    with_advanced_fire_control: "Defence | None" = None
    """What it can do by taking one up."""


_PDS = Kills(
    craft=BEAM,
    heavy=BEAM_DIE.lines[1],
    light=(0, 0, 1, 1, 2, 2),
    missile=FIVE_OR_SIX,
    bolt=SIX,
    again=BEAM,
)
AS_A_PDS = Defence(kills=_PDS, continuum=_PDS.but(heavy=BEAM_LESS_ONE))
WEAPON_AS_A_PDS = AS_A_PDS.but(in_arcs=True, worth=0.7)
AS_AN_ADS = AS_A_PDS.but(shots=2, reach=12, in_arcs=True)
AS_A_BEAM_1 = Defence(
    kills=Kills(
        craft=FIVE_OR_SIX, heavy=FIVE_OR_SIX, light=FOUR_OR_MORE, missile=SIX, again=FIVE_OR_SIX
    ),
    covers="nobody",
    worth=0.4,
)
