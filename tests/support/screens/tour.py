"""A tour of every kind of screen. Each stop gives a name, its device, and whether it may scroll."""

from functools import partial

from tests.support.screens import features, outside
from tests.support.screens.looking import PHONE, TABLET, UPRIGHT
from tests.support.screens.whole_games import whole_game

ON_TABLET_AND_PHONE = (
    features.campaign,
    features.just_the_sheets,
    features.result_keys,
    features.special_moves,
    features.rulings,
    features.seats,
    features.craft_and_salvos,
    outside.pages,
    outside.shipyard,
    outside.scenario_editor,
    outside.fairness,
    outside.solo,
    outside.set_up,
    outside.terrain,
    outside.quick_fights,
)
GAMES = (
    ("terra-boarding", "tape", TABLET),
    ("terra-skirmish", "plotted", UPRIGHT),
    ("ft-boarding", "tape", TABLET),
    ("ft-boarding", "plotted", UPRIGHT),
)


def _on(size, leg, server, device):
    return leg(server, device(size=size), scrolls=size == PHONE)


def legs():
    """By name. Each is given the server, and a function that makes a device."""
    for size in (TABLET, PHONE):
        for leg in ON_TABLET_AND_PHONE:
            yield f"{size[0]} {leg.__name__}", partial(_on, size, leg)
    for scenario, table, size in GAMES:
        yield f"{scenario} {table}", partial(whole_game, scenario=scenario, table=table, size=size)
