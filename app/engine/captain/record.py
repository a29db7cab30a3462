"""What a rule set supplies so that the computer can take a seat."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic

from app.engine.actions.views import QuestionView
from app.engine.battle.base import E, Piece
from app.engine.battle.base_views import BaseBattleView
from app.engine.captain import wording
from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import Knowledge, usual_answer
from app.engine.core.commands import Command


@dataclass(frozen=True)
class Captain(Generic[E]):
    """Judgement, as plain functions. It remembers nothing, so undo and a restart need no care.

    Its dice and the initiative are rolled for it, and measuring is left to the table.
    """

    act: Callable[[Knowledge[E]], Decision | None]
    """The next command for any one of `free`, which is never empty.

    It is asked again until none is free, so it must say when a piece is done. None leaves them all
    to the people at the table, as where positions are needed and there is no map.
    """
    answer: Callable[[Knowledge[E], QuestionView], Decision] = usual_answer
    """For a choice that is put to its seat."""


@dataclass(frozen=True)
class Captains(Generic[E]):
    best: Captain[E]
    """The one that takes a seat."""
    plain: Captain[E]
    """Closes and fires at the nearest ship. It is a yardstick, and steps in if the best fails."""
    as_known: Callable[[E, BaseBattleView, str], E]
    """The position cut down to what a side's view of it shows."""
    free: Callable[[E, frozenset[str]], Iterable[Piece]]
    """The pieces that may begin something now, hidden ones included, given who is busy."""
    hints: Mapping[str, str]
    """For a first game: what to do in each step."""
    describe: Callable[[Knowledge[E], Command], str] = wording.describe
