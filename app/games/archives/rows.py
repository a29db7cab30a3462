"""From an archive to the database's rows, in small batches. It needs no database itself."""

from collections import defaultdict
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from app.engine.core.input_types import quoted
from app.games import scenarios, summary
from app.games.archives.history_check import HistoryCheck
from app.games.archives.reading import read_archive
from app.games.archives.schema import unreadable
from app.rulesets import RULESETS
from app.storage import history
from app.storage.annotations import Annotation
from app.storage.formats import FORMAT
from app.storage.games import GameRow

BYTES_IN_A_BATCH = 150_000


@dataclass
class Batch:
    rows: dict[str, list[history.Row]] = field(default_factory=lambda: defaultdict(list))
    in_force: dict[int, bool] = field(default_factory=dict)
    """The versions that were undone or redone, and whether each now stands."""
    size: int = 0


class Ending(NamedTuple):
    """Comes last, and only if the whole archive is sound."""

    row: GameRow
    seats: list[str]
    annotations: list[Annotation]


Parts = Generator[Batch | Ending]


def parts_of(file: IO[bytes], game_id: str, any_size: bool = False) -> Parts:
    archive, versions = read_archive(file, any_size)
    if archive.ruleset not in RULESETS:
        cause = f"This Starboard has no rule set {quoted(archive.ruleset)}. A newer one may."
        raise unreadable(cause)
    check, batch, notes, times = HistoryCheck(RULESETS[archive.ruleset], archive), Batch(), [], []
    for version in versions:
        step, sender = check.step(version), history.Sender(None, None, version.actor)
        notes.append(summary.notes_in(fact for _, fact in step.facts))
        times.append(version.at)
        for table, rows in history.rows_of(game_id, step, sender, version.command, version.at):
            batch.rows[table] += rows
            values = (value for row in rows for value in row.values())
            batch.size += sum(len(each) for each in values if isinstance(each, str | bytes))
        batch.in_force.update([step.in_force] if step.in_force else [])
        if batch.size >= BYTES_IN_A_BATCH:
            yield batch
            batch = Batch()
    check.annotations()
    yield batch
    state = step.moment.state
    row = GameRow(
        game_id,
        archive.name,
        archive.ruleset,
        archive.scenario,
        FORMAT,
        scenarios.seed_to_copy(archive.seed) or scenarios.seed_from({}),
        version=step.moment.row.version,
        round=state.round,
        phase=state.phase,
        finished=state.result is not None,
        created_at=times[0],
        played_at=times[-1],
        synopsis=summary.as_json(state),
        notes="".join(notes),
        players="\n".join(archive.players),
    )
    yield Ending(row, list(state.seats), [Annotation(**dict(each)) for each in archive.annotations])
