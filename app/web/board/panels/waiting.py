"""For a player of whom nothing is wanted just now, and for anyone without a seat."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.just_sheets import SHEETS
from app.engine.core.commands import GAME
from app.engine.core.position import Seat
from app.engine.core.words import listed
from app.engine.panels.base import Drawing, Panel
from app.engine.panels.parts import units_of
from app.web.board.board import Board
from app.web.render.regions import Region, RegionList, Slot
from app.web.render.renderer import colour_classes

MOST_SEATS_WITH_SHIPS_NAMED = 4
"""More would fill a phone with the names of ships."""


class Wait(NamedTuple):
    name: str
    """Blank for the referee."""
    side: str
    verb: str
    about: str


@dataclass(frozen=True)
class Awaited(Drawing):
    template = "game/awaited.html"

    waits: tuple[Wait, ...]


@dataclass(frozen=True)
class OwnShip(Drawing):
    template = "game/own_ship.html"

    unit: str
    summary: Drawing


@dataclass(frozen=True, kw_only=True)
class Waiting(Panel):
    template = "game/panels/waiting.html"

    heading: str
    free_seats: tuple[tuple[Seat, str], ...]
    """Each with the names of its ships."""
    asked_for: str | None
    """The seat that this browser waits to be let into."""
    watching: str
    initiative: bool
    bring: str
    """Where a player can bring a fleet, while they may."""
    seat: Seat | None


@dataclass(frozen=True, kw_only=True)
class Held(Panel):
    template = "game/panels/held.html"

    due: tuple[str, ...]
    """The open actions that would now end."""


def is_stalled(board: Board) -> bool:
    """A step of the game's own waits for an answer, whether or not this viewer may see it."""
    return GAME in board.situation.busy and board.state.step != SHEETS


def awaited(board: Board) -> Awaited:
    seats, names = {seat.id: seat for seat in board.state.seats}, board.people.names

    def wait(seat_id: str | None, verb: str, about: str) -> Wait:
        if seat := seats.get(seat_id or ""):
            name = f"{seat.name} (computer)" if seat.captain else names.get(seat.id) or seat.name
            return Wait(name, seat.side, verb, about)
        return Wait("", "", verb, about)

    waits = [
        wait(question.seat, "to roll" if question.roll else "to answer", action.title)
        for action in board.view.actions
        for question in action.questions
    ]
    busy = {action.unit for action in board.view.actions}
    asked = {question.seat for question in board.view.questions}
    ships: dict[str, list[str]] = {}
    if board.held:
        waits.append(wait(None, "to put things right", ""))
    for unit in () if board.state.to_place else board.on_turn:
        if unit.id not in busy and unit.seat not in asked:
            ships.setdefault(unit.seat, []).append(unit.name)
    few = len({unit.seat for unit in board.on_turn}) <= MOST_SEATS_WITH_SHIPS_NAMED
    waits += (wait(seat, "to act", listed(ships[seat]) if few else "") for seat in sorted(ships))
    if not waits and is_stalled(board):
        waits.append(Wait("Somebody", "", "to finish something out of sight", ""))
    return Awaited(tuple(waits))


def waiting(board: Board) -> Waiting:
    state, seat, people = board.state, board.seat, board.people
    onlooker, left = not (seat or board.referee), people.seat_left
    free = tuple(
        (each, ", ".join(unit.name for unit in units_of(state, each.id) if not unit.stowed))
        for each in state.seats
        if onlooker and (each.id == left or not (people.locked or each.id in people.names))
    )
    why_not = "The seats are locked." if people.locked else "Every seat is taken."
    otherwise = "Waiting for" if board.begun else "The referee is setting up"
    otherwise = "Just the sheets" if board.situation.battle.on_sheets else otherwise
    return Waiting(
        key="waiting",
        heading="Take a seat, or just watch" if free else otherwise,
        free_seats=free,
        asked_for=next((each.seat for each in people.seat_requests), None),
        watching=why_not if onlooker and not free else "",
        initiative=state.phase == "initiative" and not board.view.actions,
        bring=f"{board.url}/bring"
        if seat and board.acts and not (board.begun or board.in_campaign)
        else "",
        seat=seat,
    )


def waiting_parts(board: Board) -> tuple[Region, ...]:
    """These change with every tap of anyone's, so each is sent without the rest of the panel."""
    own = units_of(board.state, board.seat.id) if board.seat else []
    ships = tuple(
        Region(f"mine-{unit.id}", OwnShip(unit.id, board.ruleset.panels.summary(unit)))
        for unit in own
        if not unit.stowed
    )
    colour = colour_classes(board.sides[board.seat.side].colour if board.seat else None)
    mine = Region("mine", RegionList("div", f"mine {colour}"), ships)
    return Region("awaited", Slot(awaited(board))), *([mine] if board.seat else [])
