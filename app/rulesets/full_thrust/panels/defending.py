"""A ship looking after itself: point defence, the fight aboard, and repairs."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from app.engine.core.model import once_for
from app.rulesets.full_thrust.combat import point_defence, repairs
from app.rulesets.full_thrust.combat.point_defence import Assign, Assignment
from app.rulesets.full_thrust.panels.picking import Picks, picked
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Attacker
from app.rulesets.full_thrust.state.ships import Guard, Ship, System
from app.rulesets.full_thrust.systems.registry import DEFENCES

Weapon = Literal["pds", "beams"]
_NONE = Guard()


class Dial(NamedTuple):
    """How many of one weapon fire at one attacker, and the commands for one fewer or more."""

    label: str
    firing: int
    fewer: Assign | None
    more: Assign | None


class Battery(NamedTuple):
    ship: str
    threats: list[tuple[Attacker, list[Dial]]]


class Muster(NamedTuple):
    sides: list[str]
    repairs: int
    most_repairs: int


class Job(NamedTuple):
    key: str
    system: System
    parties: int


class RepairPlan(NamedTuple):
    jobs: list[Job]
    parties: int
    most: int = repairs.MOST_PARTIES


def _shifted(guard: Mapping[str, Guard], key: str, weapon: Weapon, by: int) -> dict[str, Guard]:
    before = guard.get(key, _NONE)
    after = {**guard, key: before.but(**{weapon: getattr(before, weapon) + by})}
    return {name: each for name, each in after.items() if each.pds or each.beams}


def _dial(battle: Battle, ship: Ship, guard: dict[str, Guard], key: str, weapon: Weapon) -> Dial:
    """With none to spare, one more is taken from wherever there are most."""
    counts = {name: getattr(each, weapon) for name, each in guard.items() if getattr(each, weapon)}
    tries = [_shifted(guard, key, weapon, 1)]
    donors = sorted((name for name in counts if name != key), key=lambda name: -counts[name])
    tries += [_shifted(tries[0], donor, weapon, -1) for donor in donors]
    more = next(
        (t for t in tries if not any(point_defence.guard_objections(battle, ship, t))), None
    )
    fewer = _shifted(guard, key, weapon, -1) if key in counts else None

    def command(then: dict[str, Guard] | None) -> Assign | None:
        if then is None:
            return None
        return Assign(unit=ship.id, guard={k: Assignment(**vars(each)) for k, each in then.items()})

    label = DEFENCES[weapon].title
    return Dial(label, counts.get(key, 0), command(fewer), command(more))


def batteries(battle: Battle, ships: list[Ship]) -> list[Battery]:
    return [_battery(battle, ship.id) for ship in ships]


@once_for
def _battery(battle: Battle, ship_id: str) -> Battery:
    ship = battle.units[ship_id]
    attackers = point_defence.in_reach(battle, ship)
    guard = {a.id: ship.used.guard[a.id] for a in attackers if a.id in ship.used.guard}
    threats = []
    for attacker in attackers:
        fitted: dict[Weapon, object] = {
            "pds": point_defence.defenders(ship, "pds"),
            "beams": attacker.target == ship.id and point_defence.defenders(ship, "beams"),
        }
        dials = [_dial(battle, ship, guard, attacker.id, w) for w in fitted if fitted[w]]
        threats.append((attacker, dials))
    return Battery(ship.id, threats)


def muster(battle: Battle, ship: Ship, picks: Picks) -> Muster:
    most = len(ship.people(ship.side, "crew")) if repairs.broken(battle, ship) else 0
    return Muster(battle.sides_aboard(ship), picked(picks, "repairs", range(most + 1)) or 0, most)


def repair_plan(battle: Battle, ship: Ship, picks: Picks) -> RepairPlan:
    """What has been picked comes first, and the most urgent of the rest get who is left."""
    left, broken = repairs.parties_of(ship), repairs.broken(battle, ship)
    wanted = {
        key: picked(picks, f"parties-{key}", range(repairs.MOST_PARTIES + 1)) for key in broken
    }
    plan = {}
    for key in sorted(broken, key=lambda key: (key != picks.get("last"), wanted[key] is None)):
        asked = wanted[key]
        plan[key] = min(left, repairs.MOST_PARTIES if asked is None else asked)
        left -= plan[key]
    return RepairPlan([Job(k, ship.systems[k], plan[k]) for k in broken], repairs.parties_of(ship))
