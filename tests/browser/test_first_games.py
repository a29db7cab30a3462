"""The manual's walk-throughs can be followed, and show the pictures that are taken on the way."""

import re

import pytest

from tests.browser.test_players import PHONE
from tests.support.first_games import first_game, first_turn
from tests.test_docs import page


def pictures_in(name):
    return re.findall(r"pictures/([\w-]+)\.png", page(f"referee/{name}"))


@pytest.mark.thorough
def test_the_first_game(device):
    taken = []
    first_game(device(), device(size=PHONE), lambda _, name: taken.append(name))
    assert taken == pictures_in("first-game.md")


def test_the_first_turn_of_full_thrust(tablet):
    taken = []
    first_turn(tablet, lambda _, name: taken.append(name))
    assert taken == pictures_in("first-turn.md")
