"""What happened, as a sentence and as data."""

from app.engine.actions.dice import Rolled
from app.engine.core.model import Frozen
from app.engine.core.words import Mention

NOTICES = ("seat", "copy")
"""Kinds that no command gives. They take no version, and undo passes them by."""


class Fact(Frozen):
    round: int
    phase: str
    kind: str
    text: str
    detail: str = ""
    rules: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    """All that the sentence names."""
    actor: Mention | None = None
    """The piece or side that did it, as it then was. Like `target`, it is in the sentence too."""
    target: Mention | None = None
    """The piece that it was done to. Of a launch, what was launched."""
    rolls: tuple[Rolled, ...] = ()
    amounts: dict[str, int] = {}
    audience: tuple[str, ...] | None = None
    """The sides that may read it, besides the referee. None is everybody."""
    public: str = ""
    """What everyone else reads in its place. If blank, they are told nothing."""

    @property
    def secret(self) -> bool:
        return self.audience is not None and not self.public
