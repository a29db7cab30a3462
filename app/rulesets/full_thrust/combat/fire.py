"""One ship's fire at one target: what bears (ft.arc), and fire controls (ft.firecon)."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from app.engine.actions.first_roll import Scored
from app.engine.actions.questions import Choice, Option
from app.engine.battle.plotting import measured
from app.engine.battle.terrain import sight_objections
from app.engine.core.input_types import Distance, Id, quoted
from app.engine.core.position import find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.boarding.people import behind_markers
from app.rulesets.full_thrust.combat import damage, dust, measuring, volleys, weapon_settings
from app.rulesets.full_thrust.combat.volleys import Shot as Shot
from app.rulesets.full_thrust.secrecy import in_the_open
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.records import ARCS, Arc
from app.rulesets.full_thrust.systems.registry import CORE, SYSTEMS, WEAPONS
from app.rulesets.full_thrust.turn.activation import (
    ShipAction,
    attack_objections,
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


class Fire(ShipAction, Scored):
    """With no `shots`, everything that bears but those that are aimed, or kept in reserve."""

    type: Literal["fire"] = "fire"
    target: Id
    range: Distance | None = None
    arc: Arc | None = None
    bears: bool = False
    """By tape, in place of `arc`: the target is in an arc of every weapon that is fired."""
    cloud: bool | None = None
    """By tape, true if the ship or its target is in a cloud."""
    shots: Annotated[tuple[Shot, ...], Field(max_length=500)] = ()

    @property
    def particulars(self) -> str:
        said = [f"within {self.range:g} MU"] if self.range is not None else []
        said += ["in a cloud"] if self.cloud else []
        return ", ".join(filter(None, [*said, self.arc and f"arc {self.arc}", self.rolled]))


class Bearing(NamedTuple):
    """The range and the arc may be None where they are unknown, or do not matter."""

    range: float | None
    arc: Arc | None
    stealth: int = 0
    """The target's, which shrinks every range band."""


def free_firecons(ship: Ship) -> int:
    """An advanced one counts as two."""
    fitted = sum(1 + ship.systems[key].advanced for key in ship.working("firecon"))
    return max(0, fitted - ship.used.firecons)


def needs_firecon(gun: System) -> bool:
    attack = gun.attack
    return attack is None or attack.fire_control


def must_aim(gun: System) -> bool:
    attack = gun.attack
    return bool(attack and attack.aimed)


def may_aim(ship: Ship, gun: System) -> bool:
    attack = gun.attack
    if attack and attack.when_aimed:
        return any(ship.systems[key].advanced for key in ship.working("firecon"))
    return must_aim(gun)


def in_reserve(gun: System) -> bool:
    """It fires only when it is named: it runs out, goes by hand, or is there for defence."""
    return bool(gun.shots or gun.record.manual or not needs_firecon(gun))


def joins_fire_all(gun: System) -> bool:
    return not (in_reserve(gun) or must_aim(gun))


def reach(weapon: System, stealth: int = 0) -> float:
    attack = weapon.attack
    return attack.farthest(weapon.rating, stealth) if attack else inf


def ready_guns(ship: Ship) -> list[str]:
    guns = ((key, ship.systems[key]) for key in ship.ready(*WEAPONS))
    return [key for key, gun in guns if gun.is_weapon and gun.turret not in ship.used.systems]


def is_futile(battle: Battle, gun: System, target: Ship) -> bool:
    """Anyone can see that it could do that ship no harm."""
    attack = gun.attack
    return bool(attack and attack.only_bare and battle.sheets == "open" and not target.cover.bare)


def usable_guns(ship: Ship) -> list[str]:
    """With no fire control free, only those that need none."""
    ready = ready_guns(ship)
    return (
        ready if free_firecons(ship) else [k for k in ready if not needs_firecon(ship.systems[k])]
    )


def can_fire(battle: Battle, ship: Ship) -> bool:
    return not ship.used.teleported and battle.may_attack(ship) and bool(usable_guns(ship))


def farthest(ship: Ship) -> float:
    return max((reach(ship.systems[key]) for key in usable_guns(ship)), default=0)


def targets(battle: Battle, ship: Ship, among: Iterable[Ship] | None = None) -> Iterator[Ship]:
    """Of the ships in sight. By tape, any enemy may turn out to be in range."""
    usable = usable_guns(ship)
    for each in battle.in_sight() if among is None else among:
        if any(target_objections(battle, ship, each)):
            continue
        guns = usable
        if ship.place:
            guns = bearing_guns(battle, ship, known_bearing(battle, ship, each))
        if not all(is_futile(battle, ship.systems[key], each) for key in guns):
            yield each


def known_bearing(battle: Battle, ship: Ship, target: Ship, guns: Sequence[str] = ()) -> Bearing:
    """By the map. On the line between two arcs, it is in the one where more of the guns bear."""
    if not ((guns_at := ship.gun_place) and target.place):
        return Bearing(None, None, target.stealth)
    arcs, distance = measuring.arcs_to(guns_at, target.place), measuring.gap(ship, target)

    def firing(arc: Arc) -> int:
        bearing = bearing_guns(battle, ship, Bearing(distance, arc, target.stealth))
        return sum(key in guns or not guns for key in bearing)

    return Bearing(distance, max(arcs, key=firing) if arcs[1:] else arcs[0], target.stealth)


def target_objections(battle: Battle, ship: Ship, target: Ship) -> Iterator[str]:
    if target.side == ship.side:
        yield f"{target} is on the same side."
    elif not battle.on_table(target):
        yield f"{target} is {'destroyed' if target.destroyed else 'out of the game'}."
    elif target.id in ship.used.targets:
        yield f"{ship} has already fired at {target}: all its fire at one target is one attack."
    elif battle.terrain:
        yield from sight_objections(battle, ship, target)


def aft_is_blind(battle: Battle, ship: Ship) -> bool:
    return battle.settings.blinds_aft(ship.used.thrust)


def range_bands(ship: Ship, guns: Sequence[str], stealth: int = 0) -> dict[float, str]:
    """The far edge of each band in which these weapons do the same, with its name."""
    fitted = [ship.systems[key] for key in guns]
    spans = (attack.edges(gun.rating, stealth) for gun in fitted if (attack := gun.attack))
    edges = sorted({float(min(edge, ship.fire_limit)) for span in spans for edge in span})
    bands = {far: f"{near:g}–{far:g}" for near, far in zip([0, *edges], edges, strict=False)}
    if edges and any(gun.record.manual for gun in fitted):
        bands[BEYOND] = f"Over {edges[-1]:g}"
    return bands


def arc_matters(battle: Battle, ship: Ship, guns: Sequence[str]) -> bool:
    return aft_is_blind(battle, ship) or any(ship.systems[key].bears != ARCS for key in guns)


def hindrance(battle: Battle, ship: Ship, key: str, bearing: Bearing) -> str:
    """Why a weapon cannot fire, as it would follow the weapon's name. Blank if it can."""
    gun = ship.systems[key]
    if not gun.working:
        return "is spent" if gun.spent else "is knocked out"
    if key in ship.used.systems:
        return "has already fired this turn"
    if gun.turret in ship.used.systems:
        return "is in a turret that has had its one target"
    if (bearing.range or 0) > ship.fire_limit:
        return f"fires only to {ship.fire_limit:g} MU, unless its ship is ordered to go active"
    if (bearing.range or 0) > (far := reach(gun, bearing.stealth)):
        return f"reaches only {far:g} MU{' against that stealth' if bearing.stealth else ''}"
    if bearing.arc and bearing.arc not in gun.bears:
        return f"bears only {listed(gun.bears)}, not {bearing.arc}"
    if bearing.arc == "A" and aft_is_blind(battle, ship):
        thrust = " on a turn when it used thrust" if battle.settings.aft_fire == "coasting" else ""
        return f"cannot fire through the aft arc{thrust}"
    return ""


def shot_objections(battle: Battle, ship: Ship, key: str, bearing: Bearing) -> Iterator[str]:
    if why := hindrance(battle, ship, key, bearing):
        yield f"{ship.systems[key].name} {why}."


def bearing_guns(battle: Battle, ship: Ship, bearing: Bearing) -> list[str]:
    return [key for key in usable_guns(ship) if not hindrance(battle, ship, key, bearing)]


def firecons_for(ship: Ship, shots: Sequence[Shot]) -> int:
    """One for each system aimed at, and one for all the other weapons that need any."""
    guided = (shot for shot in shots if needs_firecon(ship.systems[shot.weapon]))
    return len({shot.system if _is_aimed(ship, shot) else None for shot in guided})


def _is_aimed(ship: Ship, shot: Shot) -> bool:
    attack = volleys.attack_of(ship.systems[shot.weapon], shot)
    return bool(attack and attack.aimed)


def firecon_objections(ship: Ship, shots: Sequence[Shot]) -> Iterator[str]:
    needed, free = firecons_for(ship, shots), free_firecons(ship)
    if needed and not free:
        yield _none_free(ship)
    elif needed > free:
        yield f"That takes {counted(needed, 'fire control')}, and {ship} has {free} free."
    for gun in (ship.systems[shot.weapon] for shot in shots if _is_aimed(ship, shot)):
        if not may_aim(ship, gun):
            yield f"{gun.name} needs an advanced fire control to aim at a system."


def _none_free(ship: Ship) -> str:
    return f"{ship} has no fire control free for another target."


def aim_points(target: Ship) -> list[str]:
    """The systems and BFs that an aimed weapon can pick out."""
    systems = (k for k, each in target.systems.items() if each.kind not in CORE and each.working)
    return [*systems, *(bf.id for bf in target.aboard if not behind_markers(target, bf))]


def _check_shots(ship: Ship, target: Ship, shots: Sequence[Shot], closed: bool) -> None:
    if len({shot.weapon for shot in shots}) < len(shots):
        raise Malformed("A weapon is named more than once.")
    for shot in shots:
        gun = find(ship.systems, shot.weapon, "weapon")
        if not gun.is_weapon:
            raise Malformed(f"{gun.name} is not fired at ships.")
        if not _is_aimed(ship, shot):
            continue
        mark, name = target.systems.get(shot.system), gun.record.name.lower()
        if (mark.kind if mark and not closed else shot.system) in CORE:
            raise Malformed(f"A {name} cannot aim at a core system.")
        named = () if closed else (*target.systems, *(bf.id for bf in target.aboard))
        if shot.system not in (*SYSTEMS, "marine", *named):
            raise Malformed(f"A {name} names one system, and {quoted(shot.system)} is none.")


def _measure(table: BattleTable, ship: Ship, target: Ship, command: Fire) -> Bearing:
    guns = [shot.weapon for shot in command.shots] or _unasked(ship, ready_guns(ship))
    known = known_bearing(table.state, ship, target, guns)
    distance = measured(table, "range", command.range, known.range)
    arc = measured(table, "arc", command.arc, known.arc)
    if distance is None and (bands := range_bands(ship, guns, known.stealth)):
        options = [Option(id=f"{far:g}", label=name) for far, name in bands.items()]
        if BEYOND not in bands:
            options.append(Option(id=str(BEYOND), label="Farther"))
        text = f"How many MU from {ship} to {target}?"
        distance = float(table.measure(_asking(ship, "range", "ft.beam", text, options)))
    if arc is None and not command.bears and arc_matters(table.state, ship, guns):
        options = [Option(id=each, label=each, note=name) for each, name in ARC_NAMES.items()]
        text = f"Which of the arcs of {ship} is {target} in?"
        answer = table.measure(_asking(ship, "arc", "ft.arc", text, options))
        arc = next(each for each in ARCS if each == answer)
    return Bearing(distance, arc, known.stealth)


def _unasked(ship: Ship, guns: Iterable[str]) -> list[str]:
    return [key for key in guns if joins_fire_all(ship.systems[key])]


def _fire_all(battle: Battle, ship: Ship, bearing: Bearing) -> tuple[Shot, ...]:
    guns = [key for key in ready_guns(ship) if not hindrance(battle, ship, key, bearing)]
    if unasked := _unasked(ship, guns):
        return tuple(Shot(weapon=key) for key in unasked)
    if names := dict.fromkeys(ship.systems[key].name for key in guns):
        raise Gone(f"Nothing on {ship} fires unasked there. To fire {listed(names)}, name each.")
    raise Gone(f"Nothing on {ship} bears at that range, in that arc.")


def _asking(ship: Ship, purpose: str, rule: str, text: str, options: list[Option]) -> Choice:
    return Choice(
        rule=rule, unit=ship.id, purpose=purpose, seat=ship.seat, text=text, options=tuple(options)
    )


def fire(table: BattleTable, command: Fire) -> None:
    ship, target = in_the_open(table, command.unit, command.target)
    battle, table.title = table.state, f"{ship} fires at {target}"
    _check_shots(ship, target, command.shots, battle.sheets == "closed")
    require_turn(table, ship, "fire", "do that when ships fire")
    table.heed(attack_objections(battle, ship))
    table.heed(target_objections(battle, ship, target))
    table.require(not ship.used.teleported, f"{ship} has used a teleporter, which ends its fire.")
    table.require(free_firecons(ship) or (command.shots and usable_guns(ship)), _none_free(ship))
    weapon_settings.ask(table, [ship])
    ship = table.state.unit(ship.id)
    bearing = _measure(table, ship, target, command)
    shots = command.shots or _fire_all(battle, ship, bearing)
    for shot in shots:
        table.heed(shot_objections(battle, ship, shot.weapon, bearing))
    table.heed(firecon_objections(ship, shots))
    clouded = dust.hinders(table, command.cloud, ship, target)
    if clouded and not dust.locks_on(table, ship, target):
        record(table, command.but(finish=False), "fire", targets=(*ship.used.targets, target.id))
        return
    harm, shots = volleys.shoot(table, ship, target, shots, bearing.range or 0, clouded)
    needed = firecons_for(ship, shots)
    keys = [shot.weapon for shot in shots]
    put(table, table.state.unit(ship.id).after_firing(keys))
    aimed = (*ship.used.targets, target.id)
    keys += filter(None, {ship.systems[key].turret: None for key in keys})
    record(table, command, "fire", *keys, targets=aimed, firecons=ship.used.firecons + needed)
    if battle.settings.free_fire and battle.step == "fire":
        damage.leave_pending(table, target, harm, "ft.free-fire")
    else:
        damage.suffer(table, target.id, harm)
