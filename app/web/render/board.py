"""What the game page's templates are given, and how their buttons say what they do.

What has been tapped but not yet sent (the unit, its target, an open sheet) is kept in the page's
address as *picks*. So the server draws every state of the page, and a reload loses nothing.
"""

import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any
from urllib.parse import quote_plus

from markupsafe import Markup
from pydantic_core import to_json

from app.engine.core.commands import Command
from app.engine.core.model import lazy
from app.engine.core.position import SPECTATOR
from app.engine.history.command_run import owners
from app.games.action_views import ActionView, QuestionView
from app.games.views import see
from app.storage.log import Line
from app.web.compiling import as_html, trusted
from app.web.http.visitors import Visit
from app.web.live.presence import Presence
from app.web.parcels import Part, recurring
from app.web.render.map import Chart, chart
from app.web.render.templating import compile_ahead, environment
from app.web.rows import Rows
from app.web.scene import Scene, hx_get, shared_scene

MOST_PICKS = 60
OVERLAYS = ("panel", "sheet", "line", "rule", "link")
"""Picks that cover the action. They outlast the step, and the others do not."""
_SPLICE = Markup("<!--spliced-->")
_SPLICE_BYTES = _SPLICE.encode()


@dataclass(frozen=True)
class Notice:
    """A refusal, with the command to send again if the referee can overrule it."""

    sentence: str
    command: dict[str, Any] | None = None
    url: str = ""


class Board(Scene):
    def __init__(self, visit: Visit, picks: Mapping[str, str], display: bool = False) -> None:
        """A display shows what is public, whoever opened it."""
        game, viewer = visit.game, SPECTATOR if display else visit.viewer
        view, lines = see(game, viewer), visit.store.logs.latest(game, viewer)
        self._scene = shared_scene(game, viewer.is_referee, view, lines)
        vars(self).update(vars(self._scene), view=view)
        compile_ahead(self.folder)
        self.display = display
        self.seat = game.state.seats.get(viewer.seat or "")
        self.seat_id = viewer.seat
        self.acts = self.referee or bool(self.seat and game.state.players != "watch")
        self.people = Presence(visit)
        self.tap = secrets.token_hex(8)
        """Part of every command's key. One button on one drawing of the page acts once."""
        self._spliced: list[Part] = []
        self._logs, self._game, self._viewer = visit.store.logs, game, viewer
        self._moment = f"{game.state.round}.{game.state.step}"
        current = picks.get("at") == self._moment
        self.picks = {
            name: value
            for name, value in list(picks.items())[:MOST_PICKS]
            if name != "at" and (current or name in OVERLAYS)
        }

    @lazy
    def desk(self) -> object:
        proposed = (request.subject for request in self.view.requests if self.seat)
        busy = owners(self._game.actions).union(proposed)
        picks = self.picks | {"seated": ",".join(self.people.names)} if self.referee else self.picks
        return self.ruleset.desk(self._game.state, busy, picks, self._viewer)

    def odds(self, name: str, *about: object) -> object:
        """One of the rule set's calculations, from what this viewer may see, if odds are on."""
        state = self._game.state
        return self.ruleset.odds[name](state, self._viewer, *about) if state.odds else None

    @lazy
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

    @property
    def own_on_turn(self) -> list[Any]:
        return [unit for unit in self.on_turn if self.referee or unit.seat == self._viewer.seat]

    @property
    def also_asked(self) -> list[ActionView]:
        """The open actions that wait for this viewer, besides the one on the screen."""
        shown = self.asking[0] if self.asking and not self.covered else None
        others = (action for action in self.view.actions if action is not shown)
        seat = self._viewer.seat
        return [a for a in others if self.referee or any(q.seat == seat for q in a.questions)]

    @lazy
    def picked_lines(self) -> list[Line]:
        version = self.picks.get("line", "")
        known = version.isdecimal() and len(version) < 10
        return self._logs.of_version(self._game, self._viewer, int(version)) if known else []

    @lazy
    def covered(self) -> bool:
        return any(name in OVERLAYS for name in self.picks)

    @property
    def here(self) -> str:
        return f"{self.url}/display" if self.display else self.url + self._query(self.picks)

    def pick(self, **picks: object) -> Markup:
        """A button that adds to the picks. None takes one away."""
        return _picking(self.url, self._moment, *(self.picks | picks).items())

    def repick(self, **picks: object) -> Markup:
        """A button that starts the picks afresh."""
        return _picking(self.url, self._moment, *picks.items())

    def choices(
        self,
        template: str,
        subjects: Iterable[Any],
        name: str,
        notes: Mapping[str, str] | None = None,
        **picks: object,
    ) -> Markup:
        """A `repick` button around the `kept` drawing of each unit, which adds its id as `name`."""
        subjects, start = list(subjects), self.picking_one(name, **picks)
        html: list[str] = []
        for each, drawn in zip(subjects, self.all_kept(template, subjects), strict=True):
            key = each.id
            note = f' <span class="sighted">{as_html(notes[key])}</span>' if notes else ""
            html.append(f"<button {start(key)}>{drawn}{note}</button>")
        return trusted("".join(html))

    def picking_one(self, name: str, **picks: object) -> Callable[[str], str]:
        """Gives `repick` for each of many ids as `name`, with the rest of it written once."""
        start = _picking(self.url, self._moment, *picks.items(), ("at", self._moment))
        opened = f"{str(start)[:-1]}&amp;{name}="
        return lambda key: f'{opened}{_quoted(key)}"'

    def play(self, command: Command | Mapping[str, Any], **picks: object) -> Markup:
        """A button or form that gives a command meant for this step, and leaves these picks."""
        written = command.as_json() if isinstance(command, Command) else dict(command)
        return self._post(written | self._game.state.stamp, picks)

    def amend(self, command: Mapping[str, Any], **picks: object) -> Markup:
        """A button or form that gives a command good at any moment, and keeps the picks."""
        return self._post(command, self.picks | picks)

    def overrule(self, notice: Notice) -> Markup:
        return _post(notice.url, {**(notice.command or {}), "overrule": True})

    def own(self, template: str) -> Markup:
        """A fragment for this viewer alone. For a long one, this is quicker than an include."""
        return trusted(environment.draw(template, b=self))

    def again(self, macro: Callable[..., Markup], *inputs: object, slot: str = "") -> Markup:
        """An imported macro of this board and those inputs, drawn only when one of them changes.

        Besides them it may use the picks, the palette, and the buttons' helpers: nothing else.
        Where a page draws it several times, each has its own `slot`.
        """
        given = self._moment, self.picks, self._key, inputs
        latest = _latest_drawings(self.id, self._viewer.role, self.seat_id, macro, slot)
        for drawn_from, html in latest:
            if drawn_from == given:
                return html
        html = macro(self, *inputs)
        latest[:] = (given, html), *latest[:1]
        return html

    @property
    def rows(self) -> Rows:
        return Rows(self)

    @property
    def chart(self) -> Chart:
        return chart(self)

    def common(self, template: str, also: object = None) -> Markup:
        return self._scene.common(template, also)

    def part(self, template: str) -> Part:
        return self._scene.part(template)

    def splice(self, part: Part) -> Markup:
        """Marks its place. Write this straight into the page, and never through `again`."""
        self._spliced.append(part)
        return _SPLICE

    def drawn(self, template: str, notice: Notice | None = None) -> list[Part]:
        own = environment.draw(template, b=self, notice=notice)
        first, *rest = own.encode().split(_SPLICE_BYTES)
        after = zip(self._spliced, map(recurring, rest), strict=True)
        return [Part(first), *chain.from_iterable(after)]

    def arrange(self, change: Mapping[str, Any], **picks: object) -> Markup:
        """A button or form that changes a seat, a link or the timer."""
        return _post(f"{self.url}/room{self._query(self.picks | picks)}", change)

    def _post(self, command: Mapping[str, Any], picks: Mapping[str, object]) -> Markup:
        return _post(f"{self.url}/do{self._query(picks)}", command)

    def _query(self, picks: Mapping[str, object]) -> str:
        return _query(self._moment, *picks.items())


_quoted = lru_cache(maxsize=4096)(quote_plus)


@lru_cache(maxsize=4096)
def _latest_drawings(*whose: object) -> list[tuple[object, Markup]]:
    """Two, since a seat's page goes back and forth as the sides take turns."""
    return []


@lru_cache(maxsize=1024)
def _query(moment: str, *picks: tuple[str, object]) -> str:
    given = {name: value for name, value in picks if value is not None}
    if given.keys() - set(OVERLAYS):
        given["at"] = moment
    pairs = [f"{_quoted(name)}={_quoted(str(value))}" for name, value in given.items()]
    return f"?{'&'.join(pairs)}" if given else ""


@lru_cache(maxsize=2048)
def _picking(url: str, moment: str, *picks: tuple[str, object]) -> Markup:
    return hx_get(url + _query(moment, *picks))


def _post(url: str, command: Mapping[str, Any]) -> Markup:
    return trusted(f'hx-post="{as_html(url)}" data-command="{as_html(to_json(command).decode())}"')
