"""The after-action report: as a page, or as a file."""

import time
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from markupsafe import Markup

from app.engine.battle.base_views import SideView
from app.engine.core.words import Mention, counted, listed, pieces
from app.engine.report_stats import DEALT
from app.games.review.report import Report
from app.games.review.story import Boarding
from app.games.review.tracks import plot_of
from app.games.review.viewing import Review, SeenLine
from app.resources import STATIC
from app.web.review.pages import ReviewPage
from app.web.review.report_charts import FacesChart, StrengthChart, TracksChart, strength_chart

STYLES = ("base.css", "report.css")
CAPTURES = {0: "not taken", 1: "taken", 2: "changed hands twice"}


@dataclass(frozen=True)
class ReportPage(ReviewPage):
    template = "review/report.html"
    tab = "Report"

    report: Report
    standalone: bool

    @property
    def styles(self) -> Markup:
        """A file carries them inside it. A served page may not, so it links to the same ones."""
        return Markup("".join((STATIC / "css" / name).read_text("utf-8") for name in STYLES))

    @cached_property
    def sides(self) -> dict[str, SideView]:
        return {side.id: side for side in self.view.state.sides}

    @property
    def played(self) -> str:
        then = time.localtime(self.report.played_at)
        return f"{then.tm_mday} {time.strftime('%B %Y', then)}"

    @property
    def standing(self) -> str:
        when, result = f"{self.round_word} {self.view.round}", self.view.result
        if result:
            return (
                result.reason if when in result.reason else f"{result.reason} It ended in {when}."
            )
        if self.view.round:
            return f"This is how it stands in {when}."
        return "The fleets are still being set up."

    @property
    def honours(self) -> list[tuple[str, str, str]]:
        """A title, who earned it, and how."""
        earned = []
        for title, record, column in self.report.honours:
            damage = f"{record.tally[column]} damage"
            how = f"dealt {damage}" if column == DEALT else f"took {damage}, and lived"
            earned.append((title, str(record.unit), how))
        return earned

    @property
    def strength(self) -> StrengthChart:
        return strength_chart(self.report.strength, self.sides, self.round_word)

    @cached_property
    def tracks(self) -> TracksChart | None:
        plot, state = plot_of(self.report), self.view.state
        return TracksChart(plot, state.field, self.round_word, state.terrain) if plot else None

    @property
    def dice(self) -> list[FacesChart]:
        return [FacesChart(luck) for luck in self.report.luck]

    @property
    def rulings(self) -> str:
        made = self.report.interventions.items()
        words = [counted(n, "overruling" if kind == "overrule" else kind) for kind, n in made]
        return listed(words) if words else ""

    def prose(self, sentence: str | Mention) -> Markup:
        """Names without their tags, for readers who never saw the bases."""
        parts = (p if isinstance(p, str) else p._replace(tag="") for p in pieces(str(sentence)))
        return self.renderer.rich("".join(map(str, parts)))

    def when(self, line: SeenLine) -> str:
        return f"{self.round_word.capitalize()} {line.fact.round}" if line.fact.round else "Set-up"

    def outcome(self, boarding: Boarding) -> str:
        return CAPTURES.get(boarding.captures, f"changed hands {boarding.captures} times")

    def rounds(self, boarding: Boarding) -> list[tuple[str, list[SeenLine]]]:
        return [(when, list(lines)) for when, lines in groupby(boarding.lines, self.when)]

    def shows_dice(self, line: SeenLine) -> bool:
        return line.fact.kind in self.review.report_stats.boarding_rounds


def report_page(review: Review, *, standalone: bool) -> str:
    page = ReportPage(review, review.now, Report(review), standalone)
    return page.renderer(page)
