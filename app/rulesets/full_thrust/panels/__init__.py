"""Full Thrust on the game page: a panel for each step and sheet, and each piece at a glance."""

from app.engine.panels.parts import PaperFields
from app.engine.panels.record import Panels
from app.rulesets.full_thrust.panels import (
    defending,
    on_the_map,
    play,
    results,
    setup,
    sheets,
    summaries,
    terrain,
)
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.view import GroupView

PANELS = Panels[Battle](
    play=play.play,
    choice_odds=defending.choice_odds,
    strike_keys=results.of_strike,
    sheet=sheets.sheet,
    open_to_all=lambda unit: isinstance(unit, GroupView),
    summary=summaries.summary,
    past_summary=summaries.past_summary,
    salvo_summary=summaries.salvo_summary,
    icon=on_the_map.icon,
    arcs=on_the_map.arcs,
    turn_order=play.turn_order,
    fate=summaries.fate,
    survives=summaries.survives,
    set_up=setup.set_up,
    paper=PaperFields(
        needed=(("screens", "Screens", "0"), ("point_defence", "Point defence", "0")),
        optional=(("armour", "Armour", ""), ("defenders", "BFs aboard", "")),
    ),
    terrain=terrain.RULES,
    fight_result=summaries.fight_result,
    overruling=terrain.overruling,
)
