"""What an archive holds."""

from typing import Annotated

from pydantic import FailFast, Field

from app.engine.actions.facts import Fact
from app.engine.core.field_edits import JsonObject
from app.engine.core.input_types import FILLED, TIDY, Id, Name
from app.engine.core.model import Frozen
from app.engine.core.refusals import Malformed
from app.engine.history.records import Entry, JournalRow
from app.games.review.annotating import LONGEST, MOST_PER_GAME
from app.storage.games import MOST_PLAYERS

KIND = "starboard-archive"
MOST_BYTES = 64_000_000
MOST_VERSIONS = 200_000
ANY_SIZE = "but for `starboard import --any-size`."
ORDER = "$order"
"""JSON's objects have no order, but ships and weapons do. This member lists the others' keys."""

Time = Annotated[float, Field(ge=0, le=1e10)]


def unreadable(cause: str, where: str = "") -> Malformed:
    place = f"At {where}: " if where else ""
    return Malformed(f"That archive was not imported. {place}{cause}")


class LogLine(Frozen):
    entry: int | None
    fact: Fact


class Version(Frozen):
    at: Time
    actor: Id
    command: JsonObject
    mark: JournalRow
    entries: Annotated[tuple[Entry, ...], FailFast()]
    lines: Annotated[tuple[LogLine, ...], FailFast()]


class Remark(Frozen):
    version: int
    place: int
    seat: Id | None
    author: Name
    text: Annotated[str, Field(max_length=LONGEST), TIDY, FILLED]
    inside: bool


class Archive(Frozen):
    """All but its `journal`, which is a list of `Version`s that is read one at a time."""

    kind: str
    format: int
    name: Name
    ruleset: Id
    scenario: Id
    seed: Annotated[str, Field(max_length=2500)]
    players: Annotated[tuple[Name, ...], Field(max_length=MOST_PLAYERS)] = ()
    versions: Annotated[int, Field(ge=1)]
    """How long the journal is, so that losing its end shows."""
    annotations: Annotated[tuple[Remark, ...], Field(max_length=MOST_PER_GAME)]
    start: JsonObject
