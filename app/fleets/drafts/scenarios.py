"""A scenario as its form has it."""

from collections.abc import Container, Iterator, Sequence
from typing import Self

from app.engine.battle.conditions import GOALS
from app.engine.battle.scenario_commands import MOST_CONDITIONS
from app.engine.battle.setup import MOST_SIDES
from app.engine.battle.terrain_commands import MOST_TERRAIN
from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import AnySide, Document, ScenarioDocument, WayToWin, Written
from app.fleets.drafts.base import Draft, Referable, Row, ShipyardContents, Typed, number_in
from app.fleets.drafts.deployed import DeployedRow
from app.fleets.drafts.fleets import name_apart, ships_to_add
from app.fleets.drafts.terrain import TerrainRow
from app.fleets.drafts.ways import WayRow

ADDABLE_GOALS = {goal: words for goal, words in GOALS.items() if goal != "points"}
"""A scenario's last round stands for the other."""


def _make_room(rows: Sequence[Row], most: int, what: str) -> None:
    if len(rows) >= most:
        raise Malformed(f"There can be at most {most} {what}.")


def _way(way: WayToWin) -> WayRow:
    ftl = "" if way.ftl is None else str(way.ftl).lower()
    blanks = {"count": way.count or "", "points": way.points or ""}
    return WayRow.model_validate(dict(way) | blanks | {"ftl": ftl, "order": way.ships})


class SeatRow(Row):
    id: str = ""
    name: str = ""
    """With none of its own, it follows its side's."""
    ships: list[DeployedRow] = []

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        self.ships += map(DeployedRow.of, ships_to_add(what, contents, len(self.ships)))

    def written(self, contents: ShipyardContents, named: Container[str], side: str) -> Written:
        ships = [ship.written(contents) | ship.written_id(named) for ship in self.ships]
        return {"id": self.id, "name": self.name.strip() or side, "ships": ships}


class SideRow(Row):
    name: str = ""
    command_rating: Typed = ""
    movement: Typed = ""
    wins: list[WayRow] = []
    seats: list[SeatRow] = []

    @classmethod
    def called(cls, name: str) -> Self:
        return cls(name=name, wins=[WayRow(goal="last_side")], seats=[SeatRow()])

    @classmethod
    def of(cls, side: AnySide) -> Self:
        seats = [
            SeatRow(id=seat.id, name=seat.name, ships=list(map(DeployedRow.of, seat.ships)))
            for seat in side.seats
        ]
        seats[0].name = "" if seats[0].name == side.name else seats[0].name
        return cls.model_validate(dict(side) | {"wins": list(map(_way, side.wins)), "seats": seats})

    @property
    def ships(self) -> list[DeployedRow]:
        return [ship for seat in self.seats for ship in seat.ships]

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        if to == "seats":
            self.seats.append(SeatRow(name=f"{self.name[:55]} {len(self.seats) + 1}"))
        else:
            _make_room(self.wins, MOST_CONDITIONS, "ways for a side to win")
            self.wins.append(WayRow.read({"goal": what}))

    def written(self, contents: ShipyardContents, named: Container[str]) -> Written:
        return self.filled("wins", "seats") | {
            "wins": [way.written(self.name) for way in self.wins],
            "seats": [seat.written(contents, named, self.name) for seat in self.seats],
        }


class ScenarioDraft(Draft):
    name: str = ""
    summary: str = ""
    briefing: str = ""
    last_round: Typed = ""
    plays_on: bool = False
    width: Typed = "72"
    depth: Typed = "48"
    players: str = "act"
    player_dice: bool = True
    sheets: str = "open"
    settings: dict[str, str] = {}
    terrain: list[TerrainRow] = []
    sides: list[SideRow] = []
    ids_lent: int = 0
    """None is lent twice, so a tap that names a row that has gone cannot reach another."""

    @classmethod
    def blank(cls) -> Self:
        sides = [SideRow.called("Blue"), SideRow.called("Orange")]
        return cls(name="New scenario", last_round="6", sides=sides)

    @classmethod
    def of(cls, document: Document) -> Self:
        assert isinstance(document, ScenarioDocument)
        own = {
            "sides": [SideRow.of(side) for side in document.sides],
            "settings": {name: str(value) for name, value in document.settings.items()},
            "terrain": [TerrainRow.of(piece) for piece in document.terrain],
        }
        draft = cls.model_validate(dict(document) | dict(document.field) | own)
        draft._lend_ids()
        return draft

    @property
    def ships(self) -> list[DeployedRow]:
        return [ship for side in self.sides for ship in side.ships]

    @property
    def ways(self) -> list[WayRow]:
        return [way for side in self.sides for way in side.wins]

    def add(self, to: str, what: str, contents: ShipyardContents) -> None:
        if to == "terrain":
            _make_room(self.terrain, MOST_TERRAIN, "pieces of terrain")
            middle = number_in(self.width) / 2, number_in(self.depth) / 2
            self.terrain.append(TerrainRow.usual(what, *middle))
        else:
            _make_room(self.sides, MOST_SIDES, "sides")
            self.sides.append(SideRow.called(f"Side {len(self.sides) + 1}"))

    def _fresh_ids(self, prefix: str, rows: Sequence[Referable]) -> Iterator[str]:
        taken = {row.id for row in rows}
        while True:
            self.ids_lent += 1
            if (key := f"{prefix}{self.ids_lent}") not in taken:
                yield key

    def _lend_ids(self) -> None:
        lists: dict[str, Sequence[Referable]] = {"u": self.ships, "t": self.terrain}
        for prefix, rows in lists.items():
            fresh, seen = self._fresh_ids(prefix, rows), {""}
            for row in rows:
                if row.id in seen:
                    row.id, row.own_id = next(fresh), False
                seen.add(row.id)

    def tidy_up(self) -> None:
        name_apart(self.ships)
        seen = set()
        for ship in self.ships:
            if ship.id in seen:  # A copy, which would lie under its original on the map.
                ship.x = ship.y = ""
            seen.add(ship.id)
        self._lend_ids()
        ships, zones = self._ids
        for side in self.sides:
            side.seats = side.seats or [SeatRow()]
            possible = (way for way in side.wins if not way.named or ships & set(way.named))
            side.wins = [way for way in possible if not way.zone or way.zone in zones]
        for way in self.ways:
            if way.goal == "zone" and not way.round:
                way.round = self.last_round
        self.forget_the_gone()

    @property
    def _ids(self) -> tuple[set[str], set[str]]:
        return {ship.id for ship in self.ships}, {piece.id for piece in self.terrain}

    def forget_the_gone(self) -> None:
        ships, zones = self._ids
        for way in self.ways:
            way.ship = way.ship if way.ship in ships else ""
            way.ships = [key for key in way.ships if key in ships]
            way.zone = way.zone if way.zone in zones else ""
        for ship in self.ships:
            ship.after = ship.after if ship.after in ships else ""

    def written(self, contents: ShipyardContents) -> Written:
        named = {key for way in self.ways for key in way.named}
        named |= {ship.after for ship in self.ships if ship.held_back}
        zones = {way.zone for way in self.ways}
        return self.filled("width", "depth", "ids_lent", "terrain", "sides") | {
            "name": self.name,
            "field": {"width": self.width, "depth": self.depth},
            "terrain": [piece.written() | piece.written_id(zones) for piece in self.terrain],
            "sides": [side.written(contents, named) for side in self.sides],
        }
