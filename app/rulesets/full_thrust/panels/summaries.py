"""A ship, group or salvo at a glance: in a list, as a target, and in the result."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle import base_views
from app.engine.battle.base_views import BaseBattleView, PieceView
from app.engine.core.words import Mention, counted, listed
from app.engine.panels.base import Drawing
from app.engine.panels.parts import FightResult
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.movement import stance
from app.rulesets.full_thrust.state.factors import Factor
from app.rulesets.full_thrust.view import GroupView, SalvoView, SheetView, ShipView

FATES = {"left": "left the table", "jumped": "jumped out", "surrendered": "surrendered"}
BAR_WIDTH, WIDEST_BOX, ROW_GAP = 150, 5, 3

Chip = tuple[str, str]
"""Its classes, and its words."""


@dataclass(frozen=True)
class HullBar(Drawing):
    """Armour, then each hull row, as one bar that is crossed out from the left."""

    template = "full_thrust/hull_bar.html"

    paper: bool
    rows: tuple[int, ...]
    hull: int
    hull_left: int
    hull_pending: int
    armour: int
    armour_left: int
    armour_pending: int

    @property
    def _scale(self) -> float:
        return min(WIDEST_BOX, BAR_WIDTH / (self.hull + self.armour))

    @property
    def width(self) -> int:
        return round((self.hull + self.armour) * self._scale + ROW_GAP * len(self.rows) + 1)

    def stretches(self) -> Iterator[tuple[str, float, float]]:
        """The class, start and width of each."""
        rows = [("armour", self.armour, self.armour - self.armour_left, self.armour_pending)]
        lost, scale = self.hull - self.hull_left, self._scale
        x: float = 0
        for boxes in self.rows:
            rows.append(("whole", boxes, lost, self.hull_pending))
            lost -= boxes
        for kind, boxes, lost, pending in rows if self.armour else rows[1:]:
            edges = [min(max(0, edge), boxes) for edge in (0, lost, lost + pending, boxes)]
            for name, start, end in zip(("lost", "pending", kind), edges, edges[1:], strict=False):
                if end > start:
                    yield name, round(x + start * scale, 1), round((end - start) * scale, 1)
            x += boxes * scale + ROW_GAP


@dataclass(frozen=True)
class Summary(Drawing):
    template = "full_thrust/summary.html"

    tag: str
    name: str
    done: bool
    gone: str
    chips: tuple[Chip, ...]
    bar: HullBar | None = None
    craft: int | None = None
    most_craft: int = 0
    bfs: int | None = None


@dataclass(frozen=True)
class PastSummary(Drawing):
    template = "full_thrust/past_summary.html"

    summary: Summary
    order: str


@dataclass(frozen=True)
class SalvoSummary(Drawing):
    template = "full_thrust/salvo_summary.html"

    tag: str
    name: str
    doing: str
    bfs: int


@dataclass(frozen=True)
class Target(Drawing):
    template = "full_thrust/target.html"

    id: str
    mention: Mention
    bar: HullBar | None
    about: str
    sighted: str
    """What the map says of it."""


class Party(NamedTuple):
    side: base_views.SideView
    title: str
    size: int
    homes: list[tuple[str, str]]


@dataclass(frozen=True)
class Aboard(Drawing):
    """Each side's people aboard a ship, and where they come from."""

    template = "full_thrust/aboard.html"

    parties: list[Party]


def _bar(s: SheetView) -> HullBar:
    hull, armour = (s.hull, s.hull_left or 0), (s.armour, s.armour_left)
    return HullBar(s.paper, s.hull_rows, *hull, s.hull_pending, *armour, s.armour_pending)


def _defenders(ship: ShipView) -> int:
    return sum(bf.side == ship.side for bf in ship.aboard)


def _chips(ship: ShipView, gone: str) -> Iterator[Chip]:
    if not gone:
        toward = f" to {ship.toward}" if ship.toward else ""
        way = "facing" if ship.vector else "course"
        yield "note", f"speed {ship.speed}{toward} · {way} {ship.course}"
    if ship.shrouded and not gone:
        yield "chip", "shrouded"
    if ship.rolled and not gone:
        yield "chip", "rolled"
    if ship.jumping and not gone:
        yield "chip", "about to jump"
    if isinstance(ship, SheetView) and ship.stealth and not gone:
        yield "chip", f"stealth {ship.stealth}"
    if ship.boarded:
        boarders = len(ship.aboard) - _defenders(ship)
        yield "chip bad", counted(boarders, "boarder") if boarders else "boarded"
    if isinstance(ship, SheetView) and (pending := ship.hull_pending + ship.armour_pending):
        yield "chip bad", f"{pending} pending"
    if ship.hulk or ship.prize:
        yield ("chip bad", "hulk") if ship.hulk else ("chip prize", "prize")
    yield from (("chip prize", f"★ {objective}") for objective in ship.objectives)
    if isinstance(ship, SheetView) and not ship.hulk:
        effects = ("hidden", *ship.effects) if ship.hidden else ship.effects
        yield from (("chip warn", effect) for effect in effects)


def summary(unit: PieceView) -> Summary:
    heading, gone = (unit.tag, unit.name, unit.activity == "done"), ""
    if isinstance(unit, GroupView):
        note = unit.design if unit.closed else f"endurance {unit.endurance}"
        note += ", escorting" if unit.escorting else ""
        notes = (("note", note if unit.flying else "in its hangar"),)
        if unit.destroyed:
            return Summary(*heading, "destroyed", ())
        return Summary(
            *heading,
            gone,
            notes,
            craft=unit.hull_left,
            most_craft=unit.record.size,
            bfs=len(unit.aboard) or None,
        )
    assert isinstance(unit, ShipView)
    gone = "destroyed" if unit.destroyed else FATES.get(unit.fate, "")
    chips = tuple(_chips(unit, gone)) if unit.boarded or not gone else ()
    if isinstance(unit, SheetView):
        return Summary(*heading, gone, chips, _bar(unit), bfs=_defenders(unit))
    return Summary(*heading, gone, chips)


def past_summary(unit: PieceView) -> Drawing:
    if not (isinstance(unit, SheetView) and (order := unit.order)):
        return summary(unit)
    helm = f"{order.illegal}, illegal" if order.illegal else order.helm or "steady"
    parts = helm, "launch" if order.launch else "", "recover" if order.recover else ""
    taken = (label.lower() for name, label in stance.LABELS.items() if getattr(order, name))
    moves = {"roll": order.roll, "jump": order.ftl, "ram": order.ram}
    special = (name for name, given in moves.items() if given)
    return PastSummary(summary(unit), ", ".join(filter(None, (*parts, *special, *taken))))


def salvo_summary(salvo: base_views.SalvoView, target: str) -> Drawing:
    assert isinstance(salvo, SalvoView)
    name = salvo.name[:1].upper() + salvo.name[1:]
    doing = f"for {target}" if target else "yet to find a target"
    doing = f"bursts within {salvo.burst} MU" if salvo.burst else doing
    strength = "" if salvo.strength is None else f"strength {salvo.strength}, "
    return SalvoSummary(salvo.tag, name, strength + doing, len(salvo.aboard))


def target(unit: PieceView, sighted: str = "") -> Target:
    bar, about = None, f"{unit.hull_left} {unit.design}" if isinstance(unit, GroupView) else ""
    if isinstance(unit, SheetView):
        bar, defenders = _bar(unit), _defenders(unit)
        screens = f"screens {unit.screens} · " if unit.screens else ""
        boarders = f" · {counted(len(unit.aboard) - defenders, 'boarder')}" if unit.boarded else ""
        about = screens + counted(defenders, "BF") + boarders
    return Target(unit.id, Mention(unit.side, unit.name, unit.id, unit.tag), bar, about, sighted)


def by_home(view: BaseBattleView, bfs: Iterable[Factor], host: str = "") -> list[tuple[str, str]]:
    """Who they are, and the name of their ship, unless that is the host or is out of sight."""
    homes: dict[str, list[Factor]] = {}
    for bf in sorted(bfs, key=lambda bf: bf.home):
        homes.setdefault(bf.home, []).append(bf)
    names = {unit.id: unit.name for unit in view.units if unit.id in homes and unit.id != host}
    return [(people.described(party), names.get(home, "")) for home, party in homes.items()]


def aboard(view: BaseBattleView, ship: PieceView) -> Aboard:
    assert isinstance(ship, ShipView)
    parties = []
    for side in sorted(view.sides, key=lambda side: (side.colour, side.id)):
        bfs, own = [bf for bf in ship.aboard if bf.side == side.id], side.id == ship.side
        title = ("Defenders" if ship.boarded else "Aboard") if own else "Boarders"
        if bfs or own:
            parties.append(Party(side, title, len(bfs), by_home(view, bfs, ship.id)))
    return Aboard(parties)


def fate(unit: PieceView) -> str:
    if not isinstance(unit, ShipView):
        return ""
    words = "afloat"
    if isinstance(unit, SheetView) and not unit.paper:
        words = f"{unit.hull_left} of {unit.hull} hull left"
    words = "a hulk" if unit.hulk else FATES.get(unit.fate, words)
    words = "destroyed" if unit.destroyed else words
    return f"{words}, a prize" if unit.prize else words


def survives(unit: PieceView) -> bool:
    if not isinstance(unit, ShipView):
        return False
    return not (unit.destroyed or unit.hulk or unit.fate == "surrendered")


def fight_result(view: BaseBattleView) -> FightResult:
    def to_mark(ship: SheetView) -> Iterator[str]:
        for side in view.sides:
            trades = [bf.trade for bf in ship.aboard if bf.side == side.id]
            marines, crew = counted(trades.count("marine"), "marine"), trades.count("crew")
            yield f"{Mention(side.id, side.name)}: {marines} and {crew} crew left"
        given_up = listed(each.name for each in ship.systems.values() if each.hits)
        yield f"Given up: {given_up or 'no system'}"

    ships = (unit for unit in view.units if isinstance(unit, SheetView))
    return FightResult(tuple((ship, tuple(to_mark(ship))) for ship in ships), False)
