"""A boarding party: who may send or join one (terra.board, terra.joint), and against whom."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.questions import YES_OR_NO, Choice
from app.engine.battle.plotting import measured
from app.engine.battle.terrain import in_the_way, sight_objections
from app.engine.battle.turns import UnitCommand
from app.engine.core.input_types import Distance, Id, Name, Positive
from app.engine.core.model import Frozen
from app.engine.core.words import counted
from app.engine.space.geometry import within
from app.rulesets.sword_of_terra.boarding import missions
from app.rulesets.sword_of_terra.boarding.missions import Mission
from app.rulesets.sword_of_terra.combat import attacks, measuring
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable
from app.rulesets.sword_of_terra.state.units import Unit

REACH = 1
LARGEST_PARTY = 99
MOST_JOINING = 20


class Contingent(Frozen):
    unit: Id
    marines: Positive


class Board(UnitCommand):
    """A game with missions needs `mission`. A raid with no `objective` goes for the defenders."""

    type: Literal["board"] = "board"
    target: Id
    marines: Positive
    range: Distance | None = None
    mission: Mission | None = None
    objective: Name | None = None
    joined_by: Annotated[tuple[Contingent, ...], Field(max_length=MOST_JOINING)] = ()
    """Other ships' marines in the same party. `range` is then that of the farthest ship."""

    @property
    def sent(self) -> dict[str, int]:
        """By ship, the leader first."""
        return {self.unit: self.marines} | {each.unit: each.marines for each in self.joined_by}

    @property
    def party(self) -> int:
        return sum(self.sent.values())

    @property
    def particulars(self) -> str:
        party = counted(self.party, "marine")
        party += f" from {len(self.sent)} ships" if self.joined_by else ""
        return ", ".join(filter(None, [party, self.mission, self.objective]))


def boarder_objections(unit: Unit) -> Iterator[str]:
    if unit.is_wing:
        yield f"{unit} is a wing, and only ships and stations board."
    if unit.captor:
        yield f"{unit} has just been taken, and cannot board until next round."
    if unit.used.boarded or unit.used.joined:
        yield f"{unit} has already boarded this round."
    if not unit.marines:
        yield f"{unit} has no marines."
    elif not unit.free_marines:
        yield f"The marines aboard {unit} have only just come, and cannot cross again this round."


def number_objections(unit: Unit, marines: int) -> Iterator[str]:
    if marines > unit.free_marines:
        rested = " that did not cross this round" if unit.used.newcomers else ""
        yield f"{unit} has only {counted(unit.free_marines, 'marine')}{rested}."


def joining_objections(battle: Battle, leader: Unit, ally: Unit) -> Iterator[str]:
    if ally.side != leader.side:
        yield f"{ally} is not on the same side as {leader}."
    # terra.simultaneous: one that has been destroyed still boards, until its wreck is removed.
    if not (ally.fate == "in_play" if battle.on_sheets else battle.takes_part(ally)):
        yield f"{ally} takes no further part in the game."
    if ally.hidden:
        yield f"{ally} is hidden, so it can lead a party but not join one."
    if not attacks.may_attack(ally):
        yield f"{ally} cannot attack this round, from a damage effect."
    yield from boarder_objections(ally)


def could_join(battle: Battle, leader: Unit, target: Unit) -> list[Unit]:
    others = (u for u in battle.units.values() if u.side == leader.side and u.id != leader.id)
    near = (ally for ally in others if alongside(ally, target))
    near = (ally for ally in near if not in_the_way(battle, ally.place, target.place))
    return [ally for ally in near if not any(joining_objections(battle, leader, ally))]


def boarded_objections(target: Unit) -> Iterator[str]:
    if target.is_wing:
        yield f"{target} is a wing, and cannot be boarded."
    if target.captor:
        yield f"{target} has just been taken, and cannot be boarded until next round."


def alongside(unit: Unit, target: Unit) -> bool:
    """Unless the map says otherwise."""
    return within(unit.place, target.place, REACH)


def party_objections(battle: Battle, unit: Unit, target: Unit, party: Board) -> Iterator[str]:
    yield from number_objections(unit, party.marines)
    for each in party.joined_by:
        yield from joining_objections(battle, unit, battle.unit(each.unit))
        yield from number_objections(battle.unit(each.unit), each.marines)
    least = missions.least_capture_party(battle.settings, target.marines)
    # terra.closed: a refusal would give the defenders' number away, so the party goes, and fails.
    if party.mission == "capture" and party.party < least and battle.sheets == "open":
        yield f"Against {target.marines} defenders, a capture needs a party of at least {least}."


def ways_to_board(
    battle: Battle, unit: Unit, target: Unit, marines: int, joined_by: tuple[Contingent, ...] = ()
) -> list[Board]:
    """One command for each thing that a party alongside could try."""
    gap = None if unit.place and target.place else REACH
    party = Board(unit=unit.id, target=target.id, marines=min(marines, LARGEST_PARTY), range=gap)
    party = party.but(joined_by=joined_by)
    if battle.settings.boarding == "ratio":
        return [party]
    ways = [party.but(mission=mission) for mission in ("capture", "sabotage", "raid")]
    return ways + [party.but(mission="raid", objective=each) for each in target.objectives]


def require_alongside(
    table: BattleTable, unit: Unit, target: Unit, said: float | None, so_as_to: str
) -> None:
    gap = measured(table, "range", said, measuring.range_to(unit, target))
    near = _ask_if_alongside(table, unit, target) if gap is None else gap <= REACH
    table.require(near, f"{unit} must be within {REACH}″ of {target} to {so_as_to}.")
    table.heed(sight_objections(table.state, unit, target))


def _ask_if_alongside(table: BattleTable, unit: Unit, target: Unit) -> bool:
    answer = table.measure(
        Choice(
            rule="terra.board",
            unit=unit.id,
            purpose="range",
            seat=unit.seat,
            text=f"Is {unit} within {REACH}″ of {target}?",
            options=YES_OR_NO,
        )
    )
    return answer == "yes"
