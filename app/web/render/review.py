"""What the review's routes and templates share."""

from typing import Annotated

from fastapi import HTTPException
from markupsafe import Markup, escape
from pydantic import Field

from app.engine.core.words import pieces
from app.games.review.log_search import CORRECTIONS
from app.games.review.viewing import Review, SeenLine
from app.games.views import View
from app.storage.log_search import Address
from app.web.http.visitors import Visit

Written = Annotated[str, Field(pattern=r"^([0-9]{1,9}_[0-9]{1,6})?$")]
"""A line's address."""


class Still:
    """A moment to look at. It is nobody's to change, so a sheet draws no controls."""

    acts = False
    seat = None

    def __init__(self, review: Review, view: View) -> None:
        self.review = review
        self.round_word = review.round_word

    def show(self, **overlay: object) -> Markup:
        return Markup(f'data-sheet="{escape(overlay.get("sheet", ""))}"')

    def prose(self, sentence: str) -> Markup:
        """Names without their tags, for readers who never saw the bases."""
        parts = (p if isinstance(p, str) else str(p._replace(tag="")) for p in pieces(sentence))
        return self.rich("".join(parts))

    def manner(self, line: SeenLine) -> str:
        """How a line is set in an account."""
        kind, report_stats = line.fact.kind, self.review.report_stats
        manners = {
            "routine": kind in report_stats.routine,
            "result": kind in report_stats.results,
            "ruling": kind in CORRECTIONS,
            "undone": line.undone,
        }
        return " ".join([f"of-{kind}", *(name for name, holds in manners.items() if holds)])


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
