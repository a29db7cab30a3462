"""Heron deals Kite whatever damage a test names."""

from tests.rulesets.full_thrust.story import duel, part, ship

HAMMER = ship(gun=part("manual_weapon", label="Hammer"))


def struck(target, damage, *answers, **settings):
    return duel(HAMMER, target, **settings).to("fire").fire("Heron", "Kite", str(damage), *answers)


def again(game, damage, *answers):
    return game.to("fire").fire("Heron", "Kite", str(damage), *answers)
