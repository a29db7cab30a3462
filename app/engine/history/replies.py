"""The computer's commands in a history. Undo and redo take them along with the move before."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.battle.base import E
from app.engine.core.commands import Redo, Undo
from app.engine.history.advancing import advance
from app.engine.history.records import Advance, ByCaptain, GameVersion, JournalRow, Past
from app.engine.ruleset import RuleSet

MOST_AT_ONCE = 200
"""Of the computer's commands, for one undo or redo."""


def as_reply(
    now: GameVersion[E], step: Advance[E], seat: str, reason: str, piece: str | None
) -> Advance[E]:
    """The same step, marked as the computer's."""
    earlier = now.row.by_captain
    by_captain = ByCaptain(
        seat=seat,
        reason=reason,
        piece=piece,
        follows=earlier.follows if earlier else now.row.play_name,
        after=earlier.after if earlier else now.row.version,
        in_a_row=earlier.in_a_row + 1 if earlier else 1,
    )
    row = step.moment.row.but(by_captain=by_captain)
    return replace(step, moment=GameVersion(row, step.moment.state))


def undo_name(now: GameVersion[E]) -> str:
    reply = now.row.by_captain
    if not reply or now.state.all_computers or reply.in_a_row > MOST_AT_ONCE:
        return now.row.play_name
    return f"{reply.follows.rstrip('.')}, and the reply" if reply.follows else "The computer’s play"


def with_replies(
    ruleset: RuleSet[E], now: GameVersion[E], past: Past, step: Advance[E]
) -> Iterator[Advance[E]]:
    """That step; and if it is an undo or a redo, the further ones that belong with it."""
    yield step
    if step.in_force is None or now.state.all_computers or step.moment.state.all_computers:
        return
    redoing, before = step.in_force[1], now.row
    for _ in range(MOST_AT_ONCE):
        row = step.moment.row
        if not (_next_is_a_reply(row, past) if redoing else before.by_captain and row.play):
            return
        step = advance(ruleset, step.moment, past, "", Redo() if redoing else Undo(), "")
        before = row
        yield step


def _next_is_a_reply(row: JournalRow, past: Past) -> bool:
    return row.undo is not None and past.row(row.undo - 1).by_captain is not None
