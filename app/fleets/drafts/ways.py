"""A way to win as its form has it."""

from typing import Annotated

from pydantic import AfterValidator

from app.engine.battle.conditions import GOALS, USES, Goal
from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import Written
from app.fleets.drafts.base import Row, Typed

Ticked = Annotated[list[str], AfterValidator(lambda keys: [key for key in keys if key])]


class WayRow(Row):
    goal: Goal
    ship: str = ""
    """Only a file gives one. With no edge, its escape has a meaning of its own."""
    ships: Ticked = []
    order: list[str] = []
    """Of the ships in its file, since the form lists them as the fleets do."""
    count: Typed = ""
    edge: str = ""
    ftl: str = ""
    objective: str = ""
    zone: str = ""
    share: Typed = ""
    points: Typed = ""
    round: Typed = ""

    @property
    def label(self) -> str:
        return GOALS[self.goal]

    @property
    def uses(self) -> tuple[str, ...]:
        return USES[self.goal]

    @property
    def named(self) -> list[str]:
        return [self.ship] if self.ship else self.ships

    def written(self, side: str) -> Written:
        needs = {"units": "a ship", "objective": "an objective", "zone": "a zone"}
        given = {"units": self.named, "objective": self.objective, "zone": self.zone}
        for lacking in (needs[key] for key in needs if key in self.uses and not given[key]):
            mend = "Pick one under Ways to win, or remove the way"
            raise Malformed(f"{side}: “{self.label}” needs {lacking}. {mend}.")
        order = {key: place for place, key in enumerate(self.order)}
        ships = sorted(self.ships, key=lambda key: order.get(key, len(order)))
        return self.filled("order") | {"ships": ships}
