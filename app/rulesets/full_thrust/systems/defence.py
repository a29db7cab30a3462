"""Point defence as data, which the rule, the app's suggestion and the odds all read."""

from typing import Literal

from app.engine.core.model import Frozen
from app.rulesets.full_thrust.systems.beam_dice import ScoringDie

Pool = Literal["pds", "beams"]


class Defence(Frozen):
    """What a system does as point defence (ft.pds). Heavy craft count as level 1 screens."""

    pool: Pool
    """Which of an assignment's two numbers it counts in. Only `beams` give up their fire."""
    title: str
    die: ScoringDie
    only_class: int | None = None
