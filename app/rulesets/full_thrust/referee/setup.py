"""What set-up needs beyond the engine's own: designs, ways of moving, and the first turn."""

from collections.abc import Iterator, Mapping
from typing import Literal

from app.engine.battle import setup
from app.engine.battle.setup import (
    ChangeSettings,
    RemoveUnit,
    SetRound,
    Start,
    log_correction,
)
from app.engine.core.commands import Command
from app.engine.core.position import SETUP, find, require_begun
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.shipyard.catalogue import (
    DESIGNS,
    commission,
    teleporter_surcharge,
    with_groups,
)
from app.rulesets.full_thrust.state.battle import BattleTable, change, put
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.designs import Design
from app.rulesets.full_thrust.state.settings import SETTINGS
from app.rulesets.full_thrust.turn.steps import ROUND


class AddUnit(setup.AddUnit):
    own_design: Design | None = None


class CorrectSide(setup.CorrectSide):
    movement: Literal["cinematic", "vector"] | None = None


def opening(options: Mapping[str, object]) -> Iterator[Command]:
    return setup.opening(SETTINGS, options)


def start(table: BattleTable, command: Start) -> None:
    setup.start(table, command)
    ROUND.begin(table)
    table.say("round", "Turn 1 begins.", "ft.turn")


def change_settings(table: BattleTable, command: ChangeSettings) -> None:
    before = table.state.settings
    setup.change_settings(table, SETTINGS, command)
    after = table.state.settings
    for ship in table.state.units.values():
        old = teleporter_surcharge(ship, before.teleporter_points)
        if more := teleporter_surcharge(ship, after.teleporter_points) - old:
            change(table, ship.id, points=max(0, ship.points + more))
    for side in table.state.sides.values() if "movement" in command.settings else ():
        table.state = table.state.with_side(side.but(movement=None))


def correct_side(table: BattleTable, command: CorrectSide) -> None:
    setup.correct_side(table, command)
    side = table.state.side(command.side)
    if command.movement not in (None, side.movement):
        table.state = table.state.with_side(side.but(movement=command.movement))
        log_correction(table, f"{side} has {command.movement} movement.", "ft.vector")


def add_unit(table: BattleTable, command: AddUnit) -> None:
    """It starts in step with the first of its side's ships."""
    seat, given = setup.seat_for(table, command), command.unit_fields
    design = command.own_design or find(DESIGNS, command.design, "design")
    leader = next((each for each in table.state.in_sight() if each.side == seat.side), None)
    given |= {"speed": leader.speed, "course": leader.course} if leader else {}
    ship = commission(table.state, design, seat, f"n{table.version}", command.name, **given)
    setup.add_to_game(table, ship)
    table.state = with_groups(table.state, ship)


def remove_unit(table: BattleTable, command: RemoveUnit) -> None:
    """Whoever is aboard it, or in a salvo or a party that is bound for it, goes with it."""
    ship = table.state.unit(command.unit)
    bound = (each for each in table.state.attackers(ship.id) if not isinstance(each, Group))
    gone = [bf for each in (ship, *bound) for bf in each.aboard]
    if gone and table.state.step != SETUP:
        people.record_deaths(table, gone)
        text = f"The referee removes {people.described(gone)}, along with {ship}."
        table.say("correction", text, bfs_lost=len(gone))
    setup.remove_unit(table, command)


def set_round(table: BattleTable, command: SetRound) -> None:
    battle = table.state
    require_begun(battle)
    if not (later := command.round_number - battle.round):
        return

    def shifted(turn: int | None) -> int | None:
        return command.round_number if turn == battle.round else None

    for ship in battle.units.values():
        aboard = tuple(bf.but(moved_in=shifted(bf.moved_in)) for bf in ship.aboard)
        change(table, ship.id, aboard=aboard)
    for group in battle.groups.values():
        ready_in = group.ready_in + later if group.ready_in > battle.round else 0
        put(table, group.but(launched_in=shifted(group.launched_in), ready_in=ready_in))
    table.state = table.state.but(round=command.round_number)
    log_correction(table, f"The referee makes this turn {command.round_number}.")
