"""What the odds on every game's page share: who may know what, and the odds of a roll in hand."""

from typing import NamedTuple

from app.engine.actions.dice import Roll
from app.engine.core.position import Position, Viewer
from app.engine.odds import exact

MOST_DICE = 30
"""Odds in a game are worked out while its screens wait, so larger handfuls go without."""


class Prospect(NamedTuple):
    mean: float
    some: float
    """The chance of anything but 0."""


def may_read(state: Position, viewer: Viewer, side: str, hidden: bool = False) -> bool:
    """Whether the viewer is shown the sheet of a piece of that side."""
    insider = viewer.is_referee or side == state.side_of(viewer)
    return insider or (state.sheets == "open" and not hidden)


def prospect(chances: exact.Chances) -> Prospect:
    return Prospect(exact.mean(chances), exact.at_least(chances, 1))


def of_roll(roll: Roll) -> Prospect | None:
    """For a roll as it was put to this viewer, which with closed sheets has no numbers."""
    known = (roll.target or roll.scores) and roll.count <= MOST_DICE
    return prospect(exact.scores(roll)) if known else None
