"""A unit or a salvo at a glance: in a fleet list, on the map, and in a game's result."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle import base_views
from app.engine.battle.base_views import BaseBattleView, PieceView
from app.engine.core.words import counted
from app.engine.panels.base import Drawing
from app.engine.panels.parts import Arcs, FightResult, Icon
from app.rulesets.sword_of_terra.combat.measuring import CLOCKWISE
from app.rulesets.sword_of_terra.view import SalvoView, SheetView, UnitView

GONE = {"wrecked": "destroyed", "left": "left the table", "surrendered": "surrendered"}
SPOKES_WITHOUT_GUNS = 12

Chips = tuple[tuple[str, str], ...]
"""Each with its class and its words."""


class Hull(NamedTuple):
    left: int
    whole: int
    pending: int
    threshold: int
    wing: bool
    paper: bool

    @property
    def lost(self) -> int:
        return self.whole - self.left

    @property
    def boxes(self) -> list[str]:
        """Their classes. They are crossed out from the left, and a gap follows the Threshold."""
        boxes = ["lost"] * (self.lost - self.pending) + ["pending"] * self.pending
        boxes += ["whole"] * self.left
        return [f"{box} edge" if n == self.threshold else box for n, box in enumerate(boxes, 1)]


@dataclass(frozen=True)
class Summary(Drawing):
    template = "sword_of_terra/unit.html"

    tag: str
    name: str
    gone: str = ""
    done: bool = False
    deed: str = ""
    hull: Hull | None = None
    marines: int = 0
    standing: Chips = ()
    effects: Chips = ()


@dataclass(frozen=True)
class SalvoSummary(Drawing):
    template = "sword_of_terra/salvo.html"

    tag: str
    missiles: int
    whereabouts: str


def hull_of(unit: SheetView) -> Hull:
    wing, left = unit.kind == "wing", unit.hull_left or 0
    return Hull(left, unit.hull_points, unit.hull_pending, unit.threshold, wing, unit.paper)


def effects_of(unit: UnitView) -> Chips:
    chips = [("prize", f"★ {objective}") for objective in unit.objectives]
    if isinstance(unit, SheetView) and not unit.destroyed:
        harms = ("hidden", *unit.effects) if unit.hidden else unit.effects
        chips += (("warn", harm) for harm in harms)
    return tuple(chips)


def summary(unit: PieceView) -> Summary:
    assert isinstance(unit, UnitView)
    if unit.fate in GONE:
        return Summary(unit.tag, unit.name, GONE[unit.fate])
    sheet = unit if isinstance(unit, SheetView) else None
    bad = "destroyed" if unit.destroyed else "taken" if unit.captor else ""
    return Summary(
        tag=unit.tag,
        name=unit.name,
        done=unit.activity == "done",
        deed="" if not unit.has_attacked else "boarded" if sheet and not sheet.shots else "fired",
        hull=hull_of(sheet) if sheet else None,
        marines=sheet.marines if sheet else 0,
        standing=(("bad", bad),) if bad else (("prize", "prize"),) if unit.prize else (),
        effects=effects_of(unit),
    )


def salvo_summary(salvo: base_views.SalvoView, target: str) -> SalvoSummary:
    assert isinstance(salvo, SalvoView)
    flying = f"chasing {target}" if salvo.moves else f"launched at {target}"
    where = f"at {target}, {salvo.arrived}" if salvo.arrived else flying
    return SalvoSummary(salvo.tag, salvo.missiles, where)


def icon(piece: PieceView | base_views.SalvoView) -> Icon:
    if isinstance(piece, SalvoView):
        classes = "minor arrived" if piece.arrived else "minor"
        return Icon("salvo", counted(piece.missiles, "missile"), classes=classes)
    assert isinstance(piece, UnitView)
    share = (piece.hull_left or 0) / piece.hull_points if isinstance(piece, SheetView) else None
    return Icon(
        shape="craft" if piece.kind == "wing" else piece.kind,
        name=piece.name,
        whole=0 if piece.destroyed else share,
        boarded=bool(piece.captor),
        classes="wreck" if piece.destroyed else "hidden" if piece.hidden else "",
    )


def arcs(unit: PieceView) -> Arcs:
    assert isinstance(unit, UnitView)
    weapons = unit.weapons.values() if isinstance(unit, SheetView) else ()
    guns, wing = [weapon for weapon in weapons if not weapon.is_launcher], unit.kind == "wing"
    wedges = tuple(
        (CLOCKWISE.index(arc), gun.range)
        for gun in guns
        if gun.lost < gun.count
        for arc in (CLOCKWISE if wing else gun.arcs)
    )
    bands = {gun.range: f"{gun.range:g}″" for gun in guns}
    spokes = 0 if wing else max(bands, default=SPOKES_WITHOUT_GUNS)
    return Arcs(len(CLOCKWISE), wedges, spokes, tuple(bands.items()))


def fate(unit: PieceView) -> str:
    assert isinstance(unit, UnitView)
    words = "afloat"
    if unit.destroyed or unit.fate in GONE:
        words = "destroyed" if unit.destroyed else GONE[unit.fate]
    elif isinstance(unit, SheetView) and not unit.paper:
        words = f"{unit.hull_left} of {unit.hull_points} left"
    return f"{words}, a prize" if unit.prize else words


def survives(unit: PieceView) -> bool:
    return isinstance(unit, UnitView) and unit.fate != "surrendered" and not unit.destroyed


def _to_mark(ship: SheetView) -> tuple[str, ...]:
    lines = [f"{counted(ship.marines, 'marine')} aboard{', as a prize crew' if ship.prize else ''}"]
    if ship.hull_left != ship.hull_points:
        lines.append(f"{ship.hull_left} of {counted(ship.hull_points, 'Hull Point')} left")
    return (*lines, *ship.effects)


def fight_result(view: BaseBattleView) -> FightResult:
    ships = [unit for unit in view.units if isinstance(unit, SheetView)]
    again = len(ships) > 1 and ships[0].marines > 0 and not (ships[1].prize or ships[1].destroyed)
    return FightResult(tuple((ship, _to_mark(ship)) for ship in ships), again)
