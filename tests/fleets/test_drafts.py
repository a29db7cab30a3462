import json

from app.engine.shipyard.staging import stage
from app.fleets.drafts.sword_of_terra import DesignDraft
from app.rulesets.sword_of_terra.shipyard.documents import SHIPYARD
from tests.fleets.ship_files import read


def test_a_wing_keeps_none_of_the_figures_that_its_form_hides():
    written = DesignDraft(design="Darts", kind="wing", hull_points="4").written(None)
    wing = SHIPYARD.design_model.model_validate(written).design
    assert (wing.marines, wing.threshold, wing.turning_cost, wing.armor_side) == (0, 0, 0, 0)


def test_a_briefing_keeps_its_line_breaks():
    written = json.loads(SHIPYARD.scenario_files["terra-skirmish"])
    (scenario,) = read(written | {"briefing": "Hold the  lane.\r\n\r\nNo retreat. "}).documents
    assert stage(SHIPYARD, scenario, "").position.briefing == "Hold the lane.\n\nNo retreat."
