"""The order pad: its keys, what they write, and a drawing of the path."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.plotting import point_at
from app.engine.core.model import memo, once_for
from app.engine.core.refusals import Malformed
from app.engine.core.words import signed
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.craft import hangars
from app.rulesets.full_thrust.movement import manoeuvres, notation, orders, path_finder
from app.rulesets.full_thrust.movement.orders import GiveOrder, Launching
from app.rulesets.full_thrust.panels.picking import Load, Picks, load
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Burn, Move, Order, Ship, Thruster

MOST_KEYS = 12
CHART_WIDTH, CHART_HEIGHT, CHART_MARGIN = 320, 150, 20

Point = tuple[float, float]


class Key(NamedTuple):
    label: str
    writes: str
    on: bool
    allowed: bool


class Chart(NamedTuple):
    """In the picture's own units, with course 12 at the top."""

    path: list[Point]
    coasting: Point
    facing: int
    width: int = CHART_WIDTH
    height: int = CHART_HEIGHT


class Bay(NamedTuple):
    group: Group
    launching: bool
    load: Load | None


@dataclass
class OrderPad:
    text: str
    fault: str
    move: Move
    chart: Chart
    spent: str
    rows: dict[str, list[Key]]
    bays: list[Bay]
    can_recover: bool
    command: GiveOrder
    mates: int
    leaves: bool
    picks: Picks
    """With the order that is already in, where its own side is looking at it."""


def _track(move: Move) -> list[Point]:
    return [(place.x, -place.y) for place in manoeuvres.track(Place(x=0, y=0), move)]


def chart(move: Move, coasting: Move) -> Chart:
    points = [*_track(move), _track(coasting)[-1]]
    xs, ys = [x for x, _ in points], [y for _, y in points]
    scale = min(
        (CHART_WIDTH - 2 * CHART_MARGIN) / max(1, max(xs) - min(xs)),
        (CHART_HEIGHT - 2 * CHART_MARGIN) / max(1, max(ys) - min(ys)),
    )
    left = CHART_WIDTH / 2 - scale * (max(xs) + min(xs)) / 2
    top = CHART_HEIGHT / 2 - scale * (max(ys) + min(ys)) / 2
    *path, straight_on = [
        (round(left + x * scale, 1), round(top + y * scale, 1)) for x, y in points
    ]
    return Chart(path, straight_on, move.course)


def _key(ship: Ship, label: str, now: Order, then: Order) -> Key:
    return Key(label, notation.helm(then), then == now, not any(manoeuvres.objections(ship, then)))


@once_for
def _cinematic_keys(ship: Ship, order: Order) -> dict[str, list[Key]]:
    most, thrust = min(6, manoeuvres.most_turn(ship)), min(ship.thrust, MOST_KEYS)
    turns = [
        _key(ship, notation.helm(Order(turn=n)) or "0", order, order.but(turn=n))
        for n in range(-most, most + 1)
    ]
    faster = [
        _key(ship, signed(n) if n else "0", order, order.but(change=n)) for n in range(thrust + 1)
    ]
    slower = [_key(ship, signed(-n), order, order.but(change=-n)) for n in range(1, thrust + 1)]
    return {"Turn": turns, "Faster": faster, "Slower": slower}


@once_for
def _vector_keys(ship: Ship, order: Order) -> dict[str, list[Key]]:
    """A key adds to the end of the order, and one that is lit takes its part out again."""

    def keys(thruster: Thruster, amounts: range) -> Iterator[Key]:
        for amount in amounts:
            burn = Burn(thruster=thruster, amount=amount)
            others = tuple(each for each in order.burns if each.thruster[0] != thruster[0])
            then = order.but(burns=others if burn in order.burns else (*others, burn))
            yield _key(ship, f"{thruster}{amount}", order, then)._replace(on=burn in order.burns)

    pushes = range(1, min(ship.thrust // 2, 4) + 1)
    return {
        "Rotate": [*keys("TP", range(5, 0, -1)), *keys("TS", range(1, 7))] if pushes else [],
        "Main drive": list(keys("MD", range(1, min(ship.thrust, MOST_KEYS) + 1))),
        "Push": [*keys("PP", pushes), *keys("PS", pushes), *keys("PR", pushes)],
    }


def _as_picks(order: Order) -> dict[str, str]:
    picks = {"f.order": notation.helm(order)} | ({"recover": "1"} if order.recover else {})
    for sortie in order.launch:
        given = {"launch": 1, "marines": sortie.marines, "crew": sortie.crew}
        given |= {"friendly": 1} if sortie.friendly else {}
        picks |= {f"{name}-{sortie.group}": str(value) for name, value in given.items()}
    return picks


def _bays(battle: Battle, ship: Ship, picks: Picks) -> Iterator[Bay]:
    taken = (0, 0)
    for group in hangars.ready_groups(battle, ship):
        launching, aboard = f"launch-{group.id}" in picks, None
        if launching and group.is_shuttle:
            aboard = load(battle, ship, ship.side, picks, group.id, group.craft, taken=taken)
            taken = (taken[0] + aboard.marines, taken[1] + aboard.crew)
        yield Bay(group, launching, aboard)


def _launching(bay: Bay) -> Launching:
    if bay.load is None:
        return Launching(group=bay.group.id)
    aboard = bay.load
    return Launching(
        group=bay.group.id, marines=aboard.marines, crew=aboard.crew, friendly=aboard.friendly
    )


@once_for
def _worked_out(ship: Ship, order: Order) -> tuple[Move, Chart, dict[str, list[Key]]]:
    move, keys = manoeuvres.plot(ship, order), _vector_keys if ship.vector else _cinematic_keys
    return move, chart(move, manoeuvres.plot(ship, Order())), keys(ship, order)


def order_pad(battle: Battle, ship: Ship, picks: Picks) -> OrderPad:
    """Eight players write orders at once. Without hangars, a pad depends on little but its ship."""
    mates = len(orders.squadron_of(battle, ship, ship.activity == "done")) - 1
    if ship.working("hangar"):
        return _pad(battle, ship, picks, mates)
    given, kept = (dict(picks), mates, battle.settings, battle.field), memo(ship)
    if (last := kept.get(order_pad)) is None or last[0] != given:
        last = kept[order_pad] = given, _pad(battle, ship, picks, mates)
    pad: OrderPad = last[1]
    return pad


def _pad(battle: Battle, ship: Ship, picks: Picks, mates: int) -> OrderPad:
    shown = "referee" not in picks or (ship.order_seen and "look" in picks)
    if ship.order and shown and "f.order" not in picks:
        picks = {**picks, **_as_picks(ship.order)}
    if ship.place and (goal := point_at(battle, picks).point):
        picks = {"f.order": notation.helm(path_finder.order_to(ship, ship.place, goal))}
    text, bays = picks.get("f.order", "")[:200], list(_bays(battle, ship, picks))
    can_recover = hangars.can_recover(battle, ship)
    command = GiveOrder(
        unit=ship.id,
        launch=tuple(_launching(bay) for bay in bays if bay.launching),
        recover=can_recover and "recover" in picks,
        change=ship.activity == "done",
    )
    try:
        written = orders.as_written(ship, command.but(order=text))
        order, fault = written.order, next(orders.illegalities(battle, ship, written), "")
    except Malformed as unreadable:
        order, fault = Order(), unreadable.sentence
    move, drawn, rows = _worked_out(ship, Order() if fault else order)
    spent = f"thrust {manoeuvres.thrust_used(ship, order)} of {ship.thrust}"
    if ship.vector:
        drive, thrusters = manoeuvres.main_drive_used(order), manoeuvres.thrusters_used(order)
        spent = f"drive {drive} of {ship.thrust}, thrusters {thrusters} of {ship.thrust // 2}"
    steady = command.launch or command.recover
    return OrderPad(
        text=text,
        fault=fault,
        move=move,
        chart=drawn,
        spent=spent,
        rows={} if steady else rows,
        bays=bays,
        can_recover=can_recover,
        command=command,
        leaves=bool(
            ship.place
            and not battle.settings.scrolling
            and not battle.field.holds(manoeuvres.track(ship.place, move)[-1])
        ),
        mates=mates,
        picks={"f.order": text}
        | {k: v for k, v in picks.items() if k not in ("referee", "seated", "f.x", "f.y")},
    )
