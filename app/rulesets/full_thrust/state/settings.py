"""What is chosen when a game is set up."""

from collections.abc import Mapping
from typing import Literal

from app.engine.battle import plotting
from app.engine.battle.base import TableSettings
from app.engine.core.settings import Setting
from app.rulesets.full_thrust.shipyard.costs import TELEPORTER_POINTS
from app.rulesets.full_thrust.systems.records import Edition


class Settings(TableSettings):
    edition: Edition = "fleet-book"
    movement: Literal["cinematic", "vector", "mixed"] = "cinematic"
    aft_fire: Literal["allowed", "forbidden", "coasting"] = "forbidden"
    free_fire: bool = False
    core_systems: bool = True
    rerolls: bool = True
    threshold_1: int = 6
    threshold_2: int = 5
    threshold_3: int = 4
    threshold_4: int = 3
    threshold_5: int = 2
    boarding: bool = True
    scrolling: bool = False
    prizes: Literal["drift", "fight"] = "drift"
    morale: bool = False
    ramming: bool = True
    ram_nerve: int = 6
    wild_scatter: bool = False
    strike_colours: Literal["never", "system", "core"] = "never"
    teleporter_points: int = TELEPORTER_POINTS

    def implied_by(self, chosen: Mapping[str, object]) -> dict[str, bool | int | str]:
        """ft.edition: free fire starts on in Continuum, and off in the Fleet Book."""
        edition = chosen.get("edition", self.edition)
        return {} if edition == self.edition else {"free_fire": edition == "continuum"}

    @property
    def turns_at_rest(self) -> bool:
        return self.edition == "fleet-book"

    def blinds_aft(self, used_thrust: bool) -> bool:
        return self.aft_fire == "forbidden" or (self.aft_fire == "coasting" and used_thrust)

    def threshold(self, row: int) -> int:
        """The lowest face that knocks a system out, once that row is lost (ft.threshold)."""
        rows = self.threshold_1, self.threshold_2, self.threshold_3, self.threshold_4
        return rows[row - 1] if row <= len(rows) else self.threshold_5


_CHOICES: dict[str, tuple[str, tuple[bool | int | str, ...]]] = {
    "edition": ("Edition", ("fleet-book", "continuum")),
    "movement": ("Movement", ("cinematic", "vector", "mixed")),
    "aft_fire": ("Fire through the aft arc", ("forbidden", "allowed", "coasting")),
    "free_fire": ("Free fire", (False, True)),
    "core_systems": ("Core systems", (True, False)),
    "rerolls": ("Sixes roll again", (True, False)),
    **{f"threshold_{row}": (f"Threshold, row {row}", (6, 5, 4, 3, 2)) for row in range(1, 6)},
    "boarding": ("Boarding", (True, False)),
    "scrolling": ("The table scrolls", (False, True)),
    "prizes": ("Prizes", ("drift", "fight")),
    "morale": ("Boarding morale", (False, True)),
    "ramming": ("Ramming", (True, False)),
    "ram_nerve": ("A crew rams on", (6, 5, 4, 3, 2, 1)),
    "wild_scatter": ("FTL arrivals scatter wildly", (False, True)),
    "strike_colours": ("Striking the colours", ("never", "system", "core")),
    "teleporter_points": ("Points for a teleporter", (TELEPORTER_POINTS, 18, 24)),
}
_VALUE_NAMES = {
    "fleet-book": "Fleet Book",
    "continuum": "Continuum",
    "cinematic": "Cinematic",
    "vector": "Vector",
    "mixed": "One of each",
    "allowed": "Allowed",
    "forbidden": "Forbidden",
    "coasting": "With no thrust",
    "never": "Never",
    "system": "As a system fails",
    "core": "As a core system fails",
    "drift": "Drift",
    "fight": "Fight on",
}

SETTINGS = plotting.SETTINGS | {
    name: Setting(
        label=label, values=values, default=Settings.model_fields[name].default, names=_VALUE_NAMES
    )
    for name, (label, values) in _CHOICES.items()
}
