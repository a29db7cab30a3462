"""Following an archive's journal from its start, to prove that it is a history. No rule runs."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from app.engine.battle.base import BaseBattle
from app.engine.core.input_types import complaint, quoted
from app.engine.core.position import REFEREE
from app.engine.core.refusals import Refusal
from app.engine.history.advancing import SNAPSHOT_EVERY
from app.engine.history.changes import Change, apply, diff, reverse
from app.engine.history.records import Advance, Entry, GameVersion, JournalRow
from app.engine.ruleset import RuleSet
from app.games.archives import value_checks
from app.games.archives.reading import path_of
from app.games.archives.schema import Archive, Version, unreadable
from app.games.game import Game
from app.games.views import see, see_with_offers


class Mismatch(Exception):
    """Something in one version does not fit the rest."""


def _refuse_any(faults: Iterable[str]) -> None:
    for fault in faults:
        raise Mismatch(fault)


@contextmanager
def _at(where: str) -> Iterator[None]:
    try:
        yield
    except (Mismatch, Refusal) as error:
        raise unreadable(str(error), where) from None
    except ValidationError as error:
        where += f", {path_of(error.errors()[0]['loc'])}"
        raise unreadable(complaint(error), where) from None
    except KeyError as error:
        raise unreadable(f"It names {quoted(error.args[0])}, which is not there.", where) from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, StopIteration):
        raise unreadable("Its parts do not fit together.", where) from None


class _UndoState(NamedTuple):
    """All of a journal row that undo and redo go by."""

    head: int
    depth: int
    play: int | None
    voided: tuple[int, ...]
    undo: int | None


def _undo_state(row: JournalRow) -> _UndoState:
    return _UndoState(row.head, row.depth, row.play, row.voided, row.undo)


class HistoryCheck:
    """It holds one position, and reaches any other through the entries' changes."""

    def __init__(self, ruleset: RuleSet[BaseBattle], archive: Archive) -> None:
        self._ruleset, self._archive = ruleset, archive
        self._before = JournalRow()
        self._rows: list[_UndoState] = []
        self._lines: list[int] = []
        self._tree: dict[int, tuple[int, bytes]] = {}
        """Each entry's parent, and its changes, packed."""
        with _at("start"):
            self._keep(0, ruleset.state.model_validate(archive.start))

    def step(self, version: Version) -> Advance[BaseBattle]:
        number = len(self._rows)
        with _at(f"version {number}"):
            step = self._step(number, version)
            self._check_view(step, last=number == self._archive.versions - 1)
        self._before = version.mark
        self._rows.append(_undo_state(version.mark))
        self._lines.append(len(step.facts))
        return step

    def annotations(self) -> None:
        for remark in self._archive.annotations:
            told = self._lines[remark.version] if 0 <= remark.version < len(self._lines) else 0
            if not 0 <= remark.place < told:
                raise unreadable(f"{quoted(remark.text)} is beside no line.", "annotations")

    def _step(self, number: int, version: Version) -> Advance[BaseBattle]:
        row = version.mark
        if row.version != number:
            raise Mismatch(f"It calls itself version {row.version}. Is one missing?")
        before = self._before
        entries = tuple(self._entries(before, version.entries))
        in_force = self._follow(before, row, len(entries))
        owned = {None, *(entry.id for entry in entries)}
        if any(line.entry not in owned for line in version.lines):
            raise Mismatch("A line of the log belongs to no entry of this version.")
        crossed = row.depth // SNAPSHOT_EVERY > before.depth // SNAPSHOT_EVERY
        facts = tuple((line.entry, line.fact) for line in version.lines)
        step = Advance(
            GameVersion(row, self._state_at(row.head)), facts, entries, in_force=in_force
        )
        return replace(step, snapshot=not number or (crossed and bool(entries)))

    def _entries(self, before: JournalRow, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Each with its changes worked out afresh, so that they fit what will be stored."""
        model = self._ruleset.state
        for number, entry in enumerate(entries, before.entries + 1):
            head, old = self._head, self._state
            if (entry.id, entry.parent) != (number, head):
                raise Mismatch(f"Entry {number}, a child of entry {head}, should come next.")
            new = apply(model, old, entry.changes)
            if apply(model, new, reverse(entry.changes)) != old:
                raise Mismatch(f"Entry {number} changes a position that is not the one before it.")
            self._keep(number, new)
            changes = tuple(diff(old, new))
            self._tree[number] = head, zlib.compress(to_json(changes), level=1)
            yield entry.but(changes=changes)

    def _keep(self, entry: int, state: BaseBattle) -> None:
        _refuse_any(value_checks.of_position(self._ruleset, state))
        self._head, self._state = entry, state

    def _state_at(self, entry: int) -> BaseBattle:
        """Back to where the two branches meet, and on from there. A child's id is the higher."""
        here, there = self._head, entry
        back: list[Change] = []
        on: list[Change] = []
        while here != there:
            parent, packed = self._tree[max(here, there)]
            changes = [Change(*change) for change in from_json(zlib.decompress(packed))]
            if here > there:
                here, back = parent, back + reverse(changes)
            else:
                there, on = parent, changes + on
        if back or on:
            self._state = apply(self._ruleset.state, self._state, back + on)
        self._head = entry
        return self._state

    def _follow(self, before: JournalRow, row: JournalRow, added: int) -> tuple[int, bool] | None:
        """Checks that the row follows from the last. Gives what it undid or redid, if anything."""
        version, entries, in_force = row.version, before.entries + added, None
        if version and row.play == version:
            head = entries if added else before.head
            wanted = _undo_state(row)._replace(head=head, depth=before.depth + added, undo=None)
        elif before.play and row.undo == version:
            wanted = self._rows[before.play - 1]._replace(undo=version)
            in_force = before.play, False
        elif before.undo and row.play and row.play != before.play:
            wanted, in_force = self._rows[before.undo - 1], (row.play, True)
        else:
            wanted = _undo_state(before)
        follows = _undo_state(row) == wanted
        if not follows or row.entries != entries or (added and row.play != version):
            raise Mismatch("Its mark does not follow from the version before.")
        return in_force

    def _check_view(self, step: Advance[BaseBattle], last: bool) -> None:
        ruleset, moment, row = self._ruleset, step.moment, step.moment.row
        for _, fact in step.facts:
            _refuse_any(value_checks.of_fact(ruleset, fact))
        for action in row.actions:
            _refuse_any(value_checks.of_action(ruleset, action))
        for request in row.requests:
            if request.seat not in moment.state.seats or {"round", "step"} - request.command.keys():
                raise Mismatch("A request lacks its seat, its round or its step.")
        game, status = Game("", "", "", ruleset, moment), ruleset.report_stats.status
        seen = see(game, REFEREE).state
        for unit in seen.units:
            if max(status(unit).hull or 0, unit.hull_left or 0) > value_checks.MOST_BOXES:
                raise Mismatch(
                    f"{quoted(unit.name)} has over {value_checks.MOST_BOXES:,} hull boxes."
                )
        salvos = dict(moment.state).get("salvos", {}).values()
        if lost := {salvo.target for salvo in salvos} - {None, *moment.state.units}:
            raise Mismatch(f"A salvo is bound for {quoted(min(lost))}, which is not there.")
        if last:  # An unfinished game must be able to go on.
            see_with_offers(game, REFEREE)
