"""One ship's fire at one target: the command, what it measures, and what comes of it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.first_roll import Scored
from app.engine.actions.questions import Choice, Option
from app.engine.battle.plotting import measured
from app.engine.core.input_types import Distance, Id, quoted
from app.engine.core.position import find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import listed
from app.rulesets.full_thrust.combat import (
    damage,
    dust,
    fire_control,
    targeting,
    volleys,
    weapon_settings,
)
from app.rulesets.full_thrust.combat.targeting import (
    BEYOND,
    Bearing,
)
from app.rulesets.full_thrust.combat.volleys import Shot as Shot
from app.rulesets.full_thrust.secrecy import in_the_open
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.records import ARCS, Arc
from app.rulesets.full_thrust.systems.registry import CORE, SYSTEMS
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


def _check_shots(ship: Ship, target: Ship, shots: Sequence[Shot], closed: bool) -> None:
    if len({shot.weapon for shot in shots}) < len(shots):
        raise Malformed("A weapon is named more than once.")
    for shot in shots:
        gun = find(ship.systems, shot.weapon, "weapon")
        if not gun.is_weapon:
            raise Malformed(f"{gun.name} is not fired at ships.")
        if not fire_control.is_aimed(ship, shot):
            continue
        mark, name = target.systems.get(shot.system), gun.record.name.lower()
        if (mark.kind if mark and not closed else shot.system) in CORE:
            raise Malformed(f"A {name} cannot aim at a core system.")
        named = () if closed else (*target.systems, *(bf.id for bf in target.aboard))
        if shot.system not in (*SYSTEMS, "marine", *named):
            raise Malformed(f"A {name} names one system, and {quoted(shot.system)} is none.")


def _measure(table: BattleTable, ship: Ship, target: Ship, command: Fire) -> Bearing:
    guns = [shot.weapon for shot in command.shots] or _unasked(ship, targeting.ready_guns(ship))
    known = targeting.known_bearing(table.state, ship, target, guns)
    distance = measured(table, "range", command.range, known.range)
    arc = measured(table, "arc", command.arc, known.arc)
    if distance is None and (bands := targeting.range_bands(ship, guns, known.stealth)):
        options = [Option(id=f"{far:g}", label=name) for far, name in bands.items()]
        if BEYOND not in bands:
            options.append(Option(id=str(BEYOND), label="Farther"))
        text = f"How many MU from {ship} to {target}?"
        distance = float(table.measure(_asking(ship, "range", "ft.beam", text, options)))
    if arc is None and not command.bears and targeting.arc_matters(table.state, ship, guns):
        options = [Option(id=each, label=each, note=name) for each, name in ARC_NAMES.items()]
        text = f"Which of the arcs of {ship} is {target} in?"
        answer = table.measure(_asking(ship, "arc", "ft.arc", text, options))
        arc = next(each for each in ARCS if each == answer)
    return Bearing(distance, arc, known.stealth)


def _unasked(ship: Ship, guns: Iterable[str]) -> list[str]:
    return [key for key in guns if targeting.joins_fire_all(ship.systems[key])]


def _fire_all(battle: Battle, ship: Ship, bearing: Bearing) -> tuple[Shot, ...]:
    guns = [
        key
        for key in targeting.ready_guns(ship)
        if not targeting.hindrance(battle, ship, key, bearing)
    ]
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
    table.heed(targeting.target_objections(battle, ship, target))
    table.require(not ship.used.teleported, f"{ship} has used a teleporter, which ends its fire.")
    table.require(
        fire_control.free_firecons(ship) or (command.shots and targeting.usable_guns(ship)),
        fire_control.none_free(ship),
    )
    weapon_settings.ask(table, [ship])
    ship = table.state.unit(ship.id)
    bearing = _measure(table, ship, target, command)
    shots = command.shots or _fire_all(battle, ship, bearing)
    for shot in shots:
        table.heed(targeting.shot_objections(battle, ship, shot.weapon, bearing))
    table.heed(fire_control.firecon_objections(ship, shots))
    clouded = dust.hinders(table, command.cloud, ship, target)
    if clouded and not dust.locks_on(table, ship, target):
        record(table, command.but(finish=False), "fire", targets=(*ship.used.targets, target.id))
        return
    harm, shots = volleys.shoot(table, ship, target, shots, bearing.range or 0, clouded)
    needed = fire_control.firecons_for(ship, shots)
    keys = [shot.weapon for shot in shots]
    put(table, table.state.unit(ship.id).after_firing(keys))
    aimed = (*ship.used.targets, target.id)
    keys += filter(None, {ship.systems[key].turret: None for key in keys})
    record(table, command, "fire", *keys, targets=aimed, firecons=ship.used.firecons + needed)
    if battle.settings.free_fire and battle.step == "fire":
        damage.leave_pending(table, target, harm, "ft.free-fire")
    else:
        damage.suffer(table, target.id, harm)
