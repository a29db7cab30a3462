"""Setting fields by the referee's word, and saying in the log what changed."""

from collections.abc import Callable, Collection, Mapping

from app.engine.actions.table import Table
from app.engine.battle.base import E
from app.engine.battle.setup import log_correction
from app.engine.core.commands import Command
from app.engine.core.model import Frozen
from app.engine.core.words import listed


def differences(
    command: Command, subject: Frozen, may_be_none: Collection[str] = ()
) -> dict[str, object]:
    """The fields that the command gives, where the subject has them and they differ.

    None means "not given", so a field that may be None is cleared with a blank.
    """
    given = {
        field: (value or None) if field in may_be_none else value
        for field, value in command
        if value is not None and field not in Command.model_fields and hasattr(subject, field)
    }
    return {field: value for field, value in given.items() if value != getattr(subject, field)}


def _in_words(value: object) -> str:
    if value in (None, "", ()):
        return "none"
    if isinstance(value, tuple):
        return listed(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}".replace("-", "−") if isinstance(value, int | float) else str(value)


def log_changes(
    table: Table[E],
    whose: str,
    subject: Frozen,
    changes: Mapping[str, object],
    titles: Mapping[str, str],
    shown: Callable[[str, object], object],
) -> None:
    """`shown` turns a field's stored value, such as an id, into what people call it."""
    if changes:
        parts = (
            f"{titles.get(field, field.replace('_', ' '))} "
            f"{_in_words(shown(field, getattr(subject, field)))} → {_in_words(shown(field, value))}"
            for field, value in changes.items()
        )
        table.title = f"{whose}: {'; '.join(parts)}"
        log_correction(table, f"The referee changes {table.title}.")
