"""What happened, as a sentence and as data."""

from app.engine.dice import Rolled
from app.engine.model import Frozen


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
