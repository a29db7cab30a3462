"""Reading out the moves, and boarders who cross on their own."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine.battle.base_views import PieceView
from app.engine.odds.live import Prospect
from app.engine.panels.base import Panel, Situation
from app.engine.panels.selection import Preview, Selection
from app.engine.panels.terrain import TerrainKeys, terrain_keys
from app.rulesets.full_thrust.boarding import crossing
from app.rulesets.full_thrust.boarding.crossing import CLOSE_ALONGSIDE, Cross, Route
from app.rulesets.full_thrust.odds import boarding_prospects, live
from app.rulesets.full_thrust.odds.boarding_prospects import Outlook
from app.rulesets.full_thrust.panels.acting import (
    Acting,
    Actor,
    AllDone,
    Load,
    done_for,
    load,
    the_rest,
)
from app.rulesets.full_thrust.panels.launching import NOBODY_GOES
from app.rulesets.full_thrust.panels.summaries import Target, target
from app.rulesets.full_thrust.panels.terrain import RULES
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.view import ShipView


@dataclass(frozen=True, kw_only=True)
class Moves(Panel):
    template = "full_thrust/steps/moves.html"

    plotted: bool
    alike: list[list[ShipView]]
    """Ships of a side that make the same move are listed under it, so that it is read out once."""
    rest: AllDone
    terrain: TerrainKeys | None


@dataclass(frozen=True, kw_only=True)
class Allocate(Panel):
    template = "full_thrust/steps/allocate.html"
    reach = CLOSE_ALONGSIDE

    actor: Actor
    routes: list[tuple[PieceView, Target]]
    rest: AllDone | None = None


@dataclass(frozen=True, kw_only=True)
class OneMove(Allocate):
    template = "full_thrust/steps/move.html"

    may_leave: bool
    terrain: TerrainKeys | None


@dataclass(frozen=True, kw_only=True)
class Crossing(Panel):
    template = "full_thrust/steps/crossing.html"
    reach = CLOSE_ALONGSIDE

    unit: str
    source: PieceView
    target: PieceView
    hostile: bool
    more: bool
    """It could go on to another route."""
    load: Load
    outlook: Outlook | None
    gauntlet: dict[int, Prospect] | None
    """In place of the outlook, where the target's sheet cannot be read."""


def moves(now: Situation[Battle], ships: Sequence[Ship]) -> Panel:
    alike: dict[tuple[str, ...], list[ShipView]] = {}
    waiting, plotted = {ship.id for ship in ships}, now.view.plotted
    for ship in now.view.units:
        if ship.id in waiting and isinstance(ship, ShipView):
            legs = (leg.text for leg in ship.move.legs) if ship.move else ()
            alike.setdefault((ship.side, *legs), []).append(ship)
    rest = AllDone(done_for(now), "", "Carry on →" if plotted else "All moved →")
    terrain = None if plotted else terrain_keys(now.battle, RULES, None)
    return Moves(
        key="moves", plotted=plotted, alike=list(alike.values()), rest=rest, terrain=terrain
    )


def move(at: Acting, ship: Ship) -> Selection:
    may_leave = not (at.battle.settings.scrolling or ship.place)
    routes, panel = _routes(at, ship)
    terrain = None if ship.place else terrain_keys(at.battle, RULES, ship.id)
    own = OneMove(
        terrain=terrain, key=f"move-{ship.id}", actor=at.actor, routes=routes, may_leave=may_leave
    )
    return _alongside(ship, panel or own)


def allocate(at: Acting, ship: Ship) -> Selection:
    (routes, panel), rest = _routes(at, ship), the_rest(at.now, "no more")
    own = Allocate(key=f"allocate-{ship.id}", actor=at.actor, routes=routes, rest=rest)
    return _alongside(ship, panel or own)


def _alongside(ship: Ship, panel: Panel) -> Selection:
    rings = ((ship.place, CLOSE_ALONGSIDE),) if ship.place else ()
    return Selection(panel, preview=Preview(rings=rings))


def _routes(at: Acting, ship: Ship) -> tuple[list[tuple[PieceView, Target]], Crossing | None]:
    """The routes to choose from, or else the panel of the one that is chosen."""
    routes = [*crossing.routes(at.battle, ship)]
    for route in routes:
        if (route.source.id, route.target.id) == (at.choices.get("from"), at.choices.get("to")):
            return [], _crossing(at, ship, route, at.battle.step == "allocate" and len(routes) > 1)
    routes.sort(key=lambda route: not crossing.is_pressing(ship, route))
    return [(at.units[start.id], target(at.units[end.id])) for start, end in routes], None


def _crossing(at: Acting, ship: Ship, route: Route, more: bool) -> Crossing:
    (start, end), hostile = route, route.target.side != ship.side
    party = load(at, start, "party", friendly=not hostile)
    command = Cross(unit=ship.id, source=start.id, target=end.id)
    command = command.but(marines=party.marines, crew=party.crew)
    outlook = gauntlet = None
    if at.battle.odds and party.total and hostile:
        most = party.most_marines + party.most_crew
        outlook = boarding_prospects.crossing(at.battle, at.now.viewer, command, most)
        gauntlet = None if outlook else live.gauntlet(at.battle.settings, "own", party.total)
    refusal = "" if party.total else NOBODY_GOES
    return Crossing(
        key=f"cross-{ship.id}-{start.id}-{end.id}",
        shown=party.shown,
        actions={"send": refusal or command.but(finish=True), "send:more": refusal or command},
        unit=ship.id,
        source=at.units[start.id],
        target=at.units[end.id],
        hostile=hostile,
        more=more,
        load=party,
        outlook=outlook,
        gauntlet=gauntlet,
    )
