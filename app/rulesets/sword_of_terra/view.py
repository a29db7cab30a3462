"""The position as a viewer sees it. It reads stored values, and runs no rule."""

from typing import TypeVar

from pydantic import SerializeAsAny

from app.engine.model import Frozen, until_changed
from app.engine.position import SETUP, DiceMode, Players, Seat, Sheets, Viewer
from app.engine.words import signed
from app.rulesets.sword_of_terra.battle import Battle, Condition
from app.rulesets.sword_of_terra.settings import Settings
from app.rulesets.sword_of_terra.units import (
    LAPSES,
    Activity,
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


class UnitView(Frozen):
    """What anyone can tell of a unit by looking at the table."""

    id: str
    name: str
    tag: str
    squadron: str
    side: str
    seat: str
    kind: Kind
    fate: Fate
    activity: Activity
    has_attacked: bool
    destroyed: bool
    captor: str | None
    prize: bool
    objectives: tuple[str, ...]
    closed: bool
    hull_left: int | None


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


class ConditionView(Frozen):
    text: str
    condition: Condition


class SideView(Frozen):
    id: str
    name: str
    colour: int
    command_rating: int
    conceded: bool
    score: int
    conditions: tuple[ConditionView, ...]


class BattleView(Frozen):
    round: int
    phase: str
    step: str
    briefing: str
    dice: DiceMode
    players: Players
    player_dice: bool
    sheets: Sheets
    settings: Settings
    order: tuple[str, ...]
    turn: str | None
    sides: tuple[SideView, ...]
    seats: tuple[Seat, ...]
    units: tuple[SerializeAsAny[UnitView], ...]
    salvos: tuple[SerializeAsAny[SalvoView], ...]


def describe(battle: Battle, condition: Condition) -> str:
    if condition.goal == "points":
        return f"have the most points when round {condition.round} ends"
    named = battle.units[condition.unit].name if condition.unit else ""
    text = {
        "last_side": "be the last side with a ship or a station",
        "defeat": f"destroy or capture {named}",
        "escape": f"get {named} off the table",
        "hold": f"hold {condition.objective}",
    }[condition.goal]
    return (
        f"{text}, at the end of round {condition.round} or later" if condition.round > 1 else text
    )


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
    sides = (
        SideView(
            id=side.id,
            name=side.name,
            colour=side.colour,
            command_rating=side.command_rating,
            conceded=side.conceded,
            score=side.score,
            conditions=tuple(
                ConditionView(text=describe(battle, condition), condition=condition)
                for condition in side.conditions
                if not condition.unit or condition.unit in units
            ),
        )
        for side in battle.sides.values()
    )
    salvos = (
        (SalvoSheetView if reads(salvo.side) else SalvoView).model_validate(
            salvo, from_attributes=True
        )
        for salvo in battle.salvos.values()
    )
    return BattleView(
        round=battle.round,
        phase=battle.phase,
        step=battle.step,
        briefing=battle.briefing,
        dice=battle.dice,
        players=battle.players,
        player_dice=battle.player_dice,
        sheets=battle.sheets,
        settings=battle.settings,
        order=battle.order,
        turn=battle.turn,
        sides=tuple(sides),
        seats=tuple(battle.seats.values()),
        units=tuple(units.values()),
        salvos=tuple(salvos),
    )
