"""The position as one side knows it. What its view leaves out is removed, or is a stand-in."""

from app.engine.battle.base_views import BaseBattleView
from app.engine.captain.withholding import with_only
from app.rulesets.sword_of_terra.shipyard.catalogue import DESIGNS, commission
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import Salvo, Unit
from app.rulesets.sword_of_terra.view import BattleView, SalvoSheetView, SalvoView, UnitView

STAND_INS = {"ship": DESIGNS["destroyer"], "station": DESIGNS["fort"], "wing": DESIGNS["fighters"]}
USUAL_LAUNCHER = next(w for w in DESIGNS["missile-cruiser"].weapons.values() if w.is_launcher)
_SHOWN = ("name", "squadron", "activity", "place", "trail", "fate", "captor", "objectives")


def as_known(battle: Battle, view: BaseBattleView, side: str) -> Battle:
    assert isinstance(view, BattleView)
    units = {each.id: _unit(battle, each, side) for each in view.units}
    salvos = {each.id: _salvo(battle.salvos[each.id], each) for each in view.salvos if each.target}
    return with_only(battle, view, units=units, salvos=salvos)


def _unit(battle: Battle, seen: UnitView, side: str) -> Unit:
    unit = battle.units[seen.id]
    if not seen.closed:
        return unit.but(hidden=False) if unit.hidden and unit.side != side else unit
    usual = commission(battle, STAND_INS[seen.kind], battle.seats[seen.seat], seen.id, tag=seen.tag)
    return usual.model_copy(update={name: getattr(seen, name) for name in _SHOWN}).but(
        first_side=unit.first_side,
        hull_lost=usual.hull_points if seen.destroyed else 0,
        used=usual.used.but(gave_result=seen.has_attacked),
    )


def _salvo(salvo: Salvo, seen: SalvoView) -> Salvo:
    if isinstance(seen, SalvoSheetView):
        return salvo
    usual = USUAL_LAUNCHER
    return salvo.but(
        speed=usual.speed,
        power=usual.power,
        damage=usual.damage,
        target_number=usual.salvo_target,
        result=None,
    )
