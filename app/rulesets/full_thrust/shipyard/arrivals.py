"""Fleets that players bring, and targets that are kept on paper."""

from typing import Annotated

from pydantic import Field

from app.engine.actions.table import Rule
from app.engine.core.input_types import BLANK_IS_NOUGHT, NUMBER
from app.engine.shipyard import arrivals
from app.engine.shipyard.arrivals import A_FLEET, OF_A_SIZE, ON_PAPER
from app.rulesets.full_thrust.shipyard.documents import SHIPYARD, FleetShip
from app.rulesets.full_thrust.state.battle import BattleTable
from app.rulesets.full_thrust.state.designs import Design, Part


class BringFleet(arrivals.BringFleet):
    ships: Annotated[tuple[FleetShip, ...], A_FLEET, OF_A_SIZE]


class AddPaperTarget(arrivals.AddPaperTarget):
    screens: Annotated[int, Field(ge=0, le=2), NUMBER, BLANK_IS_NOUGHT] = 0
    point_defence: Annotated[int, Field(ge=0, le=99), NUMBER, BLANK_IS_NOUGHT] = 0
    armour: Annotated[int, Field(ge=0, le=999), NUMBER, BLANK_IS_NOUGHT] = 0


def bring_fleet(table: BattleTable, command: BringFleet) -> None:
    arrivals.bring_fleet(table, SHIPYARD, command, following=("speed", "course"))


def add_paper_target(table: BattleTable, command: AddPaperTarget) -> None:
    """Its hull is one row, so that its threshold checks are left to its own sheet."""
    parts = [Part(kind="screen")] * command.screens + [Part(kind="pds")] * command.point_defence
    design = Design(
        design=ON_PAPER,
        mass=1,
        hull=999,
        rows=1,
        armour=command.armour,
        marines=max(0, command.defenders - 1),  # Every ship has one crew factor, who fights too.
        parts={f"s{n}": part for n, part in enumerate(parts, 1)},
    )
    arrivals.add_paper_target(table, SHIPYARD, command, design)


RULES = (Rule(BringFleet, bring_fleet), Rule(AddPaperTarget, add_paper_target))
