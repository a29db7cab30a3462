"""Which terrain a ship's move meets, and what that puts it in danger of (ft.terrain)."""

from collections.abc import Iterable, Iterator, Sequence

from app.engine.core.words import counted
from app.engine.space.geometry import Place
from app.engine.space.terrain import Drift, Terrain, nearest_first
from app.rulesets.full_thrust.movement import manoeuvres
from app.rulesets.full_thrust.state.orders import Move, Order
from app.rulesets.full_thrust.state.ships import Ship

SPEED_FOR_A_DIE = 6
SAFE_IN_DUST = 12


def escape_number(ship: Ship, speed: int) -> int:
    """What a die must reach for it to miss an asteroid."""
    return speed - ship.thrust * (2 if ship.advanced_drive else 1)


def field_dice(speed: int) -> int:
    return speed // SPEED_FOR_A_DIE


def _meets(piece: Terrain, path: Sequence[Place]) -> bool:
    """`piece` has yet to drift."""
    now = piece.drifted()
    if piece.kind == "cloud":
        return now.lies_on(path)
    if piece.holds(path[0]):
        return False
    if piece.solid and piece.drifts:
        return piece.sweeps(path[0]) or now.holds(path[-1])
    return piece.sweeps(path[0]) or now.lies_on(path)


def can_harm(piece: Terrain, speed: int) -> bool:
    if piece.kind == "field":
        return field_dice(speed) > 0
    return speed > SAFE_IN_DUST if piece.kind == "cloud" else piece.solid


def met(pieces: Iterable[Terrain], ship: Ship, move: Move) -> list[Terrain]:
    """Of pieces that have yet to drift, those that can harm a ship that has yet to move."""
    if not (ship.place and (risky := [each for each in pieces if can_harm(each, move.speed)])):
        return []
    track = manoeuvres.track(ship.place, move)
    path = (track[0], track[-1]) if ship.vector else track
    return nearest_first((each.drifted() for each in risky if _meets(each, path)), ship.place)


def met_later(pieces: Iterable[Terrain], speed: int, start: Place, end: Place) -> list[Terrain]:
    """By a ship that goes on in a straight line, once terrain has drifted."""
    still = (each.but(drift=Drift()) for each in pieces if can_harm(each, speed))
    return nearest_first((p for p in still if p.crosses(start, end) and not p.holds(start)), start)


def collides(pieces: Iterable[Terrain], ship: Ship, order: Order) -> bool:
    bodies = [each for each in pieces if each.solid]
    return bool(bodies and met(bodies, ship, manoeuvres.plot(ship, order)))


def danger(piece: Terrain, ship: Ship, speed: int) -> str:
    if piece.kind == "field":
        return f"{counted(field_dice(speed), 'die', 'dice')} of hull damage"
    if piece.kind == "cloud":
        return f"a beam die, for going faster than {SAFE_IN_DUST}"
    if piece.kind == "planet" or (needs := escape_number(ship, speed)) > 6:
        return "certain destruction"
    return f"destroyed unless it rolls {needs} or more" if needs > 1 else "slow enough to dodge"


def warnings(pieces: Iterable[Terrain], ship: Ship, move: Move) -> Iterator[str]:
    for piece in met(pieces, ship, move):
        yield f"It meets {piece}: {danger(piece, ship, move.speed)}."
