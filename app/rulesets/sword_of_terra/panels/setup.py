"""This game's own parts of the set-up panel."""

from app.engine.battle.base_views import BaseBattleView
from app.engine.panels.base import Drawing
from app.engine.panels.fields import Folded, TextField, setting_field
from app.engine.panels.parts import PaperFields, SetUpFields
from app.rulesets.sword_of_terra.state.settings import SETTINGS
from app.rulesets.sword_of_terra.view import BattleView, SideView

PAPER = PaperFields(
    needed=(("target_number", "Target Number", "6"), ("armor", "Armor", "7")),
    optional=(
        ("armor_side", "Side Armor", ""),
        ("armor_aft", "Aft Armor", ""),
        ("defenders", "Marines", ""),
    ),
)


def _rating(side: SideView) -> Drawing:
    fix = {"type": "correct_side", "side": side.id}
    return TextField(fix, "command_rating", "Command Rating", side.command_rating, short=True)


def set_up(view: BaseBattleView) -> SetUpFields:
    assert isinstance(view, BattleView)
    field = {name: setting_field(name, SETTINGS[name], value) for name, value in view.settings}
    numbers = tuple(field[name] for name, each in SETTINGS.items() if type(each.default) is int)
    effects = tuple(field[name] for name, each in SETTINGS.items() if each.free_text)
    note = "A line here replaces that row of the table, and is pinned to the ship as a reminder."
    return SetUpFields(
        first=(field["boarding"], field["turns"], field["batteries"]),
        of_side={side.id: _rating(side) for side in view.sides if isinstance(side, SideView)},
        more=(
            Folded("mission-numbers", "The numbers for missions", numbers),
            Folded("own-effects", "Your own damage effects for 8 to 10", effects, note),
        ),
    )
