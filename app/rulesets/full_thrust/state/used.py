"""What a ship has done this turn."""

from pydantic import NonNegativeInt, PositiveInt

from app.engine.core.model import Frozen
from app.engine.space.terrain import Terrain
from app.rulesets.full_thrust.state.orders import Stance
from app.rulesets.full_thrust.systems.defence import Pool


class Guard(Frozen):
    """The point defence that one ship turns on one attacker."""

    pds: NonNegativeInt = 0
    beams: NonNegativeInt = 0
    systems: tuple[str, ...] = ()
    """Any others, by id: once for each shot."""

    @property
    def by_pool(self) -> dict[Pool, int]:
        return {"pds": self.pds, "beams": self.beams}


class Used(Stance):
    """What a ship has done this turn. Its stance is its order's, once that is revealed."""

    thrust: bool = False
    recovering: bool = False
    ftl: bool = False
    """Its FTL drive has had the power, so it makes no attack."""
    jumps: bool = False
    """It has moved to where it is to jump."""
    emerging: bool = False
    """It has come in by FTL, and has yet to scatter."""
    ram: str | None = None
    """The ship that it has steered for, until that is settled."""
    hazards: tuple[Terrain, ...] = ()
    """What its move has met, and it has yet to roll for."""
    met: tuple[str, ...] = ()
    """The terrain that its move has been rolled for."""
    spared: bool = False
    """The referee has ruled that its move meets no terrain."""
    systems: tuple[str, ...] = ()
    begun: str = ""
    """The latest step in which it acted."""
    crossings: tuple[str, ...] = ()
    guard: dict[str, Guard] = {}
    defended: bool = False
    targets: tuple[str, ...] = ()
    firecons: NonNegativeInt = 0
    disrupted: dict[str, PositiveInt] = {}
    """The EMP hits that it has taken and not yet been tested for, by the seat that scored them."""
    rows_lost: NonNegativeInt = 0
    """The hull rows that it has lost since ships began to fire, which make those tests harder."""
    teleported: bool = False
    parties: NonNegativeInt | None = None
    """After a fight, the crew who kept out of it and can still repair."""
    repaired: bool = False
    core_checked: bool = False
