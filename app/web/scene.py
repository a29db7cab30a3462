"""What a shared fragment is drawn from. It is given no more, so it cannot go stale or astray.

`b.kept` draws with a `Palette`, for as long as one unit or fact is unchanged. `b.common` and
`b.part` draw with a `Scene`, and `b.tabletop.part` with a `Tabletop`: once at each version for
everyone who sees just the same of it.
"""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup, escape

from app.engine.actions.facts import Fact
from app.engine.core.model import lazy, until_changed
from app.engine.space.geometry import Place
from app.games.game import Game
from app.games.views import View
from app.storage.log import Line
from app.web.compiling import trusted
from app.web.palette import Palette
from app.web.parcels import Part, recurring
from app.web.render.templating import by_squadron, environment


class Tabletop(Palette):
    """One view of the position. The referee and the players often have the very same one."""

    def __init__(self, game: Game, state: Any) -> None:
        super().__init__({side.id: side.colour for side in state.sides})
        self.id, self.name, self.ruleset = game.id, game.name, game.ruleset
        self.url = f"/games/{game.id}"
        self.folder = game.ruleset.id.replace("-", "_")
        self.state = state  # The rule set's own templates know its shape.
        self.sides = {side.id: side for side in state.sides}
        self.seats = {seat.id: seat for seat in state.seats}
        self.units: dict[str, Any] = {}
        self._by_seat: dict[str, list[Any]] = {}
        self.on_turn = []
        """In a step where no one side has the turn, all act at once."""
        turn = state.turn
        for unit in state.units:
            fields = vars(unit)
            self.units[fields["id"]] = unit
            self._by_seat.setdefault(fields["seat"], []).append(unit)
            if fields["activity"] == "waiting" and turn in (None, fields["side"]):
                self.on_turn.append(unit)
        everything = self.units | {salvo.id: salvo for salvo in state.salvos}
        self.markers: dict[str, Any] = {key: everything[key] for key in state.markers}
        """The units and salvos that belong on the map, whether or not they have a place yet."""
        self._fragments: dict[str, tuple[object, Markup]] = {}
        self._parts: dict[str, Part] = {}

    @lazy
    def placed(self) -> list[Any]:
        return [marker for marker in self.markers.values() if marker.place]

    @property
    def tethers(self) -> Iterator[tuple[str, list[Place]]]:
        """For each thing that has a source or a target, its side and the places along its way."""
        for each in (*self.state.salvos, *self.state.units):
            if (fields := vars(each)).get("target") or fields.get("source"):
                ends = (
                    self.markers.get(fields.get(end) or "") for end in ("source", "id", "target")
                )
                yield each.side, [end.place for end in ends if end and end.place]

    def name_of(self, unit_id: str | None) -> str:
        return self.units[unit_id].name if unit_id and unit_id in self.units else ""

    def among(self, ids: Iterable[str]) -> list[Any]:
        """The units that have these ids."""
        return [self.units[key] for key in ids if key in self.units]

    def units_of(self, seat: str, ids: Container[str] | None = None) -> list[Any]:
        own = self._by_seat.get(seat, [])
        return own if ids is None else [unit for unit in own if unit.id in ids]

    @property
    def seats_on_turn(self) -> set[str]:
        return {unit.seat for unit in self.on_turn}

    def waiting_in(self, seat: str | None, side: str | None) -> list[Any]:
        """The units that have yet to act, whoever's turn it is. None matches any."""
        units = self.units_of(seat) if seat else self.state.units
        return [u for u in units if u.activity == "waiting" and side in (None, u.side)]

    def squadrons(self, side: str) -> list[tuple[str, list[Any]]]:
        return _squadrons(self.state).get(side, [])

    def show(self, **overlay: object) -> Markup:
        """A button that covers the action with something else, or with nothing uncovers it."""
        return showing(self.url, *overlay.items())

    def common(self, template: str, also: object = None) -> Markup:
        """`also` is anything more that the fragment shows, which can change with no new version."""
        drawn = self._fragments.get(template)
        if drawn is None or drawn[0] != also:
            html = environment.draw(template, b=self, also=also)
            drawn = self._fragments[template] = also, trusted(html)
        return drawn[1]

    def part(self, template: str) -> Part:
        """Like `common`, for a long fragment that a board will `splice` in."""
        if template not in self._parts:
            self._parts[template] = recurring(environment.draw(template, b=self).encode())
        return self._parts[template]


class Scene(Tabletop):
    """What is seen of one version of a game, with nothing of who is looking or what they tapped."""

    def __init__(self, tabletop: Tabletop, referee: bool, view: View, lines: list[Line]) -> None:
        vars(self).update(vars(tabletop), _fragments={}, _parts={})
        self.referee, self.view, self.lines = referee, view, lines
        self.tabletop = tabletop

    @property
    def just_told(self) -> list[Fact]:
        """The facts of the newest version that has any."""
        newest = self.lines[-1].version if self.lines else None
        return [line.fact for line in self.lines if line.version == newest]

    @property
    def log_buttons(self) -> Markup:
        """One for each version, newest first. A template's loop took three times as long."""
        drawn = self.all_kept("game/fact.html", [line.fact for line in self.lines])
        told: dict[int, list[str]] = {}
        for line, fact in zip(self.lines, drawn, strict=True):
            told.setdefault(line.version, []).append(fact)
        html: list[str] = []
        for version, facts in reversed(told.items()):
            html += _log_button(self.url, version, not html), *facts, "</button>"
        return trusted("".join(html))

    @property
    def yet_to_act(self) -> list[tuple[str, list[str]]]:
        """Each seat that is on turn and has no question, with its units that have not begun."""
        busy = {action.unit for action in self.view.actions}
        asked = {question.seat for question in self.view.questions}
        names: dict[str, list[str]] = {}
        for unit in self.on_turn:
            if unit.id not in busy and unit.seat not in asked:
                names.setdefault(unit.seat, []).append(unit.name)
        return sorted(names.items())

    def last_to(self, kind: str) -> str | None:
        """The unit that the newest fact of this kind names first, if that was not long ago."""
        facts = (line.fact for line in reversed(self.lines[-12:]))
        return next((fact.units[0] for fact in facts if fact.kind == kind and fact.units), None)


@lru_cache(maxsize=4096)
def _log_button(url: str, version: int, latest: bool) -> str:
    opens = showing(url, ("line", version))
    return f'<button class="told{" latest" * latest}" id="told-{version}" {opens}>'


@until_changed
def _squadrons(state: Any) -> dict[str, list[tuple[str, list[Any]]]]:
    fleets: dict[str, list[Any]] = {}
    for unit in state.units:
        if not unit.stowed:
            fleets.setdefault(unit.side, []).append(unit)
    return {side: by_squadron(units) for side, units in fleets.items()}


def shared_scene(game: Game, referee: bool, view: View, lines: list[Line]) -> Scene:
    """The one scene of all who see the same. It is found by what they see, not by who they are."""

    def find() -> Scene:
        sight = game.alike((referee, view.but(requests=()) if view.requests else view, lines))
        tabletop = game.once(id(view.state), lambda: Tabletop(game, view.state))
        return game.once(id(sight), lambda: Scene(tabletop, *sight))

    return game.once((id(view), id(lines)), find)


def hx_get(url: str) -> Markup:
    return Markup(f'hx-get="{escape(url)}"')


@lru_cache(maxsize=4096)
def showing(url: str, *overlay: tuple[str, object]) -> Markup:
    """It names no other pick, so that HTML which holds it can be kept. See `picks_asked_for`."""
    return hx_get(f"{url}?{urlencode([('over', ''), *overlay])}")
