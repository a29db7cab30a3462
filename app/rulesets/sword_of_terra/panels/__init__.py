"""What the game page draws of Sword of Terra."""

from app.engine.panels.record import Panels
from app.rulesets.sword_of_terra.panels import pieces, playing, results, setup, sheets, terrain
from app.rulesets.sword_of_terra.state.battle import Battle

PANELS = Panels[Battle](
    play=playing.play,
    choice_odds=lambda situation, choice, picked, facts: None,
    strike_keys=results.of_strike,
    sheet=sheets.sheet,
    open_to_all=lambda unit: False,
    summary=pieces.summary,
    past_summary=pieces.summary,
    salvo_summary=pieces.salvo_summary,
    icon=pieces.icon,
    arcs=pieces.arcs,
    turn_order=playing.turn_order,
    fate=pieces.fate,
    survives=pieces.survives,
    set_up=setup.set_up,
    paper=setup.PAPER,
    terrain=terrain.RULES,
    fight_result=pieces.fight_result,
)
