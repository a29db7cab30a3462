"""A ship's point defence, sorted into batteries of systems that are alike (ft.pds)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from app.engine.actions.dice import Roll
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Attacker, Group, Salvo
from app.rulesets.full_thrust.state.settings import Settings
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.state.used import Guard
from app.rulesets.full_thrust.systems.beam_dice import d6
from app.rulesets.full_thrust.systems.defence import Defence, Kills, Pool, Quarry
from app.rulesets.full_thrust.systems.records import ARCS, Arc
from app.rulesets.full_thrust.systems.registry import POOLS

NO_GUARD = Guard()
_NOTES = {"heavy": "heavy craft", "light": "light craft"}


class Battery(NamedTuple):
    id: str
    """Its pool, or else made from the id of its first system."""
    system: System
    """Any one of them."""
    defence: Defence
    kills: Kills
    arcs: tuple[Arc, ...]
    shots: tuple[str, ...]
    """A system's id for each shot that it has left."""

    @property
    def name(self) -> str:
        return self.system.kind_name if self.defence.pool == "pds" else self.system.name

    def firing(self, guard: Guard) -> int:
        if self.defence.pool:
            return guard.by_pool[self.defence.pool]
        return sum(key in self.shots for key in guard.systems)

    def spare(self, guards: Iterable[Guard]) -> list[str]:
        """The shots that these assignments leave."""
        if self.defence.pool:
            return [*self.shots[sum(map(self.firing, guards)) :]]
        taken = Counter(key for guard in guards for key in guard.systems)
        return [*(Counter(self.shots) - taken).elements()]

    def one_more(self, guards: Mapping[str, Guard], attacker_id: str) -> dict[str, Guard]:
        """With none to spare it is one too many, which the rule will object to."""
        guard = guards.get(attacker_id, NO_GUARD)
        key = (self.spare(guards.values()) or self.shots)[0]
        return {**guards, attacker_id: self._changed(guard, 1, (*guard.systems, key))}

    def one_fewer(self, guards: Mapping[str, Guard], attacker_id: str) -> dict[str, Guard]:
        guard = guards[attacker_id]
        last = max((n for n, key in enumerate(guard.systems) if key in self.shots), default=0)
        fewer = self._changed(guard, -1, guard.systems[:last] + guard.systems[last + 1 :])
        return {k: each for k, each in {**guards, attacker_id: fewer}.items() if each != NO_GUARD}

    def _changed(self, guard: Guard, by: int, systems: tuple[str, ...]) -> Guard:
        if self.defence.pool == "pds":
            return guard.but(pds=guard.pds + by)
        return (
            guard.but(beams=guard.beams + by) if self.defence.pool else guard.but(systems=systems)
        )

    def roll(self, settings: Settings, ship: Ship, attacker: Attacker, shots: int) -> Roll:
        quarry, name = quarry_of(attacker), self.defence.pool or self.system.kind
        title = f"{self.name} of {ship.name} at {attacker.name} {attacker.tag}".strip()
        rule = "ft.pds" if self.defence.pool else self.system.record.rule
        dice = d6(rule, ship.id, ship.seat, f"{name}-{attacker.id}", title)
        return dice.but(
            count=shots * self.defence.dice,
            scores=self.kills.of(quarry),
            again=self.kills.again_at(quarry) if settings.rerolls else (),
            success="hit" if quarry in ("missile", "bolt") else "kill",
            note=_NOTES.get(quarry, "") if self.kills.of(quarry) != self.kills.craft else "",
        )


def quarry_of(attacker: Attacker) -> Quarry:
    if isinstance(attacker, Group):
        return (
            "heavy" if attacker.type.heavy else "light" if attacker.type.record.light else "craft"
        )
    return attacker.record.quarry if isinstance(attacker, Salvo) else "craft"


def can_defend(battle: Battle, ship: Ship) -> bool:
    return battle.may_fire(ship) and not ship.hidden


def defence_of(system: System) -> Defence | None:
    defence = system.weapon.as_point_defence if system.weapon else system.record.defence
    return defence if defence and defence.only_class in (None, system.rating) else None


def _battery(settings: Settings, key: str, system: System, defence: Defence) -> Battery:
    continuum = settings.edition == "continuum"
    arcs = system.bears if defence.in_arcs else ARCS
    if continuum and defence.blind_aft_in_continuum:
        arcs = tuple(arc for arc in arcs if arc != "A")
    kills = (continuum and defence.continuum) or defence.kills
    return Battery(defence.pool or f"with-{key}", system, defence, kills, arcs, ())


def pooled(settings: Settings, pool: Pool) -> Battery:
    """One that belongs to no ship, for odds, and for a number that the referee has allowed."""
    record = POOLS[pool]
    assert record.defence
    system = System(kind=record.id, rating=record.defence.only_class or 0)
    return _battery(settings, "", system, record.defence)


def batteries_of(battle: Battle, ship: Ship) -> list[Battery]:
    """Those that cost nothing come first, and of the rest, those with the widest arcs."""
    found: dict[object, Battery] = {}
    for key, system in ship.systems.items():
        if not ((defence := defence_of(system)) and system.working):
            continue
        if defence.with_advanced_fire_control and has_advanced(ship, "firecon"):
            defence = defence.with_advanced_fire_control
        if (left := defence.shots - ship.used.systems.count(key)) > 0:
            sort = defence.pool or (system.name, system.variant, system.bears, defence)
            battery = found.get(sort) or _battery(battle.settings, key, system, defence)
            found[sort] = battery._replace(shots=battery.shots + (key,) * left)
    return sorted(found.values(), key=lambda each: (bool(each.defence.worth), -len(each.arcs)))


def has_advanced(ship: Ship, kind: str) -> bool:
    return any(ship.systems[key].advanced for key in ship.working(kind))


def assigned(battle: Battle, ship: Ship, guard: Guard) -> list[tuple[Battery, tuple[str, ...]]]:
    """Each battery that an assignment has a part for, with a system's id for each shot.

    A shot of a pool has a blank id if the referee has allowed more than the ship has.
    """
    own, found = batteries_of(battle, ship), []
    for pool, count in guard.by_pool.items():
        if count:
            battery = next((b for b in own if b.id == pool), None) or pooled(battle.settings, pool)
            found.append((battery, (*battery.shots, *[""] * count)[:count]))
    for battery in (each for each in own if not each.defence.pool):
        if keys := tuple(key for key in guard.systems if key in battery.shots):
            found.append((battery, keys))
    return found


def defence_rolls(battle: Battle, ship: Ship, attacker: Attacker, guard: Guard) -> list[Roll]:
    """If all that is assigned bears, and is in range."""
    return [
        battery.roll(battle.settings, ship, attacker, len(keys))
        for battery, keys in assigned(battle, ship, guard)
        if battery.kills.of(quarry_of(attacker))
    ]
