"""A page of a game's log, with its filters, and the line that has been picked out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from pydantic import BaseModel, BeforeValidator, Field

from app.engine.actions.facts import Fact
from app.engine.core.input_types import NUMBER, Id, Line
from app.engine.core.reference import Article
from app.games.review import annotating
from app.games.review.log_search import ANNOTATED, OTHER, LogFilter, Page, topics_of
from app.games.review.viewing import SeenLine
from app.storage.annotations import Annotation
from app.storage.log_search import Address
from app.web.review.pages import ReviewPage, ShownLine, Written, shown_line

Round = Annotated[int, Field(ge=0, le=10**6), NUMBER]
Options = list[tuple[str, str]]


def _blank_is_none(typed: object) -> object:
    return typed.strip() or None if isinstance(typed, str) else typed


class LogQuery(BaseModel):
    q: Line = ""
    ship: Id = ""
    side: Id = ""
    kind: Id = ""
    round: Annotated[Round | None, BeforeValidator(_blank_is_none)] = None
    undone: bool = False
    line: Written = ""
    after_line: Written = ""
    before_line: Written = ""

    def as_filter(self) -> LogFilter:
        return LogFilter(self.ship, self.side, self.kind, self.q, self.round, self.undone)

    def query(self, **place: Address) -> str:
        """The same filters, at another place in the log."""
        filters = self.model_dump(
            exclude_defaults=True, exclude={"line", "after_line", "before_line"}
        )
        return f"?{urlencode(filters | place)}"


class Phase(NamedTuple):
    heading: str
    begins_round: bool
    lines: list[ShownLine]


@dataclass(frozen=True)
class LogPage(ReviewPage):
    template = "log.html"
    tab = "Log"

    asked: LogQuery
    page: Page
    picked: SeenLine | None
    typed: str
    refusal: str
    """Of the annotation that was `typed`."""

    @property
    def filtered(self) -> bool:
        return self.asked.as_filter() != LogFilter()

    @property
    def sides(self) -> Options:
        return [(side.id, side.name) for side in self.view.state.sides]

    def ships(self, side: str) -> Options:
        return [(unit.id, unit.name) for unit in self.view.state.units if unit.side == side]

    @property
    def topics(self) -> list[str]:
        return [*topics_of(self.review.report_stats), ANNOTATED, OTHER]

    @property
    def end(self) -> Address:
        return Address(self.view.version + 1, 0)

    def phases(self) -> Iterator[Phase]:
        before = None
        for when, lines in groupby(self.page.lines, lambda at: (at.fact.round, at.fact.phase)):
            shown = [shown_line(self.review, line) for line in lines]
            yield Phase(self.review.phase_name(*when), before not in (None, when[0]), shown)
            before = when[0]

    @property
    def rules_url(self) -> str:
        return f"/rules/{self.review.game.ruleset.id}"

    def articles(self, fact: Fact) -> list[Article]:
        reference = self.review.game.ruleset.reference
        return [reference[rule] for rule in fact.rules if rule in reference]

    @property
    def may_annotate(self) -> bool:
        return annotating.may_annotate(self.review)

    @property
    def removable(self) -> dict[int, Annotation]:
        """Of the picked line."""
        written = self.picked.annotations.items() if self.picked else ()
        return {key: each for key, each in written if annotating.may_remove(self.review, each)}

    @property
    def picked_is_secret(self) -> bool:
        line = self.picked
        inside = line is not None and line.whole and line.fact.audience is not None
        return inside and not self.review.opened
