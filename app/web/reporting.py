"""Drawing the after-action report: its chart, its tracks, and its page."""

import math
import time
from collections import defaultdict
from typing import Any, NamedTuple

from markupsafe import Markup

from app.games.review.looking import Review
from app.games.review.report import Report, Sighting
from app.resources import STATIC
from app.web.reviewing import Still
from app.web.templating import environment

STYLES = ("base.css", "report.css")
MOST_GRID_LINES = 5


class Track(NamedTuple):
    unit: Any
    """As it was last seen on the map."""
    side: str
    """The one that it began on."""
    places: list[Any]


def ticks(highest: int) -> range:
    """Round numbers for the side of a chart, from 0 to the first that is no lower."""
    steps = (step * 10**power for power in range(9) for step in (1, 2, 5))
    step = next(step for step in steps if step * MOST_GRID_LINES >= highest)
    return range(0, max(1, math.ceil(highest / step)) * step + 1, step)


def tracks_of(sightings: list[Sighting]) -> list[Track]:
    """Where each unit was at the start, and at the end of each round in which it moved."""
    seen: dict[str, list[Any]] = defaultdict(list)
    for _, state in sightings:
        for unit in (each for each in state.units if getattr(each, "place", None)):
            seen[unit.id].append(unit)
    return [
        Track(units[-1], units[0].side, [*dict.fromkeys((u.place.x, u.place.y) for u in units)])
        for units in seen.values()
    ]


def report_page(review: Review, *, standalone: bool) -> str:
    """A file carries its styles inside it. A served page may not, so it links to the same ones."""
    report = Report(review)
    sheets = (STATIC / "css" / name for name in STYLES if standalone)
    played = time.localtime(report.played_at)
    return environment.get_template("review/report.html").render(
        b=Still(review, report.view),
        report=report,
        standalone=standalone,
        styles=Markup("".join(sheet.read_text("utf-8") for sheet in sheets)),
        played=f"{played.tm_mday} {time.strftime('%B %Y', played)}",
        ticks=ticks,
        tracks=tracks_of(report.sightings),
    )
