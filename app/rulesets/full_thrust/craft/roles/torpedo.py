from app.rulesets.full_thrust.craft.role import FIGHTER_GUNS, POOR_DOGFIGHTER, CraftRole
from app.rulesets.full_thrust.systems.beam_dice import ONLY_SIXES, ScoringDie

RECORD = CraftRole(
    id="torpedo",
    name="torpedo fighters",
    points=36,
    attack=FIGHTER_GUNS.but(
        die=ScoringDie(lines=((0, 0, 0, 4, 5, 6),), note="torpedoes"),
        armour="half_of_all",
        one_shot=True,
    ),
    once_spent=FIGHTER_GUNS.but(die=ONLY_SIXES.but(note="torpedoes spent")),
    dogfight=POOR_DOGFIGHTER,
    threat=2.5,
    shipbuilder=("torpedo",),
)
