"""The odds that a game's page shows. Each is None unless the viewer may read all that it uses."""

from itertools import groupby
from typing import NamedTuple, get_args

from app.engine.core.position import Viewer
from app.engine.odds import exact, live
from app.engine.odds.live import MOST_DICE, Prospect, may_read
from app.rulesets.sword_of_terra.boarding.missions import Mission
from app.rulesets.sword_of_terra.boarding.parties import LARGEST_PARTY, Board
from app.rulesets.sword_of_terra.combat import fire, measuring
from app.rulesets.sword_of_terra.combat.damage import to_damage
from app.rulesets.sword_of_terra.combat.fire import Fire
from app.rulesets.sword_of_terra.odds import boarding_odds, damage_odds
from app.rulesets.sword_of_terra.odds.damage_odds import DamageOdds
from app.rulesets.sword_of_terra.ordnance.salvos import Launch
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import FACINGS, Facing, Salvo, Unit

MOST_HULL_POINTS = 30
"""With `MOST_DICE`, this keeps a volley's sums short."""


class Volley(NamedTuple):
    hits: Prospect
    by_facing: dict[Facing, DamageOdds]
    """For the side struck or, until that is known, for each."""
    missiles_left: Prospect | None = None


class Band(NamedTuple):
    """Sizes of party that have the same chances."""

    least: int
    most: int
    chances: dict[str, float]


def _open_to(battle: Battle, viewer: Viewer, *ids: str) -> bool:
    pieces = map(battle.target, ids)
    return all(may_read(battle, viewer, p.side, isinstance(p, Unit) and p.hidden) for p in pieces)


def _too_stout(target: Unit) -> bool:
    """A paper target's hull is only a tally, and brings no effects."""
    return target.hull_left > MOST_HULL_POINTS and not target.paper


def volley(battle: Battle, viewer: Viewer, command: Fire) -> Volley | None:
    if not _open_to(battle, viewer, command.unit, command.target):
        return None
    unit, target = battle.unit(command.unit), battle.target(command.target)
    cloud = measuring.clouded(battle, unit, target) if command.cloud is None else command.cloud
    rolls = [fire.to_hit(unit, shot, target, bool(cloud)) for shot in command.shots]
    if not 0 < sum(roll.count for roll in rolls) <= MOST_DICE:
        return None
    each_hits = [exact.scores(roll) for roll in rolls]
    hits = exact.total(each_hits)
    if isinstance(target, Salvo):
        left = exact.left_of(target.missiles, hits)
        return Volley(live.prospect(hits), {}, live.prospect(left))
    if _too_stout(target):
        return None
    by_facing = {}
    for facing in [fire.stronger_facing(target, command.facing)] if command.facing else FACINGS:
        attacks = (
            damage_odds.attack(
                scored,
                fire.to_pierce(unit, shot, 1, target, facing),
                unit.weapons[shot.weapon].damage,
                target,
            )
            for shot, scored in zip(command.shots, each_hits, strict=True)
        )
        by_facing[facing] = damage_odds.of_attacks(attacks, target, facing, battle.settings)
    return Volley(live.prospect(hits), by_facing)


def salvo(battle: Battle, viewer: Viewer, command: Launch) -> dict[Facing, DamageOdds] | None:
    """If every missile arrives."""
    if not _open_to(battle, viewer, command.unit, command.target):
        return None
    launcher, target = (
        battle.unit(command.unit).weapons[command.weapon],
        battle.unit(command.target),
    )
    if launcher.missiles > MOST_DICE or _too_stout(target):
        return None
    by_facing = {}
    for facing in FACINGS:
        roll = to_damage("", launcher.power, launcher.missiles, target, facing)
        strike = damage_odds.attack(exact.certainly(roll.count), roll, launcher.damage, target)
        by_facing[facing] = damage_odds.of_attacks([strike], target, facing, battle.settings)
    return by_facing


def parties(battle: Battle, viewer: Viewer, command: Board) -> list[Band] | None:
    """For every size of party that the ship could send, with those who join it."""
    if not _open_to(battle, viewer, command.unit, command.target):
        return None
    unit, target = battle.unit(command.unit), battle.unit(command.target)

    def chances(party: int) -> dict[str, float]:
        if battle.settings.boarding == "ratio":
            table = boarding_odds.by_table(party, target.marines)
            return {"Taken": table.capture, "Taken or holed": table.harm, "Any win": table.win}
        return {
            mission.capitalize(): boarding_odds.by_mission(
                battle, unit, target, party, mission
            ).chance
            for mission in get_args(Mission)[::-1]
        }

    joining = command.party - command.marines
    sizes = range(joining + 1, joining + min(unit.free_marines, LARGEST_PARTY) + 1)
    bands = ((alike, list(band)) for alike, band in groupby(sizes, chances))
    return [Band(band[0], band[-1], alike) for alike, band in bands]
