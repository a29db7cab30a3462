"""Where the ships of a plotted game went."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from app.engine.battle.base_views import PieceView
from app.engine.space.geometry import Place
from app.games.review.report import Report

MARGIN = 1.18
NARROWEST = 20
SHAPE = 1.6
"""A plot's width, for each unit of its depth."""
PIXELS_ACROSS = 640
TAG_PIXELS = 17
_AROUND = [
    (reach * math.sin(eighth * math.pi / 4), reach * math.cos(eighth * math.pi / 4))
    for reach in (18, 34, 50)
    for eighth in (0, 2, 6, 4, 1, 7, 3, 5)
]


@dataclass(frozen=True)
class Track:
    unit: PieceView
    """As it was last seen on the table."""
    first_side: str
    lost: bool
    path: list[Place]
    stops: list[Place]
    """Where it began, and where it ended each round in which it moved."""


@dataclass(frozen=True)
class Plot:
    """The tracks, and a frame that holds them all."""

    tracks: list[Track]
    left: float
    far: float
    width: float
    depth: float

    @property
    def pixel(self) -> float:
        return self.width / PIXELS_ACROSS

    def labels(self) -> list[tuple[float, float]]:
        """For each track, how many pixels right and down from its end a tag is clear of others."""
        ends = [(t.stops[-1].x / self.pixel, -t.stops[-1].y / self.pixel) for t in self.tracks]
        taken, found = list(ends), []
        for x, y in ends:
            clear = (
                (dx, dy)
                for dx, dy in _AROUND
                if all(math.dist((x + dx, y + dy), other) > TAG_PIXELS for other in taken)
            )
            found.append(offset := next(clear, _AROUND[0]))
            taken.append((x + offset[0], y + offset[1]))
        return found


def plot_of(report: Report) -> Plot | None:
    on_the_map: dict[str, list[PieceView]] = defaultdict(list)
    for unit in (unit for _, state in report.round_ends for unit in state.units):
        if unit.place and report.report_stats.status(unit).is_ship:
            on_the_map[unit.id].append(unit)
    if not on_the_map or not report.state.plotted:
        return None
    lost = {unit.id for unit in report.state.units if report.report_stats.status(unit).lost}
    tracks = [_track(seen, unit_id in lost) for unit_id, seen in on_the_map.items()]
    xs, ys = zip(*((p.x, p.y) for track in tracks for p in track.path), strict=True)
    width = MARGIN * max(max(xs) - min(xs), SHAPE * (max(ys) - min(ys)), NARROWEST)
    left, far = (max(xs) + min(xs) - width) / 2, (max(ys) + min(ys) + width / SHAPE) / 2
    return Plot(tracks, left, far, width, width / SHAPE)


def _track(seen: list[PieceView], lost: bool) -> Track:
    path: list[Place] = []
    stops: list[Place] = []
    for unit in seen:
        if unit.place and unit.place not in stops[-1:]:  # One that stayed put may keep its trail.
            path += [*unit.trail, unit.place] if stops else [unit.place]
            stops.append(unit.place)
    corners = [next(same) for _, same in groupby(path, lambda place: (place.x, place.y))]
    return Track(seen[-1], seen[0].side, lost, corners, stops)
