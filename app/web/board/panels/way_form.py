"""A side's ways to win in set-up, and the form that adds or changes one.

What has been picked is among the page's choices, each under `way_` and its field's name.
"""

from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

from pydantic import ValidationError

from app.engine.battle import zones
from app.engine.battle.base_views import ConditionView, PieceView, SideView
from app.engine.battle.conditions import GOALS, USES, USUAL_SHARE, Condition
from app.engine.battle.scenario_commands import AddCondition, condition_of
from app.engine.battle.setup_warnings import SetUpWarning
from app.engine.battle.way_words import describe
from app.engine.core.input_types import complaint
from app.engine.core.refusals import Refusal
from app.engine.panels.base import Drawing, chosen, items
from app.engine.panels.fields import Menu
from app.engine.space.edges import EDGES
from app.web.board.board import Board

FIELDS = ("goal", "units", "count", "edge", "ftl", "objective", "zone", "share", "points", "round")
Options = tuple[tuple[str, str], ...]


class Listed(NamedTuple):
    way: ConditionView
    opens: dict[str, str]
    """The choices that show it in the form."""
    warning: str
    held: Menu | None
    """For a zone that has been judged, and that the map no longer shows."""


@dataclass(frozen=True)
class WayForm(Drawing):
    template = "game/panels/way_form.html"

    side: str
    picked: dict[str, str]
    goals: Options
    uses: tuple[str, ...]
    ships: tuple[tuple[PieceView, bool], ...]
    menus: tuple[tuple[str, str, Options], ...]
    round_label: str
    reads: str
    """The way as it would be."""
    saves: AddCondition | str
    """Or why it cannot be saved yet."""


@dataclass(frozen=True)
class WaysOfSide(Drawing):
    template = "game/panels/ways_of_side.html"

    side: SideView
    listed: tuple[Listed, ...]
    opens: dict[str, str]
    form: WayForm | None


def _key(way: Condition) -> str:
    return str(crc32(way.model_dump_json().encode()))


def _opening(side: SideView, way: Condition | None) -> dict[str, str]:
    given: dict[str, object] = {}
    if way:
        given = dict(way) | {"units": ",".join(way.ships), "was": _key(way)}
        given |= {"ftl": "true" if way.jump_counts else "", "round": way.round > 1 and way.round}
    fields = {f"way_{name}": str(given.get(name) or "") for name in (*FIELDS, "was")}
    return fields | {"way_side": side.id}


def _menus(board: Board, ships: int) -> dict[str, tuple[str, Options]]:
    state, battle = board.state, board.situation.battle
    counts = ((str(number), str(number)) for number in range(1, ships + 1))
    edges = ((edge, f"{edge.capitalize()} ({place})") for edge, place in EDGES.items())
    aboard = [each for unit in state.units for each in unit.objectives]
    aboard += filter(None, [board.choices.get("way_objective")])
    open_space = (piece for piece in state.terrain if not piece.solid)
    zones = sorted(open_space, key=lambda piece: piece.kind != "marker")
    menus = {
        "count": ("How many", (("", "All"), *counts)),
        "edge": ("By the edge", (("", "Any"), *edges)),
        "objective": ("Objective", tuple((each, each) for each in dict.fromkeys(aboard))),
        "zone": ("Zone", tuple((piece.id, piece.name) for piece in zones)),
    }
    if battle.has_jumps:
        menus["ftl"] = ("A jump", (("", "Does not count"), ("true", "Counts")))
    return menus


def _saving(board: Board, written: dict[str, object]) -> tuple[str, AddCondition | str]:
    battle = board.situation.battle
    try:
        command = AddCondition.model_validate(written)
        return describe(battle, condition_of(battle, command)), command
    except ValidationError as error:
        return "", complaint(error)
    except Refusal as refusal:
        return "", refusal.sentence


def _form(board: Board, side: SideView) -> WayForm:
    choices, battle = board.choices, board.situation.battle
    goal, word = chosen(choices, "way_goal", GOALS) or "escape", battle.terms.round
    ways = (each.condition for each in side.conditions)
    was = next((way for way in ways if _key(way) == choices.get("way_was")), None)
    marked, units = items(choices, "way_units"), board.state.units
    named = was.ships if was and was.goal == goal else ()
    ships = [
        unit
        for unit in units
        if unit.points is not None and "units" in USES[goal]
        if (unit.side == side.id) == (goal == "escape") or unit.id in named
    ]
    ids = [ship.id for ship in ships if ship.id in marked]
    menus = {name: menu for name, menu in _menus(board, len(ids)).items() if name in USES[goal]}
    picked = {name: choices.get(f"way_{name}", "") for name in FIELDS} | {"goal": goal}
    for name, (_, options) in menus.items():
        offered = [key for key, _ in options]
        picked[name] = picked[name] if picked[name] in offered else next(iter(offered), "")
    at_the_end = goal in ("zone", "points")
    usual_round = (at_the_end and battle.last_round) or 1
    written: dict[str, object] = {name: picked[name] for name in USES[goal] if picked.get(name)}
    written |= {"side": side.id, "goal": goal, "units": ids, "instead_of": was}
    reads, saves = _saving(board, written | {"from_round": picked["round"] or usual_round})
    label = f"After {word}" if at_the_end else f"From {word}"
    return WayForm(
        side=side.id,
        picked=picked | {"usual_round": str(usual_round), "usual_share": str(USUAL_SHARE)},
        goals=tuple(GOALS.items()),
        uses=USES[goal],
        ships=tuple((ship, ship.id in ids) for ship in ships),
        menus=tuple((name, *menu) for name, menu in menus.items() if menu[1]),
        round_label="" if goal == "otherwise" else label,
        reads=reads,
        saves=saves,
    )


def _held(board: Board, side: SideView, way: Condition) -> Menu | None:
    battle = board.situation.battle
    if not way.zone or (holder := zones.holder(battle, way)) is None:
        return None
    if way.round == battle.round and zones.sides_in(battle, way.zone) is not None:
        return None
    fix = {"type": "correct_zone", "zone": way.zone, "in_round": way.round}
    options = (("", "Nobody"), *((each.id, each.name) for each in board.state.sides))
    return Menu(fix, "side", "Held by", holder, options, within=f"{side.id}{_key(way)}")


def ways_of_side(board: Board, side: SideView, warnings: list[SetUpWarning]) -> WaysOfSide:
    closed = {each.way: each.why for each in warnings if each.side == side.id}
    return WaysOfSide(
        side=side,
        listed=tuple(
            Listed(each, _opening(side, way), closed.get(way, ""), _held(board, side, way))
            for each in side.conditions
            for way in [each.condition]
        ),
        opens=_opening(side, None),
        form=_form(board, side) if board.choices.get("way_side") == side.id else None,
    )
