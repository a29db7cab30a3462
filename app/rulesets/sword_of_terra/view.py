"""The position as a viewer sees it. It reads stored values, and runs no rule."""

from typing import TypeVar

from pydantic import SerializeAsAny

from app.engine import sight
from app.engine.model import Frozen, until_changed
from app.engine.position import SETUP, Viewer
from app.engine.words import signed
from app.rulesets.sword_of_terra.battle import Battle
from app.rulesets.sword_of_terra.settings import Settings
from app.rulesets.sword_of_terra.units import (
    LAPSES,
    Arc,
    Fate,
    Kind,
    Lapse,
    System,
    Unit,
    Weapon,
)

WEAR_NAMES = {
    "thrust": "Thrust",
    "turning_cost": "Turning Cost",
    "armor_fore": "fore Armor",
    "armor_side": "side Armor",
    "armor_aft": "aft Armor",
}


class UnitView(sight.PieceView):
    """What anyone can tell of a unit by looking at the table."""

    kind: Kind
    fate: Fate
    has_attacked: bool
    captor: str | None
    prize: bool
    objectives: tuple[str, ...]


class SheetView(UnitView):
    """A unit with its whole sheet."""

    design: str
    hidden: bool
    hull_points: int
    hull_pending: int
    threshold: int
    target_number: int
    armor_fore: int
    armor_side: int
    armor_aft: int
    thrust: int
    turning_cost: int
    turning_distance: float
    run_owed: float
    marines: int
    accuracy: int
    points: int
    built: dict[str, int]
    weapons: dict[str, Weapon]
    shots: dict[str, int]
    systems: dict[str, System]
    this_round: tuple[Lapse, ...]
    next_round: tuple[Lapse, ...]
    reminders: tuple[str, ...]
    effects: tuple[str, ...]
    """Everything that now hinders it, in a few words each."""


V = TypeVar("V", bound=UnitView)


class SalvoView(Frozen):
    id: str
    tag: str
    side: str
    target: str
    missiles: int
    moves: int
    arrived: Arc | None


class SalvoSheetView(SalvoView):
    speed: float
    power: int
    damage: int
    target_number: int


class SideView(sight.SideView):
    command_rating: int


class BattleView(sight.EngagementView):
    settings: Settings
    units: tuple[SerializeAsAny[UnitView], ...]
    salvos: tuple[SerializeAsAny[SalvoView], ...]


def _effects(unit: Unit) -> tuple[str, ...]:
    effects = [f"{LAPSES[lapse]} this round" for lapse in unit.this_round]
    effects += [f"{LAPSES[lapse]} next round" for lapse in unit.next_round]
    effects += [f"Accuracy {signed(unit.accuracy)}"] * bool(unit.accuracy)
    for stat, name in WEAR_NAMES.items():
        if wear := getattr(unit, stat) - unit.built[stat]:
            effects.append(f"{name} {signed(wear)}")
    effects += [f"{w.lost} {w.name} lost" for w in unit.weapons.values() if w.lost]
    effects += [f"{s.name} lost" for s in unit.systems.values() if s.destroyed]
    return (*effects, *unit.reminders)


def _listed(view: type[V], unit: Unit, **worked_out: object) -> V:
    stored = (field for field in view.model_fields if field not in (*worked_out, "prize"))
    prize = {"prize": unit.side != unit.first_side}
    return view.model_validate(
        {field: getattr(unit, field) for field in stored} | worked_out | prize
    )


@until_changed
def _from_outside(unit: Unit) -> UnitView:
    return _listed(UnitView, unit, closed=True, hull_left=None)


@until_changed
def _with_sheet(unit: Unit) -> UnitView:
    pending, shots = unit.pending.hull, unit.used.shots
    return _listed(
        SheetView, unit, closed=False, hull_pending=pending, shots=shots, effects=_effects(unit)
    )


def see_battle(battle: Battle, busy: frozenset[str], viewer: Viewer) -> BattleView:
    own = battle.side_of(viewer)

    def insider(side: str) -> bool:
        return viewer.is_referee or side == own

    def reads(side: str) -> bool:
        return battle.sheets == "open" or insider(side)

    # A hidden ship is in view from declaring its attack, though the position says so only after.
    declared = {
        key: unit.but(hidden=False)
        for key, unit in battle.units.items()
        if key in busy and unit.hidden
    }
    # Until the game begins, any ship may yet be hidden.
    units = {
        key: _with_sheet(unit) if reads(unit.side) else _from_outside(unit)
        for key, unit in (battle.units | declared).items()
        if insider(unit.side) or not (unit.hidden or battle.step == SETUP)
    }
    salvos = (
        (SalvoSheetView if reads(salvo.side) else SalvoView).model_validate(
            salvo, from_attributes=True
        )
        for salvo in battle.salvos.values()
    )
    return BattleView(
        **sight.in_common(battle, SideView, units),
        settings=battle.settings,
        units=tuple(units.values()),
        salvos=tuple(salvos),
    )
