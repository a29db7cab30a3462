"""What happened, as a sentence and as data."""

from app.engine.actions.dice import Rolled
from app.engine.core.model import Frozen


class Fact(Frozen):
    round: int
    phase: str
    kind: str
    text: str
    detail: str = ""
    rules: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    rolls: tuple[Rolled, ...] = ()
    amounts: dict[str, int] = {}
    audience: tuple[str, ...] | None = None
    """The sides that may read it, besides the referee. None is everybody."""
    public: str = ""
    """What everyone else reads in its place. If blank, they are told nothing."""

    @property
    def secret(self) -> bool:
        return self.audience is not None and not self.public
