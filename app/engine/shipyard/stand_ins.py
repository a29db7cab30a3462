"""Other ships in the places of a scenario's own: who takes which part, and the briefing."""

from collections.abc import Callable, Mapping, Sequence

from app.engine.battle.base import BaseBattle, BaseUnit, E
from app.engine.battle.hidden_names import HiddenNames
from app.engine.battle.ship_names import with_names
from app.engine.core.input_types import MOST_NOTES

NO_SHIP = "[no ship]"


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


def recast(before: BaseBattle, after: E, stand_ins: Mapping[str, BaseUnit | None]) -> E:
    """`after`, with the briefing of `before`, and new names in it for the ships of these ids.

    To other sides a hidden ship must read just as an empty place does. So what it said of a hidden
    ship goes if that place is empty, and a hidden ship in an open place is not named.
    """
    gone = {key for key, new in stand_ins.items() if not new and before.units[key].hidden}
    text = HiddenNames(before, gone).sentences_without(before.briefing)
    names = dict.fromkeys(stand_ins, NO_SHIP)
    for key, new in stand_ins.items():
        old = before.units[key]
        if new and old.name in text and (old.hidden or not new.hidden):
            names[key] = new.name
            if (first := old.stands_for or old.name) != new.name:
                after = after.with_unit(new.but(stands_for=first))
    return after.but(briefing=with_names(before, text, names)[:MOST_NOTES])
