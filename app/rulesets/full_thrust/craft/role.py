"""All that the app knows of a type of craft."""

from dataclasses import dataclass

from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE, ONLY_SIXES, ScoringDie

FIGHTER_GUNS = Attack(band=6, die=BEAM_DIE)
USUAL_THREAT = 0.8
POOR_DOGFIGHTER = ONLY_SIXES.but(note="not built for dogfights")


@dataclass(frozen=True, kw_only=True, eq=False)
class CraftRole:
    id: str
    name: str
    rule: str = "ft.fighter-attack"
    points: int
    """For a whole group."""
    attack: Attack = FIGHTER_GUNS
    """Each craft's, at a ship."""
    once_spent: Attack | None = None
    """What it is left with, after an attack that has one shot."""
    harms_ships: bool = True
    carries_boarders: bool = False
    dogfight: ScoringDie = BEAM_DIE
    threat: float = USUAL_THREAT
    """Roughly the harm that each craft does, by which point defence is shared out."""
    shipbuilder: tuple[str, ...]
    shipbuilder_note: str = ""
