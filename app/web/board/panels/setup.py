"""Set-up: settings, sides, ships and ways to win. In mid-game, it brings reinforcements."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from app.engine.battle.base_views import PieceView, SideView
from app.engine.battle.just_sheets import PLAY, SwitchPlay
from app.engine.core.position import Play, Seat
from app.engine.panels.base import Drawing, Panel
from app.engine.panels.fields import Buttons, TextField, setting_field
from app.web.board.bar import round_name
from app.web.board.board import Board
from app.web.board.panels.designs import DesignMenu, all_designs, design_menu
from app.web.board.panels.standing import all_orders


@dataclass(frozen=True)
class SideSetUp(Drawing):
    template = "game/panels/side_setup.html"

    side: SideView
    fields: tuple[Drawing, ...]
    ships: tuple[PieceView, ...]
    seats: tuple[Seat, ...]
    under_ships: tuple[Drawing, ...]
    designs: DesignMenu
    goals: tuple[tuple[str, str], ...]
    """The ways to win that could be added, each as the JSON that it adds to the command."""
    round_name: str
    url: str
    begun: bool
    removable: bool


@dataclass(frozen=True, kw_only=True)
class SetUp(Panel):
    template = "game/panels/setup.html"

    name: str
    briefing: str
    begun: bool
    plotted: bool
    table: tuple[Drawing, ...]
    first: tuple[Drawing, ...]
    sides: tuple[SideSetUp, ...]
    dice: tuple[Buttons, ...]
    more: tuple[Drawing, ...]


def _goals(board: Board, side: SideView, ships: list[PieceView]) -> Iterator[tuple[str, str]]:
    def goal(words: str, **fields: str) -> tuple[str, str]:
        return json.dumps(fields), words

    yield goal(f"Most points after the {round_name(board)}", goal="points")
    yield goal("Be the last side with a ship", goal="last_side")
    for objective in (each for ship in ships for each in ship.objectives):
        yield goal(f"Hold {objective}", goal="hold", objective=objective)
    for ship in (each for each in ships if each.side != side.id):
        yield goal(f"Destroy or capture {ship.name}", goal="defeat", unit=ship.id)
    for ship in (each for each in ships if each.side == side.id):
        yield goal(f"Get {ship.name} off the table", goal="escape", unit=ship.id)


def _dice(board: Board, seat: Seat) -> Buttons:
    now, switch = seat.dice or board.state.dice, {"type": "dice", "seat": seat.id}
    modes = {"real": "Real", "app": "The app’s"}
    options = tuple((label, switch | {"dice": key}, key == now) for key, label in modes.items())
    return Buttons(seat.name, options, f"Dice for {seat.name}")


def _play(board: Board) -> tuple[Buttons, ...]:
    now = board.state.next_play or board.state.play
    options = tuple((PLAY.name_of(way), SwitchPlay(play=way), way == now) for way in get_args(Play))
    label = f"From the next {round_name(board)}" if board.begun else PLAY.label
    return () if board.state.quick_fight else (Buttons(label, options),)


def set_up(board: Board) -> SetUp:
    state, ruleset = board.state, board.ruleset
    own, designs = ruleset.panels.set_up(state), all_designs(board)
    ships = [unit for unit in state.units if unit.points is not None]
    sides = tuple(
        SideSetUp(
            side=side,
            fields=(
                TextField({"type": "correct_side", "side": side.id}, "name", "Name", side.name),
                own.of_side[side.id],
            ),
            ships=tuple(ship for ship in ships if ship.side == side.id),
            seats=tuple(seat for seat in state.seats if seat.side == side.id),
            under_ships=own.under_ships.get(side.id, ()),
            designs=design_menu(designs, board.choices.get(f"find-{side.id}", "")),
            goals=tuple(_goals(board, side, ships)),
            round_name=round_name(board),
            url=board.url,
            begun=board.begun,
            removable=not board.begun and len(state.sides) > 2,
        )
        for side in state.sides
    )
    settings = board.situation.battle.settings
    table = {"table": settings.table} | ({"distances": settings.distances} if state.plotted else {})
    return SetUp(
        key="setup",
        name=board.name,
        briefing=state.briefing,
        begun=board.begun,
        plotted=state.plotted,
        table=tuple(setting_field(name, ruleset.settings[name], v) for name, v in table.items()),
        first=(*_play(board), *own.first),
        sides=sides,
        dice=tuple(_dice(board, seat) for seat in state.seats),
        more=(all_orders(board), *own.more),
    )
