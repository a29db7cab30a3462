"""What the review's routes and templates share."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, NamedTuple

from fastapi import HTTPException
from fastapi.responses import HTMLResponse
from pydantic import Field

from app.engine.actions.facts import Fact
from app.engine.battle.base_views import SideView
from app.engine.panels.base import Drawing
from app.games.review.log_search import CORRECTIONS
from app.games.review.viewing import Review, SeenLine
from app.games.views import View
from app.storage.annotations import Annotation
from app.storage.log_search import Address
from app.web.http.visitors import Visit
from app.web.render.renderer import Renderer

BADGES = {"correction": "correction", "nudge": "correction", "overrule": "overruled"}

Written = Annotated[str, Field(pattern=r"^([0-9]{1,9}_[0-9]{1,6})?$")]
"""A line's address."""


@dataclass(frozen=True)
class ReviewPage(Drawing):
    """One tab of a game's review, at one moment of the game."""

    tab: ClassVar[str]

    review: Review
    view: View

    @property
    def name(self) -> str:
        return self.review.game.name

    @property
    def url(self) -> str:
        return f"/games/{self.review.game.id}"

    @property
    def referee(self) -> bool:
        return self.review.viewer.is_referee

    @property
    def round_word(self) -> str:
        return self.review.round_word

    @property
    def winners(self) -> list[SideView]:
        won = self.view.result.winners if self.view.result else ()
        return [side for side in self.view.state.sides if side.id in won]

    @property
    def renderer(self) -> Renderer:
        return Renderer.of(self.view.state.sides)

    def response(self, status: int = 200) -> HTMLResponse:
        return HTMLResponse(self.renderer(self), status)


class ShownLine(NamedTuple):
    """A line as the log and the replay set it."""

    address: Address
    fact: Fact
    classes: str
    badge: str
    undone: bool
    remarks: list[Annotation]


def shown_line(review: Review, line: SeenLine) -> ShownLine:
    kind, report_stats = line.fact.kind, review.report_stats
    styles = {
        "routine": kind in report_stats.routine,
        "result": kind in report_stats.results,
        "ruling": kind in CORRECTIONS,
        "undone": line.undone,
    }
    classes = " ".join([f"of-{kind}", *(name for name, holds in styles.items() if holds)])
    remarks = list(line.annotations.values())
    return ShownLine(line.address, line.fact, classes, BADGES.get(kind, ""), line.undone, remarks)


def address_of(written: str) -> Address:
    return Address(*map(int, written.split("_")))


def review_of(visit: Visit) -> Review:
    return Review(visit.store, visit.game, visit.viewer)


def reached(visit: Visit, version: int) -> int:
    if version > visit.game.version:
        raise HTTPException(404, f"The game has only reached version {visit.game.version}.")
    return version


def count_new_game(visit: Visit) -> None:
    """Its referee has been let in once already, so a rematch asks for no passcode."""
    if visit.viewer.is_referee:
        visit.request.app.state.new_games.check(visit.request, "new games")
        visit.request.app.state.new_games.count(visit.request)
