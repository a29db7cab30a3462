"""The position as one side knows it. What its view leaves out is removed, or is a stand-in."""

from app.engine.battle.base_views import BaseBattleView
from app.engine.captain.withholding import with_only
from app.rulesets.full_thrust.shipyard.catalogue import DESIGNS, commission
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import BoardingParty, Group, Salvo
from app.rulesets.full_thrust.state.designs import Craft
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.used import Used
from app.rulesets.full_thrust.view import BattleView, GroupView, SalvoView, ShipView

STAND_IN = DESIGNS["cruiser"]
USUAL_REACH = 24
_OF_ANY_PIECE = ("id", "name", "tag", "squadron", "side", "seat", "activity", "place", "trail")
_OF_A_SHIP = ("fate", "hulk", "objectives", "speed", "course", "drift", "vector", "move")
_OF_ITS_MOVES = ("rolled", "jumping")


def as_known(battle: Battle, view: BaseBattleView, side: str) -> Battle:
    assert isinstance(view, BattleView)
    ships = {s.id: _ship(battle, s, side) for s in view.units if isinstance(s, ShipView)}
    groups = {g.id: _group(battle, g) for g in view.units if isinstance(g, GroupView)}
    salvos = {s.id: _salvo(battle, s, side) for s in view.salvos if s.id in battle.salvos}
    parties = {
        p.id: _party(battle.parties[p.id], p)
        for p in view.salvos
        if p.id in battle.parties and p.target
    }
    return with_only(battle, view, units=ships, groups=groups, salvos=salvos, parties=parties)


def _ship(battle: Battle, seen: ShipView, side: str) -> Ship:
    ship = battle.units[seen.id]
    if ship.side == side:
        return ship
    if not seen.closed:
        return ship.but(order=None, hidden=False) if ship.order or ship.hidden else ship
    usual = commission(battle, STAND_IN, battle.seats[seen.seat], seen.id, tag=seen.tag)
    stand_in = usual.model_copy(
        update={name: getattr(seen, name) for name in (*_OF_ANY_PIECE, *_OF_A_SHIP, *_OF_ITS_MOVES)}
    ).but(
        first_side=ship.first_side,
        orientation=seen.orientation,
        hull_lost=usual.hull if seen.destroyed else 0,
        aboard=seen.aboard or usual.aboard,
        used=Used(shroud=seen.shrouded),
    )
    return stand_in.with_arcs_rolled()


def _group(battle: Battle, seen: GroupView) -> Group:
    group = battle.groups[seen.id]
    if not seen.closed:
        return group if group.target == seen.target else group.but(target=seen.target)
    usual = Craft(role=seen.role)
    shown = (*_OF_ANY_PIECE, "carrier", "flying", "target", "torpedoes_spent", "armed_as")
    return Group(
        **{name: getattr(seen, name) for name in (*shown, "escorting")},
        type=usual,
        edition=battle.settings.edition,
        hangar="",
        craft=seen.hull_left or 0,
        endurance=usual.endurance,
    )


def _salvo(battle: Battle, seen: SalvoView, side: str) -> Salvo:
    salvo = battle.salvos[seen.id]
    if salvo.side != side and battle.sheets == "closed":
        salvo = salvo.but(reach=USUAL_REACH, friendly=False, short=0)
    caught = salvo.caught and {key: salvo.caught[key] for key in seen.caught}
    return salvo.but(
        name=seen.name, target=seen.target, aboard=seen.aboard, caught=caught, settled=()
    )


def _party(party: BoardingParty, seen: SalvoView) -> BoardingParty:
    return party.but(name=seen.name, aboard=seen.aboard)
