"""One ship's fire at one target: what bears (ft.arc), and fire controls (ft.firecon)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from app.engine.actions.questions import Choice, Option
from app.engine.battle.base import rules_of
from app.engine.battle.plotting import measured
from app.engine.core.input_types import Distance, Id, quoted
from app.engine.core.model import Frozen, once_for, until_changed
from app.engine.core.position import find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted, listed
from app.engine.space.proximity import ProximityIndex
from app.rulesets.full_thrust.boarding.people import behind_markers
from app.rulesets.full_thrust.combat import attacks, damage, measuring
from app.rulesets.full_thrust.secrecy import in_the_open
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put
from app.rulesets.full_thrust.state.designs import ARCS, CORE, GUNS, KINDS, Arc
from app.rulesets.full_thrust.state.ships import Harm, Ship, System
from app.rulesets.full_thrust.turn.activation import (
    Deed,
    command_objections,
    record,
    turn_objections,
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
    """What a needle beam aims at: a system's or a BF's id, or a kind such as `drive`."""


class Fire(Deed):
    """With no `shots`, everything that bears but needle beams, which must be aimed."""

    type: Literal["fire"] = "fire"
    target: Id
    range: Distance | None = None
    arc: Arc | None = None
    shots: Annotated[tuple[Shot, ...], Field(max_length=500)] = ()

    @property
    def particulars(self) -> str:
        within = [f"within {self.range:g} MU"] if self.range is not None else []
        return ", ".join(within + [f"arc {self.arc}"] * bool(self.arc))


class Bearing(NamedTuple):
    """Either may be None where it is unknown, or does not matter."""

    range: float | None
    arc: Arc | None


def free_firecons(ship: Ship) -> int:
    return max(0, len(ship.working("firecon")) - ship.used.firecons)


def can_fire(battle: Battle, ship: Ship) -> bool:
    return _armed(ship) and battle.in_command(ship)


@until_changed
def _armed(ship: Ship) -> bool:
    return bool(free_firecons(ship) and not ship.used.teleported and ship.ready(*GUNS))


def targets(battle: Battle, ship: Ship) -> Iterator[Ship]:
    enemies = _enemies(battle, ship.side).near(ship.place, _farthest(ship))
    fresh = (each for each in enemies if each.id not in ship.used.targets)
    rules = rules_of(battle)
    return (each for each in fresh if _bears(rules, ship, each)) if ship.place else fresh


@once_for
def _enemies(battle: Battle, side: str) -> ProximityIndex[Ship]:
    return ProximityIndex(each for each in battle.in_sight() if each.side != side)


@until_changed
def _bears(rules: Battle, ship: Ship, target: Ship) -> bool:
    return bool(bearing_guns(rules, ship, known_bearing(rules, ship, target)))


@until_changed
def _farthest(ship: Ship) -> float:
    return max((attacks.reach(ship.systems[key]) for key in ship.ready(*GUNS)), default=0)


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
    edges = sorted({edge for gun in fitted for edge in attacks.band_edges(gun)})
    bands = {float(far): f"{near}–{far}" for near, far in zip([0, *edges], edges, strict=False)}
    if edges and any(gun.kind == "manual_weapon" for gun in fitted):
        bands[BEYOND] = f"Over {edges[-1]}"
    return bands


def arc_matters(battle: Battle, ship: Ship, guns: Sequence[str]) -> bool:
    return aft_is_blind(battle, ship) or any(ship.systems[key].arcs != ARCS for key in guns)


def shot_objections(battle: Battle, ship: Ship, key: str, bearing: Bearing) -> Iterator[str]:
    gun = ship.systems[key]
    if not gun.working:
        yield f"{gun.name} is {'spent' if gun.spent else 'knocked out'}."
    elif key in ship.used.systems:
        yield f"{gun.name} has already fired this turn."
    elif (bearing.range or 0) > attacks.reach(gun):
        yield f"{gun.name} reaches only {attacks.reach(gun):g} MU."
    elif bearing.arc and bearing.arc not in gun.arcs:
        yield f"{gun.name} bears only {listed(gun.arcs)}, not {bearing.arc}."
    elif bearing.arc == "A" and aft_is_blind(battle, ship):
        thrust = " on a turn when it used thrust" * (battle.settings.aft_fire == "coasting")
        yield f"{gun.name} cannot fire through the aft arc{thrust}."


def bearing_guns(battle: Battle, ship: Ship, bearing: Bearing) -> list[str]:
    return [
        key for key in ship.ready(*GUNS) if not any(shot_objections(battle, ship, key, bearing))
    ]


def firecons_for(ship: Ship, shots: Sequence[Shot]) -> int:
    """ft.needle: one for each system aimed at, and one for all the other weapons."""
    return len({s.system if ship.systems[s.weapon].kind == "needle" else None for s in shots})


def needle_marks(target: Ship) -> list[str]:
    systems = (k for k, each in target.systems.items() if each.kind not in CORE and each.working)
    return [*systems, *(bf.id for bf in target.aboard if not behind_markers(target, bf))]


def _check_shots(ship: Ship, target: Ship, shots: Sequence[Shot], closed: bool) -> None:
    if len({shot.weapon for shot in shots}) < len(shots):
        raise Malformed("A weapon is named more than once.")
    for shot in shots:
        gun = find(ship.systems, shot.weapon, "weapon")
        if gun.kind not in GUNS:
            raise Malformed(f"{gun.name} is not fired at ships.")
        if gun.kind != "needle":
            continue
        mark = target.systems.get(shot.system)
        if (mark.kind if mark and not closed else shot.system) in CORE:
            raise Malformed("A needle beam cannot aim at a core system.")
        named = () if closed else (*target.systems, *(bf.id for bf in target.aboard))
        if shot.system not in (*KINDS, "marine", *named):
            raise Malformed(f"A needle beam names one system, and {quoted(shot.system)} is none.")


def _measure(table: BattleTable, ship: Ship, target: Ship, command: Fire) -> Bearing:
    guns = [shot.weapon for shot in command.shots] or ship.ready(*GUNS)
    known = known_bearing(table.state, ship, target, guns)
    distance = measured(table, "range", command.range, known.range)
    arc = measured(table, "arc", command.arc, known.arc)
    if distance is None and (bands := range_bands(ship, guns)):
        options = [Option(id=f"{far:g}", label=name) for far, name in bands.items()]
        options += [Option(id=str(BEYOND), label="Farther")] * (BEYOND not in bands)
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
    table.heed(turn_objections(battle, table.busy, ship, "fire"))
    table.heed(command_objections(battle, ship))
    table.heed(target_objections(battle, ship, target))
    table.require(not ship.used.teleported, f"{ship} has used a teleporter, which ends its fire.")
    table.require(free_firecons(ship), f"{ship} has no fire control free for another target.")
    bearing = _measure(table, ship, target, command)
    plain_guns = (
        k for k in bearing_guns(battle, ship, bearing) if ship.systems[k].kind != "needle"
    )
    shots = command.shots or tuple(Shot(weapon=key) for key in plain_guns)
    if not shots:
        raise Gone(f"Nothing on {ship} bears at that range, in that arc.")
    for shot in shots:
        table.heed(shot_objections(battle, ship, shot.weapon, bearing))
    needed = firecons_for(ship, shots)
    table.require(
        needed <= max(1, free_firecons(ship)),
        f"That takes {counted(needed, 'fire control')}, and {ship} has {free_firecons(ship)} free.",
    )
    harm = _shoot(table, ship, target, shots, bearing.range or 0)
    keys = [shot.weapon for shot in shots]
    for key in (each for each in keys if ship.systems[each].kind == "submunition"):
        put(table, table.state.unit(ship.id).with_system(key, spent=True))
    aimed = (*ship.used.targets, target.id)
    record(table, command, "fire", *keys, targets=aimed, firecons=ship.used.firecons + needed)
    if battle.settings.free_fire and battle.step == "fire":
        _leave_pending(table, target, harm)
    else:
        damage.suffer(table, target.id, harm)


def _shoot(
    table: BattleTable, ship: Ship, target: Ship, shots: Sequence[Shot], distance: float
) -> Harm:
    pools: dict[tuple[str, str], list[System]] = {}
    for gun in (ship.systems[shot.weapon] for shot in shots):
        pools.setdefault((gun.kind, gun.name * (gun.kind == "manual_weapon")), []).append(gun)
    harm = Harm()
    for (kind, _), guns in pools.items():
        if kind == "torpedo":
            harm += attacks.fire_torpedoes(table, ship, target, guns, distance)
        elif kind == "needle":
            aims = [shot.system for shot in shots if ship.systems[shot.weapon].kind == kind]
            harm += attacks.fire_needles(table, ship, target, aims)
        elif kind == "manual_weapon":
            harm += attacks.fire_by_hand(table, ship, target, guns)
        else:
            harm += attacks.fire_beams(table, ship, target, guns, distance)
    return harm


def _leave_pending(table: BattleTable, target: Ship, harm: Harm) -> None:
    if harm != Harm():
        pending = change(table, target.id, pending=target.pending + harm).pending
        text = f"{target} has {pending.on_armour + pending.on_hull} damage pending."
        table.say("pending", text, "ft.free-fire")
