"""The lab's answers. The command line, the API and the page all show these."""

from functools import lru_cache
from typing import get_args

from app.engine.core.model import Frozen
from app.engine.odds import exact
from app.engine.odds.exact import Chances
from app.lab.questions import Assault, Boarding, Conditions, Volley
from app.rulesets.full_thrust.odds import crossing_odds, fight_odds
from app.rulesets.full_thrust.odds.crossing_odds import Way
from app.rulesets.full_thrust.systems.beam_dice import as_beams, d6
from app.rulesets.sword_of_terra import quick_fight
from app.rulesets.sword_of_terra.boarding import ratio_table
from app.rulesets.sword_of_terra.boarding.missions import Mission, least_capture_party
from app.rulesets.sword_of_terra.odds import boarding_odds
from app.rulesets.sword_of_terra.odds.boarding_odds import MissionOdds


class Face(Frozen):
    face: int
    result: str
    attacker_losses: int
    defender_losses: int
    hull_damage: int
    captured: bool


class Losses(Frozen):
    """On average."""

    attackers: float
    defenders: float


class Persisting(Frozen):
    """If the survivors board again every round, until the ship is taken or they are all lost."""

    capture: float
    mean_rounds: float


class Ratio(Frozen):
    outcomes: tuple[Face, ...]
    modifier: int
    results: dict[str, float]
    capture: float
    harm: float
    win: float
    losses: Losses
    persisting: Persisting


class Missions(Frozen):
    raid: float
    sabotage: float
    capture: float
    least_capture_party: int
    losses: dict[Mission, Losses]


class Ohlson(Frozen):
    capture: float
    repelled: float
    both_lost: float
    mean_rounds: float
    rounds: Chances
    """Item k is the chance that it ends after exactly k rounds."""
    delivered: float
    losses: Losses
    systems_given_up: float

    @property
    def lengths(self) -> dict[str, float]:
        few = {"No fight": 0, "1 round": 1, "2 rounds": 2}
        exactly = {name: sum(self.rounds[n : n + 1]) for name, n in few.items()}
        return exactly | {"3 or more": sum(self.rounds[3:])}


class Crossing(Frozen):
    way: Way
    gear: str
    mass: int
    points: int
    delivered: float
    delivered_per_point: float
    lost_on_the_way: float
    capture: float


class Ways(Frozen):
    ways: tuple[Crossing, ...]

    def share_of_best(self, crossing: Crossing) -> float:
        best = max(each.delivered_per_point for each in self.ways)
        return crossing.delivered_per_point / (best or 1)


class Beams(Frozen):
    mean: float
    chances: Chances


def boarding(asked: Boarding) -> Ratio | Missions | Ohlson:
    if asked.rules == "ohlson":
        return ohlson(asked)
    return ratio(asked) if asked.rules == "ratio" else missions(asked)


def ratio(asked: Assault) -> Ratio:
    numbers = asked.attackers, asked.defenders
    table = boarding_odds.by_table(*numbers)
    faces = zip(ratio_table.FACES, table.outcomes, strict=True)
    return Ratio(
        outcomes=tuple(Face(face=face, **outcome._asdict()) for face, outcome in faces),
        modifier=ratio_table.RATIO_MODIFIERS[ratio_table.column(*numbers)],
        results=table.results,
        capture=table.capture,
        harm=table.harm,
        win=table.win,
        losses=Losses(attackers=table.attacker_losses, defenders=table.defender_losses),
        persisting=Persisting(**boarding_odds.siege(*numbers)._asdict()),
    )


def missions_against(
    asked: Conditions, defenders: int, parties: range
) -> list[dict[Mission, MissionOdds]]:
    hull = quick_fight.Hull(points=2, threshold=0, lost=int(asked.damaged))
    battle = quick_fight.position(parties[-1], defenders, hull, asked.terra_settings)
    unit, target = battle.units.values()
    return [
        {
            each: boarding_odds.by_mission(battle, unit, target, n, each)
            for each in get_args(Mission)
        }
        for n in parties
    ]


def missions(asked: Assault) -> Missions:
    (tried,) = missions_against(asked, asked.defenders, range(asked.attackers, asked.attackers + 1))
    return Missions(
        raid=tried["raid"].chance,
        sabotage=tried["sabotage"].chance,
        capture=tried["capture"].chance,
        least_capture_party=max(1, least_capture_party(asked.terra_settings, asked.defenders)),
        losses={
            mission: Losses(attackers=each.attacker_losses, defenders=each.defender_losses)
            for mission, each in tried.items()
        },
    )


def landing(asked: Conditions, attackers: int) -> Chances:
    if asked.way == "aboard":
        return exact.certainly(attackers)
    return crossing_odds.delivered(
        asked.way, attackers, asked.pds, asked.teleporters_for(attackers)
    )


_forecast = lru_cache(maxsize=64)(fight_odds.forecast)


def _lost_on_the_way(asked: Assault, delivered: float) -> float:
    """Those for whom a teleporter has no place stay safely at home."""
    return 0.0 if asked.way == "teleporter" else max(0.0, asked.attackers - delivered)


def ohlson(asked: Assault) -> Ohlson:
    aboard = landing(asked, asked.attackers)
    fight, delivered = _forecast(aboard, asked.defenders, asked.systems), exact.mean(aboard)

    def spent(had: float, left: Chances) -> float:
        return max(0.0, had - exact.mean(left))

    return Ohlson(
        **fight.verdict._asdict(),
        mean_rounds=exact.mean(fight.rounds),
        rounds=exact.without_tail(fight.rounds),
        delivered=delivered,
        losses=Losses(
            attackers=_lost_on_the_way(asked, delivered) + spent(delivered, fight.attackers_left),
            defenders=spent(asked.defenders, fight.defenders_left),
        ),
        systems_given_up=spent(asked.systems, fight.systems_left),
    )


def ways(asked: Assault) -> Ways:
    return Ways(ways=tuple(_crossing(asked.but(way=way), way) for way in get_args(Way)))


def _crossing(asked: Assault, way: Way) -> Crossing:
    fight, teleporters = ohlson(asked), asked.teleporters_for(asked.attackers)
    outfit = crossing_odds.outfit(way, asked.attackers, teleporters, asked.teleporter_points)
    return Crossing(
        way=way,
        **outfit._asdict(),
        delivered=fight.delivered,
        delivered_per_point=fight.delivered / outfit.points,
        lost_on_the_way=_lost_on_the_way(asked, fight.delivered),
        capture=fight.capture,
    )


def beams(asked: Volley) -> Beams:
    damage = exact.scores(as_beams(d6("ft.beam", "", None, "", "", asked.dice), asked.screen))
    return Beams(mean=exact.mean(damage), chances=exact.without_tail(damage))
