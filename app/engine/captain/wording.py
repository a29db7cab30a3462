"""Words for a suggestion or a reason."""

from app.engine.battle.base import E
from app.engine.captain.knowledge import Knowledge
from app.engine.core.commands import Command


def a_chance(chance: float) -> str:
    """Such as "an 80% chance". It is never called certain."""
    percent = min(99, round(100 * chance))
    article = "an" if percent in (8, 11, 18) or percent // 10 == 8 else "a"
    return f"{article} {percent}% chance"


def describe(known: Knowledge[E], command: Command) -> str:
    """In the words that the log would use."""
    name = known.name_of(command).rstrip(".")
    return f"{name} ({command.particulars})" if command.particulars else name
