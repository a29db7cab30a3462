"""The built-in scenarios of every rule set, their options, and a game's first position."""

import secrets
from collections.abc import Mapping

from app.engine.battle.base import BaseBattle
from app.engine.battle.just_sheets import PLAY
from app.engine.core.input_types import quoted
from app.engine.core.refusals import Malformed
from app.engine.core.settings import Setting
from app.engine.core.words import listed
from app.engine.history.advancing import cup_for
from app.engine.history.command_run import CommandRun
from app.engine.ruleset import RuleSet
from app.engine.shipyard.staging import Scenario
from app.rulesets import RULESETS

ANY_GAME = {
    "play": PLAY,
    "dice": Setting(label="Dice", values=("app", "real"), default="app"),
    "players": Setting(label="Players", values=("act", "propose", "watch"), default="act"),
    "player_dice": Setting(label="Players type their dice", values=(True, False), default=True),
    "sheets": Setting(label="Sheets", values=("open", "closed"), default="open"),
    "odds": Setting(label="Odds", values=(True, False), default=True),
}
SCENARIOS = {
    scenario.id: (ruleset, scenario)
    for ruleset in RULESETS.values()
    for scenario in ruleset.scenarios.values()
}


def find_scenario(scenario_id: str) -> tuple[RuleSet[BaseBattle], Scenario[BaseBattle]]:
    if scenario_id not in SCENARIOS:
        known = listed(SCENARIOS, "or")
        raise Malformed(f"There is no scenario {quoted(scenario_id)}. Try {known}.")
    return SCENARIOS[scenario_id]


def options_of(ruleset: RuleSet[BaseBattle]) -> dict[str, Setting]:
    return ANY_GAME | dict(ruleset.settings)


def seed_from(options: Mapping[str, object]) -> str:
    seed = options.get("seed")
    if seed is None:
        return secrets.token_hex(16)
    if isinstance(seed, bool) or not isinstance(seed, int | str) or len(str(seed)) > 200:
        raise Malformed("The option seed is a whole number, or text of up to 200 characters.")
    return ascii(str(seed))


def seed_to_copy(seed: str) -> str:
    """Only one that was chosen, which is in quotes. Any other would foretell the game's dice."""
    return seed if seed.startswith(("'", '"')) else ""


def deployed(
    ruleset: RuleSet[BaseBattle], scenario: Scenario[BaseBattle], options: Mapping[str, object]
) -> BaseBattle:
    """The scenario with these options, out of set-up and ready for its first command."""
    general = {name: ANY_GAME[name].read(name, options[name]) for name in ANY_GAME.keys() & options}
    settings = {name: value for name, value in options.items() if name not in (*ANY_GAME, "seed")}
    play = CommandRun(
        ruleset, scenario.position.but(**general), (), 0, cup_for(seed_from(options), 0)
    )
    for command in ruleset.opening(settings):
        play.command(command, "referee")
    return play.state
