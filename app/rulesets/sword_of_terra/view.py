"""The position as a viewer sees it. It reads stored values, and runs no rule."""

from app.engine.model import Frozen, until_changed
from app.engine.position import DiceMode, Seat, Viewer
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
    id: str
    name: str
    tag: str
    squadron: str
    side: str
    seat: str
    design: str
    kind: Kind
    fate: Fate
    activity: Activity
    has_attacked: bool
    destroyed: bool
    captor: str | None
    prize: bool
    hull_points: int
    hull_left: int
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
    objectives: tuple[str, ...]
    this_round: tuple[Lapse, ...]
    next_round: tuple[Lapse, ...]
    reminders: tuple[str, ...]
    effects: tuple[str, ...]
    """Everything that now hinders it, in a few words each."""


class SalvoView(Frozen):
    id: str
    tag: str
    side: str
    target: str
    missiles: int
    speed: float
    power: int
    damage: int
    target_number: int
    moves: int
    arrived: Arc | None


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
    settings: Settings
    order: tuple[str, ...]
    turn: str | None
    sides: tuple[SideView, ...]
    seats: tuple[Seat, ...]
    units: tuple[UnitView, ...]
    salvos: tuple[SalvoView, ...]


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


@until_changed
def see_unit(unit: Unit) -> UnitView:
    worked_out = {
        "prize": unit.side != unit.first_side,
        "hull_pending": unit.pending.hull,
        "shots": unit.used.shots,
        "effects": _effects(unit),
    }
    listed = (field for field in UnitView.model_fields if field not in worked_out)
    return UnitView.model_validate({field: getattr(unit, field) for field in listed} | worked_out)


def see_battle(battle: Battle, viewer: Viewer) -> BattleView:
    """Sword of Terra is played with open sheets, so every viewer sees the same."""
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
            ),
        )
        for side in battle.sides.values()
    )
    salvos = (SalvoView.model_validate(s, from_attributes=True) for s in battle.salvos.values())
    return BattleView(
        round=battle.round,
        phase=battle.phase,
        step=battle.step,
        briefing=battle.briefing,
        dice=battle.dice,
        settings=battle.settings,
        order=battle.order,
        turn=battle.turn,
        sides=tuple(sides),
        seats=tuple(battle.seats.values()),
        units=tuple(see_unit(unit) for unit in battle.units.values()),
        salvos=tuple(salvos),
    )
