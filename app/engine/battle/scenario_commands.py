"""Changing a game's scenario: its briefing, its ways to win and its reinforcements."""

from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.table import Table
from app.engine.battle import reinforcements, zones
from app.engine.battle.base import BaseBattle, E, Side
from app.engine.battle.conditions import USUAL_SHARE, Condition, Due, Goal, Holding
from app.engine.battle.setup import MOST_UNITS, Correction, SetFields, log_correction
from app.engine.battle.way_words import describe
from app.engine.core.input_types import (
    BLANK_IS_NOUGHT,
    MOST_POINTS,
    NO_BLANKS,
    NUMBER,
    Id,
    Label,
    Notes,
    Positive,
)
from app.engine.core.position import SETUP, find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted
from app.engine.space.edges import Edge

MOST_CONDITIONS = 20
NEEDS = {
    "ship": "a ship",
    "objective": "an objective. Put one on a ship first",
    "zone": "a zone. Put a marker on the table first",
}


Round = Annotated[int, Field(ge=1, le=999), NUMBER]
ShipIds = Annotated[tuple[Id, ...], Field(max_length=MOST_UNITS), NO_BLANKS]
HowMany = Annotated[int, Field(ge=0, le=MOST_UNITS), NUMBER, BLANK_IS_NOUGHT]
Share = Annotated[int, Field(ge=1, le=100), NUMBER]
Worth = Annotated[int, Field(ge=0, le=MOST_POINTS), NUMBER, BLANK_IS_NOUGHT]


class AddCondition(Correction):
    type: Literal["add_condition"] = "add_condition"
    side: Id
    goal: Goal
    unit: Id = ""
    units: ShipIds = ()
    count: HowMany = 0
    edge: Edge | Literal[""] = ""
    ftl: bool | None = None
    objective: Label = ""
    zone: Id = ""
    share: Share = USUAL_SHARE
    points: Worth = 0
    from_round: Positive = 1
    instead_of: Condition | None = None


class RemoveCondition(Correction):
    type: Literal["remove_condition"] = "remove_condition"
    side: Id
    condition: Condition


class SetScenario(SetFields):
    type: Literal["set_scenario"] = "set_scenario"
    briefing: Notes | None = None
    plays_on: bool | None = None


class SetDue(SetFields):
    """Makes a ship a reinforcement, or changes what is given of one. A blank takes a value away."""

    type: Literal["set_due"] = "set_due"
    unit: Id
    in_round: Annotated[int, Field(ge=0, le=999), NUMBER, BLANK_IS_NOUGHT] | None = None
    after: Id | None = None
    delay: Positive | None = None
    edge: Edge | Literal[""] | None = None
    ftl: bool | None = None
    unseen: bool | None = None


class CorrectZone(Correction):
    """Who held a zone when an earlier round ended, or by tape this one. Blank for nobody."""

    type: Literal["correct_zone"] = "correct_zone"
    zone: Id
    in_round: Round
    side: Id = ""


def condition_of(battle: BaseBattle, command: AddCondition) -> Condition:
    given = command.model_dump(include=set(Condition.model_fields))
    way = Condition.model_validate(given | {"round": command.from_round}).trimmed()
    if command.unit and command.units:
        raise Malformed("Give either `unit` or `units`, not both.")
    for lacking in way.lacks():
        raise Malformed(f"That way to win needs {NEEDS[lacking]}.")
    if command.points and not way.points:
        raise Malformed("Only a ship, an objective or a zone can be worth points.")
    for key in way.ships:
        battle.unit(key)
    if way.zone:
        find(battle.terrain, way.zone, "zone")
    if way.needed > len(way.ships):
        named = counted(len(way.ships), "ship")
        raise Malformed(f"That way to win names {named}, so it cannot need {way.needed}.")
    return way


def _sharing(battle: BaseBattle, side: Side, way: Condition) -> tuple[list[Side], str]:
    """Whose way to win it is, and what to call them. Points are counted once, for everybody."""
    if way.goal == "points":
        return list(battle.sides.values()), "every side"
    return [side], str(side)


def _supersedes(new: Condition, old: Condition) -> bool:
    """A zone can be judged in several rounds. Anything else has one round to count from."""
    return new == (old if new.zone else old.but(round=new.round))


def add_condition(table: Table[E], command: AddCondition) -> None:
    way = condition_of(table.state, command)
    if command.instead_of and command.instead_of != way:
        remove_condition(table, RemoveCondition(side=command.side, condition=command.instead_of))
    battle, side = table.state, table.state.side(command.side)
    if sum(not _supersedes(way, old) for old in side.conditions) >= MOST_CONDITIONS:
        raise Malformed(f"A side has at most {MOST_CONDITIONS} ways to win.")
    sharing, who = _sharing(battle, side, way)
    for each in sharing:
        kept = (old for old in each.conditions if not _supersedes(way, old))
        table.state = table.state.with_side(each.but(conditions=(*kept, way)))
    table.title = f"A way to {'score' if way.points else 'win'} for {who}"
    log_correction(
        table, f"{table.title}: {describe(battle, way, str)}.", battle.terms.victory_rule
    )


def remove_condition(table: Table[E], command: RemoveCondition) -> None:
    side = table.state.side(command.side)
    if command.condition not in side.conditions:
        raise Gone(f"{side} has no such way to win.")
    sharing, who = _sharing(table.state, side, command.condition)
    for each in sharing:
        kept = tuple(condition for condition in each.conditions if condition != command.condition)
        table.state = table.state.with_side(each.but(conditions=kept))
    text = f"No longer a way to win for {who}: {describe(table.state, command.condition, str)}."
    log_correction(table, text, table.state.terms.victory_rule)


def set_scenario(table: Table[E], command: SetScenario) -> None:
    if command.briefing not in (None, table.state.briefing):
        table.state = table.state.but(briefing=command.briefing or "")
        log_correction(table, "The briefing is changed.")
    if command.plays_on not in (None, table.state.plays_on):
        table.state = table.state.but(plays_on=bool(command.plays_on))
        text = f"Once the game is decided, {'play goes on' if command.plays_on else 'it ends'}."
        log_correction(table, text, table.state.terms.ways_rule)


def set_due(table: Table[E], command: SetDue) -> None:
    battle, unit = table.state, table.state.unit(command.unit)
    if unit.lost or unit.escaped or unit.id in table.busy:
        raise Gone(f"{unit} is out of the game, or in the middle of an action.")
    if battle.step != SETUP and not unit.hidden:
        raise Gone(f"{unit} is already in sight. Hide it first.")
    if command.after and battle.unit(command.after) is unit:
        raise Malformed(f"{unit} cannot wait for its own loss.")
    if command.ftl:
        reinforcements.check_jump(battle, command.edge or "")
    due = unit.due or Due()
    due = due.but(edge="") if command.ftl else due.but(ftl=False) if command.edge else due
    if command.after not in (None, due.after):
        due = due.but(lost_in=None)
    if command.in_round is not None:
        due = due.but(round=command.in_round or None)
    due = due.but(**command.model_dump(include=command.given() - {"unit", "in_round"}))
    awaited = battle.units.get(due.after)
    table.state = battle.with_unit(unit.but(due=due, hidden=True))
    text = f"{unit} is due {reinforcements.when(battle, due, str(awaited))}."
    log_correction(table, text, battle.terms.reinforcements_rule)


def correct_zone(table: Table[E], command: CorrectZone) -> None:
    battle, zone = table.state, find(table.state.terrain, command.zone, "zone")
    side = battle.side(command.side).id if command.side else ""
    now = command.in_round == battle.round
    if command.in_round > battle.round or (now and battle.step != "end"):
        raise Gone(f"{battle.terms.round.capitalize()} {command.in_round} has not ended.")
    if now and zones.sides_in(battle, zone.id) is not None:
        raise Gone(f"The map shows who is in {zone}. Move the ships instead.")
    zones.record(table, Holding(zone=zone.id, round=command.in_round, side=side))
