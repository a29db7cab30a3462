"""This game's own parts of the set-up panel."""

from app.engine.battle.base_views import BaseBattleView
from app.engine.panels.base import Drawing
from app.engine.panels.fields import Folded, Menu, setting_field
from app.engine.panels.parts import SetUpFields
from app.rulesets.full_thrust.panels.under_way import under_way
from app.rulesets.full_thrust.panels.weapon_settings import weapon_settings
from app.rulesets.full_thrust.state.settings import SETTINGS
from app.rulesets.full_thrust.view import BattleView, SheetView, ShipView, SideView

MOVEMENTS = (("cinematic", "Cinematic"), ("vector", "Vector"))


def set_up(view: BaseBattleView) -> SetUpFields:
    assert isinstance(view, BattleView)
    values = dict(view.settings)
    by_vector = {unit.side for unit in view.units if isinstance(unit, ShipView) and unit.vector}

    def fields(*names: str) -> tuple[Drawing, ...]:
        return tuple(setting_field(name, SETTINGS[name], values[name]) for name in names)

    of_side: dict[str, Drawing] = {}
    starts: dict[str, tuple[Drawing, ...]] = {}
    for side in view.sides:
        assert isinstance(side, SideView)
        now = side.movement or ("vector" if side.id in by_vector else "cinematic")
        fix = {"type": "correct_side", "side": side.id}
        of_side[side.id] = Menu(fix, "movement", "Movement", now, MOVEMENTS)
        ships = [each for each in view.units if isinstance(each, ShipView) and each.side == side.id]
        if ships and not view.round:
            sheets = [each for each in ships if isinstance(each, SheetView)]
            starts[side.id] = under_way(side.name, ships), *weapon_settings(side.name, sheets)
    rare = fields("aft_fire", "core_systems", "scrolling", "morale", "teleporter_points")
    more = Folded("more-settings", "Aft fire, core systems, morale and more", rare)
    own = fields("rerolls", "boarding", *(each for each in SETTINGS if "threshold" in each))
    house = Folded("house-settings", "Re-rolls, boarding and thresholds", own)
    last_resorts = fields("ramming", "ram_nerve", "wild_scatter", "strike_colours")
    special = Folded("special-settings", "Rams, jumps and surrender", last_resorts)
    first = fields("edition", "movement", "free_fire", "prizes")
    return SetUpFields(first, of_side, (more, house, special), starts)
