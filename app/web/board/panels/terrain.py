"""The list of terrain with its rules, on which the referee adds, changes and removes it."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.plotting import FARTHEST
from app.engine.battle.terrain_commands import FASTEST_DRIFT, SMALLEST_RADIUS, particulars
from app.engine.panels.base import Drawing, Panel
from app.engine.panels.fields import Menu, Stepper, TextField, steps
from app.engine.panels.terrain import KindRule
from app.engine.space.terrain import KINDS, Terrain
from app.web.board.board import Board
from app.web.board.map import held_terrain


class Listed(NamedTuple):
    piece: Terrain
    particulars: str
    rule: KindRule
    movers: tuple[tuple[str, str], ...]
    """Those whose move this viewer may say has met it."""


@dataclass(frozen=True, kw_only=True)
class TerrainPanel(Panel):
    template = "map/terrain_panel.html"
    kinds = KINDS

    pieces: tuple[Listed, ...]
    editable: bool
    plotted: bool
    held: Terrain | None
    naming: tuple[Drawing, ...]
    numbers: tuple[Stepper, ...]
    rule: str
    begun: bool


def _movers(board: Board, rule: KindRule) -> tuple[tuple[str, str], ...]:
    battle, state = board.situation.battle, board.state
    if not (board.acts and board.begun) or board.view.finished:
        return ()
    on_the_table = battle.markers()
    units = (u for u in state.units if u.id in battle.units and not u.destroyed)
    seen = [*(units if rule.met_by_units else ()), *(state.salvos if rule.met_by_salvos else ())]
    return tuple(
        (each.id, f"{each.tag} {each.name}")
        for each in seen
        if each.id in on_the_table and (battle.on_sheets or not each.place)
        if board.referee or (board.seat and vars(on_the_table[each.id])["seat"] == board.seat.id)
    )


def _numbers(board: Board, piece: Terrain) -> tuple[Stepper, ...]:
    scale, units = board.state.ruler
    fix: dict[str, object] = {"type": "correct_terrain", "terrain": piece.id, "by_ruler": True}
    where = (("x", "Across", piece.x, -FARTHEST), ("y", "Up", piece.y, -FARTHEST))
    fields = (
        *(where if board.state.plotted else ()),
        ("drift.x", "Drifts across", piece.drift.x, -FASTEST_DRIFT),
        ("drift.y", "Drifts up", piece.drift.y, -FASTEST_DRIFT),
        ("radius", "Radius", piece.radius, SMALLEST_RADIUS),
    )
    return tuple(
        Stepper(fix, name, f"{label}, {units}", round(value * scale, 1), least=least)
        for name, label, value, least in fields
    )


def terrain(board: Board) -> TerrainPanel:
    battle, rules, held = board.situation.battle, board.ruleset.panels.terrain, held_terrain(board)
    naming: tuple[Drawing, ...] = ()
    if held:
        fix = {"type": "correct_terrain", "terrain": held.id}
        kind = Menu(fix, "kind", "Kind", held.kind, tuple(KINDS.items()))
        naming = TextField(fix, "name", "Name", held.name), kind
    numbers = _numbers(board, held) if held else ()
    return TerrainPanel(
        key="terrain",
        actions=steps(numbers),
        pieces=tuple(
            Listed(each, particulars(battle, each), rule, _movers(board, rule))
            for each in board.state.terrain
            for rule in [rules[each.kind]]
        ),
        editable=board.referee,
        plotted=board.state.plotted,
        held=held,
        naming=naming,
        numbers=numbers,
        rule=battle.terms.terrain_rule,
        begun=board.begun,
    )
