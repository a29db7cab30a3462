"""Set-up: settings, sides, ships and ways to win. In mid-game, it brings reinforcements."""

from dataclasses import dataclass
from typing import get_args

from app.engine.battle.base_views import PieceView, SideView
from app.engine.battle.just_sheets import PLAY, SwitchPlay
from app.engine.battle.scenario_commands import SetScenario
from app.engine.battle.setup_warnings import warnings_of
from app.engine.core.position import Play, Seat
from app.engine.panels.base import Drawing, Panel
from app.engine.panels.fields import Buttons, TextField, setting_field
from app.web.board.bar import round_name
from app.web.board.board import Board
from app.web.board.panels.designs import DesignMenu, all_designs, design_menu
from app.web.board.panels.due_ships import DueShips, due_ships
from app.web.board.panels.standing import all_orders
from app.web.board.panels.way_form import WaysOfSide, ways_of_side


@dataclass(frozen=True)
class SideSetUp(Drawing):
    template = "game/panels/side_setup.html"

    side: SideView
    fields: tuple[Drawing, ...]
    ships: tuple[PieceView, ...]
    seats: tuple[Seat, ...]
    under_ships: tuple[Drawing, ...]
    designs: DesignMenu
    ways: WaysOfSide
    due: DueShips
    url: str
    begun: bool
    removable: bool


@dataclass(frozen=True, kw_only=True)
class SetUp(Panel):
    template = "game/panels/setup.html"

    name: str
    briefing: str
    kept: str
    warnings: tuple[str, ...]
    begun: bool
    plotted: bool
    table: tuple[Drawing, ...]
    first: tuple[Drawing, ...]
    sides: tuple[SideSetUp, ...]
    dice: tuple[Buttons, ...]
    more: tuple[Drawing, ...]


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


def _plays_on(board: Board) -> Buttons:
    labels = {False: "The game ends", True: "Play goes on"}
    now = board.state.plays_on
    options = tuple((text, SetScenario(plays_on=on), on == now) for on, text in labels.items())
    return Buttons("Once a side has won", options)


def set_up(board: Board) -> SetUp:
    state, ruleset = board.state, board.ruleset
    own, designs = ruleset.panels.set_up(state), all_designs(board)
    warnings = warnings_of(board.situation.battle)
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
            ways=ways_of_side(board, side, warnings),
            due=due_ships(board, side),
            url=board.url,
            begun=board.begun,
            removable=not board.begun and len(state.sides) > 2,
        )
        for side in state.sides
    )
    form = next((each.ways.form for each in sides if each.ways.form), None)
    settings = board.situation.battle.settings
    table = {"table": settings.table} | ({"distances": settings.distances} if state.plotted else {})
    return SetUp(
        key="setup",
        actions={"way": form.saves} if form else {},
        warnings=tuple(warning.text for warning in warnings),
        name=board.name,
        briefing=state.briefing,
        kept=board.kept_from_briefing,
        begun=board.begun,
        plotted=state.plotted,
        table=tuple(setting_field(name, ruleset.settings[name], v) for name, v in table.items()),
        first=(*_play(board), *own.first),
        sides=sides,
        dice=tuple(_dice(board, seat) for seat in state.seats),
        more=(_plays_on(board), all_orders(board), *own.more),
    )
