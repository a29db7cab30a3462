"""What the game page's templates are given, and how their buttons say what they do.

What has been tapped but not yet sent (the unit, its target, an open sheet) is kept in the page's
address as *picks*. So the server draws every state of the page, and a reload loses nothing.
"""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, cast
from urllib.parse import urlencode

from markupsafe import Markup, escape

from app.engine.commands import Command
from app.engine.facts import Fact
from app.engine.model import Frozen, until_changed, without
from app.engine.play import owners
from app.engine.position import SPECTATOR
from app.engine.words import Mention
from app.games.happenings import ActionView, QuestionView
from app.games.views import outlook, see
from app.storage.log import Line
from app.web.gathering import Gathering
from app.web.templating import colour_classes, environment, rich
from app.web.visitors import Visit

RECENT_LINES = 30
MOST_PICKS = 60
OVERLAYS = ("panel", "sheet", "line", "rule", "link")
"""Picks that cover the action. They outlast the step, and the others do not."""


@dataclass(frozen=True)
class Notice:
    """A refusal, with the command to send again if the referee can overrule it."""

    sentence: str
    command: dict[str, Any] | None = None
    url: str = ""


@until_changed
def _kept_html(model: Frozen) -> dict[object, Markup]:
    return {}


class Board:
    def __init__(self, visit: Visit, picks: Mapping[str, str], display: bool = False) -> None:
        """A display shows what is public, whoever opened it."""
        game, viewer = visit.game, SPECTATOR if display else visit.viewer
        self.id, self.name, self.ruleset = game.id, game.name, game.ruleset
        self.url = f"/games/{game.id}"
        self.folder = game.ruleset.id.replace("-", "_")
        self.display = display
        self.referee = viewer.is_referee
        self.seat = game.state.seats.get(viewer.seat or "")
        self.acts = self.referee or bool(self.seat and game.state.players != "watch")
        self.view = see(game, viewer)
        self.state = cast(Any, self.view.state)  # The rule set's own templates know its shape.
        self.sides = {side.id: side for side in self.state.sides}
        self.units = {unit.id: unit for unit in self.state.units}
        self.people = Gathering(visit)
        self.tap = secrets.token_hex(8)
        """Part of every command's key. One button on one drawing of the page acts once."""
        self._logs, self._game, self._viewer = visit.shelf.logs, game, viewer
        self._colours = {side.id: side.colour for side in self.state.sides}
        self._palette = tuple(self._colours.items())
        self._moment = f"{game.state.round}.{game.state.step}"
        current = picks.get("at") == self._moment
        self.picks = {
            name: value
            for name, value in list(picks.items())[:MOST_PICKS]
            if name != "at" and (current or name in OVERLAYS)
        }

    @cached_property
    def desk(self) -> object:
        proposed = (request.subject for request in self.view.requests if self.seat)
        busy = owners(self._game.actions).union(proposed)
        return self.ruleset.desk(self._game.state, busy, self.picks, self._viewer)

    @cached_property
    def on_turn(self) -> list[Any]:
        turn = self.state.turn
        return [u for u in self.state.units if u.activity == "waiting" and u.side == turn]

    @cached_property
    def asking(self) -> tuple[ActionView, QuestionView] | None:
        """The question to show. The referee gets a player's own only by picking its unit."""
        picked = self.picks.get("unit")
        for action in self.view.actions if self.acts else ():
            unasked = self.referee and action.by_player and action.unit
            if action.unit == picked or (picked is None and not unasked) or not action.unit:
                for question in action.questions:
                    if self.referee or question.seat == self._viewer.seat:
                        return action, question
        return None

    @cached_property
    def lines(self) -> list[Line]:
        return self._logs.latest(self._game, self._viewer, RECENT_LINES)

    @cached_property
    def told(self) -> list[tuple[int, list[Fact]]]:
        """The latest facts by version, newest first."""
        by_version = groupby(self.lines, lambda line: line.version)
        return [(version, [line.fact for line in lines]) for version, lines in by_version][::-1]

    @cached_property
    def picked_lines(self) -> list[Line]:
        version = self.picks.get("line", "")
        known = version.isdecimal() and len(version) < 10
        return self._logs.of_version(self._game, self._viewer, int(version)) if known else []

    @property
    def covered(self) -> bool:
        return any(name in OVERLAYS for name in self.picks)

    @property
    def here(self) -> str:
        return f"{self.url}/display" if self.display else self.url + self._query(self.picks)

    def pick(self, **picks: object) -> Markup:
        """A button that adds to the picks. None takes one away."""
        return _get(self.url + self._query(self.picks | picks))

    def repick(self, **picks: object) -> Markup:
        """A button that starts the picks afresh."""
        return _get(self.url + self._query(picks))

    def show(self, **overlay: object) -> Markup:
        """A button that covers the action with something else, or with nothing uncovers it."""
        return _show(self.url, *overlay.items())

    def play(self, command: Command | Mapping[str, Any], **picks: object) -> Markup:
        """A button or form that gives a command meant for this step, and leaves these picks."""
        written = command.as_json() if isinstance(command, Command) else dict(command)
        return self._post(written | self._game.state.stamp, picks)

    def amend(self, command: Mapping[str, Any], **picks: object) -> Markup:
        """A button or form that gives a command good at any moment, and keeps the picks."""
        return self._post(command, self.picks | picks)

    def overrule(self, notice: Notice) -> Markup:
        return _post(notice.url, {**(notice.command or {}), "overrule": True})

    def rich(self, sentence: str) -> Markup:
        return rich(sentence, self._colours)

    def who(self, named: Any) -> Markup:
        """A side, a unit or a salvo by name, in its side's colour and shape."""
        drawn, key = _kept_html(named), ("who", self._palette)
        if key not in drawn:
            name = getattr(named, "name", "salvo")
            unit = (named.side, name, named.id, named.tag) if hasattr(named, "side") else None
            drawn[key] = self.rich(str(Mention(*unit) if unit else Mention(named.id, name)))
        return drawn[key]

    def colour(self, side: str) -> str:
        return colour_classes(self._colours.get(side))

    def kept(self, template: str, subject: Frozen) -> Markup:
        """A fragment drawn from one unit or fact, and kept until that changes."""
        drawn, key = _kept_html(subject), (template, self._palette)
        if key not in drawn:
            drawn[key] = Markup(environment.get_template(template).render(it=subject, b=self))
        return drawn[key]

    def common(self, template: str, also: str = "") -> Markup:
        """A fragment that is the same, at one version, for everyone who sees the same things.

        `also` is anything else that it shows, which can change without a new version.
        """

        def draw() -> Markup:
            return Markup(environment.get_template(template).render(b=self))

        return self._game.once((template, also, outlook(self._game, self._viewer)), draw)

    def arrange(self, change: Mapping[str, Any], **picks: object) -> Markup:
        """A button or form that changes a seat, a link or the timer."""
        return _post(f"{self.url}/room{self._query(self.picks | picks)}", change)

    def _post(self, command: Mapping[str, Any], picks: Mapping[str, object]) -> Markup:
        return _post(f"{self.url}/do{self._query(picks)}", command)

    def _query(self, picks: Mapping[str, object]) -> str:
        return _query(self._moment, *picks.items())


@lru_cache(maxsize=1024)
def _query(moment: str, *picks: tuple[str, object]) -> str:
    given = {name: value for name, value in picks if value is not None}
    if given.keys() - set(OVERLAYS):
        given["at"] = moment
    return f"?{urlencode(given)}" if given else ""


def _get(url: str) -> Markup:
    return Markup(f'hx-get="{escape(url)}"')


@lru_cache(maxsize=4096)
def _show(url: str, *overlay: tuple[str, object]) -> Markup:
    """It names no other pick, so that HTML which holds it can be kept. See `picks_asked_for`."""
    return _get(f"{url}?{urlencode([('over', ''), *overlay])}")


def picks_asked_for(asked: Mapping[str, str], on_screen: Mapping[str, str]) -> Mapping[str, str]:
    if "over" not in asked:
        return asked
    kept = {name: value for name, value in on_screen.items() if name not in OVERLAYS}
    return kept | without(asked, "over")


def _post(url: str, command: Mapping[str, Any]) -> Markup:
    return Markup(f'hx-post="{escape(url)}" data-command="{escape(json.dumps(command))}"')
