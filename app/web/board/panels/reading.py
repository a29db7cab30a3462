"""Panels that are only read: the briefing, a line of the log with its rules, a closed sheet."""

from dataclasses import dataclass

from app.engine.actions.facts import Fact
from app.engine.battle.base import BaseBattle
from app.engine.battle.base_views import PieceView, SideView
from app.engine.core.reference import Article
from app.engine.panels.base import Panel
from app.engine.panels.parts import WaysToWin
from app.engine.panels.record import SheetRequest
from app.engine.panels.terrain import TerrainKeys, terrain_keys
from app.engine.ruleset import RuleSet
from app.web.board.board import Board

VOIDABLE = {
    *("move", "fire", "launch", "board", "salvo", "strike", "done", "leave"),
    *("overrule", "reveal", "engage", "cross", "teleport", "fight", "repair", "hazard", "transfer"),
}
"""The kinds of fact that begin an action which can be entered again."""


@dataclass(frozen=True, kw_only=True)
class Briefing(Panel):
    template = "game/panels/briefing.html"

    name: str
    text: str
    kept: str
    ways: WaysToWin
    terrain: TerrainKeys | None
    begun: bool


@dataclass(frozen=True, kw_only=True)
class Explanation(Panel):
    template = "game/panels/explanation.html"

    facts: tuple[Fact, ...]
    voids: tuple[int, str | None] | None
    """The entry that can be voided, and the unit to turn to then."""
    too_old: bool
    reasons: tuple[str, ...]
    """The computer's."""
    articles: tuple[Article, ...]
    ruleset: str
    begun: bool


@dataclass(frozen=True, kw_only=True)
class ClosedSheet(Panel):
    template = "game/panels/closed_sheet.html"

    unit: PieceView
    side: SideView
    begun: bool


def briefing(board: Board) -> Briefing:
    text, ways = board.state.briefing, WaysToWin(board.state.sides)
    terrain = terrain_keys(board.situation.battle, board.ruleset.panels.terrain, None)
    return Briefing(
        key="briefing",
        name=board.name,
        terrain=terrain,
        text=text,
        kept=board.kept_from_briefing,
        ways=ways,
        begun=board.begun,
    )


def explanation(board: Board) -> Explanation | None:
    version, rule = board.choices.get("line", ""), board.choices.get("rule", "")
    known = version.isascii() and version.isdecimal() and len(version) < 10
    lines, reference = board.lines_of(int(version)) if known else [], board.ruleset.reference
    if not (lines or rule in reference):
        return None
    cited = [each for line in lines for each in line.fact.rules] if lines else [rule]
    voids, too_old = None, False
    for _, entry, undone, fact in lines:
        if entry and not undone:
            too_old = (fact.round, fact.phase) != (board.state.round, board.state.phase)
            if fact.kind in VOIDABLE and not too_old:
                voids = entry, next(iter(fact.units), None)
            break
    return Explanation(
        key=f"explain-{version if lines else rule}",
        facts=tuple(line.fact for line in lines),
        voids=voids,
        too_old=too_old,
        reasons=tuple(board.captains.reasons(int(version), lines[0].fact.round) if lines else ()),
        articles=tuple(reference[each] for each in dict.fromkeys(cited) if each in reference),
        ruleset=board.ruleset.id,
        begun=board.begun,
    )


def sheet(ruleset: RuleSet[BaseBattle], request: SheetRequest) -> Panel:
    unit, view = request.piece, request.view
    if isinstance(unit, PieceView) and unit.closed and not ruleset.panels.open_to_all(unit):
        side = next(side for side in view.sides if side.id == unit.side)
        return ClosedSheet(key=f"sheet-{unit.id}", unit=unit, side=side, begun=view.round > 0)
    return ruleset.panels.sheet(request)
