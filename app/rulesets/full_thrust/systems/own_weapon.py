"""A weapon that a user has described, which becomes an attack like any other (ft.own-weapon)."""

import re
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from app.engine.core.input_types import NUMBER, Name
from app.engine.core.model import Frozen
from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import D3, D6, Faces, ScoringDie, less_screens
from app.rulesets.full_thrust.systems.defence import AS_A_BEAM_1, WEAPON_AS_A_PDS, Defence

MOST_BANDS = 6
MOST_RANGE = 120
MOST_DICE_IN_A_BAND = 12
MOST_ON_A_FACE = 12
MOST_SHOTS = 20

_DAMAGE = re.compile(r"(?P<fixed>[1-9]|1[0-2])|(?P<dice>[1-3]?)d(?P<sides>[36])")
_SIDES = {"3": D3, "6": D6}


class Band(Frozen):
    range: Annotated[int, Field(ge=1, le=MOST_RANGE), NUMBER]
    """Its far edge, in MU."""
    dice: Annotated[int, Field(ge=1, le=MOST_DICE_IN_A_BAND), NUMBER]


def _nearest_first(bands: tuple[Band, ...]) -> tuple[Band, ...]:
    for near, far in pairwise(bands):
        if far.range <= near.range:
            raise ValueError(f"must reach ever farther, but {far.range} follows {near.range}")
    return bands


def _scoring(faces: Faces) -> Faces:
    if not any(faces):
        raise ValueError("cannot all score 0")
    return faces


def _as_written(damage: object) -> object:
    return "".join(str(damage).lower().split()) if type(damage) in (int, str) else damage


def _damage(damage: str) -> str:
    if not _DAMAGE.fullmatch(damage):
        raise ValueError("must be a number from 1 to 12, or up to three dice, such as d3 or 2d6")
    return damage


class OwnWeapon(Frozen):
    name: Name
    bands: Annotated[
        tuple[Band, ...], Field(min_length=1, max_length=MOST_BANDS), AfterValidator(_nearest_first)
    ] = (Band(range=12, dice=1),)
    faces: Annotated[
        tuple[Annotated[int, Field(ge=0, le=MOST_ON_A_FACE), NUMBER], ...],
        Field(min_length=6, max_length=6),
        AfterValidator(_scoring),
    ] = (0, 0, 0, 1, 1, 2)
    """The hits that each face scores."""
    damage: Annotated[str, BeforeValidator(_as_written), AfterValidator(_damage)] = "1"
    """What each hit does."""
    rerolls: bool = False
    """A 6 rolls again, past screens and a layer of armour."""
    screens: Literal["as_beams", "off_the_die", "off_the_damage", "advanced", "ignored"] = (
        "as_beams"
    )
    """`advanced` is as for beams, but only advanced screens count."""
    armour: Literal["first", "half", "piercing", "ignored"] = "first"
    shots: Annotated[int, Field(ge=0, le=MOST_SHOTS), NUMBER] = 0
    """In a game. With 0 it never runs out."""
    defence: Literal["", "pds", "beam"] = ""
    """Instead of firing, it can defend as one PDS, or as a class 1 beam."""

    @property
    def attack(self) -> Attack:
        written = _DAMAGE.fullmatch(self.damage)
        assert written
        damage = _SIDES[written["sides"]] if written["sides"] else (int(written["fixed"]),)
        lessened = self.screens == "off_the_damage" and self.damage != "1"
        return Attack(
            title=self.name,
            band=self.bands[0].range,
            ranges=tuple(band.range for band in self.bands),
            dice=tuple(band.dice for band in self.bands),
            die=self._die(),
            damage=less_screens(damage, "any") if lessened else damage,
            damage_dice=(int(written["dice"] or 1),),
            damage_title=f"{self.name} damage",
            armour="half_of_each" if self.armour == "half" else self.armour,
            one_shot=self.shots == 1,
        )

    @property
    def as_point_defence(self) -> Defence | None:
        """The app keeps back one that can run out, as it does any one-shot weapon."""
        usual = {"pds": WEAPON_AS_A_PDS, "beam": AS_A_BEAM_1.but(in_arcs=True)}.get(self.defence)
        return usual.but(one_shot=True, worth=2) if usual and self.shots else usual

    def _die(self) -> ScoringDie:
        faces, again = self.faces, self.faces if self.rerolls else ()
        lines: tuple[Faces, ...] = (faces,)
        if self.screens in ("as_beams", "advanced"):
            five, six = faces[4:]
            lines = (faces, (0, 0, 0, 0, five, six), (0, 0, 0, 0, five, min(six, max(1, five))))
        elif self.screens == "off_the_die":
            lines = (faces, (0, *faces[:5]), (0, 0, *faces[:4]))
        elif self.screens == "off_the_damage" and self.damage == "1":
            lines = less_screens(faces).lines
        sort: Literal["any", "advanced"] = "advanced" if self.screens == "advanced" else "any"
        return ScoringDie(lines=lines, screens=sort, again=again)
