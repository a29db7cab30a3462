"""A scenario's ship as its form has it: where it starts, and when it comes."""

from typing import Self

from app.engine.shipyard.documents import AnyShip, ScenarioShip, Written
from app.fleets.drafts.base import Referable, ShipyardContents, Typed
from app.fleets.drafts.fleets import ShipRow

BY_FTL = "ftl"


class DeployedRow(ShipRow, Referable):
    hidden: bool = False
    x: Typed = ""
    y: Typed = ""
    heading: Typed = ""
    speed: Typed = ""
    course: Typed = ""
    held_back: bool = False
    round: Typed = "2"
    after: str = ""
    delay: Typed = "1"
    entry: str = ""
    """An edge, or `BY_FTL`. Otherwise it comes at its place."""

    @classmethod
    def of(cls, ship: AnyShip) -> Self:
        row = dict(super().of(ship))
        if isinstance(ship, ScenarioShip):
            row |= dict(ship.place or {}) | {"own_id": bool(ship.id)}
            if due := ship.due:
                row |= dict(due) | {"held_back": True, "entry": BY_FTL if due.ftl else due.edge}
        return cls.model_validate(row)

    def written(self, contents: ShipyardContents) -> Written:
        ship = super().written(contents)
        place = {key: ship.pop(key) for key in ("x", "y", "heading") if key in ship}
        due: Written = {key: ship.pop(key) for key in ("round", "after", "delay") if key in ship}
        due |= {"ftl": True} if self.entry == BY_FTL else {"edge": self.entry}
        for key in ("id", "own_id", "held_back", "entry"):
            ship.pop(key, None)
        return ship | {
            "place": place if place.keys() & {"x", "y"} else None,
            "due": due if self.held_back else None,
        }
