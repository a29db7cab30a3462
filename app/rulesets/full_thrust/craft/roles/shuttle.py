from app.rulesets.full_thrust.craft.role import POOR_DOGFIGHTER, Arms, CraftRole

RECORD = CraftRole(
    id="shuttle",
    name="shuttles",
    rule="board.shuttle",
    points=18,
    arms=Arms(None, POOR_DOGFIGHTER),
    at_missiles=None,
    carries_boarders=True,
    threat=3,
    shipbuilder=("assault",),
    shipbuilder_note="Its assault fighters become shuttles.",
)
