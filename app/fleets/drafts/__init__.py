"""A document while it is being edited. It holds what was typed, whether or not that can be used."""

from app.engine.core.refusals import Malformed
from app.fleets.drafts import full_thrust, sword_of_terra
from app.fleets.drafts.base import UNREADABLE, Draft
from app.fleets.drafts.fleets import FleetDraft, ScenarioDraft

DESIGN_DRAFTS: dict[str, type[Draft]] = {
    "sword-of-terra": sword_of_terra.DesignDraft,
    "full-thrust": full_thrust.DesignDraft,
}


def draft_type(ruleset: str, kind: str) -> type[Draft]:
    design = DESIGN_DRAFTS[ruleset]
    types: dict[str, type[Draft]] = {
        "design": design,
        "fleet": FleetDraft,
        "scenario": ScenarioDraft,
    }
    if kind not in types:
        raise Malformed(UNREADABLE)
    return types[kind]
