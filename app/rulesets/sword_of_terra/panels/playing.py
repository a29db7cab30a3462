"""Which unit a viewer has turned to, and the panels that are about no one unit."""

from dataclasses import dataclass, replace

from app.engine.actions.facts import Fact
from app.engine.battle.base_views import BaseBattleView, SideView
from app.engine.battle.turns import Done
from app.engine.panels.base import Panel, Situation
from app.engine.panels.parts import TurnOrder, WaysToWin, WinnerKeys, winner_keys
from app.engine.panels.selection import Selection
from app.rulesets.sword_of_terra.panels import aiming, moving, on_sheets
from app.rulesets.sword_of_terra.panels.acting import Acting, Seen
from app.rulesets.sword_of_terra.quick_fight import QUARRY, RAIDER
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import Unit
from app.rulesets.sword_of_terra.turn.activation import turn_objections
from app.rulesets.sword_of_terra.turn.steps import ROUND
from app.rulesets.sword_of_terra.view import BattleView


@dataclass(frozen=True, kw_only=True)
class Initiative(Panel):
    template = "sword_of_terra/initiative.html"

    round: int
    briefing: str
    upkeep: tuple[Fact, ...]
    ways: WaysToWin
    winner: WinnerKeys | None


@dataclass(frozen=True, kw_only=True)
class SideDone(Panel):
    """Every ship of the side has fired, but some could still do more."""

    template = "sword_of_terra/side_done.html"

    side: SideView
    referee: bool
    done: Done
    unspent: tuple[tuple[Seen, list[str]], ...]


def turn_order(view: BaseBattleView) -> TurnOrder | None:
    assert isinstance(view, BattleView)
    sides = {side.id: side for side in view.sides}
    order = tuple(sides[key] for key in view.order)
    doing = "to move" if view.step == "move" else "to attack"
    return TurnOrder(order, view.turn, doing, view.settings.turns == "unit") if order else None


def _initiative(situation: Situation[Battle]) -> Initiative:
    view, now = situation.view, situation.view.round
    since = {"wreck": now - 1, "prize": now - 1, "lapse": now, "reveal": now}
    return Initiative(
        key="initiative",
        round=now,
        briefing=view.briefing if now == 1 else "",
        upkeep=tuple(fact for fact in situation.recent if since.get(fact.kind) == fact.round),
        ways=WaysToWin(view.sides),
        winner=winner_keys(view, situation.viewer),
    )


def _has_fired(unit: Unit) -> bool:
    guns = [key for key, weapon in unit.weapons.items() if not weapon.is_launcher]
    return any(gun in unit.used.shots for gun in guns) if guns else unit.has_attacked


def play(situation: Situation[Battle]) -> Selection:
    battle, view, busy, viewer = situation.battle, situation.view, situation.busy, situation.viewer
    if battle.on_sheets:
        return on_sheets.play(situation)
    if situation.acts and battle.step == "initiative" and not busy:
        return Selection(_initiative(situation))
    if not situation.acts or battle.step not in ("move", "attack"):
        return Selection()
    if battle.quick_fight:
        # There is only one ship to board with, and one to board, so neither takes a tap.
        known = {"unit": RAIDER, "target": QUARRY}
        situation = replace(situation, choices={**known, **situation.choices})
    waiting = [u for u in ROUND.on_turn(battle, busy) if situation.acts_for(u.seat)]
    waiting = ROUND.able_first(battle, waiting)
    hidden = [u for u in ROUND.in_hiding(battle, busy) if situation.acts_for(u.seat)]
    free = {unit.id: unit for unit in (*waiting, *hidden)}
    # A ship that has fired is passed over, though it stays free to use whatever it has left.
    fresh = [u for u in waiting if battle.settings.turns == "unit" or not _has_fired(u)]
    unit = battle.units.get(situation.choices.get("unit", ""))
    out_of_turn = unit and (unit.activity == "waiting" or "anyway" in situation.choices)
    if not (unit and (unit.id in free or (viewer.is_referee and out_of_turn))):
        unit = next(iter(fresh), None)
    seen: dict[str, Seen] = {each.id: each for each in view.units}
    seen.update((each.id, each) for each in view.salvos)
    if unit:
        acting = Acting(situation, unit, situation.choices_for(unit.id), seen)
        objection = next(turn_objections(battle, busy, unit), "")
        if battle.step == "move":
            selection = moving.move(acting, objection, fresh)
        else:
            selection = aiming.attack(acting, objection, free)
        return replace(selection, unit=unit.id, free=tuple(free))
    if not waiting:
        return Selection(free=tuple(free))
    panel = SideDone(
        key="side-done",
        side=next(side for side in view.sides if side.id == view.turn),
        referee=viewer.is_referee,
        done=Done(side=view.turn, seat=viewer.seat),
        unspent=tuple((seen[key], aiming.unspent(each)) for key, each in free.items()),
    )
    return Selection(panel, free=tuple(free))
