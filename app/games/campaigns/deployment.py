"""A scenario with a campaign's ships in the places of its own."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.engine.battle.base import BaseBattle
from app.engine.core.input_types import MOST_NOTES
from app.engine.core.words import listed
from app.engine.shipyard.documents import (
    AnyScenario,
    AnyScenarioShip,
    AnyShip,
    AnySide,
    StartingPlace,
)
from app.engine.shipyard.staging import stage
from app.games.campaigns.records import Ship, Side
from app.games.campaigns.ships import AnyRuleSet

SPACING = 2
"""Between a ship that has no place of its own and its neighbours."""


class Contender(NamedTuple):
    side: Side
    ships: list[tuple[Ship, AnyShip]]


class Post(NamedTuple):
    """One of the scenario's own ships."""

    ship: AnyScenarioShip
    points: int
    named: bool
    """A way to win needs it, or a reinforcement waits on it."""


def _posts(ruleset: AnyRuleSet, scenario: AnyScenario) -> list[list[Post]]:
    """By side."""
    state = stage(ruleset.shipyard, scenario, "").position
    named = {key for side in state.sides.values() for way in side.conditions for key in way.ships}
    named |= {unit.due.after for unit in state.units.values() if unit.due}
    posts: dict[str, list[Post]] = {side: [] for side in state.sides}
    for ship, unit in zip(scenario.ships, state.units.values(), strict=True):
        needed = unit.id in named or bool(unit.objectives)
        posts[unit.side].append(Post(ship.but(objectives=unit.objectives), unit.points, needed))
    return list(posts.values())


def _matched(ruleset: AnyRuleSet, posts: list[Post], fleet: Contender) -> dict[int, int]:
    """Each ship's post, both by their places in their lists.

    Named posts are filled first and reinforcements' last, each by the ship that is most like it.
    """
    ranks = [(not post.named, bool(post.ship.due)) for post in posts]
    wanted = sorted(range(len(posts)), key=lambda n: ranks[n])
    on_table = [n for n in wanted if not posts[n].ship.due][:1]
    names = {ship.name for ship, _ in fleet.ships}
    wanted.sort(key=lambda n: (ranks[n][0], posts[n].ship.name not in names, ranks[n][1]))
    chosen = wanted[: len(fleet.ships)]
    if on_table and all(posts[n].ship.due for n in chosen):
        chosen[-1:] = on_table
    kind = ruleset.refit.kind
    pairs = sorted(
        (
            posts[n].ship.name != ship.name,
            not posts[n].named,
            kind(posts[n].ship) != kind(each),
            abs(posts[n].points - ship.points),
            number,
            n,
        )
        for n in chosen
        for number, (ship, each) in enumerate(fleet.ships)
    )
    matched: dict[int, int] = {}
    filled: set[int] = set()
    for *_, number, n in pairs:
        if number not in matched and n not in filled:
            matched[number] = n
            filled.add(n)
    return matched


def _spare_places(scenario: AnyScenario, leader: StartingPlace) -> Iterator[StartingPlace]:
    """On the table and clear of ships and terrain, the nearest to the leader first."""
    width, depth = scenario.field.width, scenario.field.depth
    obstacles = [(s.place.x, s.place.y, 0.0) for s in scenario.ships if s.place]
    obstacles += [(t.x, t.y, t.radius) for t in scenario.terrain if t.kind != "marker"]
    steps = range(-30 * SPACING, 31 * SPACING, SPACING)
    for dx, dy in sorted(((dx, dy) for dx in steps for dy in steps), key=lambda d: math.hypot(*d)):
        x, y = leader.x + dx, leader.y + dy
        clear = (math.hypot(x - a, y - b) >= radius + SPACING for a, b, radius in obstacles)
        if 0 < x < width and 0 < y < depth and all(clear):
            yield leader.but(x=x, y=y)


def _crewed(
    ruleset: AnyRuleSet, scenario: AnyScenario, posts: list[Post], fleet: Contender
) -> tuple[list[AnyScenarioShip], dict[int, int]]:
    """A ship with no post of its own forms up on the side's first."""
    matched = _matched(ruleset, posts, fleet)
    leader = next((post.ship for post in posts if not post.ship.due), None)
    spare = _spare_places(scenario, leader.place) if leader and leader.place else iter(())
    ships = []
    for number, (ship, each) in enumerate(fleet.ships):
        own = {name: value for name, value in each if name != "objectives"}
        if number in matched:
            post = posts[matched[number]].ship
        elif leader:
            post = leader.but(id="", objectives=(), hidden=False, place=next(spare, leader.place))
        else:
            post = ruleset.shipyard.ship_model.model_construct(name=each.name, design=each.design)
        ships.append((post, post.but(**own, hidden=post.hidden or ship.hidden)))
    if all(new.hidden or new.due for _, new in ships):  # Or the side could not begin.
        return [new.but(hidden=post.hidden) for post, new in ships], matched
    return [new for _, new in ships], matched


def _briefing(scenario: AnyScenario, swaps: list[str]) -> str:
    preface = f"In this battle, {listed(swaps)}.\n\n" if swaps else ""
    return (preface + scenario.briefing).strip()[:MOST_NOTES]


def _seated(fleet: Contender) -> dict[str, list[int]]:
    """By seat, the places of its ships in the fleet's list. A new ship goes to the first seat."""
    side = fleet.side
    seats: dict[str, list[int]] = {seat.id: [] for seat in side.seats}
    for number, (ship, _) in enumerate(fleet.ships):
        seats[ship.seat if ship.seat in seats else side.seats[0].id].append(number)
    return seats


def _filled(
    ruleset: AnyRuleSet,
    scenario: AnyScenario,
    role: AnySide,
    posts: list[Post],
    fleet: Contender | None,
) -> tuple[AnySide, list[Ship | None], list[str]]:
    """One side of the scenario, which ship each of its own now is, and words for the briefing."""
    ships, matched = _crewed(ruleset, scenario, posts, fleet) if fleet else ([], {})
    vacant = [
        p.ship.but(hidden=True, tag="") for n, p in enumerate(posts) if n not in matched.values()
    ]
    nobody: list[Ship | None] = [None] * len(vacant)
    if not fleet:
        return role.but(seats=(role.seats[0].but(id="", ships=tuple(vacant)),)), nobody, []
    seated = _seated(fleet)
    seats = [
        role.seats[0].but(
            id=seat.id, name=seat.name, ships=tuple(ships[n] for n in seated[seat.id])
        )
        for seat in fleet.side.seats
    ]
    seats[-1] = seats[-1].but(ships=(*seats[-1].ships, *vacant))
    order = [*(fleet.ships[n][0] for own in seated.values() for n in own), *nobody]
    swaps = list(_swaps(role, posts, fleet, ships, matched))
    return role.but(name=fleet.side.name, seats=tuple(seats)), order, swaps


def deploy(
    ruleset: AnyRuleSet, scenario: AnyScenario, contenders: Sequence[Contender | None]
) -> tuple[BaseBattle, dict[str, Ship]]:
    """The position in set-up, and which ship each unit is. None leaves out a side of the scenario.

    Posts that stay vacant are staged and then taken out, which takes them out of the ways to win.
    """
    parts = zip(scenario.sides, _posts(ruleset, scenario), contenders, strict=True)
    filled = [_filled(ruleset, scenario, *part) for part in parts]
    known = [
        (each.side.id, each.side.colour) if each else (f"-{n}", 0)
        for n, each in enumerate(contenders)
    ]
    scenario = scenario.but(
        sides=tuple(side for side, _, _ in filled),
        briefing=_briefing(scenario, [swap for _, _, swaps in filled for swap in swaps]),
    )
    state = stage(ruleset.shipyard, scenario, "", known).position
    units = dict(zip(state.units, (ship for _, order, _ in filled for ship in order), strict=True))
    for key in (key for key, ship in units.items() if not ship):
        state = state.without_unit(key)
    for (side_id, _), fleet in zip(known, contenders, strict=True):
        if not fleet:
            state = state.without_side(side_id)
    for side_id in state.sides:
        state = _within_reach(state, side_id)
    return state, {key: ship for key, ship in units.items() if ship}


def _swaps(
    role: AnySide,
    posts: list[Post],
    fleet: Contender,
    ships: list[AnyScenarioShip],
    matched: dict[int, int],
) -> Iterator[str]:
    """What a reader of the scenario's briefing needs to know."""
    if role.name != fleet.side.name:
        yield f"{fleet.side.name} plays {role.name}"
    for number, n in sorted(matched.items()):
        ship, post = ships[number], posts[n]
        if post.named and ship.name != post.ship.name and not (ship.hidden or ship.due):
            yield f"{ship.name} stands for {post.ship.name}"


def _within_reach(state: BaseBattle, side_id: str) -> BaseBattle:
    """A way to win asks for no more ships than it now names."""
    side = state.sides[side_id]
    ways = (way.but(count=min(way.count, len(way.ships))) for way in side.conditions)
    return state.with_side(side.but(conditions=tuple(dict.fromkeys(ways))))
