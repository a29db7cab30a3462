"""One viewer at one version of a game, with their choices. Every region is made from this."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from app.engine.actions.views import ActionView, QuestionView
from app.engine.battle.base_views import PieceView, SalvoView
from app.engine.battle.just_sheets import may_mark
from app.engine.core.position import SPECTATOR
from app.engine.core.words import listed
from app.engine.history.command_run import is_held, owners
from app.engine.history.requests import actor_of
from app.engine.panels.base import Choices, Situation
from app.engine.panels.parts import on_turn
from app.engine.panels.selection import Selection
from app.fleets.library import LibraryItem
from app.fleets.shipyards import SHIPYARDS
from app.games.game import Game
from app.games.secrecy import hidden_names
from app.games.views import see
from app.storage.log import Line
from app.web.board.captains import CaptainsAtWork
from app.web.board.presence import Presence
from app.web.http.visitors import Browser, Visit
from app.web.render.controls import OVERLAYS

T = TypeVar("T")
COVERS = ("panel", "sheet", "line", "rule")


def moment_of(game: Game) -> str:
    """Choices carry it as `at`, and lapse with it."""
    return f"{game.state.round}.{game.state.step}"


class Board:
    def __init__(self, visit: Visit, choices: Choices, display: bool = False) -> None:
        """A display shows what is public, whoever opened it."""
        game, viewer = visit.game, SPECTATOR if display else visit.viewer
        self._visit, self.display = visit, display
        self.name, self.url, self.ruleset = game.name, f"/games/{game.id}", game.ruleset
        self.view = view = see(game, viewer)
        self.state = state = view.state
        self.lines = visit.store.logs.latest(game, viewer)
        self.people = Presence(visit, choices.get("address", ""))
        self.captains = CaptainsAtWork(visit)
        self.referee, self.seat = viewer.is_referee, game.state.seats.get(viewer.seat or "")
        self.begun = state.round > 0
        self.in_campaign = bool(visit.store.access.room(game.id).campaign)
        self.sides = {side.id: side for side in state.sides}
        self.units = {unit.id: unit for unit in state.units}
        self.pieces: dict[str, PieceView | SalvoView] = {s.id: s for s in state.salvos}
        self.pieces.update(self.units)
        self.on_turn = on_turn(state)

        current = choices.get("at") == moment_of(game)
        self.choices = {
            name: made for name, made in choices.items() if made and (current or name in OVERLAYS)
        }
        self.held = is_held(game.ruleset, game.state, game.actions)
        placing = self.referee and self.held and state.to_place
        if placing and self.choices.keys().isdisjoint(COVERS):
            self.choices["panel"] = "place"
        self.covered = any(name in self.choices for name in COVERS)
        proposed = (request.subject for request in view.requests if self.seat)
        self.situation = Situation(
            battle=game.state,
            view=state,
            busy=owners(game.actions).union(proposed),
            viewer=viewer,
            choices=self.choices,
            seated=frozenset(self.people.names),
            recent=tuple(line.fact for line in self.lines),
            computers=self.captains.running,
        )
        self.acts = self.situation.acts
        self.asking = self._asking()
        playing = self.begun and not (view.finished or display or game.state.to_place)
        selection = game.ruleset.panels.play(self.situation) if playing else Selection()
        if self.asking:
            selection = replace(selection, unit=self.asking[0].unit, target=None, targets=())
        self.selection = selection

    def shared(self, work: Callable[["Board"], T]) -> T:
        """For what depends on no choice and no seat. Most screens see the very same of it."""
        key = work, id(self.state), self.referee
        return self._visit.game.once(key, lambda: work(self))

    @property
    def kept_from_briefing(self) -> str:
        """For the referee: the hidden ships that it names."""
        game = self._visit.game
        names = hidden_names(game, None).found_in(game.state.briefing) if self.referee else ()
        return listed(names, "or")

    def lines_of(self, version: int) -> list[Line]:
        visit = self._visit
        return visit.store.logs.of_version(visit.game, visit.viewer, version)

    def lines_after(self, version: int) -> tuple[list[Line], bool]:
        return self._visit.store.logs.page(self._visit.game, self._visit.viewer, version)

    def own_shipyard(self) -> list[LibraryItem]:
        """What this browser keeps for this game's rules."""
        browser = Browser(self._visit.request).id
        return self._visit.store.library.own(browser, SHIPYARDS[self.ruleset.id])

    def marks(self, piece_id: str) -> bool:
        """It is this player's own, in a game with just the sheets."""
        battle = self._visit.game.state
        return bool(self.acts and self.seat and may_mark(battle, self.seat.id, piece_id))

    def takes_back(self, action: ActionView) -> bool:
        """It is the open action that this player's `take_back` would call off."""
        game = self._visit.game
        if not (self.seat and game.state.on_sheets and game.state.players == "act"):
            return False
        own = [each.id for each in game.actions if each.actor == actor_of(self.seat.id)]
        return own[-1:] == [action.id]

    def is_asked(self, question: QuestionView) -> bool:
        if question.seat in self.captains.running and question.kind != "measure":
            return False
        return self.referee or bool(self.acts and self.seat and question.seat == self.seat.id)

    def _asking(self) -> tuple[ActionView, QuestionView] | None:
        """The question to show. The referee gets a player's own only by turning to its unit."""
        asked = [(a, q) for a in self.view.actions for q in a.questions if self.is_asked(q)]
        unit = self.choices.get("unit")
        for action, question in asked:
            if question.id == self.choices.get("question"):
                return action, question
        for action, question in asked:
            unasked = self.referee and action.by_player
            if action.unit in (None, unit) or (unit is None and not unasked):
                return action, question
        return None
