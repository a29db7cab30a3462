"""The tests that a turn's EMP hits bring on a ship (ft.emp)."""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import Literal

from app.engine.actions.dice import Modifier, Roll, Trial
from app.engine.actions.questions import Choice, Option
from app.engine.core.commands import GameStep
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.combat.system_losses import knock_out
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, use
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import d6
from app.rulesets.full_thrust.systems.by_hand import BY_HAND
from app.rulesets.full_thrust.systems.registry import SYSTEMS

KINDS = ("firecon", "drive", "screen", "ftl", "turret", "stealth_field")
ENTRIES = ("ecm", "area-ecm", "holofield", "cloaking-device", "cloaking-field")
LOST_ON = (6, 5, 4)
"""After one hit in all, two, and more."""


class Disrupt(GameStep):
    type: Literal["disrupt"] = "disrupt"
    unit: str


def owed_tests(battle: Battle) -> Iterator[Disrupt]:
    return (Disrupt(unit=ship.id) for ship in battle.in_sight() if ship.used.disrupted)


def _within_reach(ship: Ship) -> dict[str, str]:
    """By system, its sort."""
    sorts = {
        key: system.entry if system.entry in ENTRIES else system.kind
        for key, system in ship.systems.items()
        if system.working
    }
    return {key: sort for each in (*KINDS, *ENTRIES) for key, sort in sorts.items() if sort == each}


def _marks(table: BattleTable, ship: Ship, seat: str, hits: int) -> list[str]:
    """A system for each hit. On a closed sheet the attacker names sorts, which may not be there."""
    reached = _within_reach(ship)
    names = {key: ship.systems[key].name_at_risk for key in reached}
    if closed := table.state.sheets == "closed":
        names = {k: SYSTEMS[k].name for k in KINDS} | {k: BY_HAND[k].name for k in ENTRIES}
    picked = tuple(names)
    if picked[1:]:
        most = min(hits, len(picked))
        asking = Choice(
            rule="ft.emp",
            unit=ship.id,
            purpose=f"systems-{seat}",
            seat=seat if seat in table.state.seats else None,
            text=f"Which systems of {ship} are tested, for {counted(hits, 'EMP hit')}?",
            hint="The hits are shared evenly among them.",
            options=tuple(Option(id=key, label=name) for key, name in names.items()),
            budget=most,
            samples=(picked[:most], picked[:1]),
            outcomes=("Test nothing", *(f"Test {counted(n + 1, 'system')}" for n in range(most))),
        )
        picked = table.choose_several(asking)
    marks = list(islice(cycle(picked), hits))
    if not closed:
        return marks
    of_sort = {sort: cycle([k for k in reached if reached[k] == sort]) for sort in picked}
    return [key for sort in marks for key in islice(of_sort[sort], 1)]


def _roll(ship: Ship, marks: list[str], hits: int) -> Roll:
    rows = ship.used.rows_lost
    trials = (
        Trial(id=f"{key}/{n}", label=ship.systems[key].name_at_risk) for n, key in enumerate(marks)
    )
    return d6("ft.emp", ship.id, ship.seat, "test", f"EMP tests for {ship.name}", len(marks)).but(
        target=Modifier(
            amount=LOST_ON[min(hits, len(LOST_ON)) - 1], reason=f"{counted(hits, 'hit')}: lost on"
        ),
        modifiers=(Modifier(amount=rows, reason="rows lost this turn"),) if rows else (),
        success="loss",
        trials=tuple(trials),
    )


def disrupt(table: BattleTable, command: Disrupt) -> None:
    ship = table.state.unit(command.unit)
    table.title = f"EMP hits on {ship}"
    use(table, ship.id, disrupted={})
    if not ((hits := sum(ship.used.disrupted.values())) and table.state.on_table(ship)):
        return
    opening = f"{ship} has taken {counted(hits, 'EMP hit')}"
    if ship.paper:
        table.say("threshold", f"{opening}: test them on its sheet.", "ft.emp", target=ship)
        return
    marks = [key for seat, n in ship.used.disrupted.items() for key in _marks(table, ship, seat, n)]
    lost = []
    for trial in table.throw(_roll(ship, marks, hits)).passed:
        key = trial.rpartition("/")[0]
        if (system := table.state.unit(ship.id).systems[key]).working:
            lost.append(system.name_at_risk)
            knock_out(table, ship.id, [key])
    text = f"{opening}, and loses {listed(lost) or 'nothing'}."
    table.say("threshold", text, "ft.emp", target=ship, systems=len(lost))
