"""The report's pictures. They are styled by class alone, which the strict policy allows."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.base_views import SideView
from app.engine.panels.base import Drawing
from app.engine.space.geometry import Field
from app.engine.space.terrain import Terrain
from app.games.review.luck import Luck
from app.games.review.report import Strength
from app.games.review.tracks import Plot

MOST_GRID_LINES = 5
MOST_ROUND_LABELS = 9
MARKERS = (
    "M0-6 6 5H-6z",
    "M0-6.5 6.5 0 0 6.5-6.5 0z",
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "M-5-5H5V5H-5z",
    "M0 6 6-5H-6z",
    "M-2-6H2V-2H6V2H2V6H-2V2H-6V-2H-2z",
)
"""Each side's shape, about the origin."""


def ticks(highest: int) -> range:
    """Round numbers for the side of a chart, from 0 to the first that is no lower."""
    steps = (step * 10**power for power in range(9) for step in (1, 2, 5))
    step = next(step for step in steps if step * MOST_GRID_LINES >= highest)
    return range(0, max(1, math.ceil(highest / step)) * step + 1, step)


class Series(NamedTuple):
    side: SideView
    marker: str
    values: list[int]
    points: list[tuple[str, str]]


@dataclass(frozen=True)
class StrengthChart(Drawing):
    """Places are percentages, so that the words stay one size at any width."""

    template = "review/charts/strength.html"

    title: str
    grid: list[tuple[int, str]]
    labels: list[tuple[str, str]]
    series: list[Series]


def strength_chart(strength: Strength, sides: dict[str, SideView], word: str) -> StrengthChart:
    scale, last = ticks(max(map(max, strength.by_side.values()))), len(strength.rounds) - 1
    across = [f"{100 * place / last:.2f}%" for place in range(last + 1)]

    def down(value: int) -> str:
        return f"{100 - 100 * value / scale[-1]:.2f}%"

    def series(side: SideView, values: list[int]) -> Series:
        points = list(zip(across, map(down, values), strict=True))
        return Series(side, MARKERS[side.colour % len(MARKERS)], values, points)

    names = ["start", *map(str, strength.rounds[1:])]
    every = last // MOST_ROUND_LABELS + 1
    return StrengthChart(
        title=f"{strength.measure} after each {word}",
        grid=[(tick, down(tick)) for tick in scale],
        labels=list(zip(names, across, strict=True))[last % every :: every],
        series=[series(sides[side], values) for side, values in strength.by_side.items()],
    )


@dataclass(frozen=True)
class TracksChart(Drawing):
    template = "review/charts/tracks.html"

    plot: Plot
    field: Field
    round_word: str
    terrain: tuple[Terrain, ...]


@dataclass(frozen=True)
class FacesChart(Drawing):
    """A bar for each face that came up, and a line at a fair share."""

    template = "review/charts/faces.html"

    luck: Luck
    width: int = 132
    height: int = 36

    @property
    def fair(self) -> float:
        return self.luck.count / self.luck.sides

    @property
    def per_face(self) -> float:
        return self.width / self.luck.sides

    @property
    def per_die(self) -> float:
        return (self.height - 2) / max(*self.luck.faces.values(), self.fair * 1.6)
