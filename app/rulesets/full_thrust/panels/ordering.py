"""The order pad, which makes one order of all that has been chosen for a ship.

The order is the typed text, or the nearest to a point on the map, with each key tapped since.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from app.engine.actions.facts import Fact
from app.engine.core.refusals import Malformed
from app.engine.core.words import listed
from app.engine.panels.base import Panel, Written, chosen, items
from app.engine.panels.fields import PointField, point_field
from app.engine.panels.selection import Preview, Selection
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.craft import hangars
from app.rulesets.full_thrust.movement import (
    hazards,
    manoeuvres,
    mounts,
    notation,
    orders,
    path_finder,
    stance,
)
from app.rulesets.full_thrust.movement.orders import GiveOrder
from app.rulesets.full_thrust.panels.acting import Acting, Actor, AllDone, the_others
from app.rulesets.full_thrust.panels.bays import Bay, launch_from, ready_bays
from app.rulesets.full_thrust.panels.helm_keys import Key, key_rows
from app.rulesets.full_thrust.panels.path_chart import Chart, path_chart
from app.rulesets.full_thrust.panels.special_moves import SpecialMoves, as_choices, special_moves
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.orders import Move, Order
from app.rulesets.full_thrust.state.ships import Ship

LONGEST_ORDER = 200


class Movable(NamedTuple):
    """A turret, or a weapon that can change its mode."""

    key: str
    label: str
    positions: dict[str, str]
    now: str
    wanted: str


@dataclass(frozen=True, kw_only=True)
class OrderPad(Panel):
    template = "full_thrust/steps/order_pad.html"

    actor: Actor
    rest: AllDone | None
    referee: bool
    passed_round: bool
    """People of more than one side may be writing their orders on this screen."""
    again: bool
    unseen: bool
    """An order is in, and the referee has not asked to look at it."""
    ruling: str
    text: str
    fault: str
    move: Move
    chart: Chart | None
    spent: str
    warnings: tuple[str, ...]
    dangers: tuple[str, ...]
    arrivals: tuple[Fact, ...]
    """By tape, the models that are to be put on the table."""
    leaves: bool
    rows: dict[str, list[tuple[Key, bool, bool]]]
    """Each key, whether it is lit, and whether it is allowed."""
    steady: bool
    """It launches or recovers, and so has no keys."""
    bays: list[Bay]
    ftl_groups: list[Group]
    """Those that may begin the game in flight."""
    recovering: bool | None
    """None where it cannot."""
    stances: list[tuple[str, str, bool]]
    """Those that it has the means for: each name, its label, and whether it is chosen."""
    mounts: list[Movable]
    special: SpecialMoves
    mates: int
    point: PointField | None
    briefing: str


def paths_ordered(
    battle: Battle, side: str | None, but: str | None
) -> tuple[tuple[Place, ...], ...]:
    """Of a side's orders that are in, which only that side may see."""
    return tuple(
        manoeuvres.track(ship.place, manoeuvres.plot(ship, ship.order))
        for ship in battle.units.values()
        if ship.side == side and ship.place and ship.order and ship.id != but
    )


def _as_choices(battle: Battle, ship: Ship, order: Order) -> dict[str, str]:
    """`copied` says that this has been done, so that a choice can then be taken away."""
    ready = {group.id for group in hangars.ready_groups(battle, ship)}
    launch = ",".join(sortie.group for sortie in order.launch if sortie.group in ready)
    made = {"copied": "1", "order": notation.helm(order), "launch": launch}
    for each in order.launch:
        given = {"marines": each.marines, "crew": each.crew, "friendly": each.friendly or ""}
        made |= {f"{name}-{each.group}": str(value) for name, value in given.items()}
    made["recover"] = "1" if order.recover and hangars.can_recover(battle, ship) else ""
    made["stance"] = ",".join(name for name in order.taken if name in stance.open_to(ship))
    made |= {f"mount-{key}": wanted for key, wanted in order.mounts.items()}
    made |= as_choices(order)
    return {name: value for name, value in made.items() if value}


def _movable(at: Acting, ship: Ship) -> Iterator[Movable]:
    for key, system in mounts.movable(ship):
        positions, now = mounts.positions(system), mounts.position(system)
        label = f"{system.but(variant='').name_at_risk}: a change costs its fire"
        if system.is_turret:
            guns = listed(each.name for each in ship.systems.values() if each.turret == key)
            label = f"{ship.turret_name(key).capitalize()}: {guns or 'empty'}"
        wanted = chosen(at.choices, f"mount-{key}", positions) or now
        yield Movable(key, label, positions, now, wanted)


def _read(battle: Battle, ship: Ship, command: GiveOrder) -> tuple[Order, str]:
    """The order, and what is wrong with it."""
    try:
        written = orders.written_for(ship, command)
    except Malformed as unreadable:
        return Order(), unreadable.sentence
    return written.order, next(orders.illegalities(battle, ship, written), "")


def _spent(ship: Ship, order: Order) -> str:
    if not ship.vector:
        return f"thrust {manoeuvres.thrust_used(ship, order)} of {ship.thrust}"
    drive, thrusters = manoeuvres.main_drive_used(order), manoeuvres.thrusters_used(order)
    return f"drive {drive} of {ship.thrust}, thrusters {thrusters} of {ship.thrust // 2}"


def _dangers(at: Acting, ship: Ship, command: GiveOrder) -> Iterator[str]:
    """What the buttons that order other ships too would send those into."""
    battle, pieces = at.battle, at.battle.terrain.values()
    mates = orders.squadron_of(battle, ship, command.change)[1:]
    seat = at.now.viewer.seat
    waiting = (s for s in battle.in_sight() if s.side == ship.side and seat in (None, s.seat))
    rest = [s for s in waiting if s.id != ship.id and s.activity == "waiting"]
    plans = [(each, Order(), "Going straight on") for each in rest]
    if command.order:
        plans += [(each, _read(battle, each, command)[0], "With this order") for each in mates]
    for each, order, how in plans:
        move = manoeuvres.plot(each, order)
        for piece in hazards.met(pieces, each, move):
            yield f"{how}, {each} meets {piece}: {hazards.danger(piece, each, move.speed)}."


def _arrivals(at: Acting) -> Iterator[Fact]:
    rule, now = at.battle.terms.reinforcements_rule, at.battle.round
    return (f for f in at.now.recent if (f.kind, f.round) == ("reveal", now) and rule in f.rules)


def order_pad(at: Acting, ship: Ship) -> Selection:
    battle, referee, again = at.battle, at.now.viewer.is_referee, ship.activity == "done"
    readable = not referee or (ship.order_seen and "look" in at.choices)
    given = ship.order if readable else None
    copied = _as_choices(battle, ship, given) if given and "copied" not in at.choices else {}
    parts = "order", "keys", "x", "launch", "recover", "stance", "special"
    touched = any(items(at.choices, name) for name in parts)
    touched = touched or any(at.choices.get(f"mount-{key}") for key, _ in mounts.movable(ship))
    at = at._replace(choices={**copied, **at.choices})
    words = "Or tap the map for the nearest order."
    steady = bool(items(at.choices, "launch") or items(at.choices, "recover"))
    special = special_moves(at, ship)
    no_helm = steady or ship.jumping or "ftl" in special.picked
    point = point_field(battle, {} if no_helm else at.choices, words, "order", "keys")
    text = at.choices.get("order", "")[:LONGEST_ORDER]
    if ship.place and point.place:
        text = notation.helm(path_finder.order_to(ship, ship.place, point.place))

    # Keys start afresh after text that is at fault. One that asks too much stands, to be refused.
    rows, tapped = key_rows(ship), items(at.choices, "keys")
    keys = {key.id: key for row in rows.values() for key in row}
    typed, fault = _read(battle, ship, GiveOrder(unit=ship.id, order=text))
    typed = Order() if fault else typed
    helm = typed.but(roll=typed.roll or "roll" in special.picked)
    for name in filter(keys.__contains__, tapped):
        helm = keys[name].tapped(helm)
        text = notation.with_words_of(typed, helm)
    too_much = any(manoeuvres.objections(ship, helm))

    def state(key: Key) -> tuple[Key, bool, bool]:
        allowed = too_much or not any(manoeuvres.objections(ship, key.tapped(helm)))
        return key, key.lit_by(helm), allowed

    bays, can_recover = list(ready_bays(at, ship)), hangars.can_recover(battle, ship)
    command = GiveOrder(
        unit=ship.id,
        order=text,
        launch=tuple(launch_from(bay) for bay in bays if bay.launching),
        recover=can_recover and bool(items(at.choices, "recover")),
        change=again,
    )
    movable = list(_movable(at, ship))
    moved = {each.key: each.wanted for each in movable if each.wanted != each.now}
    taken = [name for name in stance.LABELS if name in items(at.choices, "stance")]
    command = special.added_to(command.but(**dict.fromkeys(taken, True), mounts=moved))
    stances = dict.fromkeys([*stance.open_to(ship), *taken])
    order, fault = _read(battle, ship, command)
    move = manoeuvres.plot(ship, Order() if fault else order)
    track = manoeuvres.track(ship.place, move) if ship.place else ()
    actions: dict[str, Written | str] = {"order": f"{ship} already has its order."}
    verb, refusal = "change" if again else "order", point.fault or special.refusal
    lost = {*items(at.choices, "launch")} - {bay.group.id for bay in bays}
    if lost or (items(at.choices, "recover") and not can_recover):
        refusal = "Its hangars can no longer do that. Pick the ship again."
    actions[verb] = refusal or command
    actions[f"{verb}:squadron"] = refusal or command.but(squadron=True)
    first = referee and battle.round == 1 and not ship.place
    first = first and not any(fact.kind == "order" for fact in at.now.recent)
    rest, all_in = the_others(at, "straight on", command if touched else None, ship.side)
    actions["rest"] = (refusal or actions["order"]) if touched and (again or refusal) else all_in
    pad = OrderPad(
        key=f"order-{ship.id}",
        shown=copied,
        actions=actions,
        actor=at.actor,
        rest=rest,
        referee=referee,
        passed_round=referee and len({s.side for s in battle.seats.values() if not s.captain}) > 1,
        again=again,
        unseen=again and not readable,
        ruling=given.ruling if given and again else "",
        text=text,
        fault=fault,
        move=move,
        chart=None if ship.place else path_chart(move, manoeuvres.plot(ship, Order())),
        spent=_spent(ship, order),
        warnings=tuple(hazards.warnings(battle.terrain.values(), ship, move)),
        dangers=tuple(_dangers(at, ship, command)) if battle.terrain and ship.place else (),
        arrivals=() if battle.plotted else tuple(_arrivals(at)),
        leaves=bool(track) and not (battle.settings.scrolling or battle.field.holds(track[-1])),
        rows={} if no_helm else {name: [*map(state, row)] for name, row in rows.items() if row},
        steady=steady,
        bays=bays,
        ftl_groups=hangars.deployable(battle, ship),
        recovering=command.recover if can_recover else None,
        stances=[(name, stance.LABELS[name], name in taken) for name in stances],
        mounts=movable,
        special=replace(special, charges=order.ftl),
        mates=len(orders.squadron_of(battle, ship, again)) - 1,
        point=point if ship.place and not no_helm else None,
        briefing=battle.briefing if first else "",
    )
    return Selection(pad, preview=Preview(pad.point, (track,) if track else ()))
