"""Saying what a command would do, for a suggestion."""

from app.engine.battle.base import E
from app.engine.captain.knowledge import Knowledge
from app.engine.core.commands import Command


def describe(known: Knowledge[E], command: Command) -> str:
    """In the words that the log would use."""
    name = known.name_of(command).rstrip(".")
    return f"{name} ({command.particulars})" if command.particulars else name
