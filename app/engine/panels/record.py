"""All that the game page, the display and the replay ask of a rule set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic

from app.engine.actions.dice import Roll
from app.engine.actions.facts import Fact
from app.engine.actions.questions import Choice
from app.engine.battle.base import E
from app.engine.battle.base_views import BaseBattleView, PieceView, SalvoView
from app.engine.core.commands import Command
from app.engine.panels.base import Choices, Drawing, Panel, Situation
from app.engine.panels.parts import Arcs, FightResult, Icon, PaperFields, SetUpFields, TurnOrder
from app.engine.panels.result_keys import ResultKeys
from app.engine.panels.selection import Selection
from app.engine.panels.terrain import TerrainRules


@dataclass(frozen=True)
class SheetRequest:
    """A sheet is drawn from a view alone, so that the replay can show one of any moment."""

    view: BaseBattleView
    piece: PieceView | SalvoView
    editable: bool = False
    choices: Choices = field(default_factory=dict)
    under_way: tuple[str, ...] = ()
    """The titles of open actions whose results will be marked on it."""
    finished: bool = False
    by_owner: bool = False
    """It is editable for its own player, who may make only marks."""


@dataclass(frozen=True)
class Panels(Generic[E]):
    """Only the first three see the position. The rest are given what a viewer sees."""

    play: Callable[[Situation[E]], Selection]
    """Asked for any viewer, once the game has begun and until it is over."""
    choice_odds: Callable[[Situation[E], Choice, Sequence[str], Sequence[Fact]], Drawing | None]
    """For an open question, given the options picked so far and its action's facts."""
    strike_keys: Callable[[Situation[E], Roll | Choice], ResultKeys | None]
    """For an open question, as this viewer sees it, that just a strike's result would settle."""
    sheet: Callable[[SheetRequest], Panel]
    """Never asked of a closed sheet, unless `open_to_all` says that there is one to show."""
    open_to_all: Callable[[PieceView], bool]
    summary: Callable[[PieceView], Drawing]
    """A unit at a glance, in a fleet list. Keep it small: one is held for every unit."""
    past_summary: Callable[[PieceView], Drawing]
    salvo_summary: Callable[[SalvoView, str], Drawing]
    """Given the name of its target."""
    icon: Callable[[PieceView | SalvoView], Icon]
    arcs: Callable[[PieceView], Arcs | None]
    turn_order: Callable[[BaseBattleView], TurnOrder | None]
    fate: Callable[[PieceView], str]
    """How a ship ended the game, in a few words. Blank leaves a unit out of the result."""
    survives: Callable[[PieceView], bool]
    """Whether its side can keep it for another battle."""
    set_up: Callable[[BaseBattleView], SetUpFields]
    paper: PaperFields
    terrain: TerrainRules
    fight_result: Callable[[BaseBattleView], FightResult]
    overruling: Callable[[Roll], tuple[str, Command] | None] = lambda roll: None
    """For a roll that the game itself calls for: the referee's button that does away with it."""
