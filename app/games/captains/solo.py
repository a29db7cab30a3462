"""A game in which the computer has every side but one."""

from dataclasses import replace

from app.engine.core.position import Temper
from app.games import scenarios
from app.games.store import GameStore


def begin_solo(
    store: GameStore, scenario_id: str, side: str, temper: Temper, browser: str, tap: str
) -> str:
    """It starts out of set-up, so no undo can take the computer's seats from it."""
    ruleset, scenario = scenarios.find_scenario(scenario_id)
    state = scenarios.deployed(ruleset, scenario, {"table": "plotted", "dice": "app"})
    own = state.side(side).id
    seats = {k: s if s.side == own else s.but(captain=temper) for k, s in state.seats.items()}
    state = state.but(seats=seats, hints=scenario_id == next(iter(ruleset.scenarios)))
    ready = replace(scenario, position=state)
    return store.begin(ruleset, ready, browser, f"solo/{own}/{temper}/{tap}")
