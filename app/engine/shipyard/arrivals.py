"""Ships that join a game from outside it. A command carries their designs whole."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.engine.actions.table import Table
from app.engine.battle import setup
from app.engine.battle.base import BaseBattle, BaseUnit, E
from app.engine.battle.setup import MOST_UNITS, Correction, log_correction, tag_objections
from app.engine.battle.way_words import describe
from app.engine.core.input_types import BLANK_IS_NOUGHT, Count, Id, Name, Tag
from app.engine.core.model import Frozen
from app.engine.core.position import SETUP, Seat, find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted
from app.engine.shipyard import stand_ins
from app.engine.shipyard.documents import MOST_SHIPS, AnyShip, Points
from app.engine.shipyard.record import Shipyard
from app.engine.shipyard.staging import free_tag, position_of

ON_PAPER = "Kept on paper"
MOST_PARTS_AT_ONCE = 10_000


def _of_a_size(ships: tuple[AnyShip, ...]) -> tuple[AnyShip, ...]:
    if (parts := sum(ship.part_count for ship in ships)) > MOST_PARTS_AT_ONCE:
        raise ValueError(f"have {parts:,} parts, and only {MOST_PARTS_AT_ONCE:,} can come at once")
    return ships


A_FLEET = Field(min_length=1, max_length=MOST_SHIPS)
OF_A_SIZE = AfterValidator(_of_a_size)


class BringFleet(Correction):
    """Gives ships to a seat. In set-up, that seat's player may give this too."""

    type: Literal["bring_fleet"] = "bring_fleet"
    seat: Id
    ships: tuple[AnyShip, ...]
    replace: bool = False
    """In set-up, they take the place of the seat's ships, on the table too."""


class AddPaperTarget(Correction):
    """A ship whose sheet its player keeps. The app knows only what an attacker needs."""

    type: Literal["add_paper_target"] = "add_paper_target"
    seat: Id
    name: Name
    tag: Tag | Literal[""] = ""
    defenders: Annotated[Count, BLANK_IS_NOUGHT] = 0
    """Those who would fight boarders."""
    points: Annotated[Points, BLANK_IS_NOUGHT] = 0


def _seat_with_room(table: Table[E], seat_id: str, more: int) -> Seat:
    if len(table.state.units) + more > MOST_UNITS:
        raise Malformed(f"A game has at most {MOST_UNITS} units.")
    return find(table.state.seats, seat_id, "seat")


def _in_step(model: BaseUnit | None, following: tuple[str, ...]) -> dict[str, object]:
    return {name: getattr(model, name) for name in following} if model else {}


def _leader(table: Table[E], seat: Seat) -> BaseUnit | None:
    battle = table.state
    own = (unit for unit in battle.units.values() if unit.side == seat.side)
    return next((unit for unit in own if battle.holds_the_field(unit.id)), None)


def bring_fleet(
    table: Table[E], shipyard: Shipyard[E], command: BringFleet, following: tuple[str, ...] = ()
) -> None:
    """`following` are the fields that a new ship takes from one that its side has already."""
    if command.replace and table.state.step != SETUP:
        raise Gone("The game has begun, so a fleet can only come as reinforcements.")
    old = [u for u in table.state.units.values() if u.seat == command.seat and command.replace]
    seat = _seat_with_room(table, command.seat, len(command.ships) - len(old))
    leader = old[0] if old else _leader(table, seat)
    before, new = table.state, [f"n{table.version}-{n}" for n in range(len(command.ships))]
    posts = _posts(before, shipyard, old, command.ships)
    for unit in old:
        table.state = table.state.without_unit(unit.id)
    for number, ship in enumerate(command.ships):
        fields = _in_step(leader, following)
        if post := posts.get(number):
            fields = _in_step(post, (*following, "place"))
            fields |= _in_step(post, ("due", "hidden")) if post.due else {}
        ship = ship.but(tag=free_tag(table.state, ship.tag))
        table.state = shipyard.launch(table.state, ship, seat, new[number], **fields)
    how = "are given to" if table.state.step == SETUP else "arrive to reinforce"
    ships, side = counted(len(command.ships), "ship"), table.state.sides[seat.side]
    instead = f", in place of {counted(len(old), 'ship')}" if old else ""
    log_correction(table, f"New ships {how} {side}: {ships} for {seat.name}{instead}.")
    if old:
        arrived = [table.state.units[key] for key in new]
        heirs: dict[str, BaseUnit | None] = dict.fromkeys(unit.id for unit in old)
        heirs |= {post.id: arrived[number] for number, post in posts.items()}
        table.state = stand_ins.recast(before, table.state, heirs)
        _hand_on(table, before, dict(_successors(before, heirs, arrived)))


def _posts(
    battle: E, shipyard: Shipyard[E], old: Sequence[BaseUnit], ships: Sequence[AnyShip]
) -> dict[int, BaseUnit]:
    """Whose place each new ship takes, by its number. After the key ships, they go in order."""
    keys: dict[int, int] = {}
    if stand_ins.key_ships(battle) & {unit.id for unit in old}:
        new = list(position_of(shipyard, ships).units.values())
        keys = stand_ins.for_key_ships(battle, old, new, lambda a, b: abs(a - b))
    posts = {number: old[place] for place, number in keys.items()}
    spare = [number for number in range(len(ships)) if number not in posts]
    free = (unit for place, unit in enumerate(old) if place not in keys)
    return posts | dict(zip(spare, free, strict=False))


def _successors(
    before: BaseBattle, heirs: Mapping[str, BaseUnit | None], new: Sequence[BaseUnit]
) -> Iterator[tuple[str, str]]:
    """For each old ship, the one in its place or else the last, if that can do its job."""
    runners = stand_ins.escaping(before)
    named = stand_ins.key_ships(before)
    busy = [heir for key, heir in heirs.items() if heir and key in named]
    for key, heir in heirs.items():
        for ship in filter(None, (heir, *reversed(busy), *reversed(new))):
            if stand_ins.can_stand_in(ship, before.units[key], key in runners):
                yield key, ship.id
                break


def _hand_on(table: Table[E], before: E, successors: Mapping[str, str]) -> None:
    """Ways to win outlast the ships that they name, and those that carry their objectives."""
    rule = before.terms.victory_rule
    for key, unit in table.state.units.items():
        due = before.units.get(key, unit).due
        if due and due.after in successors:
            heir_id = "" if successors[due.after] == key else successors[due.after]
            table.state = table.state.with_unit(unit.but(due=due.but(after=heir_id)))
    for side in before.sides.values():
        kept = (way.renamed(successors).among(table.state.units) for way in side.conditions)
        ways = [way.within_reach() for way in kept if way]
        table.state = table.state.with_side(side.but(conditions=tuple(dict.fromkeys(ways))))
        for way in ways:
            if way not in side.conditions:
                text = f"A way to win for {side} is now: {describe(table.state, way, str)}."
                log_correction(table, text, rule)
            carrier = next((k for k in successors if before.units[k].carries(way.objective)), None)
            if carrier and not any(u.carries(way.objective) for u in table.state.units.values()):
                heir = table.state.units[successors[carrier]]
                heir = heir.but(objectives=(*heir.objectives, way.objective))
                table.state = table.state.with_unit(heir)
                log_correction(table, f"{heir} now carries {way.objective}.", rule)


def add_paper_target(
    table: Table[E], shipyard: Shipyard[E], command: AddPaperTarget, design: Frozen
) -> None:
    """Its design has the most hull there can be, since only its own sheet says when it dies."""
    seat, unit_id = _seat_with_room(table, command.seat, 1), f"n{table.version}"
    table.heed(tag_objections(table.state, command.tag))
    ship: AnyShip = AnyShip(name=command.name, design=design, tag=command.tag)
    table.state = shipyard.launch(table.state, ship, seat, unit_id)
    setup.add_to_game(table, table.state.units[unit_id].but(points=command.points, paper=True))
