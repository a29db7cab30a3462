"""Ordnance that is fired at a named ship, and rolls to hit as it is launched (ft.rocket)."""

from collections.abc import Iterator

from app.engine.actions.questions import Choice, Option
from app.engine.battle.plotting import measured
from app.engine.battle.terrain import sight_objections
from app.engine.core.refusals import Gone
from app.engine.core.words import listed
from app.engine.space import geometry
from app.rulesets.full_thrust.combat import measuring, targeting
from app.rulesets.full_thrust.secrecy import in_the_open
from app.rulesets.full_thrust.state.battle import Battle, BattleTable
from app.rulesets.full_thrust.state.craft import Salvo, ordnance_in
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import Cover, d6
from app.rulesets.full_thrust.systems.records import Arc


def _to_hit(pod: System) -> Attack:
    to_hit = ordnance_in(pod).to_hit
    assert to_hit
    return to_hit


def _known(ship: Ship, pod: System, target: Ship) -> tuple[float | None, Arc | None]:
    return measuring.bearing_of(ship, pod.bears, target.place)


def _objections(
    battle: Battle, ship: Ship, pod: System, target: Ship, gap: float | None, arc: Arc | None
) -> Iterator[str]:
    if target.side == ship.side:
        yield f"{target} is on the same side."
    if not battle.on_table(target):
        yield f"{target} is {'destroyed' if target.destroyed else 'out of the game'}."
    yield from sight_objections(battle, ship, target)
    if (gap or 0) > (reach := _to_hit(pod).edges(0, target.stealth)[-1]):
        yield f"{pod.name} reaches {target} only within {reach:g} MU."
    if arc not in (None, *pod.bears):
        yield f"{pod.name} bears only {listed(pod.bears)}."
    elif arc == "A" and targeting.aft_is_blind(battle, ship):
        yield f"{ship} cannot fire through its aft arc."


def targets(battle: Battle, ship: Ship, pod: System) -> Iterator[Ship]:
    for each in (s for s in battle.in_sight() if s.side != ship.side):
        if not any(_objections(battle, ship, pod, each, *_known(ship, pod, each))):
            yield each


def _asked_for(table: BattleTable, ship: Ship, pod: System) -> str:
    if not (found := measuring.nearest_first(ship, targets(table.state, ship, pod))):
        raise Gone(f"{pod.name} has no enemy ship in its arcs and its reach.")
    asking = Choice(
        rule=ordnance_in(pod).rule,
        unit=ship.id,
        purpose="target",
        seat=ship.seat,
        text="At which ship?",
        hint=f"{pod.name} bears {listed(pod.bears)}.",
        options=tuple(Option(id=each.id, label=each.name, note=each.tag) for each in found),
    )
    return table.choose(asking) if ship.place else table.measure(asking)


def aimed_at(
    table: BattleTable,
    salvo: Salvo,
    pod: System,
    named: str | None,
    said: tuple[float | None, Arc | None],
) -> Salvo:
    """The salvo, with its target and those that hit. Its marker goes half-way there."""
    ship, attack, rule = table.state.unit(salvo.source), _to_hit(pod), salvo.record.rule
    table.title = f"{ship} fires its {pod.name.lower()}"
    ship, target = in_the_open(table, ship.id, named or _asked_for(table, ship, pod))
    known = _known(ship, pod, target)
    gap, arc = (
        measured(table, "range", said[0], known[0]),
        measured(table, "arc", said[1], known[1]),
    )
    table.heed(_objections(table.state, ship, pod, target, gap, arc))
    if gap is None:
        edges = (f"{edge:g}" for edge in attack.edges(0, target.stealth))
        bands = tuple(Option(id=edge, label=f"Within {edge} MU") for edge in edges)
        text = f"How far is {target}?"
        asking = Choice(
            rule=rule, unit=ship.id, purpose="range", seat=ship.seat, text=text, options=bands
        )
        gap = float(table.measure(asking))
    dice = d6(rule, ship.id, ship.seat, "hit", pod.name, attack.dice_at(0, gap, target.stealth))
    needs = attack.against(Cover(stealth=target.stealth), gap).needs
    salvo = salvo.but(target=target.id, strength=table.roll(dice.but(target=needs, success="hit")))
    if ship.place and target.place:
        half_way = geometry.toward(ship.place, target.place, (known[0] or 0) / 2)
        return salvo.but(place=half_way, arcs=tuple(measuring.arcs_from(target, ship.place)))
    return salvo.but(place=ship.place)
