"""The steps of a turn (ft.turn), in order. What the game does by itself has steps of its own."""

from collections.abc import Iterator, Sequence
from typing import Literal

from app.engine.actions.table import Table
from app.engine.battle import victory, zones
from app.engine.battle.base import Piece
from app.engine.battle.initiative import ROLL_INITIATIVE
from app.engine.battle.rounds import Round
from app.engine.battle.steps import Actors, Busy, DoneWords, JustSheets, Phase, Step
from app.engine.battle.turns import Done, turn_objections
from app.engine.core.commands import Command
from app.rulesets.full_thrust.boarding import capture
from app.rulesets.full_thrust.combat import (
    damage,
    defence_plan,
    disruption,
    point_defence,
    repairs,
    strikes,
)
from app.rulesets.full_thrust.craft import escorts, fighters, flying, hangars, interception
from app.rulesets.full_thrust.movement import collisions, entries, jumps, moving, ramming, stance
from app.rulesets.full_thrust.offers import (
    boarding,
    defending,
    firing,
    groups,
    launching,
    on_sheets,
    ordering,
    repairing,
    unprompted,
)
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.ordnance import bursts, homing
from app.rulesets.full_thrust.state.armour import Harm
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.turn import sheet_tools, stops
from app.rulesets.full_thrust.turn.activation import loser_first, turn_to_fire

ORDERS = Phase("orders", "Orders")
INITIATIVE = Phase("initiative", "Initiative")
LAUNCH = Phase("launch", "Launch")
MOVEMENT = Phase("movement", "Move")
ARRIVALS = Phase("arrivals", "Arrivals")
FIRE = Phase("fire", "Fire")
END = Phase("end", "Turn end")

_NO_HARM = Harm()


class NewTurn(Command):
    type: Literal["new_turn"] = "new_turn"


def _staying_out_of_turn(
    battle: Battle, busy: Busy, command: Done, covered: Sequence[Piece]
) -> Iterator[str]:
    """For one group, to be done is its move."""
    for group in covered if command.unit else ():
        yield from turn_objections(battle, busy, group)


def _groups_move(step_id: str) -> Step[Battle, ShipIndex]:
    """There are two, for in Continuum salvos launch before those already in flight move."""
    return Step(
        step_id,
        LAUNCH,
        actors=(Actors(Group, groups.can_fly, groups.flights),),
        whose_turn=flying.whose_turn,
        done=DoneWords("has moved", "all groups moved", kind="move"),
        done_objections=_staying_out_of_turn,
    )


def _move_ships(table: Table[Battle]) -> None:
    moving.move_all(table)
    escorts.keep_station(table)


def special_moves(battle: Battle) -> Iterator[Command]:
    """What is still owed once all the ships have moved."""
    yield from collisions.due(battle)
    yield from ramming.rams_due(battle)
    yield from jumps.jumps_due(battle)
    yield from entries.entries_due(battle)


def _dogfights(battle: Battle) -> Iterator[Command]:
    yield from fighters.dogfights(battle)
    yield from interception.interceptions(battle)


def _defences(battle: Battle) -> Iterator[Command]:
    """After any dogfight that is still owed, such as one that the referee let start late."""
    yield from _dogfights(battle)
    yield from bursts.unmeasured(battle)
    yield from point_defence.owed_fire(battle)


def _arrivals(battle: Battle) -> Iterator[Command]:
    yield from bursts.detonations(battle)
    yield from (strikes.Arrive(unit=s.id) for s in battle.under_attack())


def _afloat(index: ShipIndex, ship: Ship) -> bool:
    return index.battle.on_table(ship) and not (index.battle.adrift(ship) or ship.paper)


def _alongside(index: ShipIndex, ship: Ship) -> bool:
    able = index.battle.settings.boarding and _afloat(index, ship)
    return able and index.crossings.has_occasion(ship)


def _threatened(index: ShipIndex, ship: Ship) -> bool:
    """Any ship might have the ADFC to cover a friend."""
    return _afloat(index, ship) and ship.side in index.sides_under_attack


STEPS: list[Step[Battle, ShipIndex]] = [
    Step(
        "orders",
        ORDERS,
        actors=(Actors(Ship, ordering.needs_order, ordering.orders, Battle.in_command, _afloat),),
        done=DoneWords(several="the rest go straight on"),
    ),
    Step(
        "initiative",
        INITIATIVE,
        ended_by=ROLL_INITIATIVE,
        ends_itself=stops.rolls_initiative,
        on_entering=entries.announce,
    ),
    Step(
        "launches",
        LAUNCH,
        automatic=lambda battle: (
            hangars.LaunchGroups(unit=s.id)
            for s in battle.units.values()
            if s.order and s.order.launch
        ),
    ),
    _groups_move("fighters"),
    Step(
        "salvos",
        LAUNCH,
        actors=(
            Actors(Ship, launching.can_launch, launching.launches, Battle.in_command, _afloat),
            Actors(Group, groups.can_launch, groups.launches, seems_able=groups.is_loaded),
        ),
        whose_turn=loser_first,
        done=DoneWords("launches nothing more", "no more launches"),
        on_entering=stance.reveal_shrouds,
    ),
    _groups_move("flights"),
    Step(
        "move",
        MOVEMENT,
        actors=(Actors(Ship, stops.has_to_move),),
        done=DoneWords("has moved", "all moved", kind="move"),
        on_entering=_move_ships,
        automatic=collisions.due,
    ),
    Step(
        "landing",
        MOVEMENT,
        on_sheets=True,
        automatic=lambda battle: (
            hangars.Recover(unit=s.id) for s in battle.units.values() if s.used.recovering
        ),
    ),
    Step("jumps", MOVEMENT, automatic=special_moves),
    Step("homing", ARRIVALS, automatic=homing.seeking),
    Step(
        "allocate",
        ARRIVALS,
        actors=(
            Actors(Ship, boarding.has_reason_to_cross, boarding.crossings, seems_able=_alongside),
            Actors(Group, groups.can_engage, groups.engagements, seems_able=groups.in_flight),
        ),
        done=DoneWords("sends nothing more", "nothing more to declare"),
    ),
    Step("dogfights", ARRIVALS, on_entering=fighters.begin_dogfights, automatic=_dogfights),
    Step("bursts", ARRIVALS, automatic=bursts.unmeasured),
    Step(
        "defence",
        ARRIVALS,
        actors=(
            Actors(
                Ship,
                stops.unless_left("defence", stops.chooses_defence),
                defending.assignments,
                seems_able=stops.unless_left("defence", _threatened),
            ),
        ),
        done=DoneWords("has its point defence ready", "point defence ready"),
        on_entering=defence_plan.assign_sensibly,
    ),
    Step(
        "point_defence",
        ARRIVALS,
        on_entering=fighters.begin_dogfights,
        automatic=_defences,
    ),
    Step("arrivals", ARRIVALS, automatic=_arrivals),
    Step(
        "fire",
        FIRE,
        actors=(Actors(Ship, firing.can_shoot, firing.shots, Battle.in_command, _afloat),),
        whose_turn=turn_to_fire,
        done=DoneWords("has finished firing", "no more fire"),
    ),
    Step(
        "reckoning",
        FIRE,
        automatic=lambda battle: (
            damage.Reckon(unit=s.id) for s in battle.units.values() if s.pending != _NO_HARM
        ),
    ),
    Step(
        "fights",
        END,
        actors=(Actors(Ship, boarding.has_fight, boarding.fights),),
        done=DoneWords(
            "has no fight this turn",
            "no more fights this turn",
            refusal="The fight aboard {} has yet to be fought.",
        ),
    ),
    Step(
        "captures",
        END,
        on_sheets=True,
        automatic=lambda battle: (
            capture.Capture(unit=s.id) for s in battle.units.values() if capture.taker(battle, s)
        ),
    ),
    Step("disruption", END, automatic=disruption.owed_tests, on_sheets=True),
    Step(
        "repairs",
        END,
        actors=(
            Actors(
                Ship,
                stops.unless_left("repairs", stops.chooses_repairs),
                repairing.repair_plans,
                seems_able=stops.unless_left("repairs", _afloat),
            ),
        ),
        done=DoneWords("leaves its repairs to the app", "repairs left to the app"),
    ),
    Step(
        "upkeep",
        END,
        on_sheets=True,
        automatic=lambda battle: (
            repairs.Upkeep(unit=s.id)
            for s in battle.units.values()
            if repairs.needs_upkeep(battle, s)
        ),
    ),
    Step(
        "end",
        END,
        on_entering=victory.check_victory,
        automatic=zones.unjudged,
        on_sheets=True,
        ends_with=NewTurn(),
    ),
]

ROUND = Round[Battle, Ship | Group, ShipIndex](
    STEPS,
    actors=lambda battle: battle.actors,
    index=ShipIndex,
    unprompted=unprompted.actions,
    sheets=JustSheets(sheet_tools.RULE, on_sheets.offers, on_closing=sheet_tools.clear_the_table),
)
