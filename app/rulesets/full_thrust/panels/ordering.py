"""The order pad: its keys, what they write, and a drawing of the path.

The order is the typed text, or the nearest to a point on the map, with each key tapped since.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.actions.facts import Fact
from app.engine.core.refusals import Malformed
from app.engine.core.words import listed, signed
from app.engine.odds.live import Prospect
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
from app.rulesets.full_thrust.movement.orders import GiveOrder, Launching
from app.rulesets.full_thrust.odds import live
from app.rulesets.full_thrust.panels.acting import Acting, Actor, AllDone, Load, load, the_others
from app.rulesets.full_thrust.panels.special_moves import SpecialMoves, as_choices, special_moves
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.orders import Burn, Move, Order, Thruster
from app.rulesets.full_thrust.state.ships import Ship

MOST_KEYS = 12
LONGEST_ORDER = 200
MOST_TURN_IN_ONE_ROW = 4
CHART_WIDTH, CHART_HEIGHT, CHART_MARGIN = 320, 150, 20

Point = tuple[float, float]


class Key(NamedTuple):
    """It sets the turn or the change of speed, or else adds a burn."""

    id: str
    label: str
    turn: int | None = None
    change: int | None = None
    burn: Burn | None = None

    def lit_by(self, order: Order) -> bool:
        return self.turn == order.turn or self.change == order.change or self.burn in order.burns

    def tapped(self, order: Order) -> Order:
        """A burn goes to the end, in place of any like it. One that is lit is taken out again."""
        if burn := self.burn:
            others = tuple(each for each in order.burns if each.thruster[0] != burn.thruster[0])
            return order.but(burns=others if burn in order.burns else (*others, burn))
        if self.turn is not None:
            return order.but(turn=self.turn)
        return order.but(change=self.change or 0)


class Chart(NamedTuple):
    """In the picture's own units, with course 12 at the top."""

    path: list[Point]
    coasting: Point
    width: int = CHART_WIDTH
    height: int = CHART_HEIGHT


class Bay(NamedTuple):
    group: Group
    launching: bool
    load: Load | None = None
    odds: dict[int, Prospect] | None = None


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


def _chart(move: Move, coasting: Move) -> Chart:
    origin = Place(x=0, y=0)
    places = *manoeuvres.track(origin, move), manoeuvres.track(origin, coasting)[-1]
    xs, ys = [place.x for place in places], [-place.y for place in places]
    scale = min(
        (CHART_WIDTH - 2 * CHART_MARGIN) / max(1, max(xs) - min(xs)),
        (CHART_HEIGHT - 2 * CHART_MARGIN) / max(1, max(ys) - min(ys)),
    )
    left = CHART_WIDTH / 2 - scale * (max(xs) + min(xs)) / 2
    top = CHART_HEIGHT / 2 - scale * (max(ys) + min(ys)) / 2
    points = [(round(left + p.x * scale, 1), round(top - p.y * scale, 1)) for p in places]
    return Chart(points[:-1], points[-1])


def _keys(ship: Ship) -> dict[str, list[Key]]:
    def burns(thruster: Thruster, amounts: range) -> Iterator[Key]:
        for n in amounts:
            yield Key(f"{thruster}{n}", f"{thruster}{n}", burn=Burn(thruster=thruster, amount=n))

    thrusts = range(1, min(ship.thrust, MOST_KEYS) + 1)
    if ship.vector:
        pushes = range(1, min(ship.thrust // 2, 4) + 1)
        return {
            "Rotate": [*burns("TP", range(5, 0, -1)), *burns("TS", range(1, 7))] if pushes else [],
            "Main drive": [*burns("MD", thrusts)],
            "Push": [*burns("PP", pushes), *burns("PS", pushes), *burns("PR", pushes)],
        }
    most = min(6, manoeuvres.most_turn(ship))
    points = range(-most, most + 1)
    turns = [Key(f"turn{n}", notation.helm(Order(turn=n)) or "0", turn=n) for n in points]
    apart = {"Turn to port": turns[: most + 1], "Turn to starboard": turns[most + 1 :]}
    return (apart if most > MOST_TURN_IN_ONE_ROW else {"Turn": turns}) | {
        "Faster": [Key(f"speed{n}", signed(n) if n else "0", change=n) for n in (0, *thrusts)],
        "Slower": [Key(f"speed{-n}", signed(-n), change=-n) for n in thrusts],
    }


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


def _bays(at: Acting, ship: Ship) -> Iterator[Bay]:
    taken, wanted = (0, 0), items(at.choices, "launch")
    for group in hangars.ready_groups(at.battle, ship):
        if not (group.id in wanted and group.is_shuttle):
            yield Bay(group, group.id in wanted)
            continue
        aboard, odds = load(at, ship, group.id, group.craft, taken=taken), None
        taken = taken[0] + aboard.marines, taken[1] + aboard.crew
        if at.battle.odds and aboard.total and not aboard.friendly:
            odds = live.shuttling(at.battle, at.now.viewer, group, aboard.total)
        yield Bay(group, True, aboard, odds)


def _launching(bay: Bay) -> Launching:
    group, aboard = bay.group.id, bay.load
    if aboard is None:
        return Launching(group=group)
    return Launching(
        group=group, marines=aboard.marines, crew=aboard.crew, friendly=aboard.friendly
    )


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
    rows, tapped = _keys(ship), items(at.choices, "keys")
    keys = {key.id: key for row in rows.values() for key in row}
    helm, fault = _read(battle, ship, GiveOrder(unit=ship.id, order=text))
    helm = (Order() if fault else helm).but(roll="roll" in special.picked)
    for name in filter(keys.__contains__, tapped):
        helm = keys[name].tapped(helm)
        text = notation.helm(helm)
    too_much = any(manoeuvres.objections(ship, helm))

    def state(key: Key) -> tuple[Key, bool, bool]:
        allowed = too_much or not any(manoeuvres.objections(ship, key.tapped(helm)))
        return key, key.lit_by(helm), allowed

    bays, can_recover = list(_bays(at, ship)), hangars.can_recover(battle, ship)
    command = GiveOrder(
        unit=ship.id,
        order=text,
        launch=tuple(_launching(bay) for bay in bays if bay.launching),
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
        again=again,
        unseen=again and not readable,
        ruling=given.ruling if given and again else "",
        text=text,
        fault=fault,
        move=move,
        chart=None if ship.place else _chart(move, manoeuvres.plot(ship, Order())),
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
        special=special,
        mates=len(orders.squadron_of(battle, ship, again)) - 1,
        point=point if ship.place and not no_helm else None,
        briefing=battle.briefing if first else "",
    )
    return Selection(pad, preview=Preview(pad.point, (track,) if track else ()))
