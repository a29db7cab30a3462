"""What the game page's templates are given, and how their buttons say what they do.

What has been tapped but not yet sent (the unit, its target, an open sheet) is kept in the page's
address as *picks*. So the server draws every state of the page, and a reload loses nothing.
"""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, cast
from urllib.parse import urlencode

from markupsafe import Markup, escape

from app.engine.commands import Command
from app.engine.model import Frozen, until_changed
from app.engine.play import owners
from app.engine.position import Viewer
from app.engine.words import Mention
from app.games.game import Game
from app.games.shelf import Shelf
from app.games.views import ActionView, see
from app.storage.log import Line
from app.web.templating import colour_classes, environment, rich

RECENT_LINES = 40
MOST_PICKS = 60
OVERLAYS = ("panel", "sheet", "line", "rule")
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
    def __init__(self, shelf: Shelf, game: Game, viewer: Viewer, picks: Mapping[str, str]) -> None:
        self.id, self.name, self.ruleset = game.id, game.name, game.ruleset
        self.url = f"/games/{game.id}"
        self.folder = game.ruleset.id.replace("-", "_")
        self.referee = viewer.is_referee
        self.view = see(game, viewer)
        self.state = cast(Any, self.view.state)  # The rule set's own templates know its shape.
        self.sides = {side.id: side for side in self.state.sides}
        self.units = {unit.id: unit for unit in self.state.units}
        self.tap = secrets.token_hex(8)
        """Part of every command's key. One button on one drawing of the page acts once."""
        self._shelf, self._game = shelf, game
        self._colours = {side.id: side.colour for side in self.state.sides}
        self._moment = f"{game.state.round}.{game.state.step}"
        current = picks.get("at") == self._moment
        self.picks = {
            name: value
            for name, value in list(picks.items())[:MOST_PICKS]
            if name != "at" and (current or name in OVERLAYS)
        }

        self._uncovered = self.url + self._query(self.picks | dict.fromkeys(OVERLAYS))

    @cached_property
    def desk(self) -> object:
        return self.ruleset.desk(self._game.state, owners(self._game.actions), self.picks)

    @cached_property
    def action(self) -> ActionView | None:
        """The open action to show: the picked unit's, or with none picked, the oldest."""
        picked = self.picks.get("unit")
        return next((each for each in self.view.actions if picked in (None, each.unit)), None)

    @cached_property
    def lines(self) -> list[Line]:
        return self._shelf.latest_lines(self._game, RECENT_LINES)

    @property
    def picked_lines(self) -> list[Line]:
        version = self.picks.get("line", "")
        known = version.isdecimal() and len(version) < 10
        return self._shelf.lines_of(self.id, int(version)) if known else []

    @property
    def here(self) -> str:
        return self.url + self._query(self.picks)

    def pick(self, **picks: object) -> Markup:
        """A button that adds to the picks. None takes one away."""
        return _get(self.url + self._query(self.picks | picks))

    def repick(self, **picks: object) -> Markup:
        """A button that starts the picks afresh."""
        return _get(self.url + self._query(picks))

    def show(self, **overlay: object) -> Markup:
        """A button that covers the action with something else, or with nothing uncovers it."""
        return _get(self._uncovered, *overlay.items())

    def play(self, command: Command | Mapping[str, Any], **picks: object) -> Markup:
        """A button or form that gives a command meant for this step, and leaves these picks."""
        written = command.as_json() if isinstance(command, Command) else dict(command)
        return self._post(written | {"round": self.state.round, "step": self.state.step}, picks)

    def amend(self, command: Mapping[str, Any], **picks: object) -> Markup:
        """A button or form that gives a command good at any moment, and keeps the picks."""
        return self._post(command, self.picks | picks)

    def overrule(self, notice: Notice) -> Markup:
        return _post(notice.url, {**(notice.command or {}), "overrule": True})

    def rich(self, sentence: str) -> Markup:
        return rich(sentence, self._colours)

    def who(self, named: Any) -> Markup:
        """A side, a unit or a salvo by name, in its side's colour and shape."""
        if not hasattr(named, "side"):
            return self.rich(str(Mention(named.id, named.name)))
        name = getattr(named, "name", "salvo")
        return self.rich(str(Mention(named.side, name, named.id, named.tag)))

    def colour(self, side: str) -> str:
        return colour_classes(self._colours.get(side))

    def kept(self, template: str, subject: Frozen) -> Markup:
        """A fragment drawn from one unit or fact, and kept until that changes."""
        drawn, key = _kept_html(subject), (template, *self._colours.items())
        if key not in drawn:
            drawn[key] = Markup(environment.get_template(template).render(it=subject, b=self))
        return drawn[key]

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


@lru_cache(maxsize=4096)
def _get(url: str, *more: tuple[str, object]) -> Markup:
    """A page has a hundred of these, and most are the same as on the last."""
    joint = ("&" if "?" in url else "?") if more else ""
    return Markup(f'hx-get="{escape(url + joint + urlencode(more))}"')


def _post(url: str, command: Mapping[str, Any]) -> Markup:
    return Markup(f'hx-post="{escape(url)}" data-command="{escape(json.dumps(command))}"')
