"""One ship's fire at one target: what bears (ft.arc), and fire controls (ft.firecon)."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from app.engine.actions.questions import Choice, Option
from app.engine.battle.plotting import measured
from app.engine.core.input_types import Distance, Id, quoted
from app.engine.core.model import Frozen
from app.engine.core.position import find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.boarding.people import behind_markers
from app.rulesets.full_thrust.combat import attacks, damage, measuring
from app.rulesets.full_thrust.secrecy import in_the_open
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.ships import Harm, Ship, System
from app.rulesets.full_thrust.systems.records import ARCS, Arc
from app.rulesets.full_thrust.systems.registry import CORE, SYSTEMS, WEAPONS
from app.rulesets.full_thrust.turn.activation import (
    ShipAction,
    firing_objections,
    record,
    require_turn,
)

ARC_NAMES: dict[Arc, str] = {
    "F": "Fore",
    "FS": "Fore starboard",
    "AS": "Aft starboard",
    "A": "Aft",
    "AP": "Aft port",
    "FP": "Fore port",
}
BEYOND = 999


class Shot(Frozen):
    weapon: Id
    system: Id = ""
    """What an aimed weapon aims at: a system's or a BF's id, or a kind such as `drive`."""


class Fire(ShipAction):
    """With no `shots`, everything that bears but the weapons that must be aimed."""

    type: Literal["fire"] = "fire"
    target: Id
    range: Distance | None = None
    arc: Arc | None = None
    shots: Annotated[tuple[Shot, ...], Field(max_length=500)] = ()

    @property
    def particulars(self) -> str:
        said = [f"within {self.range:g} MU"] if self.range is not None else []
        return ", ".join([*said, f"arc {self.arc}"] if self.arc else said)


class Bearing(NamedTuple):
    """Either may be None where it is unknown, or does not matter."""

    range: float | None
    arc: Arc | None


def free_firecons(ship: Ship) -> int:
    return max(0, len(ship.working("firecon")) - ship.used.firecons)


def reach(weapon: System) -> float:
    return inf if weapon.record.manual else weapon.reach


def can_fire(battle: Battle, ship: Ship) -> bool:
    armed = free_firecons(ship) and not ship.used.teleported and ship.ready(*WEAPONS)
    return bool(armed) and battle.may_fire(ship)


def farthest(ship: Ship) -> float:
    return max((reach(ship.systems[key]) for key in ship.ready(*WEAPONS)), default=0)


def targets(battle: Battle, ship: Ship, among: Iterable[Ship] | None = None) -> Iterator[Ship]:
    """Of the ships in sight. By tape, any enemy may turn out to be in range."""
    for each in battle.in_sight() if among is None else among:
        if any(target_objections(battle, ship, each)):
            continue
        if not ship.place or bearing_guns(battle, ship, known_bearing(battle, ship, each)):
            yield each


def known_bearing(battle: Battle, ship: Ship, target: Ship, guns: Sequence[str] = ()) -> Bearing:
    """By the map. On the line between two arcs, it is in the one where more of the guns bear."""
    if not (ship.place and target.place):
        return Bearing(None, None)
    arcs, distance = measuring.arcs_to(ship.place, target.place), measuring.gap(ship, target)

    def firing(arc: Arc) -> int:
        bearing = bearing_guns(battle, ship, Bearing(distance, arc))
        return sum(key in guns or not guns for key in bearing)

    return Bearing(distance, max(arcs, key=firing) if arcs[1:] else arcs[0])


def target_objections(battle: Battle, ship: Ship, target: Ship) -> Iterator[str]:
    if target.side == ship.side:
        yield f"{target} is on the same side."
    elif not battle.on_table(target):
        yield f"{target} is {'destroyed' if target.destroyed else 'out of the game'}."
    elif target.id in ship.used.targets:
        yield f"{ship} has already fired at {target}: all its fire at one target is one attack."


def aft_is_blind(battle: Battle, ship: Ship) -> bool:
    rule = battle.settings.aft_fire
    return rule == "forbidden" or (rule == "coasting" and ship.used.thrust)


def range_bands(ship: Ship, guns: Sequence[str]) -> dict[float, str]:
    """The far edge of each band in which these weapons do the same, with its name."""
    fitted = [ship.systems[key] for key in guns]
    spans = ((gun.record.attack.band, gun.reach) for gun in fitted if gun.record.attack)
    edges = sorted({edge for band, most in spans for edge in range(band, most + 1, band)})
    bands = {float(far): f"{near}–{far}" for near, far in zip([0, *edges], edges, strict=False)}
    if edges and any(gun.record.manual for gun in fitted):
        bands[BEYOND] = f"Over {edges[-1]}"
    return bands


def arc_matters(battle: Battle, ship: Ship, guns: Sequence[str]) -> bool:
    return aft_is_blind(battle, ship) or any(ship.systems[key].arcs != ARCS for key in guns)


def hindrance(battle: Battle, ship: Ship, key: str, bearing: Bearing) -> str:
    """Why a weapon cannot fire, as it would follow the weapon's name. Blank if it can."""
    gun = ship.systems[key]
    if not gun.working:
        return "is spent" if gun.spent else "is knocked out"
    if key in ship.used.systems:
        return "has already fired this turn"
    if (bearing.range or 0) > reach(gun):
        return f"reaches only {reach(gun):g} MU"
    if (bearing.range or 0) > ship.fire_limit:
        return f"fires only to {ship.fire_limit:g} MU, unless its ship is ordered to go active"
    if bearing.arc and bearing.arc not in gun.arcs:
        return f"bears only {listed(gun.arcs)}, not {bearing.arc}"
    if bearing.arc == "A" and aft_is_blind(battle, ship):
        thrust = " on a turn when it used thrust" if battle.settings.aft_fire == "coasting" else ""
        return f"cannot fire through the aft arc{thrust}"
    return ""


def shot_objections(battle: Battle, ship: Ship, key: str, bearing: Bearing) -> Iterator[str]:
    if why := hindrance(battle, ship, key, bearing):
        yield f"{ship.systems[key].name} {why}."


def bearing_guns(battle: Battle, ship: Ship, bearing: Bearing) -> list[str]:
    return [
        key for key in ship.ready(*WEAPONS) if not any(shot_objections(battle, ship, key, bearing))
    ]


def firecons_for(ship: Ship, shots: Sequence[Shot]) -> int:
    """One for each system aimed at, and one for all the other weapons."""
    return len({s.system if ship.systems[s.weapon].record.aimed else None for s in shots})


def firecon_objections(ship: Ship, shots: Sequence[Shot]) -> Iterator[str]:
    needed, free = firecons_for(ship, shots), free_firecons(ship)
    if needed > max(1, free):
        yield f"That takes {counted(needed, 'fire control')}, and {ship} has {free} free."


def aim_points(target: Ship) -> list[str]:
    """The systems and BFs that an aimed weapon can pick out."""
    systems = (k for k, each in target.systems.items() if each.kind not in CORE and each.working)
    return [*systems, *(bf.id for bf in target.aboard if not behind_markers(target, bf))]


def _check_shots(ship: Ship, target: Ship, shots: Sequence[Shot], closed: bool) -> None:
    if len({shot.weapon for shot in shots}) < len(shots):
        raise Malformed("A weapon is named more than once.")
    for shot in shots:
        gun = find(ship.systems, shot.weapon, "weapon")
        if not gun.record.is_weapon:
            raise Malformed(f"{gun.name} is not fired at ships.")
        if not gun.record.aimed:
            continue
        mark, name = target.systems.get(shot.system), gun.record.name.lower()
        if (mark.kind if mark and not closed else shot.system) in CORE:
            raise Malformed(f"A {name} cannot aim at a core system.")
        named = () if closed else (*target.systems, *(bf.id for bf in target.aboard))
        if shot.system not in (*SYSTEMS, "marine", *named):
            raise Malformed(f"A {name} names one system, and {quoted(shot.system)} is none.")


def _measure(table: BattleTable, ship: Ship, target: Ship, command: Fire) -> Bearing:
    guns = [shot.weapon for shot in command.shots] or ship.ready(*WEAPONS)
    known = known_bearing(table.state, ship, target, guns)
    distance = measured(table, "range", command.range, known.range)
    arc = measured(table, "arc", command.arc, known.arc)
    if distance is None and (bands := range_bands(ship, guns)):
        options = [Option(id=f"{far:g}", label=name) for far, name in bands.items()]
        if BEYOND not in bands:
            options.append(Option(id=str(BEYOND), label="Farther"))
        text = f"How many MU from {ship} to {target}?"
        distance = float(table.measure(_asking(ship, "range", "ft.beam", text, options)))
    if arc is None and arc_matters(table.state, ship, guns):
        options = [Option(id=each, label=each, note=name) for each, name in ARC_NAMES.items()]
        text = f"Which of the arcs of {ship} is {target} in?"
        answer = table.measure(_asking(ship, "arc", "ft.arc", text, options))
        arc = next(each for each in ARCS if each == answer)
    return Bearing(distance, arc)


def _asking(ship: Ship, purpose: str, rule: str, text: str, options: list[Option]) -> Choice:
    return Choice(
        rule=rule, unit=ship.id, purpose=purpose, seat=ship.seat, text=text, options=tuple(options)
    )


def fire(table: BattleTable, command: Fire) -> None:
    ship, target = in_the_open(table, command.unit, command.target)
    battle, table.title = table.state, f"{ship} fires at {target}"
    _check_shots(ship, target, command.shots, battle.sheets == "closed")
    require_turn(table, ship, "fire", "do that when ships fire")
    table.heed(firing_objections(battle, ship))
    table.heed(target_objections(battle, ship, target))
    table.require(not ship.used.teleported, f"{ship} has used a teleporter, which ends its fire.")
    table.require(free_firecons(ship), f"{ship} has no fire control free for another target.")
    bearing = _measure(table, ship, target, command)
    plain_guns = (
        k for k in bearing_guns(battle, ship, bearing) if not ship.systems[k].record.aimed
    )
    shots = command.shots or tuple(Shot(weapon=key) for key in plain_guns)
    if not shots:
        raise Gone(f"Nothing on {ship} bears at that range, in that arc.")
    for shot in shots:
        table.heed(shot_objections(battle, ship, shot.weapon, bearing))
    table.heed(firecon_objections(ship, shots))
    harm, shots = _shoot(table, ship, target, shots, bearing.range or 0)
    needed = firecons_for(ship, shots)
    keys = [shot.weapon for shot in shots]
    for key in (each for each in keys if ship.systems[each].record.one_shot):
        put(table, table.state.unit(ship.id).with_system(key, spent=True))
    aimed = (*ship.used.targets, target.id)
    record(table, command, "fire", *keys, targets=aimed, firecons=ship.used.firecons + needed)
    if battle.settings.free_fire and battle.step == "fire":
        damage.leave_pending(table, target, harm, "ft.free-fire")
    else:
        damage.suffer(table, target.id, harm)


def _shoot(
    table: BattleTable, ship: Ship, target: Ship, shots: Sequence[Shot], distance: float
) -> tuple[Harm, tuple[Shot, ...]]:
    """With the shots that were fired, which are fewer if the rest were called off."""
    pools: dict[tuple[str, str], dict[str, str]] = {}
    for shot in shots:
        gun = ship.systems[shot.weapon]
        pool = pools.setdefault((gun.kind, gun.name if gun.record.manual else ""), {})
        pool[shot.weapon] = shot.system
    harm, fired = Harm(), set[str]()
    for number, pool in enumerate(pools.values()):
        if number and not table.goes_on(str(number)):
            break
        harm += attacks.fire_together(table, ship, target, pool, distance)
        fired |= pool.keys()
    table.stopping_point = None  # What follows comes of all the weapons together.
    return harm, tuple(shot for shot in shots if shot.weapon in fired)
