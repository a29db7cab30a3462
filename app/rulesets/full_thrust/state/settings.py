"""What is chosen when a game is set up."""

from typing import Literal

from app.engine.battle import plotting
from app.engine.battle.base import TableSettings
from app.engine.core.settings import Setting
from app.rulesets.full_thrust.shipyard.costs import TELEPORTER_POINTS
from app.rulesets.full_thrust.systems.records import Edition


class Settings(TableSettings):
    edition: Edition = "fleet-book"
    movement: Literal["cinematic", "vector", "mixed"] = "cinematic"
    aft_fire: Literal["allowed", "forbidden", "coasting"] = "allowed"
    free_fire: bool = False
    core_systems: bool = True
    scrolling: bool = False
    prizes: Literal["drift", "fight"] = "drift"
    morale: bool = False
    teleporter_points: int = TELEPORTER_POINTS


_CHOICES: dict[str, tuple[str, tuple[bool | int | str, ...]]] = {
    "edition": ("Edition", ("fleet-book", "continuum")),
    "movement": ("Movement", ("cinematic", "vector", "mixed")),
    "aft_fire": ("Fire through the aft arc", ("allowed", "forbidden", "coasting")),
    "free_fire": ("Free fire", (False, True)),
    "core_systems": ("Core systems", (True, False)),
    "scrolling": ("The table scrolls", (False, True)),
    "prizes": ("Prizes", ("drift", "fight")),
    "morale": ("Boarding morale", (False, True)),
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
    "drift": "Drift",
    "fight": "Fight on",
}

SETTINGS = plotting.SETTINGS | {
    name: Setting(
        label=label, values=values, default=Settings.model_fields[name].default, names=_VALUE_NAMES
    )
    for name, (label, values) in _CHOICES.items()
}
