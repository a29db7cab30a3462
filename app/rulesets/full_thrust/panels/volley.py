"""A ship's fire at the target that has been picked: the range, the arc, and which weapons."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.base_views import PieceView
from app.engine.core.words import counted
from app.engine.panels.attack_keys import AttackKeys
from app.engine.panels.base import Panel, chosen, items
from app.engine.panels.terrain import CloudKey, cloud_key
from app.engine.space import geometry
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.combat import dust, fire, fire_control, targeting
from app.rulesets.full_thrust.combat.fire import Fire, Shot
from app.rulesets.full_thrust.combat.targeting import Bearing
from app.rulesets.full_thrust.odds import live
from app.rulesets.full_thrust.odds.damage_odds import DamageOdds
from app.rulesets.full_thrust.panels import results
from app.rulesets.full_thrust.panels.acting import Acting, Actor
from app.rulesets.full_thrust.panels.terrain import CLOUD
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.beam_dice import Cover
from app.rulesets.full_thrust.systems.records import Arc
from app.rulesets.full_thrust.systems.registry import FITTED

PORT_TO_STARBOARD: tuple[Arc, ...] = ("AP", "FP", "F", "FS", "AS", "A")


class Gun(NamedTuple):
    key: str
    system: System
    hindrance: str
    does: str
    firing: bool
    aim: str | None
    """None for a weapon that cannot be aimed at a system."""
    switch: str
    """The page's list that a tap puts it in or takes it from. Blank if it fires only when aimed."""


@dataclass(frozen=True, kw_only=True)
class Volley(Panel):
    template = "full_thrust/steps/volley.html"
    arc_names = fire.ARC_NAMES

    actor: Actor
    target: PieceView
    begun: bool
    anyway: str | None
    referee: bool
    by_the_map: str
    overruled: bool
    cloud: CloudKey | None
    bands: dict[float, str]
    band: float | None
    arcs: dict[Arc, int]
    """How many weapons bear in each arc. Empty where the arc does not matter."""
    arc: Arc | None
    any_arc: bool
    """The same weapons fire in every arc that any bears in, so none has to be picked."""
    missing: str
    guns: list[Gun]
    marks: dict[str, str]
    """What an aimed weapon can aim at."""
    wanting: str
    """What stands in the way of firing, in the words of the button."""
    short: str
    """Why its fire controls are not enough for all that is chosen."""
    holds_some: bool
    dice: int
    more: bool
    """It could go on to another target."""
    keys: AttackKeys
    odds: DamageOdds | None
    by_hand: bool
    """The odds leave out a weapon that goes by its own rule."""

    @property
    def rule(self) -> str:
        """That of the first weapon that is to fire, or else of the ship's first."""
        guns = sorted(self.guns, key=lambda gun: not gun.firing)
        return guns[0].system.record.rule if guns else "ft.beam"


def range_and_arc(known: Bearing) -> str:
    return "" if known.range is None else f"{geometry.shown(known.range)} MU · arc {known.arc}"


def _does(gun: System, bearing: Bearing) -> str:
    distance, _, stealth = bearing
    if not (attack := gun.attack):
        return "by its own rule"
    if distance is None:
        return f"to {targeting.reach(gun, stealth):g} MU"
    if attack.aimed:
        picks = attack.picks_out(distance, stealth)
        return (
            f"to {targeting.reach(gun, stealth):g} MU" if picks else "too far to pick out a system"
        )
    if needs := attack.against(Cover(stealth=stealth), distance).needs:
        return f"hits on {needs.amount}+" if needs.amount > 1 else "always hits"
    return counted(attack.dice_at(gun.rating, distance, stealth), "die", "dice")


def _beam_dice(gun: System, bearing: Bearing) -> int:
    if (attack := gun.attack) and attack.rolls_beam_dice and attack.scores_damage:
        return attack.dice_at(gun.rating, bearing.range or 0, bearing.stealth)
    return 0


def _marks(battle: Battle, enemy: Ship) -> dict[str, str]:
    if battle.sheets == "closed":
        return FITTED | {"marine": "Marines"}
    names = {key: system.name_at_risk for key, system in enemy.systems.items()}
    names |= {bf.id: people.named(battle, enemy, bf) for bf in enemy.aboard}
    by_name = {names[key]: key for key in reversed(fire_control.aim_points(enemy))}
    return {key: name for name, key in reversed(by_name.items())}


def _gun(at: Acting, ship: Ship, key: str, bearing: Bearing, marks: dict[str, str]) -> Gun:
    gun, hindrance = ship.systems[key], targeting.hindrance(at.battle, ship, key, bearing)
    mark = (
        (chosen(at.choices, f"aim-{key}", marks) or "") if fire_control.may_aim(ship, gun) else None
    )
    switch = "" if fire_control.must_aim(gun) else "added" if targeting.in_reserve(gun) else "held"
    wanted = (key in items(at.choices, switch)) != (switch == "held") if switch else bool(mark)
    firing = wanted and (not hindrance or "anyway" in at.choices)
    idle = "held back" if switch == "held" else "tap to fire"
    does = _does(gun, bearing) if firing or not switch else idle
    if gun.shots:
        does += f" · {counted(gun.shots_left, 'shot')}"
    return Gun(key, gun, hindrance, does, firing, mark, switch)


def volley_at(at: Acting, ship: Ship, enemy: Ship, finish: bool, others: bool) -> Volley:
    battle, choices = at.battle, at.choices
    fitted = [key for key, system in ship.systems.items() if system.is_weapon]
    ready, stealth = (
        targeting.usable_guns(ship) or targeting.ready_guns(ship) or fitted,
        enemy.stealth,
    )
    ready = [
        key for key in ready if not targeting.is_futile(battle, ship.systems[key], enemy)
    ] or ready
    bands, known = (
        targeting.range_bands(ship, ready, stealth),
        targeting.known_bearing(battle, ship, enemy),
    )
    mapped = next((f for f in bands if known.range is not None and f >= known.range), None)
    # A range that was picked stays as it was said, whatever weapons have been lost since.
    ever = targeting.range_bands(ship, fitted, stealth)
    said = next((f for f in ever if f"{f:g}" == choices.get("range")), 0)
    only = len(bands) == 1 and known.range is None
    band = next((f for f in bands if f >= said), said) if said or only else mapped
    far = known.range if band == mapped else band
    shown_arcs = PORT_TO_STARBOARD if targeting.arc_matters(battle, ship, ready) else ()
    by_arc = {a: targeting.bearing_guns(battle, ship, Bearing(far, a, stealth)) for a in shown_arcs}
    arcs, arc = {k: len(v) for k, v in by_arc.items()}, chosen(choices, "arc", by_arc) or known.arc
    any_arc = not arc and len({tuple(keys) for keys in by_arc.values() if keys}) == 1
    bearing = Bearing(far, max(arcs, key=arcs.__getitem__) if any_arc else arc, stealth)
    marks = (
        _marks(battle, enemy)
        if any(fire_control.may_aim(ship, ship.systems[k]) for k in ready)
        else {}
    )
    guns = [_gun(at, ship, key, bearing, marks) for key in ready]
    firing, able = [g for g in guns if g.firing], [g for g in guns if not g.hindrance]
    clouded = dust.by_the_map(battle, ship, enemy)
    cloud = cloud_key(battle, choices, clouded, at.now.viewer.is_referee, CLOUD)
    # The command carries only what the map cannot say, or what the referee has overruled.
    command = Fire(
        unit=ship.id,
        target=enemy.id,
        range=None if far == known.range else far,
        arc=None if arc == known.arc else arc,
        bears=any_arc,
        cloud=cloud.said if cloud else None,
        shots=tuple(Shot(weapon=gun.key, system=gun.aim or "") for gun in firing),
    )
    missing = "range" if bands and far is None else "arc" if arcs and not bearing.arc else ""
    unaimed = (f"Aim the {g.system.record.name.lower()}" for g in able if not g.switch)
    idle = "" if firing else next(unaimed, "Tap what is to fire" if able else "Nothing is firing")
    wanting = f"Pick the {missing}" if missing else idle
    refusal = wanting and f"{wanting}."
    if any(gun.aim == "" and choices.get(f"aim-{gun.key}") for gun in able):
        refusal = "What was aimed at is no longer there. Aim again."
    short = next(fire_control.firecon_objections(ship, command.shots), "")
    wanting = wanting or ("Too few fire controls" if short else "")
    spare = fire_control.free_firecons(ship) > fire_control.firecons_for(ship, command.shots)
    spare = spare or any(not (gun.firing or fire_control.needs_firecon(gun.system)) for gun in guns)
    has_odds = battle.odds and not (missing or short)
    keys = results.of_fire(at, ship, enemy, None if wanting or refusal else command, finish, others)
    firings = {"fire": refusal or command.but(finish=finish), "fire:more": refusal or command}
    return Volley(
        key=f"fire-{ship.id}-{enemy.id}",
        shown={"target": enemy.id},
        actions={**firings, **keys.actions},
        actor=at.actor,
        target=at.units[enemy.id],
        begun=ship.used.begun == "fire",
        anyway=choices.get("anyway"),
        referee=at.now.viewer.is_referee,
        by_the_map=range_and_arc(known),
        overruled=bool(command.range or command.arc),
        cloud=cloud,
        bands=bands,
        band=band,
        arcs=arcs,
        arc=arc,
        any_arc=any_arc,
        missing=missing,
        guns=guns,
        marks=marks,
        wanting=wanting,
        short=short,
        holds_some=any(gun.switch == "held" and not gun.firing for gun in able),
        dice=sum(_beam_dice(gun.system, bearing) for gun in firing),
        more=spare and others and len(firing) < len(guns) and not wanting,
        keys=keys,
        odds=live.volley(battle, at.now.viewer, command.but(range=far)) if has_odds else None,
        by_hand=any(gun.system.record.manual for gun in firing),
    )
