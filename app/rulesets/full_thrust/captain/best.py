"""The captain that takes a seat: which of its pieces acts next, and what judges that step."""

from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import Knowledge, done
from app.engine.captain.record import Captain
from app.rulesets.full_thrust.captain import (
    aboard,
    answers,
    boarders,
    defending,
    flights,
    gunnery,
    launches,
    orders,
)
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import FLYING_STEPS, Group
from app.rulesets.full_thrust.state.ships import Ship

WITHOUT_POSITIONS = {
    "defence": defending.defend,
    "fights": aboard.fight,
    "repairs": aboard.repair,
}


def act(known: Knowledge[Battle]) -> Decision | None:
    now, step = Situation(known), known.battle.step
    if step in WITHOUT_POSITIONS:
        return WITHOUT_POSITIONS[step](now, known.battle.unit(known.free[0].id))
    if not (placed := [piece for piece in known.free if piece.place]):
        return None
    ships = [piece for piece in placed if isinstance(piece, Ship)]
    piece = gunnery.first_to_fire(now, ships) if step == "fire" and ships else placed[0]
    if isinstance(piece, Group):
        decision = _of_a_group(now, piece)
    else:
        decision = _of_a_ship(now, known.battle.unit(piece.id))
    return decision or done(piece, "It has nothing more to do in this step.")


def _launched(now: Situation, piece: Ship | Group, launch: Decision | None) -> Decision:
    if launch and not now.known.objection(launch.command):
        return launch
    return done(piece, "It keeps the rest until an enemy is likelier to be caught.")


def _of_a_ship(now: Situation, ship: Ship) -> Decision | None:
    match now.battle.step:
        case "orders":
            return orders.order(now, ship)
        case "salvos":
            return _launched(now, ship, launches.launch(now, ship))
        case "allocate":
            return boarders.cross(now, ship) or done(ship, "No crossing is worth the lives.")
        case "fire":
            return gunnery.shoot(now, ship)
    return None


def _of_a_group(now: Situation, group: Group) -> Decision | None:
    if now.battle.step in FLYING_STEPS:
        return flights.fly(now, group)
    if now.battle.step == "salvos":
        return _launched(now, group, launches.launch_from(now, group))
    return flights.engage(now, group) if now.battle.step == "allocate" else None


BEST = Captain[Battle](act, answers.choose)
