"""Drawing the after-action report: as a page, or as a file."""

import math
import time

from markupsafe import Markup

from app.games.review.report import Report
from app.games.review.tracks import plot_of
from app.games.review.viewing import Review
from app.resources import STATIC
from app.web.render.review import Still
from app.web.render.templating import environment

STYLES = ("base.css", "report.css")
MOST_GRID_LINES = 5


def ticks(highest: int) -> range:
    """Round numbers for the side of a chart, from 0 to the first that is no lower."""
    steps = (step * 10**power for power in range(9) for step in (1, 2, 5))
    step = next(step for step in steps if step * MOST_GRID_LINES >= highest)
    return range(0, max(1, math.ceil(highest / step)) * step + 1, step)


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
        plot=plot_of(report),
    )
