"""A unit that boards: how many marines go, and on what mission."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.actions.dice import Modifier
from app.engine.core.words import counted
from app.engine.panels.base import chosen, items
from app.rulesets.sword_of_terra.boarding import assault, missions, parties, ratio_table
from app.rulesets.sword_of_terra.boarding.parties import LARGEST_PARTY, Board, Contingent
from app.rulesets.sword_of_terra.odds import live
from app.rulesets.sword_of_terra.panels.acting import Acting, Attack, Heading, Seen, needs
from app.rulesets.sword_of_terra.state.units import Unit


class Way(NamedTuple):
    name: str
    """Also its action's."""
    objection: str
    needs: str = ""
    stakes: str = ""


class Ally(NamedTuple):
    ship: Seen
    sizes: range
    marines: int
    """None go unless it has been picked."""


class Ratio(NamedTuple):
    modifier: Modifier
    outcomes: tuple[ratio_table.Outcome, ...]


@dataclass(frozen=True, kw_only=True)
class Party(Attack):
    template = "sword_of_terra/board.html"

    quick_fight: bool
    by_tape: bool
    defenders: int | None
    sizes: range
    marines: int
    allies: tuple[Ally, ...]
    allies_shown: bool
    """By tape they might be any ships at all, so they wait to be asked for."""
    total: int
    odds: list[live.Band] | None
    by_missions: bool
    ways: tuple[Way, ...]
    ratio: Ratio | None


def _way(acting: Acting, target: Unit, command: Board) -> Way:
    battle, unit, settings = acting.battle, acting.unit, acting.battle.settings
    mission, marines = command.mission, command.party
    faults = parties.party_objections(battle, unit, target, command)
    objection = next(parties.boarded_objections(target), "") or next(faults, "")
    name = (mission or "board").capitalize()
    name += f" for {command.objective}" if command.objective else ""
    if mission is None or acting.blind:
        return Way(name, objection)
    roll = assault.mission_roll(battle, unit, target, marines, mission)
    kills = missions.raid_kills(settings, marines, target.marines)
    gains = {
        "capture": "Take the ship",
        "raid": f"Kill {counted(kills, 'defender')}",
        "sabotage": f"{counted(settings.sabotage_hull_points, 'Hull Point')} and "
        f"{counted(settings.sabotage_effects, 'damage effect')}",
    }
    gain = "Bring it back" if command.objective else gains[mission]
    losses = missions.failure_losses(settings, mission, marines)
    return Way(name, objection, needs(roll), f"{gain}. Fail, and lose {losses}. {roll.working}.")


def _sizes(unit: Unit) -> range:
    return range(1, min(unit.free_marines, LARGEST_PARTY) + 1)


def _allies(acting: Acting, target: Unit) -> Iterator[Ally]:
    """One that was picked, and can no longer go, stays for the rules to refuse."""
    battle, unit, seat = acting.battle, acting.unit, acting.situation.viewer.seat
    picked = items(acting.choices, "with")[: parties.MOST_JOINING]
    able = {ally.id for ally in parties.could_join(battle, unit, target)}
    for key, ally in battle.units.items():
        own = ally.side == unit.side and seat in (None, ally.seat) and key != unit.id
        if own and key in picked:
            said = chosen(acting.choices, f"party-{key}", range(1, LARGEST_PARTY + 1))
            yield Ally(acting.seen[key], _sizes(ally), said or len(_sizes(ally)) or 1)
        elif own and key in able:
            yield Ally(acting.seen[key], _sizes(ally), 0)


def party(acting: Acting, heading: Heading, target: Unit) -> Party:
    battle, unit = acting.battle, acting.unit
    sizes, allies = _sizes(unit), tuple(_allies(acting, target))
    joined = tuple(Contingent(unit=a.ship.id, marines=a.marines) for a in allies if a.marines)
    # More than it has left is for the rules to refuse.
    marines = chosen(acting.choices, "party", range(1, LARGEST_PARTY + 1)) or len(sizes) or 1
    commands = parties.ways_to_board(battle, unit, target, marines, joined)
    total = commands[0].party
    ways = tuple(_way(acting, target, command) for command in commands)
    by_missions, ratio = battle.settings.boarding == "missions", None
    if not (by_missions or acting.blind):
        outcomes = (ratio_table.outcome(total, target.marines, n) for n in ratio_table.FACES)
        ratio = Ratio(assault.ratio_roll(unit, target, total).modifiers[0], tuple(outcomes))
    return Party(
        key=heading.key,
        shown={**heading.shown, "party": str(marines)},
        actions={way.name: command for way, command in zip(ways, commands, strict=True)},
        heading=heading,
        quick_fight=battle.quick_fight,
        by_tape=not (battle.quick_fight or (unit.place and target.place)),
        defenders=None if acting.blind else target.marines,
        sizes=sizes,
        marines=marines,
        allies=allies,
        allies_shown=bool(unit.place or joined or items(acting.choices, "joint")),
        total=total,
        odds=live.parties(battle, acting.situation.viewer, commands[0]) if battle.odds else None,
        by_missions=by_missions,
        ways=ways,
        ratio=ratio,
    )
