"""The page of a game with just the sheets: a player's ships, and the tools that they can pick up.

The choice `tool` names the one in hand, `unit` what it is used on, and `target` what that aims at.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from app.engine.battle.base import E
from app.engine.battle.base_views import PieceView, SalvoView, SideView
from app.engine.battle.initiative import RollInitiative
from app.engine.battle.just_sheets import SHEETS, SkipChecks, may_mark
from app.engine.core.commands import GAME, Command
from app.engine.panels.base import Drawing, Panel, Situation, Written
from app.engine.panels.result_keys import ResultKeys, Switch
from app.engine.panels.selection import Selection

Seen = PieceView | SalvoView
SHIPS_ABOVE_THE_TOOLS = 4
"""With more, a phone has no room for both."""


class CommandButton(NamedTuple):
    label: str
    command: Command
    note: str = ""


class Tool(NamedTuple):
    id: str
    label: str
    subjects: Sequence[str]
    """The viewer's pieces that it can be used on now. With none, it is not shown."""
    open: Callable[[str], Selection]
    asks: str = ""
    """What to say while one of several is picked. If blank, it starts with the first."""
    shortcut: CommandButton | None = None


@dataclass(frozen=True)
class ChecksDue(Drawing):
    """Offers what the boxes that were just crossed out by hand call for."""

    template = "game/just_sheets/checks_due.html"

    unit: PieceView
    why: str
    rolls: tuple[CommandButton, ...]

    @property
    def skip(self) -> Command:
        return SkipChecks(unit=self.unit.id)


class OpenAction(NamedTuple):
    title: str
    waits_for: str
    roll: str | None
    """The id of its question, unless that is a choice."""


@dataclass(frozen=True, kw_only=True)
class Overview(Panel):
    template = "game/just_sheets/overview.html"

    word: str
    round: int
    ending: bool
    switching: bool
    winner: SideView | None
    buttons: tuple[CommandButton, ...]
    tools: tuple[tuple[str, str], ...]
    due: tuple[ChecksDue, ...]
    ships: tuple[tuple[PieceView, Drawing, bool], ...]
    """Each with its summary, and whether it can be given damage."""
    takes_back: bool
    salvos: tuple[SalvoView, ...]
    only_tools: bool
    """The player has so many ships that the tools, below them, have been turned to."""
    open: tuple[OpenAction, ...] = ()
    terrain: bool = False

    @property
    def is_long(self) -> bool:
        return len(self.ships) > SHIPS_ABOVE_THE_TOOLS


@dataclass(frozen=True, kw_only=True)
class InHand(Panel):
    """Another panel, with the way back from it."""

    template = "game/just_sheets/in_hand.html"

    inner: Panel
    shortcut: CommandButton | None

    def command(self, action: str) -> Written:
        return self.inner.command(action)


@dataclass(frozen=True, kw_only=True)
class Picking(Panel):
    template = "game/just_sheets/picking.html"

    heading: str
    name: str
    """Of the choice that a tap makes."""
    pieces: tuple[Seen, ...]


@dataclass(frozen=True, kw_only=True)
class Giving(Panel):
    """Fields, and the buttons that give the command."""

    template = "game/just_sheets/giving.html"

    heading: str
    rule: str
    parts: tuple[Drawing, ...] = ()
    switches: tuple[Switch, ...] = ()
    buttons: tuple[str, ...] = ()
    """Each is the name of its action."""
    note: str = ""


def seen_pieces(now: Situation[E]) -> Mapping[str, Seen]:
    pieces: list[Seen] = [*now.view.units, *now.view.salvos]
    return {each.id: each for each in pieces}


def picking(now: Situation[E], name: str, heading: str, ids: Sequence[str]) -> Selection:
    seen = seen_pieces(now)
    pieces = tuple(seen[key] for key in ids if key in seen)
    return Selection(Picking(key=f"pick-{name}", heading=heading, name=name, pieces=pieces))


def aimed(
    now: Situation[E], heading: str, targets: Sequence[str], then: Callable[[str], Panel]
) -> Selection:
    """Asks for a target, unless one has been picked."""
    if (target := now.choices.get("target", "")) in targets:
        return Selection(then(target), target=target)
    return picking(now, "target", heading, targets)


def damage_pad(heading: str, rule: str, command: Command, keys: ResultKeys) -> Giving:
    about = (vars(command)[name] or "" for name in ("unit", "target"))
    parts = (replace(keys, title=""),)
    key = "-".join(("damage", *about))
    return Giving(
        key=key,
        actions=keys.actions,
        heading=heading,
        rule=rule,
        parts=parts,
        switches=keys.switches,
    )


def _in_hand(now: Situation[E], tool: Tool) -> Selection:
    subject = now.choices.get("unit", "")
    if subject not in tool.subjects and not (tool.asks and tool.subjects[1:]):
        subject = tool.subjects[0]
    shown = {"tool": tool.id}
    if subject in tool.subjects:
        selection, shown["unit"] = tool.open(subject), subject
        is_unit = any(unit.id == subject for unit in now.view.units)
        selection = replace(selection, unit=subject if is_unit else None)
    else:
        selection = picking(now, "unit", tool.asks, tool.subjects)
    inner = selection.panel
    assert inner is not None
    shown |= inner.shown
    panel = InHand(key=inner.key, shown=shown, inner=inner, shortcut=tool.shortcut)
    return replace(selection, panel=panel)


def play(
    now: Situation[E],
    tools: Sequence[Tool],
    buttons: Sequence[CommandButton],
    summary: Callable[[PieceView], Drawing],
    checks_due: Callable[[PieceView], ChecksDue | None],
) -> Selection:
    battle, view, seat = now.battle, now.view, now.viewer.seat
    if not now.acts:
        return Selection()
    usable = {tool.id: tool for tool in tools if tool.subjects}
    if tool := usable.get(now.choices.get("tool", "")):
        return _in_hand(now, tool)
    own = [unit for unit in view.units if seat in (None, unit.seat) and not unit.stowed]
    if not battle.order and GAME not in now.busy:
        buttons = (CommandButton("Initiative", RollInitiative()), *buttons)
    damage = usable["damage"].subjects if "damage" in usable else ()
    only_tools = now.choices.get("tool") == "all"
    overview = Overview(
        key="sheet-tools" if only_tools else "sheets",
        word=battle.terms.round,
        round=view.round,
        ending=view.step != SHEETS,
        switching=view.next_play is not None,
        winner=next((side for side in view.sides if (side.id,) == view.order[-1:]), None),
        buttons=tuple(buttons),
        tools=tuple((t.id, t.label) for t in usable.values() if not (seat and t.id == "damage")),
        due=tuple(filter(None, map(checks_due, own))),
        ships=tuple((unit, summary(unit), unit.id in damage) for unit in own if seat),
        salvos=tuple(each for each in view.salvos if seat and may_mark(battle, seat, each.id)),
        only_tools=only_tools,
        takes_back=bool(seat) and view.players == "act",
    )
    return Selection(overview)
