"""The order pad's keys for turning, speed and burns, and what each does to an order."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.core.words import signed
from app.rulesets.full_thrust.movement import (
    manoeuvres,
    notation,
)
from app.rulesets.full_thrust.state.orders import Burn, Order, Thruster
from app.rulesets.full_thrust.state.ships import Ship

MOST_KEYS = 12

MOST_TURN_IN_ONE_ROW = 4


class Key(NamedTuple):
    """It sets the turn or the change of speed, or else adds a burn."""

    id: str
    label: str
    turn: int | None = None
    change: int | None = None
    burn: Burn | None = None

    def lit_by(self, order: Order) -> bool:
        return self.turn == order.turn or self.change == order.change or self.burn in order.burns

    def tapped(self, order: Order) -> Order:
        """A burn goes to the end, in place of any like it. One that is lit is taken out again."""
        if burn := self.burn:
            others = tuple(each for each in order.burns if each.thruster[0] != burn.thruster[0])
            return order.but(burns=others if burn in order.burns else (*others, burn))
        if self.turn is not None:
            return order.but(turn=self.turn)
        return order.but(change=self.change or 0)


def key_rows(ship: Ship) -> dict[str, list[Key]]:
    def burns(thruster: Thruster, amounts: range) -> Iterator[Key]:
        for n in amounts:
            yield Key(f"{thruster}{n}", f"{thruster}{n}", burn=Burn(thruster=thruster, amount=n))

    thrusts = range(1, min(ship.thrust, MOST_KEYS) + 1)
    if ship.vector:
        pushes = range(1, min(ship.thrust // 2, 4) + 1)
        return {
            "Rotate": [*burns("TP", range(5, 0, -1)), *burns("TS", range(1, 7))] if pushes else [],
            "Main drive": [*burns("MD", thrusts)],
            "Push": [*burns("PP", pushes), *burns("PS", pushes), *burns("PR", pushes)],
        }
    most = min(6, manoeuvres.most_turn(ship))
    points = range(-most, most + 1)
    turns = [Key(f"turn{n}", notation.helm(Order(turn=n)) or "0", turn=n) for n in points]
    apart = {"Turn to port": turns[: most + 1], "Turn to starboard": turns[most + 1 :]}
    return (apart if most > MOST_TURN_IN_ONE_ROW else {"Turn": turns}) | {
        "Faster": [Key(f"speed{n}", signed(n) if n else "0", change=n) for n in (0, *thrusts)],
        "Slower": [Key(f"speed{-n}", signed(-n), change=-n) for n in thrusts],
    }
