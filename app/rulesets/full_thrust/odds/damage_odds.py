"""What one attack does to a ship: its damage, and the chance of a threshold check or a kill."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from app.engine.odds import exact
from app.engine.odds.exact import NEGLIGIBLE, Chances
from app.engine.odds.live import MOST_DICE
from app.rulesets.full_thrust.combat import volleys
from app.rulesets.full_thrust.odds import landings
from app.rulesets.full_thrust.odds.landings import Effort, Handful, Layers
from app.rulesets.full_thrust.state.armour import land
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.attack import Attack

IN_PLAY = Effort(floor=NEGLIGIBLE, steps=150_000)
IN_PLAY_ON_LAYERS = Effort(floor=1e-8, steps=150_000)
"""Layers multiply the ways that it can fall, and a page shows only whole percentages."""


class DamageOdds(NamedTuple):
    mean: float
    """The damage rolled, whatever there is left to take it."""
    damaged: float
    threshold: float
    destroyed: float


class Losses(NamedTuple):
    """The boxes that it can expect to lose, with the rest of its odds."""

    hull: float
    armour: float
    odds: DamageOdds


class BoxesLeft(NamedTuple):
    """The row and the hull are less than 0 if pending damage already passes them."""

    layers: Layers
    row: int
    hull: int


def handfuls_of(
    ship: Ship,
    shots: Iterable[volleys.Shot],
    target: Ship,
    distance: float,
    rerolls: bool,
    dust: bool = False,
) -> tuple[Handful, ...]:
    """Weapons that the app has no rule for are left out, and so are those that do no damage."""
    cover = target.cover._replace(dust=dust)
    return tuple(
        Handful(attack.against(cover, distance, rerolls), exact.certainly(len(aims)))
        for attack, _, aims in volleys.handfuls(ship, shots, cover, distance)
        if attack and not attack.disrupts
    )


def of_volley(handfuls: tuple[Handful, ...], target: Ship) -> DamageOdds | None:
    dice = sum(len(each.dice) - 1 for each in handfuls)
    return _in_play(handfuls, target) if 0 < dice <= MOST_DICE else None


def of_arrivals(
    attack: Attack, arriving: Chances, target: Ship, rerolls: bool = True, dust: bool = False
) -> DamageOdds | None:
    """Of however many dice the missiles or craft that get through will roll."""
    throw = attack.against(target.cover._replace(dust=dust), 0, rerolls)
    return _in_play((Handful(throw, arriving),), target)


def _in_play(handfuls: tuple[Handful, ...], target: Ship) -> DamageOdds | None:
    left = boxes_left(target)
    found = losses(handfuls, left, IN_PLAY_ON_LAYERS if left.layers[1:] else IN_PLAY)
    return found.odds if found else None


def boxes_left(ship: Ship) -> BoxesLeft:
    """ft.free-fire: damage that is pending counts as part of the same attack."""
    row = next((end for end in accumulate(ship.hull_rows) if end > ship.hull_lost), ship.hull)
    layers, hull = land(ship.layers_left, ship.pending)
    taken = ship.hull_lost + hull
    return BoxesLeft(layers, row - taken, ship.hull - taken)


@lru_cache(maxsize=2048)
def losses(handfuls: tuple[Handful, ...], left: BoxesLeft, effort: Effort) -> Losses | None:
    """None if that would take more than this effort."""
    spread = landings.spread(handfuls, left.layers, max(1, left.hull), effort)
    if spread is None:
        return None
    hull = armour = row_lost = destroyed = 0.0
    for (layers, through), chance in spread.items():
        hull += chance * through
        armour += chance * (sum(left.layers) - sum(layers))
        if through >= left.hull:
            destroyed += chance
        elif through >= left.row:
            row_lost += chance
    damaged = sum((p for state, p in spread.items() if state != (left.layers, 0)), 0.0)
    mean = sum(map(landings.mean_damage, handfuls))
    return Losses(hull, armour, DamageOdds(mean, min(1.0, damaged), row_lost, min(1.0, destroyed)))
