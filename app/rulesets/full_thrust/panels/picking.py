"""Reading picks, and the one that several panels share: who is to go."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship

T = TypeVar("T")
Picks = Mapping[str, str]

MOST_IN_A_PARTY = 99


def picked(picks: Picks, name: str, choices: Iterable[T]) -> T | None:
    return next((each for each in choices if str(each) == picks.get(name)), None)


@dataclass
class Load:
    key: str
    """What its picks' names end with."""
    marines: int
    crew: int
    most_marines: int
    most_crew: int
    friendly: bool


def load(
    battle: Battle,
    ship: Ship,
    side: str,
    picks: Picks,
    key: str,
    room: int = MOST_IN_A_PARTY,
    friendly: bool | None = None,
    taken: tuple[int, int] = (0, 0),
) -> Load:
    """As many marines as will fit, unless other numbers have been picked."""
    friendly = f"friendly-{key}" in picks if friendly is None else friendly
    free = people.volunteers(battle, ship, side, hostile=not friendly)
    most_marines = max(0, min(room, len(free.marines) - taken[0]))
    most_crew = max(0, min(room, len(free.crew) - taken[1]))
    crew = picked(picks, f"crew-{key}", range(most_crew + 1))
    crew = (0 if most_marines else most_crew) if crew is None else crew
    marines = picked(picks, f"marines-{key}", range(most_marines + 1))
    marines = min(most_marines if marines is None else marines, room - crew)
    return Load(key, marines, crew, most_marines, most_crew, friendly)
