"""The referee's corrections to a ship's sheet. The table is the truth."""

from typing import Annotated, Literal

from pydantic import Field

from app.engine.battle.corrections import (
    ActAgain,
    CorrectAnyUnit,
    captor_of,
    reseated,
    unit_changes,
)
from app.engine.battle.just_sheets import checks_after, count_as_damage
from app.engine.battle.setup import Correction, log_correction
from app.engine.battle.turns import UnitCommand
from app.engine.core.input_types import NUMBER, Count
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted, listed
from app.engine.shipyard.documents import Names, Points
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.boarding.capture import hand_over
from app.rulesets.full_thrust.combat import damage, repairs
from app.rulesets.full_thrust.referee.armour_corrections import with_totals
from app.rulesets.full_thrust.referee.people_corrections import add_people
from app.rulesets.full_thrust.referee.wording import report
from app.rulesets.full_thrust.state.battle import BattleTable, change, put
from app.rulesets.full_thrust.state.craft import FLYING_STEPS
from app.rulesets.full_thrust.state.designs import Boxes, Orientation
from app.rulesets.full_thrust.state.factors import Factor
from app.rulesets.full_thrust.state.ships import Fate, Ship
from app.rulesets.full_thrust.state.used import Used


class CorrectUnit(CorrectAnyUnit):
    """Sets whichever of a ship's fields are given."""

    fate: Fate | None = None
    hulk: bool | None = None
    hull: Annotated[int, Field(ge=1, le=999), NUMBER] | None = None
    hull_left: Boxes | None = None
    armour: Boxes | None = None
    armour_left: Boxes | None = None
    stealth_hull: Annotated[int, Field(ge=0, le=2), NUMBER] | None = None
    orientation: Orientation | None = None
    shrouded: bool | None = None
    """For the rest of this turn."""
    rolled: bool | None = None
    jumping: bool | None = None
    speed: Boxes | None = None
    course: Annotated[int, Field(ge=1, le=12), NUMBER] | None = None
    drift: Annotated[float, Field(ge=0, le=360), NUMBER] | None = None
    crew_lost: Count | None = None
    crew_sent: Count | None = None
    points: Points | None = None
    objectives: Names | None = None


class CheckThresholds(Correction, UnitCommand):
    """For the last row that is crossed out, after damage was marked by hand."""

    type: Literal["threshold"] = "threshold"
    extra_rows: Count = 0
    """The rows before it that the same attack crossed out."""
    after_the_end = False


def check_due(ship_id: str, rows: int) -> CheckThresholds:
    return CheckThresholds(unit=ship_id, extra_rows=rows - 1)


def correct_unit(table: BattleTable, command: CorrectUnit) -> None:
    ship = table.state.unit(command.unit)
    if command.seat and command.seat != ship.seat:
        _reseat(table, ship, command.seat)
    if command.captor:
        _take(table, table.state.unit(ship.id), command.captor)
    elif command.captor is not None and ship.prize:
        _give_back(table, table.state.unit(ship.id))
    _set_fields(table, table.state.unit(ship.id), command)


def _set_fields(table: BattleTable, ship: Ship, command: CorrectUnit) -> None:
    changes = unit_changes(table, command, ship)
    new = ship.but(**{k: v for k, v in changes.items() if k in Ship.model_fields})
    hull_left = command.hull_left if "hull_left" in changes else None
    armour_left = command.armour_left if "armour_left" in changes else None
    armour_lost = _boxes_lost(new, "armour", new.armour, ship.armour_lost, armour_left)
    new = with_totals(new.but(armour=ship.armour), new.armour, armour_lost).but(
        hull_lost=_boxes_lost(new, "hull", new.hull, ship.hull_lost, hull_left),
        drift=new.drift if new.vector else None,
    )
    if command.shrouded is not None:
        new = new.but(used=new.used.but(shroud=command.shrouded))
    if "rolled" in changes:
        new = new.with_arcs_rolled()
    if "jumping" in changes:
        new = new.but(used=new.used.but(ftl=new.jumping, jumps=False))
    due = checks_after(table, ship, new.rows_lost - ship.rows_lost)
    put(table, new.but(checks_due=0 if new.destroyed or not new.rows_lost else due))
    report(table, str(ship), ship, changes)
    count_as_damage(
        table, ship, new.hull_lost + new.armour_lost - ship.hull_lost - ship.armour_lost
    )
    if new.destroyed:
        if not ship.destroyed:
            damage.destroy(table, new.but(hull_lost=ship.hull_lost), "is destroyed", "ft.hull")
        return
    was_lost = ship.hull_lost
    if new.hulk and not ship.hulk:
        repairs.make_hulk(table, new, "is")
    elif (ship.destroyed or ship.hulk) and not new.hulk and ship.wreckage:
        was_lost = ship.wreckage.hull_lost
        salvage(table, new)
    if new.hull_lost > was_lost:
        damage.cross_markers(table, ship.id, was_lost)
    elif not new.hulk:
        mended = sum(new.hull_lost < box <= was_lost for box in new.markers)
        now = table.state.unit(ship.id)
        if back := min(mended, now.crew_lost):
            add_people(table, now, now.side, "crew", back)


def salvage(table: BattleTable, ship: Ship) -> None:
    """Gives back all that was lost with it."""
    if not (lost := ship.wreckage):
        return
    change(table, ship.id, aboard=(*lost.people, *ship.aboard), wreckage=None)
    for bf in lost.people:
        if bf.trade == "crew" and (home := table.state.units.get(bf.home)):
            change(table, home.id, crew_lost=max(0, home.crew_lost - 1))
    groups = [each for each in table.state.groups.values() if each.id in lost.craft]
    for group in groups:
        put(table, group.but(craft=lost.craft[group.id], side=ship.side, seat=ship.seat))
    back = [people.described(lost.people)] if lost.people else []
    if back := back + [group.name for group in groups]:
        text = f"Back aboard {ship}: {listed(back)}."
        table.say("correction", text, bfs_added=len(lost.people))


def _take(table: BattleTable, ship: Ship, captor: str) -> None:
    """board.capture: a ship is taken only when its owner has nobody left aboard."""
    seat, defenders = captor_of(table.state, ship, captor), tuple(ship.people(ship.side))
    damage.lose_everyone(table, ship.but(aboard=defenders), {})
    hand_over(table, ship.id, seat.id)
    change(table, ship.id, taken=True, squadron="", order=None)
    text = f"{table.giver} marks {ship} as taken by {seat.name}."
    detail = f"Lost with it: {people.described(defenders)}." if defenders else ""
    table.say("correction", text, "board.capture", detail=detail, bfs_lost=len(defenders))


def _give_back(table: BattleTable, ship: Ship) -> None:
    """Its captors are boarders again."""
    hand_over(table, ship.id, table.state.seat_aboard(ship, ship.first_side))
    ship = change(table, ship.id, taken=False, order=None)
    log_correction(table, f"{table.giver} rules that {ship} was not taken.", "board.capture")
    if not ship.lost:
        salvage(table, ship)


def _boxes_lost(ship: Ship, what: str, whole: int, lost: int, left: int | None) -> int:
    if left is not None and left > whole:
        raise Malformed(f"{ship} has only {whole} {what} when whole.")
    return min(lost, whole) if left is None else whole - left


def _reseat(table: BattleTable, ship: Ship, seat: str) -> None:
    """Its groups, and its side's people in it or in them, were always the new side's too."""
    new = reseated(table, ship, seat)

    def turned(bfs: tuple[Factor, ...]) -> tuple[Factor, ...]:
        return tuple(bf.but(side=new.side) if bf.side == ship.side else bf for bf in bfs)

    lost = ship.wreckage and ship.wreckage.but(people=turned(ship.wreckage.people))
    order = ship.order if new.side == ship.side else None
    put(table, new.but(aboard=turned(ship.aboard), wreckage=lost, order=order))
    for group in table.state.groups.values():
        if group.carrier == ship.id and group.side in (ship.side, new.side):
            put(table, group.but(side=new.side, seat=seat, aboard=turned(group.aboard)))


def act_again(table: BattleTable, command: ActAgain) -> None:
    if group := table.state.groups.get(command.unit):
        if table.state.step in FLYING_STEPS and group.activity == "done" and group.trail:
            group = group.but(place=group.trail[0], trail=())
        put(table, group.but(activity="idle"))
    else:
        ship = table.state.unit(command.unit)
        used, order = ship.used, None if table.state.step == "orders" else ship.order
        kept = Used(
            thrust=used.thrust,
            recovering=used.recovering,
            ftl=used.ftl,
            jumps=used.jumps,
            emerging=used.emerging,
            ram=used.ram,
            hazards=used.hazards,
            met=used.met,
            spared=used.spared,
            guard=used.guard,
            defended=used.defended,
            parties=None if table.state.step == "fights" else used.parties,
            core_checked=used.core_checked,
            disrupted=used.disrupted,
            rows_lost=used.rows_lost,
        ).but(**dict.fromkeys(used.taken, True))
        change(table, command.unit, activity="idle", used=kept, order=order)
    log_correction(
        table, f"The referee lets {table.state.piece(command.unit)} act again in this step."
    )


def check_thresholds(table: BattleTable, command: CheckThresholds) -> None:
    ship = table.state.unit(command.unit)
    table.title = f"Threshold check for {ship}"
    if ship.hidden:
        raise Gone(f"Reveal {ship} first, or mark its systems by hand.")
    if ship.destroyed or not (row := ship.rows_lost):
        raise Gone(f"{ship} {'is destroyed' if ship.destroyed else 'has not lost a whole row'}.")
    if command.extra_rows >= row:
        raise Gone(f"{ship} has lost only {counted(row, 'row')}.")
    damage.check_thresholds(table, ship.id, row, command.extra_rows)
