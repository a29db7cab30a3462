"""The plain captain: it closes on the nearest ship, and fires all that bears."""

from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import Knowledge, done
from app.engine.captain.record import Captain
from app.engine.core.commands import Command
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.craft import hangars
from app.rulesets.full_thrust.movement import manoeuvres, notation, path_finder
from app.rulesets.full_thrust.movement.orders import GiveOrder, Launching
from app.rulesets.full_thrust.offers.sampling import nearest_foes
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.ordnance import salvos
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship

WITHOUT_POSITIONS = ("defence", "fights", "repairs")
"""The steps that it can play by tape."""
NEAR_MISS = 4
"""In MU, how far from where an enemy is heading a salvo is still worth putting."""
_FIRST_OFFER = {
    "fighters": ("fly", "It makes for the nearest enemy, or for home once it is spent."),
    "flights": ("fly", "It makes for the nearest enemy, or for home once it is spent."),
    "allocate": ("engage", "An enemy is in reach."),
    "fire": ("fire", "That is the nearest ship that its guns bear on."),
    "fights": ("fight", "There are enemies aboard, so they must fight."),
    "repairs": ("repair", "It mends what matters most first."),
}


def act(known: Knowledge[Battle]) -> Decision | None:
    battle, piece = known.battle, known.free[0]
    if not piece.place and battle.step not in WITHOUT_POSITIONS:
        return None
    if battle.step == "orders":
        return _order(known, battle.units[piece.id])
    if battle.step == "salvos":
        for offer in known.actions(piece.id):
            if offer.kind == "launch" and _is_on_target(battle, piece.id, offer.command):
                return Decision(offer.command, "An enemy is heading into its reach.")
    if battle.step in _FIRST_OFFER:
        wanted, reason = _FIRST_OFFER[battle.step]
        for offer in known.actions(piece.id):
            target = battle.piece(vars(offer.command).get("target") or "")
            if offer.command.type == wanted and not (target and target.side == known.side):
                return Decision(offer.command, reason)
    return done(piece, "It has nothing more to do in this step.")


def _order(known: Knowledge[Battle], ship: Ship) -> Decision:
    battle, start = known.battle, ship.place
    if not (start and battle.in_command(ship)):
        return done(ship, "It cannot take orders.")
    ready = (group for group in hangars.ready_groups(battle, ship) if not group.is_shuttle)
    launch = GiveOrder(unit=ship.id, launch=tuple(Launching(group=group.id) for group in ready))
    if launch.launch and not known.objection(launch):
        return Decision(launch, "It holds its course to launch its fighters.")
    middle = Place(x=battle.field.width / 2, y=battle.field.depth / 2)
    goal = next(nearest_foes(ShipIndex(battle), ship), middle)
    order, reason = path_finder.closing_on(ship, start, goal), "It closes on the nearest enemy."
    move = manoeuvres.plot(ship, order)
    end = manoeuvres.track(start, move)[-1]
    if not battle.field.holds(geometry.moved(end, move.speed, move.drift)):
        order, reason = path_finder.order_to(ship, start, middle), "It keeps away from the edge."
    command = GiveOrder(unit=ship.id, order=notation.helm(order))
    return Decision(GiveOrder(unit=ship.id) if known.objection(command) else command, reason)


def _is_on_target(battle: Battle, piece_id: str, command: Command) -> bool:
    if not (aim := vars(command).get("aim")):
        return isinstance(command, salvos.Launch)
    foes = nearest_foes(ShipIndex(battle), battle.units.get(piece_id) or battle.groups[piece_id])
    return any(geometry.within(aim.place, foe, NEAR_MISS) for foe in foes)


PLAIN = Captain[Battle](act)
