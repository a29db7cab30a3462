"""What the scenario editor's templates are given: its menus, its map and its warnings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.engine.battle.base import BaseBattle
from app.engine.battle.setup_warnings import warnings_of
from app.engine.battle.way_words import describe
from app.engine.core.refusals import Malformed
from app.engine.core.settings import Setting
from app.engine.shipyard.documents import AnyScenario
from app.engine.shipyard.staging import stage
from app.engine.space.edges import EDGES
from app.engine.space.terrain import KINDS
from app.fleets.drafts.base import ShipyardContents
from app.fleets.drafts.deployed import BY_FTL, DeployedRow
from app.fleets.drafts.scenarios import ADDABLE_GOALS, ScenarioDraft, SeatRow, SideRow
from app.fleets.drafts.ways import WayRow
from app.games.scenarios import ANY_GAME
from app.web.routes.shipyard.scenario_map import DraftMap

Options = list[tuple[str, str]]
PARTS = {
    "briefing": "Briefing",
    "sides": "Sides",
    "fleets": "Fleets",
    "table": "Table",
    "due": "Reinforcements",
    "ways": "Ways to win",
}
_EDGES = [(str(edge), f"{edge.capitalize()} edge ({place})") for edge, place in EDGES.items()]


class SettingField(NamedTuple):
    at: str
    name: str
    label: str
    value: object
    options: list[tuple[object, str]]
    """Empty, if any text will do."""


class SeatAt(NamedTuple):
    at: str
    seat: SeatRow
    name: str
    colour: int
    points: int


def _setting(at: str, name: str, setting: Setting, value: object) -> SettingField:
    values = () if setting.free_text else setting.values
    return SettingField(at, name, setting.label, value, [(v, setting.name_of(v)) for v in values])


def _menu(blank: str, options: Iterable[tuple[str, str]], value: str) -> Options:
    """It always offers the value that it has, or drawing it would change that."""
    found = {"": blank} | dict(options)
    return list((found | {value: found.get(value, value)}).items())


@dataclass
class ScenarioEditor:
    contents: ShipyardContents
    draft: ScenarioDraft
    document: AnyScenario | None

    parts, goals, kinds = PARTS, ADDABLE_GOALS, KINDS

    @cached_property
    def map(self) -> DraftMap:
        return DraftMap(self.draft)

    @cached_property
    def _staged(self) -> BaseBattle | str:
        try:
            return (
                stage(self.contents.shipyard, self.document, "").position if self.document else ""
            )
        except Malformed as fault:
            return str(fault)

    @property
    def position(self) -> BaseBattle | None:
        return None if isinstance(self._staged, str) else self._staged

    @cached_property
    def warnings(self) -> list[str]:
        if isinstance(self._staged, str):
            return [self._staged] if self._staged else []
        return [warning.text for warning in warnings_of(self._staged)]

    def ways_in_words(self, side: str) -> list[str]:
        battle = self.position
        return [describe(battle, way) for way in battle.sides[side].conditions] if battle else []

    def has_field(self, name: str) -> bool:
        """Whether the ships or the sides of this game's scenarios have it."""
        shipyard = self.contents.shipyard
        return name in shipyard.ship_model.model_fields | shipyard.side_model.model_fields

    @property
    def has_jumps(self) -> bool:
        return self.contents.shipyard.empty.has_jumps

    @property
    def settings(self) -> Iterator[SettingField]:
        for name, setting in self.contents.shipyard.settings.items():
            value = self.draft.settings.get(name, setting.default)
            yield _setting("settings.", name, setting, value)
        for name in ("players", "player_dice", "sheets"):
            yield _setting("", name, ANY_GAME[name], getattr(self.draft, name))

    @cached_property
    def seats(self) -> list[SeatAt]:
        def points(seat: SeatRow) -> int:
            designs = (self.contents.by_digest.get(ship.design) for ship in seat.ships)
            return sum(self.contents.shipyard.points(design) for design in designs if design)

        return [
            SeatAt(f"sides.{colour}.seats.{n}.", seat, seat.name or side.name, colour, points(seat))
            for colour, side in enumerate(self.draft.sides)
            for n, seat in enumerate(side.seats)
        ]

    def ships_for(self, side: SideRow, way: WayRow) -> Options:
        """The side's own ships to get away, and others' to defeat."""
        return [
            (ship.id, ship.name)
            for other in self.draft.sides
            for ship in other.ships
            if ship.id in way.named or (other is side) == (way.goal == "escape")
        ]

    def counts(self, side: SideRow, way: WayRow) -> Options:
        numbers = map(str, range(1, len(self.ships_for(side, way)) + 1))
        return _menu("All", ((number, number) for number in numbers), way.count)

    def edges(self, way: WayRow) -> Options:
        return _menu("Any edge", _EDGES, way.edge)

    def jumps(self, way: WayRow) -> Options:
        if way.ship:
            return [("", "Counts if any edge does"), ("true", "Counts"), ("false", "Does not")]
        return [("false" if way.ftl == "false" else "", "Does not count"), ("true", "Counts")]

    def objectives(self, way: WayRow) -> Options:
        names: list[str] = []
        for ship in self.draft.ships:
            built_in = getattr(self.contents.by_digest.get(ship.design), "objectives", ())
            names += filter(None, map(str.strip, (*built_in, *ship.objectives)))
        return _menu("Pick an objective", ((name, name) for name in names), way.objective)

    def zones(self, way: WayRow) -> Options:
        pieces = (each for each in self.map.terrain if not each.solid or each.id == way.zone)
        markers_first = sorted(pieces, key=lambda piece: piece.kind != "marker")
        return _menu("Pick a zone", ((each.id, each.name) for each in markers_first), way.zone)

    def awaited(self, ship: DeployedRow) -> Options:
        others = ((other.id, other.name) for other in self.draft.ships if other is not ship)
        return _menu("No ship", others, ship.after)

    def entries(self, ship: DeployedRow) -> Options:
        jump = [(BY_FTL, "Its place, by FTL")] if self.has_jumps else []
        return _menu("Its place on the table", [*_EDGES, *jump], ship.entry)
