"""The order pad's drawing of a ship's path, for a game with no map."""

from typing import NamedTuple

from app.engine.space.geometry import Place
from app.rulesets.full_thrust.movement import manoeuvres
from app.rulesets.full_thrust.state.orders import Move

CHART_WIDTH, CHART_HEIGHT, CHART_MARGIN = 320, 150, 20

Point = tuple[float, float]


class Chart(NamedTuple):
    """In the picture's own units, with course 12 at the top."""

    path: list[Point]
    coasting: Point
    width: int = CHART_WIDTH
    height: int = CHART_HEIGHT


def path_chart(move: Move, coasting: Move) -> Chart:
    origin = Place(x=0, y=0)
    places = *manoeuvres.track(origin, move), manoeuvres.track(origin, coasting)[-1]
    xs, ys = [place.x for place in places], [-place.y for place in places]
    scale = min(
        (CHART_WIDTH - 2 * CHART_MARGIN) / max(1, max(xs) - min(xs)),
        (CHART_HEIGHT - 2 * CHART_MARGIN) / max(1, max(ys) - min(ys)),
    )
    left = CHART_WIDTH / 2 - scale * (max(xs) + min(xs)) / 2
    top = CHART_HEIGHT / 2 - scale * (max(ys) + min(ys)) / 2
    points = [(round(left + p.x * scale, 1), round(top - p.y * scale, 1)) for p in places]
    return Chart(points[:-1], points[-1])
