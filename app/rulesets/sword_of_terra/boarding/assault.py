"""Sending marines across (terra.board, terra.joint), and taking a prize (terra.prize)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.dice import Modifier, Roll
from app.engine.actions.questions import Choice, Option
from app.engine.battle.plotting import measured
from app.engine.battle.terrain import in_the_way, sight_objections
from app.engine.battle.turns import UnitCommand
from app.engine.core.input_types import Distance, Id, Name, Positive, quoted
from app.engine.core.model import Frozen, without
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted
from app.engine.space.geometry import within
from app.rulesets.sword_of_terra.boarding import missions, ratio_table
from app.rulesets.sword_of_terra.boarding.missions import Mission
from app.rulesets.sword_of_terra.boarding.shares import shared
from app.rulesets.sword_of_terra.combat import attacks, measuring
from app.rulesets.sword_of_terra.combat.damage import damage, log_loss, lose_hull, take_effect
from app.rulesets.sword_of_terra.secrecy import in_the_open
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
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


def ratio_roll(unit: Unit, target: Unit, party: int) -> Roll:
    odds = ratio_table.column(party, target.marines)
    ratio = Modifier(amount=ratio_table.RATIO_MODIFIERS[odds], reason=f"odds {odds[0]}:{odds[1]}")
    outcomes = (ratio_table.outcome(party, target.marines, face) for face in range(1, 7))
    return Roll(
        rule="terra.ratio",
        unit=unit.id,
        purpose="boarding",
        seat=unit.seat,
        title=f"Boarding, {party} against {target.marines}",
        sides=6,
        modifiers=(ratio,),
        meanings=tuple(outcome.result for outcome in outcomes),
    )


def mission_roll(battle: Battle, unit: Unit, target: Unit, party: int, mission: Mission) -> Roll:
    edge = missions.edge(battle.settings, party, target.marines)
    difficulty = missions.difficulty(battle.settings, mission, target.past_threshold)
    return Roll(
        rule="terra.mission",
        unit=unit.id,
        purpose=mission,
        seat=unit.seat,
        title=f"{mission.capitalize()}, {party} against {target.marines}",
        sides=10,
        modifiers=(Modifier(amount=edge, reason="edge"),),
        target=Modifier(amount=difficulty, reason="Difficulty"),
    )


def board(table: BattleTable, command: Board) -> None:
    unit, _ = in_the_open(table, command.unit, command.target)
    battle, target = table.state, table.state.unit(command.target)
    _check_mission(battle, target, command)
    table.title = f"{unit} boards {target}"
    table.heed(attacks.attacker_objections(battle, table.busy, unit))
    table.heed(attacks.target_objections(battle, unit.side, target))
    table.heed([*boarder_objections(unit), *boarded_objections(target)])
    table.heed(party_objections(battle, unit, target, command))
    for ship in map(battle.unit, command.sent):
        require_alongside(table, ship, target, command.range, "board it")
        used = ship.used.but(boarded=True) if ship.id == unit.id else ship.used.but(joined=True)
        change(table, ship.id, used=used)
    if command.mission:
        _mission(table, unit, target, command, command.mission)
    else:
        _by_ratio(table, unit, target, command)


def _check_mission(battle: Battle, target: Unit, command: Board) -> None:
    if command.target in command.sent:
        raise Malformed("A ship cannot board itself.")
    if len(command.sent) <= len(command.joined_by):
        raise Malformed("A ship can be named only once in a party.")
    if command.objective and command.mission != "raid":
        raise Malformed("Only a raid carries off an objective.")
    if battle.settings.boarding == "missions" and not command.mission:
        raise Gone("This game boards by missions: name a raid, a sabotage or a capture.")
    if battle.settings.boarding == "ratio" and command.mission:
        raise Gone("This game boards by the ratio table, which has no missions.")
    if command.objective and command.objective not in target.objectives:
        raise Gone(f"{quoted(command.objective)} is not aboard {target}.")


def require_alongside(
    table: BattleTable, unit: Unit, target: Unit, said: float | None, so_as_to: str
) -> None:
    gap = measured(table, "range", said, measuring.range_to(unit, target))
    near = _alongside(table, unit, target) if gap is None else gap <= REACH
    table.require(near, f"{unit} must be within {REACH}″ of {target} to {so_as_to}.")
    table.heed(sight_objections(table.state, unit, target))


def _alongside(table: BattleTable, unit: Unit, target: Unit) -> bool:
    answer = table.measure(
        Choice(
            rule="terra.board",
            unit=unit.id,
            purpose="range",
            seat=unit.seat,
            text=f"Is {unit} within {REACH}″ of {target}?",
            options=(Option(id="yes", label="Yes"), Option(id="no", label="No")),
        )
    )
    return answer == "yes"


def _by_ratio(table: BattleTable, unit: Unit, target: Unit, order: Board) -> None:
    roll = ratio_roll(unit, target, order.party)
    outcome = ratio_table.outcome(order.party, target.marines, table.roll(roll) - roll.bonus)
    survivors = _casualties(table, unit, target, order, outcome.result, *outcome[1:3])
    damage(table, target.id, outcome.hull_damage, 1, "side", unit.seat)
    if outcome.captured:
        _take(table, unit, target, survivors)


def _mission(table: BattleTable, unit: Unit, target: Unit, order: Board, mission: Mission) -> None:
    settings, party = table.state.settings, order.party
    too_few = party < missions.least_capture_party(settings, target.marines)
    doomed = mission == "capture" and too_few and table.state.sheets == "closed"
    if not table.roll(mission_roll(table.state, unit, target, party, mission)) or doomed:
        lost = missions.failure_losses(settings, mission, party)
        _casualties(table, unit, target, order, f"the {mission} fails", lost, 0)
        return
    defenders = 0 if order.objective else target.marines  # A raid for an objective kills nobody.
    killed = missions.kills(settings, mission, party, defenders)
    _casualties(table, unit, target, order, f"the {mission} succeeds", 0, killed)
    if order.objective:
        left = list(target.objectives)
        left.remove(order.objective)
        change(table, target.id, objectives=tuple(left))
        change(table, unit.id, objectives=(*unit.objectives, order.objective))
        table.say(
            "objective", f"{unit} carries off {order.objective}.", "terra.mission", actor=unit
        )
    elif mission == "sabotage":
        log_loss(table, target.id, lose_hull(table, target.id, settings.sabotage_hull_points))
        for _ in range(settings.sabotage_effects):
            if not table.state.units[target.id].destroyed:
                take_effect(table, target.id, "side", unit.seat)
    elif mission == "capture":
        _take(table, unit, target, order.sent)


def _casualties(
    table: BattleTable, unit: Unit, target: Unit, order: Board, result: str, lost: int, killed: int
) -> dict[str, int]:
    """Gives each ship's survivors."""
    party, shares = order.party, shared(lost, order.sent)
    _part_with(table, shares)
    change(table, target.id, marines=target.marines - killed)
    text = f"{unit} boards {target}, {party} against {target.marines}: {result}."
    if lost or killed:
        text += f" The boarders lose {lost or 'none'}, the defenders {killed or 'none'}."
    table.say(
        "board",
        text,
        "terra.board",
        actor=unit,
        target=target,
        sent=party,
        attackers_lost=lost,
        defenders_lost=killed,
        own_lost=shares[unit.id],
    )
    for each in order.joined_by:
        ally, share = table.state.unit(each.unit), shares[each.unit]
        text = f"{ally} sent {each.marines} of the party against {target}"
        table.say(
            "joined",
            f"{text}, and loses {share or 'none'}.",
            "terra.joint",
            actor=ally,
            target=target,
            sent=each.marines,
            own_lost=share,
        )
    return {key: marines - shares[key] for key, marines in order.sent.items()}


def _part_with(table: BattleTable, marines: dict[str, int]) -> None:
    for key, gone in marines.items():
        change(table, key, marines=max(0, table.state.units[key].marines - gone))


def _take(table: BattleTable, unit: Unit, target: Unit, crew: dict[str, int]) -> None:
    _part_with(table, crew)
    survivors = sum(crew.values())
    prize = table.state.units[target.id].taken(
        unit.seat, survivors, unit.id, without(crew, unit.id)
    )
    table.state = table.state.with_unit(prize)
    table.say(
        "capture",
        f"{target} is taken, with a prize crew of {survivors}.",
        "terra.prize",
        target=target,
        detail="It changes sides in the End Phase, and fires for its old side until then.",
    )
