"""What a scenario lays down: ways to win, and when reinforcements come."""

from collections.abc import Container, Iterator, Mapping
from typing import Literal, Self

from app.engine.core.model import Frozen
from app.engine.space.edges import Edge

Goal = Literal["last_side", "defeat", "hold", "escape", "points", "zone", "break", "otherwise"]
GOALS: dict[Goal, str] = {
    "escape": "Get ships away",
    "defeat": "Destroy or capture ships",
    "hold": "Hold an objective",
    "zone": "Hold a zone",
    "break": "Break the enemy",
    "last_side": "Be the last side",
    "otherwise": "Win if nobody else does",
    "points": "Have the most points",
}
USES: dict[Goal, tuple[str, ...]] = {
    "escape": ("unit", "units", "count", "edge", "ftl", "points"),
    "defeat": ("unit", "units", "count", "points"),
    "hold": ("objective", "points"),
    "zone": ("zone", "points"),
    "break": ("share",),
    "last_side": (),
    "otherwise": (),
    "points": (),
}
"""The fields of a condition that each goal reads, besides its round."""
USUAL_SHARE = 50


class Condition(Frozen):
    """One way for a side to win. It counts from the end of `round`, and a zone only then."""

    goal: Goal
    unit: str = ""
    objective: str = ""
    round: int = 1
    units: tuple[str, ...] = ()
    """In place of `unit`."""
    count: int = 0
    """How many of them it takes. With 0 it takes all."""
    edge: Edge | Literal[""] = ""
    ftl: bool | None = None
    """Whether a jump is an escape. Unsaid, it is one only for a lone `unit` and any edge."""
    zone: str = ""
    """A piece of terrain."""
    share: int = USUAL_SHARE
    """Of the enemy's points, in hundredths."""
    points: int = 0
    """With any, it wins nothing itself. It scores that many, for each ship if it names ships."""

    @property
    def ships(self) -> tuple[str, ...]:
        return (self.unit,) if self.unit else self.units

    @property
    def needed(self) -> int:
        return self.count or len(self.ships)

    @property
    def bare(self) -> bool:
        """It names one `unit`, and says nothing of how that is to leave."""
        return bool(self.unit) and not self.edge and self.ftl is None

    @property
    def jump_counts(self) -> bool:
        return self.bare or bool(self.ftl)

    @property
    def ties_with_points(self) -> bool:
        """It is one of the game's basic ways, which draw with one another."""
        if self.goal == "defeat":
            return bool(self.unit)
        return self.goal in ("last_side", "hold", "points") or self.bare

    def trimmed(self) -> Self:
        """Without whatever its goal does not read."""
        kept = {name: getattr(self, name) for name in ("goal", "round", *USES[self.goal])}
        units = () if self.unit or "units" not in kept else tuple(dict.fromkeys(self.units))
        return type(self).model_validate(kept | {"units": units})

    def among(self, units: Container[str]) -> Self | None:
        """With only these ships, if it still names any."""
        kept = tuple(key for key in self.ships if key in units)
        if kept == self.ships:
            return self
        return self.but(units=kept) if kept else None

    def within_reach(self) -> Self:
        """It asks for no more ships than it names."""
        return self.but(count=min(self.count, len(self.ships)))

    def renamed(self, ids: Mapping[str, str]) -> Self:
        units = tuple(dict.fromkeys(ids.get(key, key) for key in self.units))
        return self.but(unit=ids.get(self.unit, self.unit), units=units)

    def lacks(self) -> Iterator[str]:
        for field, words in (("units", "ship"), ("objective", "objective"), ("zone", "zone")):
            given = self.ships if field == "units" else getattr(self, field)
            if field in USES[self.goal] and not given:
                yield words


class Holding(Frozen):
    """Who alone had a ship in a zone when a round ended. Blank for nobody."""

    zone: str
    round: int
    side: str


class Due(Frozen):
    """A reinforcement comes in `round`, or `delay` rounds after a ship is lost, if that is sooner.

    With neither, it waits for the referee.
    """

    round: int | None = None
    after: str = ""
    delay: int = 1
    edge: Edge | Literal[""] = ""
    """Otherwise it comes at its place."""
    ftl: bool = False
    """It jumps in at its place, when the game's own rule for that says."""
    unseen: bool = False
    """It is still hidden once it has come."""
    lost_in: int | None = None
    """The round in which the ship that it comes `after` was lost."""
