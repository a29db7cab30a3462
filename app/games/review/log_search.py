"""The log as an account of the battle: one page of it, filtered and searched."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from app.engine.actions.facts import Fact
from app.engine.core.words import mentioned_sides, plain
from app.engine.report_stats import ReportStats
from app.games.review.viewing import BEGINNING, Review, SeenLine, just_before
from app.storage.log_search import Address

LINES_PER_PAGE = 100
LINES_OF_CONTEXT = 3
CORRECTIONS = {"correction", "nudge", "overrule", "undo", "redo", "called-off", "declined"}
ANNOTATED, OTHER = "Annotated", "Other"
_ACCENTS = re.compile("[\u0300-\u036f]")


def folded(text: str) -> str:
    """For a search that minds neither capitals, accents nor the shape of an apostrophe."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return bare.replace("’", "'").replace("−", "-")


def search_words(typed: str) -> list[str]:
    return re.sub('["“”]', " ", folded(typed)).split()


def topics_of(report_stats: ReportStats) -> dict[str, Collection[str]]:
    return {**report_stats.topics, "Corrections": CORRECTIONS, "Notes": {"note"}}


def topic_of(report_stats: ReportStats, kind: str) -> str:
    return next((name for name, kinds in topics_of(report_stats).items() if kind in kinds), OTHER)


@dataclass(frozen=True)
class LogFilter:
    """What a reader has asked for. It is put to what they see, so it can find no secret."""

    ship: str = ""
    side: str = ""
    topic: str = ""
    words: str = ""
    round: int | None = None
    undone: bool = False

    def passes(self, line: SeenLine, report_stats: ReportStats, pieces: set[str]) -> bool:
        """`pieces` are the ship and all that it launched."""
        fact = line.fact
        if fact.kind == "round" and not line.annotations:  # The headings say as much.
            return False
        topics = ("", topic_of(report_stats, fact.kind), ANNOTATED if line.annotations else "")
        return (
            (self.undone or line.stands)
            and self.topic in topics
            and (not self.ship or not pieces.isdisjoint(fact.units))
            and (not self.side or _concerns(fact, self.side))
            and (not self.words or _has_words(line, self.words))
        )


def _concerns(fact: Fact, side: str) -> bool:
    """A line that marks units as done, and names no side, is about them all."""
    named = mentioned_sides(fact.text)
    return side in named if named else fact.kind in ("move", "done")


def _has_words(line: SeenLine, typed: str) -> bool:
    fact, remarks = line.fact, (each.text for each in line.annotations.values())
    said = [plain(fact.text), plain(fact.detail), *fact.rules, *map(str, fact.rolls), *remarks]
    text = folded(" ".join(said))
    return all(word in text for word in search_words(typed))


@dataclass(frozen=True)
class Page:
    lines: list[SeenLine]
    earlier: bool
    later: bool


class LogSearch:
    def __init__(self, review: Review, log_filter: LogFilter) -> None:
        self._review, self._filter = review, log_filter
        ship = log_filter.ship
        self._pieces = {ship, *review.launched_by(ship)} if ship else set()

    def after(self, edge: Address = BEGINNING) -> Page:
        lines = self._take(edge, LINES_PER_PAGE + 1)
        earlier = edge != BEGINNING and bool(lines and self._take(lines[0].address, 1, True))
        return Page(lines[:LINES_PER_PAGE], earlier, later=len(lines) > LINES_PER_PAGE)

    def before(self, edge: Address) -> Page:
        lines = self._take(edge, LINES_PER_PAGE + 1, backwards=True)
        later = bool(lines and self._take(lines[0].address, 1))
        return Page(lines[:LINES_PER_PAGE][::-1], len(lines) > LINES_PER_PAGE, later)

    def around(self, address: Address) -> Page:
        leading = self._take(address, LINES_OF_CONTEXT, backwards=True)
        return self.after(just_before(leading[-1].address if leading else address))

    def _take(self, edge: Address, most: int, backwards: bool = False) -> list[SeenLine]:
        return list(islice(self.every_line(edge, backwards), most))

    def every_line(self, edge: Address = BEGINNING, backwards: bool = False) -> Iterator[SeenLine]:
        lines = self._review.lines(edge, backwards=backwards, in_round=self._filter.round)
        stats = self._review.report_stats
        return (line for line in lines if self._filter.passes(line, stats, self._pieces))
