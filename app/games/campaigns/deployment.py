"""A scenario with a campaign's ships in the places of its own."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.engine.battle.base import BaseBattle, BaseUnit
from app.engine.core.input_types import MOST_NOTES
from app.engine.core.words import listed
from app.engine.shipyard import stand_ins
from app.engine.shipyard.documents import (
    AnyScenario,
    AnyScenarioShip,
    AnyShip,
    AnySide,
    StartingPlace,
)
from app.engine.shipyard.staging import position_of, stage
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
    unit: BaseUnit


class Part(NamedTuple):
    """One side of the scenario, with a campaign's ships in it."""

    side: AnySide
    ships: list[Ship | None]
    """Which each of its own now is, in their order. None is for a post that is vacant."""
    posts: list[Post | None]
    """Whose place each has."""


def _posts(scenario: AnyScenario, staged: BaseBattle) -> list[list[Post]]:
    """By side."""
    posts: dict[str, list[Post]] = {side: [] for side in staged.sides}
    for ship, unit in zip(scenario.ships, staged.units.values(), strict=True):
        posts[unit.side].append(Post(ship.but(objectives=unit.objectives), unit))
    return list(posts.values())


def _best_first(posts: list[BaseUnit], keys: set[str], ships: list[BaseUnit]) -> list[int]:
    """The posts of no key ship: namesakes', then those on the table with a ship of their sort."""
    names, to_place = {ship.name for ship in ships}, Counter(ship.sort for ship in ships)
    free = [place for place, post in enumerate(posts) if post.id not in keys]
    ranks = {place: (posts[place].name not in names, bool(posts[place].due)) for place in free}
    spare = {}
    for place in sorted(free, key=lambda place: ranks[place]):
        to_place[posts[place].sort] -= 1
        spare[place] = to_place[posts[place].sort] < 0
    return sorted(free, key=lambda place: (ranks[place], spare[place]))


def _matched(staged: BaseBattle, posts: list[BaseUnit], ships: list[BaseUnit]) -> dict[int, int]:
    """Each ship's post, both by their places in their lists.

    Key ships' posts are filled first and reinforcements' last, each by the ship most like it.
    """

    def apart(place: int, number: int) -> int:
        return abs(posts[place].points - ships[number].points)

    matched = {n: p for p, n in stand_ins.for_key_ships(staged, posts, ships, apart).items()}
    keys, rest = stand_ins.key_ships(staged), [n for n in range(len(ships)) if n not in matched]
    free = _best_first(posts, keys, [ships[number] for number in rest])
    chosen = free[: len(rest)]
    on_table = [place for place in free if not posts[place].due][:1]
    if on_table and all(posts[place].due for place in (*matched.values(), *chosen)):
        chosen[-1:] = on_table  # Or the side would have nothing on the table.
        rest = rest or [matched.popitem()[0]]
    pairs = sorted(
        (posts[p].name != ships[n].name, posts[p].sort != ships[n].sort, apart(p, n), n, p)
        for p in chosen
        for n in rest
    )
    filled: set[int] = set()
    for *_, number, place in pairs:
        if number not in matched and place not in filled:
            matched[number] = place
            filled.add(place)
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
    ruleset: AnyRuleSet,
    scenario: AnyScenario,
    posts: list[Post],
    fleet: Contender,
    matched: dict[int, int],
) -> list[AnyScenarioShip]:
    """A ship with no post of its own forms up on the side's first."""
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
        return [new.but(hidden=post.hidden) for post, new in ships]
    return [new for _, new in ships]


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
    staged: BaseBattle,
    role: AnySide,
    posts: list[Post],
    fleet: Contender | None,
) -> Part:
    units = position_of(ruleset.shipyard, (each for _, each in fleet.ships) if fleet else ()).units
    matched = _matched(staged, [post.unit for post in posts], list(units.values())) if units else {}
    vacant = [
        p.ship.but(hidden=True, tag="") for n, p in enumerate(posts) if n not in matched.values()
    ]
    nobody = [None] * len(vacant)
    if not fleet:
        seat = role.seats[0].but(id="", ships=tuple(vacant))
        return Part(role.but(seats=(seat,)), [*nobody], [*nobody])
    ships, seated = _crewed(ruleset, scenario, posts, fleet, matched), _seated(fleet)
    seats = [
        role.seats[0].but(
            id=seat.id, name=seat.name, ships=tuple(ships[n] for n in seated[seat.id])
        )
        for seat in fleet.side.seats
    ]
    seats[-1] = seats[-1].but(ships=(*seats[-1].ships, *vacant))
    order = [number for own in seated.values() for number in own]
    return Part(
        role.but(name=fleet.side.name, seats=tuple(seats)),
        [*(fleet.ships[n][0] for n in order), *nobody],
        [*(posts[matched[n]] if n in matched else None for n in order), *nobody],
    )


def _briefed(staged: BaseBattle, state: BaseBattle, parts: Sequence[Part]) -> BaseBattle:
    """The scenario's briefing with the new ships' names, after who plays which side."""
    posts = zip((post for part in parts for post in part.posts), state.units.values(), strict=True)
    heirs: dict[str, BaseUnit | None] = dict.fromkeys(staged.units)
    heirs |= {post.unit.id: unit for post, unit in posts if post}
    sides = zip(staged.sides.values(), state.sides.values(), strict=True)
    swaps = [f"{new.name} plays {old.name}" for old, new in sides if new.name != old.name]
    preface = f"In this battle, {listed(swaps)}.\n\n" if swaps else ""
    state = stand_ins.recast(staged, state, heirs)
    return state.but(briefing=(preface + state.briefing).strip()[:MOST_NOTES])


def deploy(
    ruleset: AnyRuleSet, scenario: AnyScenario, contenders: Sequence[Contender | None]
) -> tuple[BaseBattle, dict[str, Ship]]:
    """The position in set-up, and which ship each unit is. None leaves out a side of the scenario.

    Posts that stay vacant are staged and then taken out, which takes them out of the ways to win.
    """
    staged = stage(ruleset.shipyard, scenario, "").position
    roles = zip(scenario.sides, _posts(scenario, staged), contenders, strict=True)
    parts = [_filled(ruleset, scenario, staged, *each) for each in roles]
    known = [
        (each.side.id, each.side.colour) if each else (f"-{n}", 0)
        for n, each in enumerate(contenders)
    ]
    scenario = scenario.but(sides=tuple(part.side for part in parts))
    state = stage(ruleset.shipyard, scenario, "", known).position
    state = _briefed(staged, state, parts)
    units = dict(zip(state.units, (ship for part in parts for ship in part.ships), strict=True))
    for key in (key for key, ship in units.items() if not ship):
        state = state.without_unit(key)
    for (side_id, _), fleet in zip(known, contenders, strict=True):
        if not fleet:
            state = state.without_side(side_id)
    for side in state.sides.values():
        ways = dict.fromkeys(way.within_reach() for way in side.conditions)
        state = state.with_side(side.but(conditions=tuple(ways)))
    return state, {key: ship for key, ship in units.items() if ship}
