"""`see` is the one way that a game reaches a viewer. Its types hold only what they list."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal

from pydantic import Field, SerializeAsAny

from app.engine.answers import ready_answers
from app.engine.dice import Die, Roll, Rolled
from app.engine.facts import Fact
from app.engine.model import Frozen
from app.engine.play import owners
from app.engine.position import Result, Viewer
from app.engine.questions import GAME, Action, Choice, Option, Question
from app.engine.ruleset import Offer
from app.engine.words import counted, plain
from app.games.authority import may_give
from app.games.game import Game

MOST_OFFERS_PER_UNIT = 12


class QuestionView(Frozen):
    id: str
    kind: Literal["dice", "choice", "measure"]
    seat: str | None
    text: str
    unit: str | None
    rule: str
    count: int | None = None
    """How many dice are still wanted."""
    sides: int | None = None
    roll: Roll | None = None
    dice: tuple[Die, ...] = ()
    options: tuple[Option, ...] = ()
    choice: Choice | None = Field(default=None, exclude=True)


class ActionView(Frozen):
    """An open action, for a page: its questions, and what has happened so far."""

    id: str
    unit: str | None
    automatic: bool
    title: str
    questions: tuple[QuestionView, ...]
    facts: tuple[Fact, ...]
    rolls: tuple[Rolled, ...]


class OfferView(Frozen):
    label: str
    kind: str
    unit: str | None
    command: dict[str, Any]


class View(Frozen):
    version: int
    round: int
    phase: str
    finished: bool
    result: Result | None
    state: SerializeAsAny[Frozen]
    questions: tuple[QuestionView, ...]
    offers: tuple[OfferView, ...] = ()
    undo: str | None = Field(exclude=True)
    """What an undo would take back."""
    redo: str | None = Field(exclude=True)
    actions: tuple[ActionView, ...] = Field(exclude=True)


def see(game: Game, viewer: Viewer) -> View:
    state, mark = game.state, game.moment.mark
    actions = tuple(_see_action(action) for action in game.actions)
    return View(
        version=game.version,
        round=state.round,
        phase=state.phase,
        finished=state.result is not None,
        result=state.result,
        state=game.ruleset.view(state, viewer),
        questions=tuple(question for action in actions for question in action.questions),
        undo=mark.play_name if viewer.is_referee and mark.play else None,
        redo=mark.undo_name if viewer.is_referee and mark.undo else None,
        actions=actions,
    )


def see_with_offers(game: Game, viewer: Viewer) -> View:
    """For the live game only: offers come from today's rules."""
    moment = {"round": game.state.round, "step": game.state.step}
    offers = (
        OfferView(label=plain(label), kind=kind, unit=unit, command=command.as_json() | moment)
        for label, kind, unit, command in _offers(game)
        if may_give(game, viewer, command)
    )
    return see(game, viewer).but(offers=tuple(offers))


def _offers(game: Game) -> Iterator[Offer]:
    if game.state.result:
        return
    for action in game.actions:
        for question in action.questions:
            for label, answer in islice(ready_answers(action, question), MOST_OFFERS_PER_UNIT):
                yield Offer(label, "answer", _unit_of(action), answer)
    yield from game.ruleset.offers(game.state, owners(game.actions))


def _unit_of(action: Action) -> str | None:
    return None if action.owner == GAME else action.owner


def _see_action(action: Action) -> ActionView:
    return ActionView(
        id=action.id,
        unit=_unit_of(action),
        automatic=action.actor == GAME,
        title=action.title,
        questions=tuple(_see_question(action, question) for question in action.questions),
        facts=action.facts,
        rolls=action.rolls,
    )


def _see_question(action: Action, question: Question) -> QuestionView:
    asked = question.asked
    seen = QuestionView(
        id=action.question_id(question),
        kind=question.kind,
        seat=asked.seat,
        text="",
        unit=_unit_of(action),
        rule=asked.rule,
    )
    if isinstance(asked, Choice):
        text = plain(f"{action.title}. {asked.text}")
        return seen.but(text=text, options=asked.options, choice=asked)
    wanted = asked.count - len(question.dice)
    needs = f", {asked.needs} or more" if asked.target else ""
    text = plain(f"{action.title}. {asked.title}: roll {counted(wanted, 'die', 'dice')}{needs}.")
    return seen.but(text=text, count=wanted, sides=asked.sides, roll=asked, dice=question.dice)
