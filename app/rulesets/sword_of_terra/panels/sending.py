"""A ship that sends marines to a friend: how many go."""

from dataclasses import dataclass

from app.engine.panels.base import chosen
from app.rulesets.sword_of_terra.boarding import transfers
from app.rulesets.sword_of_terra.boarding.parties import LARGEST_PARTY
from app.rulesets.sword_of_terra.panels.acting import Acting, Attack, Heading
from app.rulesets.sword_of_terra.state.units import Unit


@dataclass(frozen=True, kw_only=True)
class Sending(Attack):
    template = "sword_of_terra/send.html"

    by_tape: bool
    aboard: int
    """The friend's own."""
    sizes: range
    marines: int


def sending(acting: Acting, heading: Heading, friend: Unit) -> Sending:
    unit = acting.unit
    marines = chosen(acting.choices, "party", range(1, LARGEST_PARTY + 1)) or 1
    return Sending(
        key=heading.key,
        shown={**heading.shown, "party": str(marines)},
        actions={"send": transfers.transfer(unit, friend, marines)},
        heading=heading,
        by_tape=not (unit.place and friend.place),
        aboard=friend.marines,
        sizes=range(1, min(unit.free_marines, LARGEST_PARTY) + 1),
        marines=marines,
    )
