"""A game is an append-only history: a tree of entries, and a journal of commands beside it."""

from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Protocol

from app.engine.changes import Change, apply, reverse
from app.engine.commands import Command, Redo, Undo
from app.engine.facts import Fact
from app.engine.model import Frozen
from app.engine.play import Play, check_moment
from app.engine.questions import Action, Reply
from app.engine.refusals import Gone
from app.engine.ruleset import RuleSet
from app.engine.table import Cup, S

FORMAT = 1
"""The version of the stored position, entries and journal."""
SNAPSHOT_EVERY = 100


class Entry(Frozen):
    """One finished action. Entry 0 is the root, which is only a snapshot."""

    id: int
    parent: int
    actor: str
    command: dict[str, Any]
    replies: dict[str, Reply]
    changes: tuple[Change, ...]


class Mark(Frozen):
    """One row of the journal: where the game stood after an accepted command."""

    version: int = 0
    head: int = 0
    depth: int = 0
    entries: int = 0
    """How many entries the tree has, on all its branches."""
    actions: tuple[Action, ...] = ()
    play: int | None = None
    """The version of the latest command still in force, which an undo would take back."""
    play_name: str = ""
    undo: int | None = None
    """The version of the undo that a redo would reverse."""
    undo_name: str = ""


@dataclass(frozen=True)
class Moment(Generic[S]):
    mark: Mark
    state: S


@dataclass(frozen=True)
class Advance(Generic[S]):
    """All that one command adds to a history."""

    moment: Moment[S]
    facts: tuple[tuple[int | None, Fact], ...]
    """Each with the id of its entry. An undo's or a redo's line has none."""
    entries: tuple[Entry, ...] = ()
    snapshot: bool = False
    """Whether to store the whole position at the new head."""
    in_force: tuple[int, bool] | None = None
    """The version that this command undid or redid, and whether it now stands."""


class Past(Protocol):
    def mark(self, version: int) -> Mark: ...

    def changes(self, version: int) -> list[Change]:
        """Everything that the command of that version changed, in order."""


def cup_for(seed: str, version: int) -> Cup:
    """A retry of a failed save rolls the same dice. Playing on after an undo rolls new ones."""
    random = Random(f"{seed}/{version}")
    return lambda sides: 1 + int(random.random() * sides)


def advance(
    ruleset: RuleSet[S], now: Moment[S], past: Past, seed: str, command: Command, actor: str
) -> Advance[S]:
    if isinstance(command, Undo | Redo):
        check_moment(now.state.round, now.state.step, command)
        return (_undo if isinstance(command, Undo) else _redo)(ruleset, now, past)
    version = now.mark.version + 1
    play = Play(ruleset, now.state, now.mark.actions, version, cup_for(seed, version))
    name = play.command(command, actor)
    head, depth = now.mark.head, now.mark.depth
    entries: list[Entry] = []
    facts: list[tuple[int | None, Fact]] = []
    for number, (action, changes, told) in enumerate(play.finished, now.mark.entries + 1):
        entries.append(
            Entry(
                id=number,
                parent=head,
                actor=action.actor,
                command=action.command,
                replies=action.replies,
                changes=changes,
            )
        )
        facts += [(number, fact) for fact in told]
        head, depth = number, depth + 1
    snapshot = depth // SNAPSHOT_EVERY > now.mark.depth // SNAPSHOT_EVERY
    mark = Mark(
        version=version,
        head=head,
        depth=depth,
        entries=now.mark.entries + len(entries),
        actions=tuple(play.actions.values()),
        play=version,
        play_name=name,
    )
    return Advance(Moment(mark, play.state), tuple(facts), tuple(entries), snapshot)


def _undo(ruleset: RuleSet[S], now: Moment[S], past: Past) -> Advance[S]:
    """The journal row just before a command already says how things stood without it."""
    undone, version = now.mark.play, now.mark.version + 1
    if undone is None:
        raise Gone("There is nothing to undo.")
    mark = past.mark(undone - 1).but(
        version=version, entries=now.mark.entries, undo=version, undo_name=now.mark.play_name
    )
    state = apply(ruleset.state, now.state, reverse(past.changes(undone)))
    return _rewound(Moment(mark, state), "undo", f"Undone: {mark.undo_name}", (undone, False))


def _redo(ruleset: RuleSet[S], now: Moment[S], past: Past) -> Advance[S]:
    if now.mark.undo is None:
        raise Gone("There is nothing to redo.")
    mark = past.mark(now.mark.undo - 1).but(version=now.mark.version + 1, entries=now.mark.entries)
    assert mark.play is not None
    state = apply(ruleset.state, now.state, past.changes(mark.play))
    return _rewound(Moment(mark, state), "redo", f"Redone: {mark.play_name}", (mark.play, True))


def _rewound(moment: Moment[S], kind: str, text: str, in_force: tuple[int, bool]) -> Advance[S]:
    fact = Fact(round=moment.state.round, phase=moment.state.phase, kind=kind, text=text)
    return Advance(moment, ((None, fact),), in_force=in_force)
