"""Facts, open actions and their questions, as one viewer may see them."""

from collections.abc import Set
from typing import Literal

from pydantic import Field

from app.engine.actions.dice import Die, Roll, Rolled
from app.engine.actions.facts import Fact
from app.engine.actions.questions import Action, Choice, Option, Question
from app.engine.core.commands import GAME
from app.engine.core.model import Frozen
from app.engine.core.position import SEAT_ACTOR, Position, Viewer
from app.engine.core.words import counted, mentioned_units, mentions, plain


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
    hint: str = ""
    budget: int | None = None
    """If several options can be picked, how much their weights may come to."""
    choice: Choice | None = Field(default=None, exclude=True)


class ActionView(Frozen):
    """An open action, for a page: its questions, and what has happened so far."""

    id: str
    unit: str | None
    automatic: bool
    by_player: bool
    title: str
    questions: tuple[QuestionView, ...]
    facts: tuple[Fact, ...]
    rolls: tuple[Rolled, ...]


def see_fact(fact: Fact, viewer: Viewer, side: str | None) -> Fact | None:
    if fact.audience is None or viewer.is_referee or side in fact.audience:
        return fact
    return _from_outside(fact) if fact.public else None


def _from_outside(fact: Fact) -> Fact:
    """It has an actor or a target only where its own sentence names them."""
    named = {each.unit or each.side: each for each in mentions(fact.public)}
    actor, target = (
        each and named.get(each.unit or each.side) for each in (fact.actor, fact.target)
    )
    return Fact(
        round=fact.round,
        phase=fact.phase,
        kind=fact.kind,
        text=fact.public,
        rules=fact.rules,
        units=mentioned_units(fact.public),
        actor=actor,
        target=target,
        rolls=_faces_only(fact.rolls),
    )


def _bare(roll: Roll, title: str = "Dice") -> Roll:
    """The dice to pick up, with nothing of what they need."""
    return Roll(
        rule=roll.rule,
        unit=roll.unit,
        purpose="",
        seat=roll.seat,
        title=title,
        sides=roll.sides,
        count=roll.count,
    )


def _faces_only(rolls: tuple[Rolled, ...]) -> tuple[Rolled, ...]:
    thrown = (each for each in rolls if each.dice)
    return tuple(
        Rolled(roll=_bare(r.roll), dice=r.dice, again=r.again, score=sum(d.face for d in r.dice))
        for r in thrown
    )


def unit_of(action: Action) -> str | None:
    return None if (action.owner or "").partition("/")[0] == GAME else action.owner


def is_private(state: Position, action: Action) -> bool:
    """That it is being done at all would tell what is on a closed sheet."""
    return state.sheets == "closed" and action.command["type"] in state.private_commands


def _is_foreign(state: Position, side: str | None, asked: Roll | Choice) -> bool:
    seat = state.seats.get(asked.seat or "")
    return seat is None or seat.side != side


def _kept_from(state: Position, side: str | None, action: Action) -> bool:
    private = [each.choice for each in action.questions if each.choice and each.choice.private]
    if is_private(state, action):
        return all(_is_foreign(state, side, each.asked) for each in action.questions)
    return any(_is_foreign(state, side, choice) for choice in private)


def _without_private_rolls(state: Position, side: str | None, action: Action) -> Action:
    """Others see that a die is wanted, but no rule that it is for."""

    def private(roll: Roll) -> bool:
        return roll.rule in state.private_rules and _is_foreign(state, side, roll)

    questions = (
        each.but(key="dice", roll=each.roll.but(rule=""))
        if each.roll and private(each.roll)
        else each
        for each in action.questions
    )
    rolls = (each for each in action.rolls if not private(each.roll))
    return action.but(questions=tuple(questions), rolls=tuple(rolls))


def see_action(
    state: Position, viewer: Viewer, action: Action, unseen: Set[str]
) -> ActionView | None:
    """Of one that befalls an unseen piece, a seat learns only the dice that it has to roll."""
    side = state.side_of(viewer)
    if state.sheets == "closed" and not viewer.is_referee and _kept_from(state, side, action):
        return None
    if not unseen.isdisjoint(mentioned_units(action.title)):
        own = (q for q in action.questions if viewer.seat and q.asked.seat == viewer.seat)
        bare = tuple(q.but(roll=_bare(q.roll).but(unit=GAME)) if q.roll else q for q in own)
        if not bare:
            return None
        action = action.but(title="Out of sight", questions=bare, facts=(), rolls=())
    about_sheets = action.owner != GAME or action.actor == GAME
    blind = state.sheets == "closed" and about_sheets and not viewer.is_referee
    action = _without_private_rolls(state, side, action) if blind else action
    questions = (_blinded(each, viewer) if blind else each for each in action.questions)
    return ActionView(
        id=action.id,
        unit=unit_of(action),
        automatic=action.actor == GAME,
        by_player=action.actor.startswith(SEAT_ACTOR),
        title=action.title,
        questions=tuple(_see_question(action, question) for question in questions),
        facts=tuple(filter(None, (see_fact(fact, viewer, side) for fact in action.facts))),
        rolls=_faces_only(action.rolls) if blind else action.rolls,
    )


def _blinded(question: Question, viewer: Viewer) -> Question:
    """With closed sheets, its own seat learns only enough to answer, and the rest still less."""
    asked = question.asked
    own = viewer.seat is not None and asked.seat == viewer.seat
    if isinstance(asked, Roll):
        if own and asked.trials:  # Trials are always of the roller's own sheet.
            return question
        return question.but(roll=_bare(asked, asked.title) if own else _bare(asked))
    if own and (asked.budget or asked.private):
        return question
    if own:
        options = tuple(Option(id=each.id, label=each.label) for each in asked.options)
        return question.but(choice=asked.but(options=options))
    measuring = question.kind == "measure" and not (asked.budget or asked.most)
    text = asked.text if measuring else "A choice of its own."
    whose = {"rule": asked.rule, "unit": asked.unit, "seat": asked.seat}
    return question.but(
        choice=Choice.model_validate(whose | {"purpose": "", "text": text, "options": ()})
    )


def _see_question(action: Action, question: Question) -> QuestionView:
    asked = question.asked
    seen = QuestionView(
        id=action.question_id(question),
        kind=question.kind,
        seat=asked.seat,
        text="",
        unit=unit_of(action),
        rule=asked.rule,
    )
    if isinstance(asked, Choice):
        text = plain(f"{action.title}. {asked.text}")
        seen = seen.but(text=text, hint=asked.hint, options=asked.options, choice=asked)
        return seen.but(budget=asked.budget or None)
    wanted = asked.count - len(question.dice)
    needs = f", {asked.needs} or {'less' if asked.low else 'more'}" if asked.target else ""
    text = plain(f"{action.title}. {asked.title}: roll {counted(wanted, 'die', 'dice')}{needs}.")
    return seen.but(text=text, count=wanted, sides=asked.sides, roll=asked, dice=question.dice)
