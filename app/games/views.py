"""`see` is the one way that a game reaches a viewer. Its types hold only what they list."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from pydantic import Field, SerializeAsAny

from app.engine.actions.answers import ready_answers
from app.engine.actions.views import ActionView, QuestionView, see_action, unit_of
from app.engine.battle.base_views import BaseBattleView
from app.engine.battle.ship_names import without_stand_ins
from app.engine.battle.turns import Done
from app.engine.core.commands import Answer, Command, Offer, PlayOn
from app.engine.core.model import Frozen
from app.engine.core.position import Result, Viewer
from app.engine.core.words import mentioned_units, plain
from app.engine.history.command_run import is_held, owners
from app.engine.history.replies import undo_name
from app.engine.history.requests import is_held_up
from app.games.authority import objection
from app.games.game import Game
from app.games.secrecy import covered_briefing, hidden_pieces, names_in_note

MOST_OFFERS_PER_UNIT = 12


class OfferView(Frozen):
    label: str
    kind: str
    unit: str | None
    command: Mapping[str, object]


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
    state: SerializeAsAny[BaseBattleView]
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
    """A side's seats differ only in their requests, and in what secrets let each be asked."""
    apart = bool(game.current.row.requests or hidden_pieces(game)) or game.state.sheets == "closed"
    key = "view", outlook(game, viewer), type(viewer), apart and viewer.seat
    return game.once(key, lambda: _see(game, viewer))


def _see(game: Game, viewer: Viewer) -> View:
    state, row = game.state, game.current.row
    side, hidden = state.side_of(viewer), {} if viewer.is_referee else hidden_pieces(game)
    unseen = {key for key, piece in hidden.items() if piece.side != side}
    actions = tuple(filter(None, (see_action(state, viewer, a, unseen) for a in game.actions)))
    asked = (r for r in row.requests if viewer.is_referee or r.seat == viewer.seat)
    asked = (r for r in asked if unseen.isdisjoint(mentioned_units(r.text)))
    asked = (r for r in asked if viewer.is_referee or not names_in_note(game, side, r.text))
    return View(
        version=game.version,
        round=state.round,
        phase=state.phase,
        finished=state.result is not None,
        result=state.result,
        state=game.once(
            ("state", outlook(game, viewer), type(viewer)),
            lambda: _position(game, viewer),
        ),
        questions=tuple(question for action in actions for question in action.questions),
        requests=tuple(
            RequestView(id=r.id, seat=r.seat, subject=r.subject, text=plain(r.text)) for r in asked
        ),
        undo=undo_name(game.current) if viewer.is_referee and row.play else None,
        redo=row.undo_name if viewer.is_referee and row.undo else None,
        actions=actions,
    )


def _position(game: Game, viewer: Viewer) -> BaseBattleView:
    """Sides that see just the same get one object, so that what is drawn from it is shared."""
    seen = game.ruleset.view(game.state, owners(game.actions), viewer, game.once)
    briefing = covered_briefing(game, viewer, seen.briefing)
    briefing = without_stand_ins(game.state, briefing, {unit.id for unit in seen.units})
    if briefing != seen.briefing:
        seen = seen.but(briefing=briefing)
    distinct = game.once("positions", list[BaseBattleView])
    if (same := next((each for each in distinct if each == seen), None)) is None:
        distinct.append(seen)
    return same or seen


def see_with_offers(game: Game, viewer: Viewer) -> View:
    """For the live game only: offers come from today's rules."""
    view, offers = see(game, viewer), game.once("offers", lambda: _written(game))
    if viewer.is_referee:
        offers = [(c, o) for c, o in offers if not is_held_up(game.current, c)]
    else:  # Asking the rules about other seats' units would only find the same.
        others = {unit.id for unit in view.state.units if unit.seat != viewer.seat}
        offers = [(c, o) for c, o in offers if o.unit not in others or o.kind == "answer"]
        offers = [(c, o) for c, o in offers if _is_offered(game, viewer, view, c)]
    return view.but(offers=tuple(offer for _, offer in offers))


def _is_offered(game: Game, viewer: Viewer, view: View, command: Command) -> bool:
    if isinstance(command, Answer) and all(q.id != command.question for q in view.questions):
        return False
    return not objection(game, viewer, command)


def _written(game: Game) -> list[tuple[Command, OfferView]]:
    stamp = game.state.stamp
    return [
        (
            given,
            OfferView(label=plain(label), kind=kind, unit=unit, command=given.as_json() | stamp),
        )
        for label, kind, unit, given in _few_for_each_unit(_offers(game))
    ]


def _few_for_each_unit(offers: Iterable[Offer]) -> Iterator[Offer]:
    """The last place is kept for its `done`, which comes after all else that it can do."""
    given = Counter[str | None]()
    for offer in offers:
        kept_back = 0 if isinstance(offer.command, Done | Answer) else 1
        if offer.unit is None or given[offer.unit] < MOST_OFFERS_PER_UNIT - kept_back:
            given[offer.unit] += 1
            yield offer


def _offers(game: Game) -> Iterator[Offer]:
    if game.state.result:
        return
    if is_held(game.ruleset, game.state, game.actions):
        yield Offer("Play on", "done", None, PlayOn())
    if game.state.to_place:
        return
    for action in game.actions:
        for question in action.questions:
            for label, answer in ready_answers(action, question):
                yield Offer(label, "answer", unit_of(action), answer)
    yield from game.ruleset.offers(game.state, owners(game.actions))
