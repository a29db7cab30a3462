"""Fleets that players bring, and targets that are kept on paper."""

from typing import Annotated

from pydantic import BeforeValidator

from app.engine.actions.table import Rule
from app.engine.core.input_types import Count
from app.engine.shipyard import arrivals
from app.engine.shipyard.arrivals import A_FLEET, OF_A_SIZE, ON_PAPER
from app.rulesets.sword_of_terra.shipyard.documents import SHIPYARD, FleetShip
from app.rulesets.sword_of_terra.state.battle import BattleTable
from app.rulesets.sword_of_terra.state.units import Design

BLANK_IS_NONE = BeforeValidator(lambda value: value if str(value).strip() else None)


class BringFleet(arrivals.BringFleet):
    ships: Annotated[tuple[FleetShip, ...], A_FLEET, OF_A_SIZE]


class AddPaperTarget(arrivals.AddPaperTarget):
    target_number: Count
    armor: Count
    armor_side: Annotated[Count | None, BLANK_IS_NONE] = None
    armor_aft: Annotated[Count | None, BLANK_IS_NONE] = None
    """With `armor_side`, given where it differs from the Armor before it."""


def bring_fleet(table: BattleTable, command: BringFleet) -> None:
    arrivals.bring_fleet(table, SHIPYARD, command)


def add_paper_target(table: BattleTable, command: AddPaperTarget) -> None:
    """Its Threshold is its whole hull, so that its damage effects are left to its own sheet."""
    side = command.armor if command.armor_side is None else command.armor_side
    design = Design(
        design=ON_PAPER,
        target_number=command.target_number,
        armor_fore=command.armor,
        armor_side=side,
        armor_aft=side if command.armor_aft is None else command.armor_aft,
        hull_points=99,
        threshold=99,
        marines=command.defenders,
    )
    arrivals.add_paper_target(table, SHIPYARD, command, design)


RULES = (Rule(BringFleet, bring_fleet), Rule(AddPaperTarget, add_paper_target))
