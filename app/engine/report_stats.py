"""What the review of a past game needs from its rule set: how to read its facts and its sheets.

Nothing here is a rule. It is given only what a viewer has seen, and it decides nothing.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.actions.facts import Fact
from app.engine.battle.base_views import PieceView
from app.engine.core.position import Viewer
from app.engine.core.words import Mention

DEALT, TAKEN = "Damage dealt", "Damage taken"
"""The two columns that a unit's record has in any game."""


class Hindsight(Viewer):
    """Anyone who looks back at a game that its referee has opened to all. Nothing is secret."""


HINDSIGHT = Hindsight(role="referee")


class Credit(NamedTuple):
    """Something for one column of a unit's record. The mention says whose the unit then was."""

    unit: Mention
    column: str
    amount: int


class UnitStatus(NamedTuple):
    """How a unit's sheet reads in a report. A closed sheet gives no design, points or hull."""

    design: str
    points: int | None
    hull: int | None
    """When new."""
    fate: str
    """Blank for a unit that is still in the fight."""
    lost: bool
    is_ship: bool


@dataclass(frozen=True)
class ReportStats:
    topics: Mapping[str, Collection[str]]
    """The kinds of fact under each heading of the log's filter."""
    routine: Collection[str]
    """Kinds that only keep the game moving, which an account says quietly."""
    results: Collection[str]
    """Kinds that follow from the line before."""
    decisive: Mapping[str, str]
    """The kinds that can be turning points, with their titles."""
    damage: Callable[[Fact], int | None]
    """How much damage a fact marks on a sheet, or 0 if that is secret. None if it marks none."""
    leads_to: Callable[[Fact, Fact], bool]
    """Whether the first can be what brought the second about, if both name the same unit."""
    boarding_rounds: Collection[str]
    """The kinds whose dice a boarding action's story shows."""
    columns: Mapping[str, str]
    """The headings of a unit's record, each with what it counts."""
    credit: Callable[[Sequence[tuple[int, Fact]]], Iterator[Credit]]
    """Each fact comes with its version. A viewer may see damage, and not the attack that did it."""
    boarded: Callable[[Sequence[Fact]], Iterator[Mention | None]]
    """For each fact, the ship whose boarding it is part of, if any."""
    status: Callable[[PieceView], UnitStatus]
