"""Sending marines across (terra.board), and taking a prize (terra.prize)."""

from collections.abc import Iterator
from typing import Literal

from app.engine.actions.dice import Modifier, Roll
from app.engine.actions.questions import Choice, Option
from app.engine.battle.plotting import measured
from app.engine.battle.turns import UnitCommand
from app.engine.core.input_types import Distance, Id, Name, Positive, quoted
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted
from app.engine.space.geometry import within
from app.rulesets.sword_of_terra.boarding import missions, ratio_table
from app.rulesets.sword_of_terra.boarding.missions import Mission
from app.rulesets.sword_of_terra.combat import attacks, measuring
from app.rulesets.sword_of_terra.combat.damage import damage, log_loss, lose_hull, take_effect
from app.rulesets.sword_of_terra.secrecy import in_the_open
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.state.units import Unit

REACH = 1
LARGEST_PARTY = 99


class Board(UnitCommand):
    """A game with missions needs `mission`. A raid with no `objective` goes for the defenders."""

    type: Literal["board"] = "board"
    target: Id
    marines: Positive
    range: Distance | None = None
    mission: Mission | None = None
    objective: Name | None = None

    @property
    def particulars(self) -> str:
        return ", ".join(
            filter(None, [counted(self.marines, "marine"), self.mission, self.objective])
        )


def boarder_objections(unit: Unit) -> Iterator[str]:
    if unit.is_wing:
        yield f"{unit} is a wing, and only ships and stations board."
    if unit.captor:
        yield f"{unit} has just been taken, and cannot board until next round."
    if unit.used.boarded:
        yield f"{unit} has already boarded this round."
    if not unit.marines:
        yield f"{unit} has no marines."


def boarded_objections(target: Unit) -> Iterator[str]:
    if target.is_wing:
        yield f"{target} is a wing, and cannot be boarded."
    if target.captor:
        yield f"{target} has just been taken, and cannot be boarded until next round."


def alongside(unit: Unit, target: Unit) -> bool:
    """Unless the map says otherwise."""
    return within(unit.place, target.place, REACH)


def party_objections(battle: Battle, unit: Unit, target: Unit, party: Board) -> Iterator[str]:
    if party.marines > unit.marines:
        yield f"{unit} has only {counted(unit.marines, 'marine')}."
    least = missions.least_capture_party(battle.settings, target.marines)
    # terra.closed: a refusal would give the defenders' number away, so the party goes, and fails.
    if party.mission == "capture" and party.marines < least and battle.sheets == "open":
        yield f"Against {target.marines} defenders, a capture needs a party of at least {least}."


def ways_to_board(battle: Battle, unit: Unit, target: Unit, marines: int) -> list[Board]:
    """One command for each thing that a party alongside could try."""
    gap = None if unit.place and target.place else REACH
    party = Board(unit=unit.id, target=target.id, marines=min(marines, LARGEST_PARTY), range=gap)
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
    gap = measured(table, "range", command.range, measuring.range_to(unit, target))
    near = _alongside(table, unit, target) if gap is None else gap <= REACH
    table.require(near, f"{unit} must be within {REACH}″ of {target} to board it.")
    change(table, unit.id, used=unit.used.but(boarded=True))
    if command.mission:
        _mission(table, unit, target, command, command.mission)
    else:
        _by_ratio(table, unit, target, command.marines)


def _check_mission(battle: Battle, target: Unit, command: Board) -> None:
    if command.unit == command.target:
        raise Malformed("A ship cannot board itself.")
    if command.objective and command.mission != "raid":
        raise Malformed("Only a raid carries off an objective.")
    if battle.settings.boarding == "missions" and not command.mission:
        raise Gone("This game boards by missions: name a raid, a sabotage or a capture.")
    if battle.settings.boarding == "ratio" and command.mission:
        raise Gone("This game boards by the ratio table, which has no missions.")
    if command.objective and command.objective not in target.objectives:
        raise Gone(f"{quoted(command.objective)} is not aboard {target}.")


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


def _by_ratio(table: BattleTable, unit: Unit, target: Unit, party: int) -> None:
    roll = ratio_roll(unit, target, party)
    outcome = ratio_table.outcome(party, target.marines, table.roll(roll) - roll.bonus)
    _casualties(table, unit, target, party, outcome.result, *outcome[1:3])
    damage(table, target.id, outcome.hull_damage, 1, "side", unit.seat)
    if outcome.captured:
        _take(table, unit, target, party - outcome.attacker_losses)


def _mission(table: BattleTable, unit: Unit, target: Unit, order: Board, mission: Mission) -> None:
    settings, party = table.state.settings, order.marines
    too_few = party < missions.least_capture_party(settings, target.marines)
    doomed = mission == "capture" and too_few and table.state.sheets == "closed"
    if not table.roll(mission_roll(table.state, unit, target, party, mission)) or doomed:
        lost = missions.failure_losses(settings, mission, party)
        _casualties(table, unit, target, party, f"the {mission} fails", lost, 0)
        return
    defenders = 0 if order.objective else target.marines  # A raid for an objective kills nobody.
    killed = missions.kills(settings, mission, party, defenders)
    _casualties(table, unit, target, party, f"the {mission} succeeds", 0, killed)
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
        _take(table, unit, target, party)


def _casualties(
    table: BattleTable, unit: Unit, target: Unit, party: int, result: str, lost: int, killed: int
) -> None:
    change(table, unit.id, marines=max(0, unit.marines - lost))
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
    )


def _take(table: BattleTable, unit: Unit, target: Unit, survivors: int) -> None:
    change(table, unit.id, marines=max(0, table.state.units[unit.id].marines - survivors))
    prize = table.state.units[target.id].taken(unit.seat, survivors, unit.id)
    table.state = table.state.with_unit(prize)
    table.say(
        "capture",
        f"{target} is taken, with a prize crew of {survivors}.",
        "terra.prize",
        target=target,
        detail="It changes sides in the End Phase, and fires for its old side until then.",
    )
