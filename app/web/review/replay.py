"""One moment of a game, to look at: what had just happened, the map, the fleets and a sheet."""

from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from app.engine.actions.facts import Fact
from app.engine.battle.base_views import PieceView, SideView
from app.engine.panels.base import Drawing
from app.engine.panels.record import SheetRequest
from app.games.review.timeline import Timeline
from app.games.review.viewing import Review, just_before
from app.storage.log_search import Address
from app.web.board.map import still_map
from app.web.board.panels import reading
from app.web.render.regions import HtmlCache
from app.web.review.pages import ReviewPage, ShownLine, shown_line

EARLIER_LINES = 6


class UnitRow(NamedTuple):
    id: str
    summary: Drawing
    named: bool
    """In what has just happened."""


@dataclass(frozen=True)
class ReplayPage(ReviewPage):
    template = "review/replay.html"
    tab = "Replay"

    timeline: Timeline
    told: list[ShownLine]
    earlier: list[Fact]
    chosen: str
    """The unit whose sheet stays open from moment to moment, whenever it is in the game."""

    @property
    def when(self) -> str:
        return self.review.phase_name(self.view.round, self.view.phase)

    @property
    def step(self) -> int:
        return self.timeline.step_of(self.view.version)

    @property
    def place(self) -> float:
        """A moment that was undone lies between two steps."""
        return self.step if self.timeline.steps[self.step] == self.view.version else self.step + 0.5

    @property
    def last_step(self) -> int:
        return len(self.timeline.steps) - 1

    @property
    def round_steps(self) -> list[int]:
        begun = (self.timeline.step_of(version) for version, _ in self.timeline.rounds)
        return sorted({0, *begun, self.last_step})

    def link(self, version: int, sheet: str | None = None) -> str:
        sheet = self.chosen if sheet is None else sheet
        return "?" + urlencode({"at": version, "sheet": sheet} if sheet else {"at": version})

    @property
    def unit(self) -> PieceView | None:
        return next((unit for unit in self.view.state.units if unit.id == self.chosen), None)

    def sheet(self, unit: PieceView) -> Drawing:
        request = SheetRequest(self.view.state, unit, finished=self.view.finished)
        return reading.sheet(self.review.game.ruleset, request)

    def map(self) -> Markup:
        cache = HtmlCache()
        cache.move_to(self.view.version, self.renderer)
        return cache.html(still_map(self.review.game.ruleset, self.view.state))

    def units(self, side: SideView) -> list[UnitRow]:
        summary = self.review.game.ruleset.panels.past_summary
        named = {unit for line in self.told for unit in line.fact.units}
        own = (unit for unit in self.view.state.units if unit.side == side.id)
        return [UnitRow(unit.id, summary(unit), unit.id in named) for unit in own]

    def salvos(self, side: SideView) -> list[Drawing]:
        summary = self.review.game.ruleset.panels.salvo_summary
        names = {unit.id: unit.name for unit in self.view.state.units}
        own = (salvo for salvo in self.view.state.salvos if salvo.side == side.id)
        return [summary(salvo, names.get(salvo.target or "", "")) for salvo in own]


def replay_page(review: Review, version: int, sheet: str) -> ReplayPage:
    first = Address(version, 0)
    now = takewhile(lambda line: line.address.version == version, review.lines(just_before(first)))
    before = (line.fact for line in review.lines(first, backwards=True) if line.stands)
    told, earlier = [shown_line(review, line) for line in now], list(islice(before, EARLIER_LINES))
    return ReplayPage(review, review.view_at(version), review.timeline, told, earlier, sheet)
