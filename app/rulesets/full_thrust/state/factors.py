"""The people aboard, counted in boarding factors."""

from typing import Literal

from app.engine.core.model import Frozen

Trade = Literal["marine", "crew"]


class Factor(Frozen):
    """One boarding factor, or BF. It is kept wherever it now is: on a ship, or on its way."""

    id: str
    trade: Trade
    side: str
    home: str
    raiding: bool = False
    """Crew who were sent against an enemy, and have not come home (board.crew-limit)."""
    moved_in: int | None = None
    """The turn in which it last changed ships."""
