"""What a history is made of: a tree of entries, and a journal beside it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, Literal, Protocol

from app.engine.actions.facts import Fact
from app.engine.actions.questions import Action, Reply
from app.engine.actions.table import S
from app.engine.core.field_edits import JsonObject
from app.engine.core.model import Frozen
from app.engine.history.changes import Change


class Entry(Frozen):
    """One finished action. Entry 0 is the root, which is only a snapshot."""

    id: int
    parent: int
    actor: str
    command: JsonObject
    replies: dict[str, Reply]
    version: int
    """Of the command that began the action."""
    changes: tuple[Change, ...]


class Request(Frozen):
    """Something that a player wants, waiting for the referee's tap."""

    id: str
    seat: str
    subject: str
    text: str
    command: JsonObject
    undoes: int | None = None
    """For an undo, the version of the latest command that its seat then knew of."""


class ByCaptain(Frozen):
    """Marks a command as the computer's."""

    seat: str
    reason: str
    piece: str | None
    follows: str
    """The name of the last command that a person gave."""
    after: int
    """Its version."""
    in_a_row: int


class JournalRow(Frozen):
    """One row of the journal: where the game stood after an accepted command."""

    version: int = 0
    head: int = 0
    depth: int = 0
    entries: int = 0
    """How many entries the tree has, on all its branches."""
    actions: tuple[Action, ...] = ()
    requests: tuple[Request, ...] = ()
    voided: tuple[int, ...] = ()
    kept: dict[str, dict[str, Reply]] = {}
    """The dice of voided actions that have yet to be entered again, by owner."""
    play: int | None = None
    """The version of the latest command still in force, which an undo would take back."""
    play_name: str = ""
    play_told: Literal["named", "unnamed", "untold"] = "named"
    """How much players hear of an undo or a redo of that command."""
    by_captain: ByCaptain | None = None
    took_back: bool = False
    """The referee is putting right an action or a result, so the computer must not play on."""
    undo: int | None = None
    """The version of the undo that a redo would reverse."""
    undo_name: str = ""


@dataclass(frozen=True)
class GameVersion(Generic[S]):
    row: JournalRow
    state: S


@dataclass(frozen=True)
class Advance(Generic[S]):
    """All that one command adds to a history."""

    moment: GameVersion[S]
    facts: tuple[tuple[int | None, Fact], ...] = ()
    """Each with the id of its entry, unless it is a passing remark such as an undo's."""
    entries: tuple[Entry, ...] = ()
    snapshot: bool = False
    """Whether to store the whole position at the new head."""
    in_force: tuple[int, bool] | None = None
    """The version that this command undid or redid, and whether it now stands."""


class Past(Protocol):
    def row(self, version: int) -> JournalRow: ...

    def changes(self, version: int) -> list[Change]:
        """Everything that the command of that version changed, in order."""

    def told(self, version: int, side: str) -> bool:
        """Whether a secret line of that version was for that side to read."""

    def ancestry(self, entry: int) -> Iterator[Entry]:
        """That entry, its parent, and so on back to the root."""
