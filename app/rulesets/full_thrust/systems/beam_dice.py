"""The beam die (ft.beam), which most other rolls of the game are made from."""

from math import ceil

from app.engine.actions.dice import Modifier, Roll
from app.rulesets.full_thrust.state.designs import BEAM_BAND

BEAM_TABLE = (
    (0, 0, 0, 1, 1, 2),
    (0, 0, 0, 0, 1, 2),
    (0, 0, 0, 0, 1, 1),
)
"""What each face scores, by the target's level of screens."""
BEAM_DIE = BEAM_TABLE[0]


def band(distance: float, width: int) -> int:
    """Counted from 0. A distance exactly on the edge is in the nearer band."""
    return max(0, ceil(distance / width) - 1)


def beam_dice(beam_class: int, distance: float) -> int:
    return max(0, beam_class - band(distance, BEAM_BAND))


def line(screens: int, bonus: int = 0) -> tuple[int, ...]:
    return tuple(BEAM_TABLE[screens][min(6, face + bonus) - 1] for face in range(1, 7))


def d6(rule: str, unit: str, seat: str | None, purpose: str, title: str, count: int = 1) -> Roll:
    return Roll(rule=rule, unit=unit, seat=seat, purpose=purpose, title=title, sides=6, count=count)


def as_beams(roll: Roll, screens: int = 0, plus_one: str = "") -> Roll:
    """Only a natural 6 rolls again, on the top line and with no modifier."""
    return roll.but(
        scores=line(screens, bool(plus_one)),
        again=BEAM_DIE,
        modifiers=(Modifier(amount=1, reason=plus_one),) * bool(plus_one),
        note=f"level {screens} screens" if screens else "",
    )


def for_damage(roll: Roll) -> Roll:
    extra = "penetrating" if roll.again else ""
    return roll.but(success="damage", plural="damage", extra=extra)


def for_kills(roll: Roll) -> Roll:
    return roll.but(success="kill")
