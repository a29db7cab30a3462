"""The end of the log, with a button for each command's lines."""

from dataclasses import dataclass
from itertools import groupby

from app.engine.actions.facts import Fact
from app.engine.panels.base import Drawing
from app.web.board.board import Board
from app.web.render.regions import Region, RegionList


@dataclass(frozen=True)
class LogHeading(Drawing):
    template = "game/log_heading.html"

    url: str
    empty: bool


@dataclass(frozen=True)
class Told(Drawing):
    template = "game/told.html"

    version: int
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class Outcome(Drawing):
    """What has just happened, for a phone, where the log is out of sight."""

    template = "game/outcome.html"

    facts: tuple[Fact, ...]


def recent(board: Board) -> tuple[Region, Region]:
    told = [
        Region(f"told-{version}", Told(version, tuple(line.fact for line in lines)))
        for version, lines in groupby(board.lines, lambda line: line.version)
    ]
    heading = Region("log-heading", LogHeading(board.url, not told))
    return heading, Region("log", RegionList(), tuple(reversed(told)))


def outcome(board: Board) -> Outcome | None:
    if board.asking or board.covered or not board.lines:
        return None
    since, last = board.captains.replying_since, board.lines[-1]
    rolled = [
        line for line in board.lines if line.fact.rolls and line.version >= min(since, last.version)
    ]
    if not rolled and (board.referee or board.state.plotted):
        return None
    # The computer's deed has a line of its own, so it does not push out a person's dice.
    own = (line for line in rolled if line.version == since)
    version = next(own, rolled[-1] if rolled else last).version
    return Outcome(tuple(line.fact for line in board.lines if line.version == version))
