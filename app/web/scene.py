"""What a kept fragment is drawn from. It is given no more, so it cannot go stale or astray.

`b.kept` draws with a `Palette`, for as long as one unit or fact is unchanged. `b.common` draws with
a `Scene`, once at each version for everyone who sees just the same of it.
"""

from collections import deque
from collections.abc import Container, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, cast
from urllib.parse import urlencode

from markupsafe import Markup, escape

from app.engine.facts import Fact
from app.engine.geometry import Place
from app.engine.model import Frozen, once_for, until_changed
from app.engine.sight import PieceView
from app.engine.words import Mention
from app.games.game import Game
from app.games.views import View
from app.storage.log import Line
from app.web.parcels import Shared
from app.web.templating import by_squadron, colour_classes, environment, rich

LOOKS_KEPT = 6


@lru_cache(maxsize=4096)
def _looks_of(unit_id: str, name: str) -> deque[tuple[dict[str, Any], dict[Any, Markup]]]:
    return deque(maxlen=LOOKS_KEPT)


@until_changed
def _drawings(subject: Frozen) -> dict[Any, Markup]:
    """Every step gives each unit a new view, and nearly all look just as they did a moment ago.

    So a kept template may ask whether a unit is done, but not whether it is waiting or idle.
    """
    if not isinstance(subject, PieceView):
        return {}
    look = vars(subject) | {"activity": subject.activity == "done"}
    looks = _looks_of(subject.id, subject.name)
    drawn = next((drawn for seen, drawn in list(looks) if seen == look), None)
    if drawn is None:
        looks.appendleft((look, drawn := {}))
    return drawn


class Palette:
    """The sides' colours, and what can be drawn with only those."""

    def __init__(self, colours: dict[str, int]) -> None:
        self._colours = colours
        self._key = repr(colours)

    def colour(self, side: str) -> str:
        return colour_classes(self._colours.get(side))

    def rich(self, sentence: str) -> Markup:
        return rich(sentence, self._colours)

    def who(self, named: Any) -> Markup:
        """A side, a unit or a salvo by name, in its side's colour and shape."""
        drawn = _drawings(named)
        if self._key not in drawn:
            name = getattr(named, "name", "salvo")
            unit = (named.side, name, named.id, named.tag) if hasattr(named, "side") else None
            drawn[self._key] = self.rich(str(Mention(*unit) if unit else Mention(named.id, name)))
        return drawn[self._key]

    def each(self, template: str, subjects: Iterable[Frozen]) -> Markup:
        """`kept` for each of them, one after another."""
        return Markup("".join([self.kept(template, subject) for subject in subjects]))

    def kept(self, template: str, subject: Frozen) -> Markup:
        """A fragment drawn from one unit or fact, which it calls `it`."""
        drawn = _drawings(subject)
        key = template, self._key
        if key not in drawn:
            html = environment.get_template(template).render(it=subject, b=Palette(self._colours))
            drawn[key] = Markup(html)
        return drawn[key]


class Scene(Palette):
    """What is seen of one version of a game, with nothing of who is looking or what they tapped."""

    def __init__(self, game: Game, referee: bool, view: View, lines: list[Line]) -> None:
        self.id, self.name, self.ruleset = game.id, game.name, game.ruleset
        self.url = f"/games/{game.id}"
        self.folder = game.ruleset.id.replace("-", "_")
        self.referee, self.view, self.lines = referee, view, lines
        self.state = cast(Any, view.state)  # The rule set's own templates know its shape.
        self.sides = {side.id: side for side in self.state.sides}
        self._fragments: dict[str, tuple[object, Shared]] = {}
        super().__init__({side.id: side.colour for side in self.state.sides})

    @cached_property
    def units(self) -> dict[str, Any]:
        return {unit.id: unit for unit in self.state.units}

    @cached_property
    def seats(self) -> dict[str, Any]:
        return {seat.id: seat for seat in self.state.seats}

    @cached_property
    def markers(self) -> dict[str, Any]:
        """The units and salvos that belong on the map, whether or not they have a place yet."""
        if not self.state.plotted:
            return {}
        everything = self.units | {salvo.id: salvo for salvo in self.state.salvos}
        return {key: everything[key] for key in self.state.markers}

    @cached_property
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

    @cached_property
    def on_turn(self) -> list[Any]:
        """In a step where no one side has the turn, all act at once."""
        turn = self.state.turn
        return [u for u in self.state.units if u.activity == "waiting" and turn in (None, u.side)]

    @cached_property
    def told(self) -> list[tuple[int, list[Fact]]]:
        """The latest facts by version, newest first."""
        by_version = groupby(self.lines, lambda line: line.version)
        return [(version, [line.fact for line in lines]) for version, lines in by_version][::-1]

    def name_of(self, unit_id: str | None) -> str:
        return self.units[unit_id].name if unit_id and unit_id in self.units else ""

    def among(self, ids: Iterable[str]) -> list[Any]:
        """The units that have these ids."""
        return [self.units[key] for key in ids if key in self.units]

    def last_to(self, kind: str) -> str | None:
        """The unit that the newest fact of this kind names first, if that was not long ago."""
        facts = (line.fact for line in reversed(self.lines[-12:]))
        return next((fact.units[0] for fact in facts if fact.kind == kind and fact.units), None)

    def units_of(self, seat: str, ids: Container[str] | None = None) -> list[Any]:
        own = _of_seat(self.state, seat)
        return own if ids is None else [unit for unit in own if unit.id in ids]

    @property
    def seats_on_turn(self) -> set[str]:
        return {unit.seat for unit in self.on_turn}

    def waiting_in(self, seat: str | None, side: str | None) -> list[Any]:
        """The units that have yet to act, whoever's turn it is. None matches any."""
        units = self.units_of(seat) if seat else self.state.units
        return [u for u in units if u.activity == "waiting" and side in (None, u.side)]

    def squadrons(self, side: str) -> list[tuple[str, list[Any]]]:
        return by_squadron(
            unit for unit in self.state.units if unit.side == side and not unit.stowed
        )

    def show(self, **overlay: object) -> Markup:
        """A button that covers the action with something else, or with nothing uncovers it."""
        return _show(self.url, *overlay.items())

    def common(self, template: str, also: object = None) -> Markup:
        """`also` is anything more that the fragment shows, which can change with no new version."""
        drawn = self._fragments.get(template)
        if drawn is None or drawn[0] != also:
            html = environment.get_template(template).render(b=self, also=also)
            drawn = self._fragments[template] = also, Shared(html)
        return drawn[1]


@once_for
def _of_seat(state: Any, seat: str) -> list[Any]:
    return [unit for unit in state.units if unit.seat == seat]


def shared_scene(game: Game, referee: bool, view: View, lines: list[Line]) -> Scene:
    """The one scene of all who see the same. It is found by what they see, not by who they are."""
    sight = game.alike((referee, view.but(requests=()) if view.requests else view, lines))
    return game.once(id(sight), lambda: Scene(game, *sight))


def hx_get(url: str) -> Markup:
    return Markup(f'hx-get="{escape(url)}"')


@lru_cache(maxsize=4096)
def _show(url: str, *overlay: tuple[str, object]) -> Markup:
    """It names no other pick, so that HTML which holds it can be kept. See `picks_asked_for`."""
    return hx_get(f"{url}?{urlencode([('over', ''), *overlay])}")
