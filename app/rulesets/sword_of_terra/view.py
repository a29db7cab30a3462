"""The position as a viewer sees it. It reads stored values, and runs no rule."""

from pydantic import SerializeAsAny

from app.engine.battle import base_views
from app.engine.core.model import seen_as
from app.engine.core.position import SETUP, Viewer
from app.engine.core.words import signed
from app.engine.space.geometry import Place
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.settings import Settings
from app.rulesets.sword_of_terra.state.units import (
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


class UnitView(base_views.PieceView):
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
    paper: bool
    hull_points: int
    hull_pending: int
    checks_due: int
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


class SalvoView(base_views.SalvoView):
    missiles: int
    moves: int
    arrived: Arc | None
    trail: tuple[Place, ...]


class SalvoSheetView(SalvoView):
    speed: float
    power: int
    damage: int
    target_number: int


class SideView(base_views.SideView):
    command_rating: int


class BattleView(base_views.BaseBattleView):
    settings: Settings
    units: tuple[SerializeAsAny[UnitView], ...]
    salvos: tuple[SerializeAsAny[SalvoView], ...]


def _effects(unit: Unit) -> tuple[str, ...]:
    effects = [f"{LAPSES[lapse]} this round" for lapse in unit.this_round]
    effects += [f"{LAPSES[lapse]} next round" for lapse in unit.next_round]
    if unit.accuracy:
        effects.append(f"Accuracy {signed(unit.accuracy)}")
    for stat, name in WEAR_NAMES.items():
        if wear := getattr(unit, stat) - unit.built[stat]:
            effects.append(f"{name} {signed(wear)}")
    effects += [f"{w.lost} {w.name} lost" for w in unit.weapons.values() if w.lost]
    effects += [f"{s.name} lost" for s in unit.systems.values() if s.destroyed]
    return (*effects, *unit.reminders)


def _from_outside(unit: Unit) -> UnitView:
    return seen_as(UnitView, unit, closed=True, hull_left=None)


def _with_sheet(unit: Unit) -> UnitView:
    return seen_as(
        SheetView,
        unit,
        closed=False,
        hull_pending=unit.pending.hull,
        shots=unit.used.shots,
        effects=_effects(unit),
    )


def see_battle(
    battle: Battle, busy: frozenset[str], viewer: Viewer, once: base_views.Once = base_views.afresh
) -> BattleView:
    inside = battle.sides if viewer.is_referee else [battle.side_of(viewer)]
    read = battle.sides if battle.sheets == "open" else inside

    def unit_view(unit: Unit) -> UnitView:
        if unit.side in read:
            return once(("sheet", unit.id), lambda: _with_sheet(unit))
        return _from_outside(unit)

    # A hidden ship is in view from declaring its attack, though the position says so only after.
    declared = {k: u.but(hidden=False) for k, u in battle.units.items() if k in busy and u.hidden}
    # Until the game begins, any ship may yet be hidden.
    units = {
        key: unit_view(unit)
        for key, unit in (battle.units | declared).items()
        if unit.side in inside or not (unit.hidden or battle.step == SETUP)
    }
    return seen_as(
        BattleView,
        battle,
        **base_views.in_common(battle, SideView, units, set(filter(None, read))),
        units=tuple(units.values()),
        salvos=tuple(
            seen_as(
                SalvoSheetView if salvo.side in read else SalvoView,
                salvo,
                target=salvo.target if salvo.target in units else None,
            )
            for salvo in battle.salvos.values()
            if viewer.is_referee or battle.in_sight(salvo, battle.side_of(viewer))
        ),
    )
