"""The odds of a boarding action, by the ratio table (terra.ratio) or a mission (terra.mission)."""

from functools import cache
from typing import NamedTuple

from app.engine.odds import exact
from app.rulesets.sword_of_terra.boarding import missions, ratio_table
from app.rulesets.sword_of_terra.boarding.assault import mission_roll
from app.rulesets.sword_of_terra.boarding.missions import Mission
from app.rulesets.sword_of_terra.boarding.ratio_table import FACES, RESULTS, Outcome
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import Unit


class TableOdds(NamedTuple):
    outcomes: tuple[Outcome, ...]
    """One for each face of the die."""
    results: dict[str, float]
    """Every row of the table, the worst first."""
    capture: float
    harm: float
    """The ship is taken, or loses a Hull Point."""
    win: float
    """Any result better than a Draw."""
    attacker_losses: float
    defender_losses: float


class Siege(NamedTuple):
    """The survivors board again every round, until they take the ship or are all lost."""

    capture: float
    mean_rounds: float


class MissionOdds(NamedTuple):
    chance: float
    attacker_losses: float
    defender_losses: float


@cache
def by_table(attackers: int, defenders: int) -> TableOdds:
    outcomes = tuple(ratio_table.outcome(attackers, defenders, face) for face in FACES)
    names, fell = [row.result for row in RESULTS], [each.result for each in outcomes]
    return TableOdds(
        outcomes,
        results={name: fell.count(name) / len(FACES) for name in names},
        capture=sum(each.captured for each in outcomes) / len(FACES),
        harm=sum(each.captured or each.hull_damage > 0 for each in outcomes) / len(FACES),
        win=sum(names.index(name) > names.index("Draw") for name in fell) / len(FACES),
        attacker_losses=sum(each.attacker_losses for each in outcomes) / len(FACES),
        defender_losses=sum(each.defender_losses for each in outcomes) / len(FACES),
    )


@cache
def siege(attackers: int, defenders: int) -> Siege:
    """Damage to the ship is left out. A face on which nobody falls only costs a round."""
    if not attackers:
        return Siege(0, 0)
    outcomes = by_table(attackers, defenders).outcomes
    onward = [
        Siege(1, 0)
        if each.captured
        else siege(attackers - each.attacker_losses, defenders - each.defender_losses)
        for each in outcomes
        if each.captured or each.attacker_losses or each.defender_losses
    ]
    rounds = len(outcomes) + sum(each.mean_rounds for each in onward)
    return Siege(sum(each.capture for each in onward) / len(onward), rounds / len(onward))


def by_mission(
    battle: Battle, unit: Unit, target: Unit, party: int, mission: Mission
) -> MissionOdds:
    """A raid goes for the defenders. A party too small for a capture does not set out."""
    settings, defenders = battle.settings, target.marines
    if mission == "capture" and party < missions.least_capture_party(settings, defenders):
        return MissionOdds(0.0, 0.0, 0.0)
    chance = exact.success(mission_roll(battle, unit, target, party, mission))
    lost = missions.failure_losses(settings, mission, party)
    killed = missions.kills(settings, mission, party, defenders)
    return MissionOdds(chance, (1 - chance) * lost, chance * killed)
