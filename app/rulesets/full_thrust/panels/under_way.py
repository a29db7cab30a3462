"""In set-up, the keys for a side's or a squadron's starting speed and course."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine.panels.base import Drawing
from app.engine.panels.fields import TextField
from app.rulesets.full_thrust.view import ShipView


@dataclass(frozen=True)
class UnderWay(Drawing):
    template = "full_thrust/under_way.html"
    speeds = (0, 2, 4, 6, 8, 10, 12)

    name: str
    command: dict[str, object]
    speed: int | None
    course: int | None
    """Each is None where the ships differ."""
    typed: TextField
    stopped: int
    """How many of a side's ships are at speed 0."""
    squadrons: tuple["UnderWay", ...]


def _shared(values: set[int]) -> int | None:
    return values.pop() if len(values) == 1 else None


def under_way(name: str, ships: Sequence[ShipView], squadron: str = "") -> UnderWay:
    command: dict[str, object] = {"type": "set_course", "side": ships[0].side}
    command |= {"squadron": squadron} if squadron else {}
    speed = _shared({ship.speed for ship in ships})
    within = () if squadron else dict.fromkeys(ship.squadron for ship in ships if ship.squadron)
    return UnderWay(
        name=name,
        command=command,
        speed=speed,
        course=_shared({ship.course for ship in ships}),
        typed=TextField(command, "speed", "Other", "" if speed is None else speed, short=True),
        stopped=0 if squadron else sum(not ship.speed for ship in ships),
        squadrons=tuple(
            under_way(each, [ship for ship in ships if ship.squadron == each], each)
            for each in within
        ),
    )
