from app.rulesets.full_thrust.craft.role import POOR_DOGFIGHTER, CraftRole

RECORD = CraftRole(
    id="shuttle",
    name="shuttles",
    rule="board.shuttle",
    points=18,
    harms_ships=False,
    carries_boarders=True,
    dogfight=POOR_DOGFIGHTER,
    threat=3,
    shipbuilder=("assault",),
    shipbuilder_note="Its assault fighters become shuttles.",
)
