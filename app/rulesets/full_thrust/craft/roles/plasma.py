from app.rulesets.full_thrust.craft.role import AT_MINUS_TWO, FIGHTER_GUNS, Arms, CraftRole
from app.rulesets.full_thrust.systems.beam_dice import ScoringDie

_FACES = (0, 0, 1, 2, 3, 4)
_DIE = ScoringDie(lines=(_FACES, (0, 0, 0, 1, 2, 3), (0, 0, 0, 0, 1, 2)), again=_FACES)

RECORD = CraftRole(
    id="plasma",
    name="plasma fighters",
    rule="ft.fighter-types",
    points=42,
    arms=Arms(FIGHTER_GUNS.but(die=_DIE), AT_MINUS_TWO),
    attack_endurance=2,
    threat=2,
    shipbuilder=("plasma",),
)
