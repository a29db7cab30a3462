"""Ships that are due: off the table and hidden, until their round begins."""

from collections import Counter

from app.engine.actions.table import Table
from app.engine.battle.base import BaseBattle, BaseUnit, E
from app.engine.battle.conditions import Due
from app.engine.battle.exits import by_edge
from app.engine.core.position import SETUP
from app.engine.core.refusals import Malformed
from app.engine.core.words import counted
from app.engine.space import edges
from app.engine.space.geometry import Place, heading_words

SPACING = 3
"""Between ships that come by one edge together."""


def when(battle: BaseBattle, due: Due, after: str) -> str:
    """Such as “in turn 3, by the east edge”. `after` is what to call the ship that it waits on."""
    word, arrives = battle.terms.round, battle.arrives_in(due)
    times = [f"in {word} {arrives}"] if arrives else []
    if due.after and due.lost_in is None:
        times.append(f"{counted(due.delay, word)} after {after} is lost")
    edge = f",{by_edge(due.edge)}" if due.edge else ", by FTL" if due.ftl else ""
    return (", or ".join(times) or "on the referee’s word") + edge


def check_jump(battle: BaseBattle, edge: str) -> None:
    if not battle.has_jumps:
        raise Malformed("No ship arrives by FTL in this game.")
    if edge:
        raise Malformed("A ship that arrives by FTL comes at its place, not by an edge.")


def _entry(battle: BaseBattle, unit: BaseUnit, due: Due, number: int) -> Place | None:
    """The first comes at the middle of its edge, and the rest to either side in turn."""
    if not due.edge:
        return unit.place
    offset = SPACING * ((number + 1) // 2) * (1 if number % 2 else -1)
    place = edges.entry(battle.field, due.edge, unit.place, offset)
    faces_inward = abs((unit.facing - place.heading + 180) % 360 - 180) < 90
    return place.but(heading=unit.facing) if faces_inward else place


def arrive(table: Table[E], unit_id: str, number: int = 0) -> None:
    """`number` is how many have just come by the same edge."""
    battle, unit = table.state, table.state.unit(unit_id)
    due = unit.due or Due()
    place = _entry(battle, unit, due, number)
    # By tape, one that was given only an edge comes anywhere along it.
    exact = not due.edge or bool(unit.place and not edges.gap(battle.field, unit.place, due.edge))
    battle = battle.with_unit(unit.but(due=None)).with_place(unit_id, place)
    table.state = battle = battle if due.unseen else battle.with_revealed(unit_id)
    unit, (scale, measure) = battle.units[unit_id], battle.ruler
    detail = ""
    if unit.place and (battle.plotted or exact):
        x, y = unit.place.x * scale, unit.place.y * scale
        detail = f"Put it {x:.4g} {measure} from the west edge and {y:.4g} from the south"
        detail += f", {heading_words(unit.place.heading, battle.steers_by_clock)}."
    way = " by FTL" if due.ftl else by_edge(due.edge)
    text = f"{unit} arrives{way} to reinforce {battle.sides[unit.side]}."
    table.say("reveal", text, battle.terms.reinforcements_rule, detail=detail)


def bring_on(table: Table[E]) -> None:
    """Note the losses that ships are waiting on, and bring on those whose round has come."""
    battle, come = table.state, Counter[str]()
    if battle.step == SETUP:
        return
    for unit, due in ((each, each.due) for each in battle.units.values() if each.due):
        if (lost_in := battle.loss_awaited(due)) != due.lost_in:
            table.state = table.state.with_unit(unit.but(due=due.but(lost_in=lost_in)))
        arrives = battle.arrives_in(due)
        too_late = battle.result or battle.step == "end" or battle.sides[unit.side].conceded
        if arrives and arrives <= battle.round and not (too_late or due.ftl):
            # One that stays hidden leaves no gap in the line.
            arrive(table, unit.id, come[due.edge])
            come[due.edge] += not (due.unseen or unit.place)
