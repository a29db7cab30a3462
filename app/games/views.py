"""`see` is the one way that a game reaches a viewer. Its types hold only what they list."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, cast

from pydantic import Field, SerializeAsAny

from app.engine.answers import ready_answers
from app.engine.dice import Die, Roll, Rolled
from app.engine.facts import Fact
from app.engine.model import Frozen, until_changed
from app.engine.play import owners
from app.engine.position import Position, Result, Viewer
from app.engine.questions import GAME, Action, Choice, Option, Question
from app.engine.requests import SEAT_ACTOR
from app.engine.ruleset import Offer
from app.engine.words import counted, mentioned_units, plain
from app.games.authority import objection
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
    by_player: bool
    title: str
    questions: tuple[QuestionView, ...]
    facts: tuple[Fact, ...]
    rolls: tuple[Rolled, ...]


class OfferView(Frozen):
    label: str
    kind: str
    unit: str | None
    command: dict[str, Any]


class RequestView(Frozen):
    id: str
    seat: str
    subject: str
    """A unit's id, if it is about one unit."""
    text: str


class View(Frozen):
    version: int
    round: int
    phase: str
    finished: bool
    result: Result | None
    state: SerializeAsAny[Frozen]
    questions: tuple[QuestionView, ...]
    offers: tuple[OfferView, ...] = ()
    requests: tuple[RequestView, ...]
    """Proposals that wait for the referee. A seat sees its own."""
    undo: str | None = Field(exclude=True)
    """What an undo would take back."""
    redo: str | None = Field(exclude=True)
    actions: tuple[ActionView, ...] = Field(exclude=True)


def outlook(game: Game, viewer: Viewer) -> tuple[bool, str | None]:
    """Viewers with the same outlook see the same position and the same log."""
    return viewer.is_referee, game.state.side_of(viewer)


def see(game: Game, viewer: Viewer) -> View:
    state, mark = game.state, game.moment.mark
    actions = tuple(_see_action(state, viewer, action) for action in game.actions)
    asked = (r for r in mark.requests if viewer.is_referee or r.seat == viewer.seat)
    return View(
        version=game.version,
        round=state.round,
        phase=state.phase,
        finished=state.result is not None,
        result=state.result,
        state=game.once(
            ("state", outlook(game, viewer)),
            lambda: game.ruleset.view(state, owners(game.actions), viewer),
        ),
        questions=tuple(question for action in actions for question in action.questions),
        requests=tuple(
            RequestView(id=r.id, seat=r.seat, subject=r.subject, text=plain(r.text)) for r in asked
        ),
        undo=mark.play_name if viewer.is_referee and mark.play else None,
        redo=mark.undo_name if viewer.is_referee and mark.undo else None,
        actions=actions,
    )


def see_with_offers(game: Game, viewer: Viewer) -> View:
    """For the live game only: offers come from today's rules."""

    def written(offer: Offer) -> OfferView:
        label, kind, unit, command = offer
        return OfferView(
            label=plain(label), kind=kind, unit=unit, command=command.as_json() | game.state.stamp
        )

    everyone = game.once("offers", lambda: [(o.command, written(o)) for o in _offers(game)])
    view = see(game, viewer)
    others = {unit.id for unit in cast(Any, view.state).units if unit.seat != viewer.seat}
    if not viewer.is_referee:  # Asking the rules about each of these would only find the same.
        everyone = [(c, o) for c, o in everyone if o.kind == "answer" or o.unit not in others]
    return view.but(offers=tuple(o for c, o in everyone if not objection(game, viewer, c)))


def see_fact(fact: Fact, viewer: Viewer, side: str | None) -> Fact | None:
    if fact.audience is None or viewer.is_referee or side in fact.audience:
        return fact
    return _from_outside(fact) if fact.public else None


@until_changed
def _from_outside(fact: Fact) -> Fact:
    return Fact(
        round=fact.round,
        phase=fact.phase,
        kind=fact.kind,
        text=fact.public,
        rules=fact.rules,
        units=mentioned_units(fact.public),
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
        Rolled(roll=_bare(r.roll), dice=r.dice, score=sum(d.face for d in r.dice)) for r in thrown
    )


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


def _see_action(state: Position, viewer: Viewer, action: Action) -> ActionView:
    side = state.side_of(viewer)
    about_sheets = action.owner != GAME or action.actor == GAME
    blind = state.sheets == "closed" and about_sheets and not viewer.is_referee
    questions = (_blinded(each, viewer) if blind else each for each in action.questions)
    return ActionView(
        id=action.id,
        unit=_unit_of(action),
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
        return question.but(roll=_bare(asked, asked.title) if own else _bare(asked))
    options = tuple(Option(id=each.id, label=each.label) for each in asked.options if own)
    return question.but(choice=asked.but(options=options))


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
