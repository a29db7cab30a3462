"""A document while it is being edited. It holds what was typed, whether or not that can be used."""

from app.engine.shipyard.documents import DocumentKind
from app.fleets.drafts import full_thrust, sword_of_terra
from app.fleets.drafts.base import Draft
from app.fleets.drafts.fleets import FleetDraft
from app.fleets.drafts.scenarios import ScenarioDraft

DESIGN_DRAFTS: dict[str, type[Draft]] = {
    "sword-of-terra": sword_of_terra.DesignDraft,
    "full-thrust": full_thrust.DesignDraft,
}


def draft_type(ruleset: str, kind: DocumentKind) -> type[Draft]:
    if kind == "design":
        return DESIGN_DRAFTS[ruleset]
    return FleetDraft if kind == "fleet" else ScenarioDraft
