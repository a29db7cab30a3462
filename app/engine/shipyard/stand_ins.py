"""Other ships in the places of a scenario's own: who takes which part, and the briefing."""

from collections.abc import Callable, Mapping, Sequence

from app.engine.battle.base import BaseBattle, BaseUnit
from app.engine.battle.ship_names import briefing_with
from app.engine.core.input_types import MOST_NOTES

NO_SHIP, UNSEEN = "[no ship]", "[any hidden ship]"


def key_ships(battle: BaseBattle) -> set[str]:
    """Those that a way to win names, that carry an objective, or that a reinforcement waits on."""
    ways = (way for side in battle.sides.values() for way in side.conditions)
    units = battle.units.values()
    return (
        {key for way in ways for key in way.ships}
        | {unit.id for unit in units if unit.objectives}
        | {unit.due.after for unit in units if unit.due and unit.due.after}
    )


def escaping(battle: BaseBattle) -> set[str]:
    ways = (way for side in battle.sides.values() for way in side.conditions)
    return {key for way in ways if way.goal == "escape" for key in way.ships}


def can_stand_in(new: BaseUnit, old: BaseUnit, has_to_escape: bool) -> bool:
    """A wing and a ship never do each other's job, and a station cannot run for an edge."""
    if new.sort == old.sort:
        return True
    return "wing" not in (new.sort, old.sort) and not (has_to_escape and new.sort == "station")


def for_key_ships(
    battle: BaseBattle,
    old: Sequence[BaseUnit],
    new: Sequence[BaseUnit],
    apart: Callable[[int, int], int],
) -> dict[int, int]:
    """For each key ship among the old, the new one most like it: both by place in their lists.

    Its namesake goes first, then one of its own sort, and last one that has a namesake elsewhere.
    `apart` settles the rest.
    """
    wanted, runners = key_ships(battle), escaping(battle)
    names = {unit.name.casefold() for unit in old}
    pairs = sorted(
        (
            post.name.casefold() != ship.name.casefold(),
            post.sort != ship.sort,
            ship.name.casefold() in names,
            apart(place, number),
            number,
            place,
        )
        for place, post in enumerate(old)
        if post.id in wanted
        for number, ship in enumerate(new)
        if can_stand_in(ship, post, post.id in runners)
    )
    chosen: dict[int, int] = {}
    taken: set[int] = set()
    for *_, number, place in pairs:
        if place not in chosen and number not in taken:
            chosen[place] = number
            taken.add(number)
    return chosen


def _called(old: BaseUnit, new: BaseUnit | None) -> str:
    """Everyone reads a briefing, so a hidden ship reads just as an empty place does."""
    if new and not new.hidden:
        return new.name
    return UNSEEN if old.hidden else NO_SHIP


def recast(battle: BaseBattle, stand_ins: Mapping[str, BaseUnit | None]) -> str:
    """Its briefing, with new names for the ships of these ids."""
    names = {key: _called(battle.units[key], new) for key, new in stand_ins.items()}
    return briefing_with(battle, names)[:MOST_NOTES]
