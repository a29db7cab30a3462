"""A rule set's shipyard: how a document becomes a position, and a position a document."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, TypeGuard, TypeVar

from app.engine.battle import scoring
from app.engine.battle.base import BaseBattle, BaseUnit, E, Side, TableSettings
from app.engine.battle.base_views import PieceView
from app.engine.battle.conditions import Condition, Due
from app.engine.battle.reinforcements import check_jump
from app.engine.battle.terrain_commands import free_id, free_name
from app.engine.core.field_edits import Upgrades
from app.engine.core.input_types import LONGEST_NAME
from app.engine.core.model import Frozen
from app.engine.core.position import Seat
from app.engine.core.settings import Setting
from app.engine.shipyard.documents import (
    SEAT_ID,
    AnyScenario,
    AnyScenarioShip,
    AnyShip,
    AnySide,
    DesignDocument,
    Document,
    DocumentKind,
    Fleet,
    FleetShip,
    ScenarioSide,
    Written,
    designs_of,
)
from app.engine.space.geometry import Field, Place
from app.engine.space.terrain import Terrain


@dataclass(frozen=True)
class Scenario(Generic[E]):
    id: str
    name: str
    summary: str
    last_round: int
    position: E
    """As it stands in set-up."""


class Feature(NamedTuple):
    text: str
    by_hand: bool = False
    """The app does not play it."""


class Sheet(NamedTuple):
    """A ship as the shipyard draws and prints it."""

    ship: PieceView
    manoeuvre: str
    """What an order sheet reminds its player of."""
    groups: Sequence[PieceView] = ()
    has_written_orders: bool = False


D = TypeVar("D", bound=Frozen)
W = TypeVar("W", bound=Frozen)
R = TypeVar("R")
Ship = TypeVar("Ship", bound=AnyShip, contravariant=True)


class Launch(Protocol[E, Ship]):
    def __call__(self, battle: E, ship: Ship, seat: Seat, unit_id: str, /, **fields: object) -> E:
        """The battle with that ship in it, damage and all. `fields` are the unit's own."""


def for_designs(model: type[D], work: Callable[[D], R]) -> Callable[[Frozen], R]:
    """One game's function of a design, for callers that know no game."""

    def checked(design: Frozen) -> R:
        assert isinstance(design, model)
        return work(design)

    return checked


def for_ships(
    design: type[D], damage: type[W], launch: Launch[E, FleetShip[D, W]]
) -> Launch[E, AnyShip]:
    """One game's `launch`, for callers that know no game."""

    def is_own(ship: AnyShip) -> TypeGuard[FleetShip[D, W]]:
        return isinstance(ship.design, design) and isinstance(ship.damage, damage | None)

    def checked(battle: E, ship: AnyShip, seat: Seat, unit_id: str, /, **fields: object) -> E:
        assert is_own(ship)
        return launch(battle, ship, seat, unit_id, **fields)

    return checked


@dataclass(frozen=True)
class Shipyard(Generic[E]):
    ruleset: str
    empty: E
    settings: Mapping[str, Setting]
    catalogue: Mapping[str, Frozen]
    """Our own designs, which any file may name without carrying them."""
    scenario_files: Mapping[str, bytes]
    """Our own scenarios, by id."""
    design_model: type[DesignDocument[Frozen]]
    fleet_model: type[Fleet[AnyShip]]
    scenario_model: type[AnyScenario]
    ship_model: type[AnyScenarioShip]
    side_model: type[AnySide]
    launch: Launch[E, AnyShip]
    record: Callable[[E, str], Written]
    """A unit's `design` and `damage`, as a file would write them."""
    points: Callable[[Frozen], int]
    faults: Callable[[Frozen], Iterable[str]]
    """Why a design is illegal or odd. It can be played all the same."""
    outline: Callable[[Frozen], str]
    """A few words on a design, for a list."""
    features: Callable[[Frozen], Iterable[Feature]]
    """All that a design has, for a preview."""
    sheets: Callable[[Sequence[PieceView]], list[Sheet]]
    """Of a view's units, those whose sheets are open to it."""
    figures: Callable[[Frozen], Written]
    """A design as `starboard fleet check --json` gives it."""
    upgrades: Upgrades = field(default_factory=dict)
    """For each version that changed its files, what turns one of the version before into it."""

    def model(self, kind: DocumentKind) -> type[Document]:
        return (
            self.design_model
            if kind == "design"
            else self.fleet_model
            if kind == "fleet"
            else self.scenario_model
        )

    def total(self, ships: Iterable[AnyShip]) -> int:
        return sum(self.points(design) * count for design, count in designs_of(ships))


AnyShipyard = Shipyard[BaseBattle]


def _beyond(model: type[Frozen], base: type[Frozen]) -> list[str]:
    return [name for name in model.model_fields if name not in (*base.model_fields, "id")]


def _side_id(name: str, colour: int, taken: Container[str]) -> str:
    """It has no digit or hyphen, and so cannot be the id of a side or seat that is added later."""
    word = "_".join(re.findall("[a-z]+", name.lower().removeprefix("the ")))
    return word if word and word not in taken else f"side{colour + 1}"


def free_tag(battle: BaseBattle, tag: str) -> str:
    """A ship keeps the mark on its base, unless another in the game has it already."""
    return "" if tag.casefold() in map(str.casefold, battle.tags_in_use()) else tag


def _deploy(
    shipyard: Shipyard[E], battle: E, ship: AnyScenarioShip, seat: Seat, ids: Mapping[str, str]
) -> E:
    fields = {name: getattr(ship, name) for name in _beyond(shipyard.ship_model, FleetShip)}
    fields["place"] = ship.place and Place(**dict(ship.place))
    if ship.due and ship.due.ftl:
        check_jump(battle, ship.due.edge)
    if ship.due:
        due = Due(**dict(ship.due), unseen=ship.hidden).but(after=ids.get(ship.due.after, ""))
        fields |= {"due": due, "hidden": True}
    ship = ship.but(tag=free_tag(battle, ship.tag))
    return shipyard.launch(battle, ship, seat, f"u{len(battle.units) + 1}", **fields)


def settings_of(shipyard: Shipyard[E], scenario: AnyScenario) -> TableSettings:
    chosen = {name: shipyard.settings[name].read(name, v) for name, v in scenario.settings.items()}
    usual = shipyard.empty.settings
    return usual.but(**usual.implied_by(chosen) | chosen)


def terrain_of(scenario: AnyScenario) -> dict[str, Terrain]:
    pieces: dict[str, Terrain] = {}
    for written in scenario.terrain:
        key = written.id or free_id([*pieces, *(each.id for each in scenario.terrain)])
        name = written.name or free_name(written.kind, pieces)
        pieces[key] = Terrain.model_validate(written.model_dump() | {"id": key, "name": name})
    return pieces


def stage(
    shipyard: Shipyard[E],
    scenario: AnyScenario,
    scenario_id: str,
    known: Sequence[tuple[str, int]] = (),
) -> Scenario[E]:
    """The position in set-up. Units are u1, u2 and so on, in the order of the document.

    `known` has each side's id and colour, where it has had them in another game.
    """
    battle = shipyard.empty.but(
        briefing=scenario.briefing,
        plays_on=scenario.plays_on,
        field=Field(**dict(scenario.field)),
        terrain=terrain_of(scenario),
        players=scenario.players,
        player_dice=scenario.player_dice,
        sheets=scenario.sheets,
        settings=settings_of(shipyard, scenario),
    )
    units = {ship.id: f"u{n}" for n, ship in enumerate(scenario.ships, 1) if ship.id}
    on_points = [Condition(goal="points", round=scenario.last_round)] if scenario.last_round else []
    for colour, written in enumerate(scenario.sides):
        wins = (win.condition.renamed(units) for win in written.wins)
        side = battle.side_model(
            id=known[colour][0] if known else _side_id(written.name, colour, battle.sides),
            name=written.name,
            colour=known[colour][1] if known else colour,
            conditions=tuple(dict.fromkeys([*wins, *on_points])),
            **{name: getattr(written, name) for name in _beyond(shipyard.side_model, ScenarioSide)},
        )
        battle = battle.with_side(side)
        for number, fleet in enumerate(written.seats, 1):
            seat_id = f"{side.id}-{number}" if written.seats[1:] else side.id
            seat_id = fleet.id if fleet.id and fleet.id not in battle.seats else seat_id
            seat = Seat(id=seat_id, name=fleet.name, side=side.id)
            battle = battle.but(seats=battle.seats | {seat.id: seat})
            for ship in fleet.ships:
                battle = _deploy(shipyard, battle, ship, seat, units)
    return Scenario(scenario_id, scenario.name, scenario.summary, scenario.last_round or 0, battle)


def position_of(shipyard: Shipyard[E], ships: Iterable[AnyShip]) -> E:
    """A position with only these ships, from which their sheets can be drawn."""
    seat = Seat(id="fleet", name="Fleet", side="fleet")
    side = shipyard.empty.side_model(id=seat.side, name=seat.name, colour=0)
    battle = shipyard.empty.with_side(side).but(seats={seat.id: seat})
    for number, ship in enumerate(ships, 1):
        battle = shipyard.launch(battle, ship.but(tag=ship.tag or " "), seat, f"u{number}")
    return battle


def ship_of(shipyard: Shipyard[E], battle: E, unit: BaseUnit) -> Written:
    named = unit.model_dump(include={"name", "tag", "squadron", "objectives"})
    return named | {"tag": unit.tag.strip("?")} | shipyard.record(battle, unit.id)


def _wins(
    battle: BaseBattle, side: Side, units: Container[str], on_points: Condition | None
) -> Iterator[Written]:
    """A ship that is left out, and already counts, lessens the number that is needed."""
    for way in side.conditions:
        if way != on_points and (left := way.among(units)):
            done = sum(unit.id not in units for unit in scoring.tally(battle, side, way))
            count = way.count and max(1, way.count - done)
            own = left.model_dump(exclude={"unit", "units"})
            yield own | {"ship": left.unit, "ships": left.units, "count": count}


def _due(battle: BaseBattle, due: Due, units: Container[str]) -> Written:
    if due.after not in units:
        due = due.but(round=battle.arrives_in(due), after="")
    return due.model_dump(exclude={"unseen", "lost_in"})


def scenario_of(shipyard: Shipyard[E], battle: E, name: str) -> Written:
    """A game as it stands, written as a scenario. Ships lost, gone or on paper are left out."""
    units = {k: u for k, u in battle.units.items() if not (u.paper or u.lost or u.escaped)}
    ways = [side.conditions for side in battle.sides.values()]
    shared = (c for c in ways[0] if c.goal == "points" and all(c in each for each in ways))
    on_points, named = (
        next(shared, None),
        {key for each in ways for way in each for key in way.ships},
    )
    named |= {unit.due.after for unit in units.values() if unit.due}

    def deployed(unit: BaseUnit) -> Written:
        own = unit.model_dump(include=set(_beyond(shipyard.ship_model, FleetShip)))
        if unit.due:
            own |= {"due": _due(battle, unit.due, units), "hidden": unit.due.unseen}
        return ship_of(shipyard, battle, unit) | own | {"id": unit.id if unit.id in named else ""}

    sides = [
        side.model_dump(include={"name", *_beyond(shipyard.side_model, ScenarioSide)})
        | {
            "wins": list(_wins(battle, side, units, on_points)),
            "seats": [
                {
                    "name": s.name[:LONGEST_NAME],
                    "id": k if re.fullmatch(SEAT_ID, k) else "",
                    "ships": [deployed(unit) for unit in units.values() if unit.seat == k],
                }
                for k, s in battle.seats.items()
                if s.side == side.id
            ],
        }
        for side in battle.sides.values()
    ]
    return battle.model_dump(include={"briefing", "field", "players", "player_dice", "sheets"}) | {
        "name": name,
        "plays_on": battle.plays_on,
        "last_round": on_points and on_points.round,
        "settings": battle.settings.as_chosen(),
        "terrain": [piece.model_dump() for piece in battle.terrain.values()],
        "sides": sides,
    }
