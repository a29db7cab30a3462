"""The ships in a game that ftGameViewer has saved, as a fleet for each player."""

from contextlib import suppress
from typing import TypeGuard

from pydantic import JsonValue
from pydantic_core import from_json

from app.engine.core.field_edits import JsonObject, objects_at
from app.engine.core.refusals import Malformed


def is_game(written: JsonValue) -> TypeGuard[JsonObject]:
    keys = written.keys() if isinstance(written, dict) else set[str]()
    return "commands" in keys and not keys & {"hull", "ships"}


def _ship(command: JsonObject) -> JsonValue:
    ship = command.get("object")
    if isinstance(ship, str):  # Early versions kept it as text.
        with suppress(ValueError):
            ship = from_json(ship, allow_inf_nan=False)
    return ship


def fleets_in(game: JsonObject) -> list[JsonObject]:
    """A ship that is placed again under the same id is the same ship."""
    placed = [each for each in objects_at(game, "initialState/objects/*") if "object" in each]
    placed += (each for each in objects_at(game, "commands/*") if each.get("name") == "placeShip")
    ships = {
        str(command.get("id") or f"#{number}"): command
        for number, command in enumerate(placed)
        if command.get("object")
    }
    fleets: dict[str, list[JsonValue]] = {}
    for command in ships.values():
        owner = command.get("owner") or game.get("name")
        fleets.setdefault(owner if isinstance(owner, str) else "", []).append(_ship(command))
    if not fleets:
        raise Malformed("That is a game from ftGameViewer, but no ship has been placed in it.")
    return [{"name": owner, "ships": ships} for owner, ships in fleets.items()]
