"""How a document becomes a position."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from app.engine.battle.base import BaseBattle, E, TableSettings
from app.engine.battle.conditions import Condition, Due
from app.engine.battle.reinforcements import check_jump
from app.engine.battle.terrain_commands import free_id, free_name
from app.engine.core.position import Seat
from app.engine.shipyard.documents import (
    AnyScenario,
    AnyScenarioShip,
    AnyShip,
    FleetShip,
    ScenarioSide,
)
from app.engine.shipyard.record import Shipyard, extra_fields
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
    fields = {name: getattr(ship, name) for name in extra_fields(shipyard.ship_model, FleetShip)}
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
            **{
                name: getattr(written, name)
                for name in extra_fields(shipyard.side_model, ScenarioSide)
            },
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
