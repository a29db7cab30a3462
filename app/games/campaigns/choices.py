"""What a browser can pick from, out of its own shipyard and what is built in."""

from typing import NamedTuple

from app.engine.core.input_types import quoted
from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import AnyScenario, AnyShip, ScenarioDocument
from app.fleets.library import LibraryItem
from app.fleets.shipyards import SHIPYARDS
from app.games.campaigns.records import Campaign
from app.games.store import GameStore


class Named(NamedTuple):
    name: str
    ships: tuple[AnyShip, ...]
    points: int


class Choices:
    def __init__(self, store: GameStore, campaign: Campaign, browser: str = "") -> None:
        self._store, self._browser = store, browser
        self._shipyard = SHIPYARDS[campaign.ruleset]

    def _items(self) -> list[LibraryItem]:
        return self._store.library.with_built_in(self._browser, self._shipyard)

    def _named(self, name: str, ships: tuple[AnyShip, ...]) -> Named:
        return Named(name, ships, self._shipyard.total(ships))

    def scenarios(self) -> dict[str, AnyScenario]:
        found = ((item.id, item.document) for item in self._items())
        return {key: each for key, each in found if isinstance(each, ScenarioDocument)}

    def designs(self) -> dict[str, Named]:
        """A built-in one goes by its id in the catalogue."""
        return {
            item.id.removeprefix(f"{self._shipyard.ruleset}-"): self._named(
                item.document.name, item.document.ships
            )
            for item in self._items()
            if item.document.kind == "design"
        }

    def fleets(self) -> dict[str, Named]:
        """A scenario's side goes by the scenario's id, a slash and its number."""
        found = {
            item.id: self._named(item.document.name, item.document.ships)
            for item in self._items()
            if item.document.kind == "fleet"
        }
        for key, scenario in self.scenarios().items():
            for number, side in enumerate(scenario.sides, 1):
                ships = tuple(ship for seat in side.seats for ship in seat.ships)
                found[f"{key}/{number}"] = self._named(f"{side.name}, of {scenario.name}", ships)
        return {key: fleet for key, fleet in found.items() if fleet.ships}


def picked(among: dict[str, Named], key: str, what: str) -> Named:
    if key not in among:
        raise Malformed(f"There is no {what} {quoted(key)} to pick here.")
    return among[key]
