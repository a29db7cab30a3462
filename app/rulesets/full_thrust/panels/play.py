"""Which ship or group a viewer has turned to, and the panel for the step that the game is in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from app.engine.battle.base_views import BaseBattleView
from app.engine.battle.turns import turn_objections
from app.engine.panels.base import Panel, Situation
from app.engine.panels.parts import TurnOrder, WaysToWin, WinnerKeys, on_turn, winner_keys
from app.engine.panels.selection import Selection
from app.rulesets.full_thrust.panels import (
    aiming,
    defending,
    flights,
    launching,
    moving,
    on_sheets,
    ordering,
    point_defence,
)
from app.rulesets.full_thrust.panels.acting import Acting, Actor
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.turn.steps import ROUND


@dataclass(frozen=True)
class StepPanels:
    together: str = ""
    """What the line above the panel says while all act at once."""
    in_turn: str = ""
    """What it says of the side whose turn it is."""
    of_ship: Callable[[Acting, Ship], Selection] | None = None
    of_all: Callable[[Situation[Battle], Sequence[Ship]], Panel] | None = None
    """Lists the viewer's ships. None of them is then selected until it is tapped."""


STEPS = {
    "orders": StepPanels("Secret until ships move", of_ship=ordering.order_pad),
    "fighters": StepPanels(in_turn="moves a group"),
    "salvos": StepPanels(in_turn="launches", of_ship=launching.launchers),
    "flights": StepPanels(in_turn="moves a group"),
    "move": StepPanels("Ships move", of_ship=moving.move, of_all=moving.moves),
    "landing": StepPanels("Groups land"),
    "jumps": StepPanels("Rams and jumps"),
    "homing": StepPanels("Salvos find their targets"),
    "allocate": StepPanels("Targets and boarders", of_ship=moving.allocate),
    "dogfights": StepPanels("Dogfights"),
    "bursts": StepPanels("What is in each burst"),
    "defence": StepPanels("Point defence", of_all=point_defence.batteries),
    "point_defence": StepPanels("Point defence"),
    "arrivals": StepPanels("Salvos, fighters and boarders arrive"),
    "fire": StepPanels("Free fire", "fires", of_ship=aiming.aim),
    "reckoning": StepPanels("Pending damage"),
    "fights": StepPanels("Boarding fights", of_ship=defending.fight),
    "disruption": StepPanels("EMP tests"),
    "repairs": StepPanels("Repairs", of_ship=defending.repair_plan),
    "upkeep": StepPanels("Repairs and core systems"),
}


@dataclass(frozen=True, kw_only=True)
class Initiative(Panel):
    template = "full_thrust/steps/initiative.html"

    ways: WaysToWin
    winner: WinnerKeys | None


def turn_order(view: BaseBattleView) -> TurnOrder | None:
    if (step := STEPS.get(view.step)) is None:
        return None
    if view.turn:
        sides = {side.id: side for side in view.sides}
        order = reversed(view.order) if view.step == "fire" else view.order
        return TurnOrder(tuple(sides[key] for key in order), view.turn, step.in_turn)
    seats, awaited = len(view.seats), len({unit.seat for unit in on_turn(view)})
    tally = f"{seats - awaited} of {seats} ready" if view.step == "orders" else ""
    return TurnOrder(doing=step.together, tally=tally) if step.together else None


def play(now: Situation[Battle]) -> Selection:
    battle, selection = now.battle, Selection()
    if battle.on_sheets:
        selection = on_sheets.play(now)
    elif now.acts and ROUND.step(battle).actors:
        selection = _turned_to(now, STEPS[battle.step])
    elif now.acts and battle.step == "initiative" and not now.busy:
        winner = winner_keys(now.view, now.viewer)
        ways = WaysToWin(now.view.sides)
        selection = Selection(Initiative(key="initiative", ways=ways, winner=winner))
    side = battle.side_of(now.viewer)
    return replace(selection, orders=ordering.paths_ordered(battle, side, selection.unit))


def _turned_to(now: Situation[Battle], step: StepPanels) -> Selection:
    battle, referee, wanted = now.battle, now.viewer.is_referee, now.choices.get("unit")

    def own(actors: Sequence[Ship | Group]) -> list[Ship | Group]:
        return [each for each in actors if now.acts_for(each.seat)]

    waiting = ROUND.able_first(battle, own(ROUND.on_turn(battle, now.busy)))
    free = [*own(ROUND.in_hiding(battle, now.busy)), *waiting]
    ordered = [s for s in battle.units.values() if battle.step == "orders" and s.activity == "done"]
    ids = tuple(each.id for each in (*free, *own(ordered)))
    actor = next((each for each in battle.actors if each.id == wanted), None)
    if actor and actor.id not in ids:
        out_of_turn = actor.activity == "waiting" or "anyway" in now.choices
        actor = actor if referee and out_of_turn else None
    if step.of_all and not (actor and step.of_ship):
        ships = [each for each in free if isinstance(each, Ship)]
        return Selection(step.of_all(now, ships) if ships else None, free=ids)
    if (actor := actor or _first(now, waiting)) is None:
        return Selection(free=ids)

    units = {unit.id: unit for unit in now.view.units}
    objection = "" if actor.id in ids else next(turn_objections(battle, now.busy, actor), "")
    at = Acting(now, now.choices_for(actor.id), Actor(units[actor.id], objection), units, ids)
    if isinstance(actor, Group):
        selection = flights.of_group(at, actor)
    else:
        selection = step.of_ship(at, actor) if step.of_ship else Selection()
    panel = selection.panel
    panel = panel and replace(panel, shown={"unit": actor.id, **panel.shown})
    return replace(selection, panel=panel, unit=actor.id, free=ids)


def _first(now: Situation[Battle], waiting: list[Ship | Group]) -> Ship | Group | None:
    """The referee starts from a ship that no player holds. Orders are left to those who do."""
    waiting = sorted(waiting, key=lambda each: isinstance(each, Ship))
    unheld = [each for each in waiting if not (now.viewer.is_referee and each.seat in now.seated)]
    return next(iter(unheld or ([] if now.battle.step == "orders" else waiting)), None)
