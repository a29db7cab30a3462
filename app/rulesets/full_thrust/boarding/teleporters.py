"""Teleporters (board.teleporter)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.questions import Choice, Option
from app.engine.battle.terrain import sight_objections
from app.engine.core.input_types import Distance, Id
from app.engine.core.position import find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted
from app.engine.space.geometry import within
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.boarding.crossing import boarding_objections
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.secrecy import in_the_open
from app.rulesets.full_thrust.state.battle import Battle, BattleTable
from app.rulesets.full_thrust.state.factors import Factor
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import as_beams, d6
from app.rulesets.full_thrust.turn.activation import (
    ShipAction,
    attack_objections,
    record,
    require_turn,
)

TELEPORTER_REACH = 12


class Teleport(ShipAction):
    """With no `teleporters`, all that are ready. Who goes is asked after the roll."""

    type: Literal["teleport"] = "teleport"
    target: Id
    teleporters: Annotated[tuple[Id, ...], Field(max_length=100)] = ()
    range: Distance | None = None


def travellers(battle: Battle, ship: Ship, target: Ship) -> tuple[list[Factor], list[Factor]]:
    """Those who could go, and those who could be brought back."""
    out = people.volunteers(battle, ship, ship.side, target.side != ship.side, target.id)
    return out.everyone, people.volunteers(battle, target, ship.side, False, ship.id).everyone


def link_objections(battle: Battle, ship: Ship, target: Ship) -> Iterator[str]:
    yield from boarding_objections(battle, target)
    yield from sight_objections(battle, ship, target)
    if target.side != ship.side and target.screens:
        barrier = "its shroud up" if target.shrouded else "a working screen"
        yield f"{target} has {barrier}, which stops a teleporter."
    if not any(travellers(battle, ship, target)):
        yield f"Nobody is free to travel between {ship} and {target}."


def links(battle: Battle, ship: Ship, among: Iterable[Ship] | None = None) -> Iterator[Ship]:
    """Of the ships in sight."""
    if ship.ready("teleporter") and battle.may_attack(ship):
        others = (s for s in (battle.in_sight() if among is None else among) if s.id != ship.id)
        near = (each for each in others if within(ship.place, each.place, TELEPORTER_REACH))
        yield from (each for each in near if not any(link_objections(battle, ship, each)))


def teleport(table: BattleTable, command: Teleport) -> None:
    ship, target = in_the_open(table, command.unit, command.target)
    battle, table.title = table.state, f"{ship} links to {target}"
    keys = list(dict.fromkeys(command.teleporters)) or ship.ready("teleporter")
    if not keys or target.destroyed:
        raise Gone(f"{target} is destroyed." if keys else f"{ship} has no teleporter ready.")
    for key in keys:
        if find(ship.systems, key, "teleporter").kind != "teleporter":
            raise Malformed(f"{ship.systems[key].name} is not a teleporter.")
        ready = key in ship.ready("teleporter")
        table.require(ready, "That teleporter is knocked out, or has been used this turn.")
    require_turn(table, ship, "fire", "do that when ships fire")
    table.heed(attack_objections(battle, ship))
    table.heed(link_objections(battle, ship, target))
    near = measuring.in_reach(table, command.range, ship, target, TELEPORTER_REACH)
    table.require(near, f"A teleporter reaches {TELEPORTER_REACH} MU.")
    roll = d6("board.teleporter", ship.id, ship.seat, "link", "Teleporter", len(keys))
    places = table.roll(as_beams(roll).but(success="place"))
    record(table, command, "fire", *keys, teleported=True)
    text = f"{ship} links to {target}: {counted(places, 'BF') if places else 'nobody'} may travel."
    table.say("teleport", text, actor=ship, target=target, places=places)
    out, back = travellers(battle, ship, target)
    picked = table.choose_several(_who_goes(battle, ship, target, out, back, places))
    for source, to, waiting in ((ship, target, out), (target, ship, back)):
        if going := [bf for bf in waiting if bf.id in picked]:
            moving = people.embark(table, source.id, going, hostile=to.side != ship.side)
            people.land(table, to.id, moving, source.id)
            text = f"Aboard {to} by teleporter: {people.described(going)} from {source}."
            table.say("board", text, "board.teleporter", actor=source, target=to, bfs=len(going))


def _who_goes(
    battle: Battle, ship: Ship, target: Ship, out: list[Factor], back: list[Factor], places: int
) -> Choice:
    options = [
        Option(id=bf.id, label=people.named(battle, host, bf), group=group)
        for host, group, bfs in (
            (ship, f"To {target.name}", out),
            (target, f"Back to {ship.name}", back),
        )
        for bf in bfs
    ]
    marines = [bf for bf in out if bf.trade == "marine"]
    homeward = [bf for bf in back if target.side != ship.side or bf.home == ship.id]
    samples = (tuple(bf.id for bf in bfs[:places]) for bfs in (marines or out, homeward) if bfs)
    budget = min(places, len(options))
    return Choice(
        rule="board.teleporter",
        unit=ship.id,
        purpose="who",
        seat=ship.seat,
        text=f"Who travels? Up to {places}, both ways together.",
        options=tuple(options),
        budget=budget,
        samples=(*samples, ()),
        outcomes=(
            "Nobody travels",
            *(f"Teleport {counted(n, 'BF')}" for n in range(1, budget + 1)),
        ),
    )
