"""The designs that set-up can add: those in the referee's own shipyard, and the built-in ones."""

from typing import NamedTuple

from pydantic import JsonValue

from app.engine.core.model import Frozen
from app.engine.core.refusals import Gone
from app.engine.shipyard.documents import DesignDocument, name_of
from app.web.board.board import Board
from app.web.http.visitors import Browser, Visit

OWN = "shipyard:"
"""In the menu, it comes before the id of a design in the shipyard."""
MOST_LISTED = 100


class DesignMenu(NamedTuple):
    search: str
    groups: tuple[tuple[str, tuple[tuple[str, str], ...]], ...]
    """Each heading, with the value and the label of each design under it."""


def _labelled(board: Board, designs: dict[str, Frozen]) -> list[tuple[str, str]]:
    points = board.ruleset.shipyard.points
    return [(key, f"{name_of(design)} · {points(design)}") for key, design in designs.items()]


def all_designs(board: Board) -> dict[str, list[tuple[str, str]]]:
    kept = ((item.id, item.document) for item in board.own_shipyard())
    own = {OWN + key: each.design for key, each in kept if isinstance(each, DesignDocument)}
    built_in = dict(board.ruleset.shipyard.catalogue)
    return {"Built in": _labelled(board, built_in), "Your shipyard": _labelled(board, own)}


def design_menu(designs: dict[str, list[tuple[str, str]]], search: str) -> DesignMenu:
    """Those whose label has every word of the search, in any order."""
    words, groups = search.casefold().split(), []
    for heading, listed in designs.items():
        found = [each for each in listed if all(word in each[1].casefold() for word in words)]
        if len(found) > MOST_LISTED:
            heading += f": {MOST_LISTED} of {len(found)}. Search for the rest."
        if found:
            groups.append((heading, tuple(found[:MOST_LISTED])))
    return DesignMenu(search, tuple(groups))


def with_own_design(visit: Visit, command: dict[str, JsonValue]) -> dict[str, JsonValue]:
    """A game keeps a design whole, so that it never depends on a shipyard."""
    key = command.get("design")
    if not (command.get("type") == "add_unit" and isinstance(key, str) and key.startswith(OWN)):
        return command
    item = visit.store.library.find(Browser(visit.request).id, key.removeprefix(OWN))
    if not (item and isinstance(item.document, DesignDocument)):
        raise Gone("That design is no longer in this browser’s shipyard.")
    whole = item.document.design.model_dump(mode="json", exclude_defaults=True)
    return {name: v for name, v in command.items() if name != "design"} | {"own_design": whole}
