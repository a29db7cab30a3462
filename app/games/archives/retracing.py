"""Following an archive's journal from its start, to prove that it is a history. No rule runs."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from app.engine.battle.base import BaseBattle
from app.engine.core.input_types import complaint, quoted
from app.engine.core.position import REFEREE
from app.engine.core.refusals import Refusal
from app.engine.history.advancing import SNAPSHOT_EVERY
from app.engine.history.changes import apply, diff, reverse
from app.engine.history.records import Advance, Entry, GameVersion, JournalRow
from app.engine.ruleset import RuleSet
from app.games.archives import soundness
from app.games.archives.reading import path_of
from app.games.archives.shape import Archive, Version, unreadable
from app.games.game import Game
from app.games.views import see, see_with_offers


class Misfit(Exception):
    """Something in one version does not fit the rest."""


def _heed(faults: Iterable[str]) -> None:
    for fault in faults:
        raise Misfit(fault)


@contextmanager
def _at(where: str) -> Iterator[None]:
    try:
        yield
    except (Misfit, Refusal) as error:
        raise unreadable(str(error), where) from None
    except ValidationError as error:
        where += f", {path_of(error.errors()[0]['loc'])}"
        raise unreadable(complaint(error), where) from None
    except KeyError as error:
        raise unreadable(f"It names {quoted(error.args[0])}, which is not there.", where) from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, StopIteration):
        raise unreadable("Its parts do not fit together.", where) from None


def _standing(mark: JournalRow) -> tuple[object, ...]:
    """All that undo and redo go by."""
    return mark.head, mark.depth, mark.play, mark.voided


class Retracing:
    def __init__(self, ruleset: RuleSet[BaseBattle], archive: Archive) -> None:
        self._ruleset, self._archive = ruleset, archive
        self._marks: list[JournalRow] = []
        self._states: dict[int, Any] = {}
        """By entry. Each shares with its parent whatever did not change."""

    def steps(self) -> list[Advance[Any]]:
        archive, steps = self._archive, []
        if len(archive.journal) != archive.versions:
            cause = f"Its journal has {len(archive.journal)} versions, not {archive.versions}."
            raise unreadable(cause)
        with _at("start"):
            self._keep(0, self._ruleset.state.model_validate(archive.start))
        for number, version in enumerate(archive.journal):
            with _at(f"version {number}"):
                steps.append(self._step(number, version))
                self._look(steps[-1].moment, last=number == archive.versions - 1)
            self._marks.append(version.mark)
        for remark in archive.annotations:
            told = steps[remark.version].facts if 0 <= remark.version < len(steps) else ()
            if not 0 <= remark.place < len(told):
                raise unreadable(f"{quoted(remark.text)} is beside no line.", "annotations")
        return steps

    def _step(self, number: int, version: Version) -> Advance[Any]:
        mark = version.mark
        if mark.version != number:
            raise Misfit(f"It calls itself version {mark.version}. Is one missing?")
        before = self._marks[-1] if number else JournalRow()
        entries = tuple(self._grow(before, version.entries))
        in_force = self._follow(before, mark, len(entries))
        owned: list[int | None] = [entry.id for entry in entries] or [None]
        if any(line.entry not in owned for line in version.lines):
            raise Misfit("A line of the log belongs to no entry of this version.")
        crossed = mark.depth // SNAPSHOT_EVERY > before.depth // SNAPSHOT_EVERY
        facts = tuple((line.entry, line.fact) for line in version.lines)
        step = Advance(
            GameVersion(mark, self._states[mark.head]), facts, entries, in_force=in_force
        )
        return replace(step, snapshot=not number or (crossed and bool(entries)))

    def _grow(self, before: JournalRow, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Each with its changes worked out afresh, so that they fit what will be stored."""
        model, head = self._ruleset.state, before.head
        for number, entry in enumerate(entries, before.entries + 1):
            if (entry.id, entry.parent) != (number, head):
                raise Misfit(f"Entry {number}, a child of entry {head}, should come next.")
            old = self._states[head]
            new = apply(model, old, entry.changes)
            if apply(model, new, reverse(entry.changes)) != old:
                raise Misfit(f"Entry {number} changes a position that is not the one before it.")
            self._keep(number, new)
            yield entry.but(changes=tuple(diff(old, new)))
            head = number

    def _keep(self, entry: int, state: Any) -> None:
        _heed(soundness.of_position(self._ruleset, state))
        self._states[entry] = state

    def _follow(self, before: JournalRow, mark: JournalRow, grown: int) -> tuple[int, bool] | None:
        """Checks that the mark follows from the last. Gives what it undid or redid, if anything."""
        version, entries, in_force = mark.version, before.entries + grown, None
        if version and mark.play == version:
            head = entries if grown else before.head
            wanted = mark.but(head=head, depth=before.depth + grown, undo=None)
        elif before.play and mark.undo == version:
            wanted, in_force = self._marks[before.play - 1].but(undo=version), (before.play, False)
        elif before.undo and mark.play and mark.play != before.play:
            wanted, in_force = self._marks[before.undo - 1], (mark.play, True)
        else:
            wanted = before
        follows = (_standing(mark), mark.undo) == (_standing(wanted), wanted.undo)
        if not follows or mark.entries != entries or (grown and mark.play != version):
            raise Misfit("Its mark does not follow from the version before.")
        return in_force

    def _look(self, moment: GameVersion[BaseBattle], last: bool) -> None:
        ruleset, mark = self._ruleset, moment.row
        for line in self._archive.journal[mark.version].lines:
            _heed(soundness.of_fact(ruleset, line.fact))
        for action in mark.actions:
            _heed(soundness.of_action(ruleset, action))
        for request in mark.requests:
            if request.seat not in moment.state.seats or {"round", "step"} - request.command.keys():
                raise Misfit("A request lacks its seat, its round or its step.")
        game, standing = Game("", "", "", ruleset, moment), ruleset.report_stats.standing
        seen: Any = see(game, REFEREE).state
        for unit in seen.units:
            if max(standing(unit).hull or 0, unit.hull_left) > soundness.MOST_BOXES:
                raise Misfit(f"{quoted(unit.name)} has over {soundness.MOST_BOXES:,} hull boxes.")
        if lost := {salvo.target for salvo in seen.salvos} - {None, *moment.state.units}:
            raise Misfit(f"A salvo is bound for {quoted(min(lost))}, which is not there.")
        if last:  # An unfinished game must be able to go on.
            see_with_offers(game, REFEREE)
