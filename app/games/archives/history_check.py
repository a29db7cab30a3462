"""Following an archive's journal from its start, to prove that it is a history. No rule runs."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from pydantic import ValidationError

from app.engine.battle.base import BaseBattle
from app.engine.core.input_types import complaint, quoted
from app.engine.core.position import REFEREE
from app.engine.core.refusals import Refusal
from app.engine.history.advancing import SNAPSHOT_EVERY
from app.engine.history.changes import apply, diff, reverse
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


def _undo_state(row: JournalRow) -> tuple[object, ...]:
    """All that undo and redo go by."""
    return row.head, row.depth, row.play, row.voided


class HistoryCheck:
    def __init__(self, ruleset: RuleSet[BaseBattle], archive: Archive) -> None:
        self._ruleset, self._archive = ruleset, archive
        self._rows: list[JournalRow] = []
        self._states: dict[int, BaseBattle] = {}
        """By entry. Each shares with its parent whatever did not change."""

    def steps(self) -> list[Advance[BaseBattle]]:
        archive, steps = self._archive, []
        if len(archive.journal) != archive.versions:
            cause = f"Its journal has {len(archive.journal)} versions, not {archive.versions}."
            raise unreadable(cause)
        with _at("start"):
            self._keep(0, self._ruleset.state.model_validate(archive.start))
        for number, version in enumerate(archive.journal):
            with _at(f"version {number}"):
                steps.append(self._step(number, version))
                self._check_view(steps[-1].moment, last=number == archive.versions - 1)
            self._rows.append(version.mark)
        for remark in archive.annotations:
            told = steps[remark.version].facts if 0 <= remark.version < len(steps) else ()
            if not 0 <= remark.place < len(told):
                raise unreadable(f"{quoted(remark.text)} is beside no line.", "annotations")
        return steps

    def _step(self, number: int, version: Version) -> Advance[BaseBattle]:
        row = version.mark
        if row.version != number:
            raise Mismatch(f"It calls itself version {row.version}. Is one missing?")
        before = self._rows[-1] if number else JournalRow()
        entries = tuple(self._entries(before, version.entries))
        in_force = self._follow(before, row, len(entries))
        owned: list[int | None] = [entry.id for entry in entries] or [None]
        if any(line.entry not in owned for line in version.lines):
            raise Mismatch("A line of the log belongs to no entry of this version.")
        crossed = row.depth // SNAPSHOT_EVERY > before.depth // SNAPSHOT_EVERY
        facts = tuple((line.entry, line.fact) for line in version.lines)
        step = Advance(GameVersion(row, self._states[row.head]), facts, entries, in_force=in_force)
        return replace(step, snapshot=not number or (crossed and bool(entries)))

    def _entries(self, before: JournalRow, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Each with its changes worked out afresh, so that they fit what will be stored."""
        model, head = self._ruleset.state, before.head
        for number, entry in enumerate(entries, before.entries + 1):
            if (entry.id, entry.parent) != (number, head):
                raise Mismatch(f"Entry {number}, a child of entry {head}, should come next.")
            old = self._states[head]
            new = apply(model, old, entry.changes)
            if apply(model, new, reverse(entry.changes)) != old:
                raise Mismatch(f"Entry {number} changes a position that is not the one before it.")
            self._keep(number, new)
            yield entry.but(changes=tuple(diff(old, new)))
            head = number

    def _keep(self, entry: int, state: BaseBattle) -> None:
        _refuse_any(value_checks.of_position(self._ruleset, state))
        self._states[entry] = state

    def _follow(self, before: JournalRow, row: JournalRow, added: int) -> tuple[int, bool] | None:
        """Checks that the row follows from the last. Gives what it undid or redid, if anything."""
        version, entries, in_force = row.version, before.entries + added, None
        if version and row.play == version:
            head = entries if added else before.head
            wanted = row.but(head=head, depth=before.depth + added, undo=None)
        elif before.play and row.undo == version:
            wanted, in_force = self._rows[before.play - 1].but(undo=version), (before.play, False)
        elif before.undo and row.play and row.play != before.play:
            wanted, in_force = self._rows[before.undo - 1], (row.play, True)
        else:
            wanted = before
        follows = (_undo_state(row), row.undo) == (_undo_state(wanted), wanted.undo)
        if not follows or row.entries != entries or (added and row.play != version):
            raise Mismatch("Its mark does not follow from the version before.")
        return in_force

    def _check_view(self, moment: GameVersion[BaseBattle], last: bool) -> None:
        ruleset, row = self._ruleset, moment.row
        for line in self._archive.journal[row.version].lines:
            _refuse_any(value_checks.of_fact(ruleset, line.fact))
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
        salvos = dict(seen).get("salvos", ())
        if lost := {salvo.target for salvo in salvos} - {None, *moment.state.units}:
            raise Mismatch(f"A salvo is bound for {quoted(min(lost))}, which is not there.")
        if last:  # An unfinished game must be able to go on.
            see_with_offers(game, REFEREE)
