"""A captain's temper, and one thing that it has decided."""

from typing import NamedTuple, get_args

from app.engine.core.commands import Command
from app.engine.core.position import Temper

TEMPERS: tuple[Temper, ...] = get_args(Temper)


class Decision(NamedTuple):
    command: Command
    """An ordinary one that its seat may give, or an answer."""
    reason: str
    """One line. It is kept from any viewer to whom it could give away a secret."""
