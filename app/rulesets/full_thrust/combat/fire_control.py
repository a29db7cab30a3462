"""Fire controls (ft.firecon): how many a volley takes, and what may be aimed at a system."""

from collections.abc import Iterator, Sequence

from app.engine.core.words import counted
from app.rulesets.full_thrust.boarding.people import behind_markers
from app.rulesets.full_thrust.combat import volleys
from app.rulesets.full_thrust.combat.volleys import Shot
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.registry import CORE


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


def firecons_for(ship: Ship, shots: Sequence[Shot]) -> int:
    """One for each system aimed at, and one for all the other weapons that need any."""
    guided = (shot for shot in shots if needs_firecon(ship.systems[shot.weapon]))
    return len({shot.system if is_aimed(ship, shot) else None for shot in guided})


def is_aimed(ship: Ship, shot: Shot) -> bool:
    attack = volleys.attack_of(ship.systems[shot.weapon], shot)
    return bool(attack and attack.aimed)


def firecon_objections(ship: Ship, shots: Sequence[Shot]) -> Iterator[str]:
    needed, free = firecons_for(ship, shots), free_firecons(ship)
    if needed and not free:
        yield none_free(ship)
    elif needed > free:
        yield f"That takes {counted(needed, 'fire control')}, and {ship} has {free} free."
    for gun in (ship.systems[shot.weapon] for shot in shots if is_aimed(ship, shot)):
        if not may_aim(ship, gun):
            yield f"{gun.name} needs an advanced fire control to aim at a system."


def none_free(ship: Ship) -> str:
    return f"{ship} has no fire control free for another target."


def aim_points(target: Ship) -> list[str]:
    """The systems and BFs that an aimed weapon can pick out."""
    systems = (k for k, each in target.systems.items() if each.kind not in CORE and each.working)
    return [*systems, *(bf.id for bf in target.aboard if not behind_markers(target, bf))]
