"""A party's attack (terra.board): its roll, its casualties, and taking a prize (terra.prize)."""

from app.engine.actions.dice import Modifier, Roll
from app.engine.core.input_types import quoted
from app.engine.core.model import without
from app.engine.core.refusals import Gone, Malformed
from app.rulesets.sword_of_terra.boarding import missions, ratio_table
from app.rulesets.sword_of_terra.boarding.missions import Mission
from app.rulesets.sword_of_terra.boarding.parties import (
    Board,
    boarded_objections,
    boarder_objections,
    party_objections,
    require_alongside,
)
from app.rulesets.sword_of_terra.boarding.shares import shared
from app.rulesets.sword_of_terra.combat import attacks
from app.rulesets.sword_of_terra.combat.damage import damage, log_loss, lose_hull, take_effect
from app.rulesets.sword_of_terra.secrecy import in_the_open
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.state.units import Unit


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


def _by_ratio(table: BattleTable, unit: Unit, target: Unit, order: Board) -> None:
    roll = ratio_roll(unit, target, order.party)
    outcome = ratio_table.outcome(order.party, target.marines, table.roll(roll) - roll.bonus)
    lost, killed = outcome.attacker_losses, outcome.defender_losses
    survivors = _casualties(table, unit, target, order, outcome.result, lost=lost, killed=killed)
    damage(table, target.id, outcome.hull_damage, 1, "side", unit.seat)
    if outcome.captured:
        _take(table, unit, target, survivors)


def _mission(table: BattleTable, unit: Unit, target: Unit, order: Board, mission: Mission) -> None:
    settings, party = table.state.settings, order.party
    too_few = party < missions.least_capture_party(settings, target.marines)
    doomed = mission == "capture" and too_few and table.state.sheets == "closed"
    if not table.roll(mission_roll(table.state, unit, target, party, mission)) or doomed:
        lost = missions.failure_losses(settings, mission, party)
        _casualties(table, unit, target, order, f"the {mission} fails", lost=lost, killed=0)
        return
    defenders = 0 if order.objective else target.marines  # A raid for an objective kills nobody.
    killed = missions.kills(settings, mission, party, defenders)
    _casualties(table, unit, target, order, f"the {mission} succeeds", lost=0, killed=killed)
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
    _remove_marines(table, shares)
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


def _remove_marines(table: BattleTable, marines: dict[str, int]) -> None:
    for key, gone in marines.items():
        change(table, key, marines=max(0, table.state.units[key].marines - gone))


def _take(table: BattleTable, unit: Unit, target: Unit, crew: dict[str, int]) -> None:
    _remove_marines(table, crew)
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
