"""Ways to win in words: what each asks, how far along it is, and what won the game."""

from collections.abc import Callable, Container, Iterator

from app.engine.battle import scoring, zones
from app.engine.battle.base import BaseBattle, BaseUnit, Side
from app.engine.battle.conditions import Condition
from app.engine.battle.exits import by_edge
from app.engine.core.words import counted, listed

Naming = Callable[[BaseUnit], str]


def _ships(battle: BaseBattle, way: Condition, name: Naming) -> str:
    names = listed(name(battle.units[key]) for key in way.ships)
    if way.needed == len(way.ships):
        return f"each of {names}" if way.points and way.ships[1:] else names
    return f"each of up to {way.needed} of {names}" if way.points else f"{way.needed} of {names}"


def _task(battle: BaseBattle, way: Condition, name: Naming) -> str:
    word = battle.terms.round
    match way.goal:
        case "last_side":
            return f"be the last side with {battle.terms.ship}"
        case "defeat":
            return f"destroy or capture {_ships(battle, way, name)}"
        case "escape":
            where = f"the {way.edge} edge" if way.edge else "the table"
            jump = ", or away by FTL" if way.ftl else ""
            return f"get {_ships(battle, way, name)} off {where}{jump}"
        case "hold":
            return f"hold {way.objective}"
        case "zone":
            return f"be the only side in {battle.terrain[way.zone]} when {word} {way.round} ends"
        case "break":
            return f"make the enemy lose {way.share}% of its points"
        case "otherwise":
            last = f"{word} {way.round}" if way.round > 1 else f"the last {word}"
            return f"let nobody else win before {last} is over"
        case "points":
            ways = (each for side in battle.sides.values() for each in side.conditions)
            if any(each.goal == "otherwise" for each in ways):
                return f"(no win on points: {word} {way.round} is the last)"
            return f"have the most points when {word} {way.round} ends"


def describe(battle: BaseBattle, way: Condition, name: Naming = lambda unit: unit.name) -> str:
    """For the log, `name` is `str`: a mention keeps the line from those who cannot see the ship."""
    text = _task(battle, way, name)
    if way.round > 1 and way.goal not in ("points", "zone", "otherwise"):
        text += f", at the end of {battle.terms.round} {way.round} or later"
    return f"for {counted(way.points, 'point')}, {text}" if way.points else text


def _zone(battle: BaseBattle, way: Condition) -> str:
    piece, held = battle.terrain[way.zone], zones.holder(battle, way)
    if held is not None:
        return f"{piece} went to {battle.sides[held].name if held in battle.sides else 'nobody'}"
    sides = zones.sides_in(battle, way.zone) if battle.round else None
    if sides is None:
        return f"{piece} is judged after {battle.terms.round} {way.round}"
    inside = "contested" if sides[1:] else f"held by {battle.sides[sides[0]].name}" if sides else ""
    return f"{piece} is {inside or 'empty'}"


def progress(
    battle: BaseBattle, side: Side, way: Condition, visible: Container[str], read: Container[str]
) -> str:
    """From the units that are `visible` and the sheets of the sides in `read`, and no others."""
    seen = (unit for key, unit in battle.units.items() if key in visible)
    match way.goal:
        case "defeat" | "escape":
            done = min(way.needed, len(scoring.tally(battle, side, way)))
            spoilt = sum(scoring.is_past_hope(battle.units[key], side, way) for key in way.ships)
            deed = "destroyed or taken" if way.goal == "defeat" else f"away{by_edge(way.edge)}"
            return f"{done} of {way.needed} {deed}" + (f"; {spoilt} cannot be" if spoilt else "")
        case "hold":
            carriers = (u.name for u in seen if u.carries(way.objective) and not u.lost)
            aboard = listed(carriers)
            return f"{way.objective}: {f'aboard {aboard}' if aboard else 'not in sight'}"
        case "zone":
            return _zone(battle, way)
        case "break":
            lost, brought = scoring.losses(seen, side)
            if brought and all(key in read for key in battle.sides if key != side.id):
                return f"{lost} of {scoring.to_break(brought, way)} points to break the enemy"
            return f"{counted(lost, 'point')} lost by the enemy"
    return ""


def achievement(battle: BaseBattle, side: Side, way: Condition) -> str:
    names = [unit.name for unit in scoring.tally(battle, side, way)]
    have = f"{listed(names)} {'have' if names[1:] else 'has'}"
    match way.goal:
        case "last_side":
            return f"No other side has {battle.terms.ship} left."
        case "defeat":
            return f"{have} been destroyed, taken or surrendered."
        case "escape":
            return f"{have} got away."
        case "hold":
            return f"Objective held: {way.objective}."
        case "zone":
            return f"Zone held: {battle.terrain[way.zone]}."
        case "break":
            return f"The enemy has lost {way.share}% of its points or more, and is broken."
        case "otherwise":
            return f"No other way to win was met by the end of {battle.terms.round} {battle.round}."
        case "points":
            rivals = scoring.rivals_on_points(battle)
            tally = " to ".join(map(str, sorted(rivals.values(), reverse=True)))
            barred = (
                f" {battle.sides[key].name} has {score}, but is out of the game."
                for key, score in scoring.scores(battle).items()
                if key not in rivals
            )
            return f"On points after {battle.terms.round} {battle.round}, {tally}.{''.join(barred)}"


def ways_lost(before: BaseBattle, after: BaseBattle) -> Iterator[str]:
    """What taking units or terrain out of the game has done to the ways to win."""

    def is_aboard(battle: BaseBattle, objective: str) -> bool:
        return any(unit.carries(objective) for unit in battle.units.values())

    for side in after.sides.values():
        for way in before.sides[side.id].conditions:
            if (left := way.among(after.units)) is None or left not in side.conditions:
                yield f"No longer a way to win for {side}: {describe(before, way, str)}."
            elif left != way:
                yield f"A way to win for {side} is now: {describe(after, left, str)}."
            elif is_aboard(before, way.objective) and not is_aboard(after, way.objective):
                yield f"{side} cannot hold {way.objective} until it is put on another ship."
