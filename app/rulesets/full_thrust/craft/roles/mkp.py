from app.rulesets.full_thrust.craft.role import (
    AT_MINUS_TWO,
    FIGHTER_GUNS,
    WEAK_GUNS,
    Arms,
    CraftRole,
)
from app.rulesets.full_thrust.systems.beam_dice import BEAM_DIE, ScoringDie

_PACKS = FIGHTER_GUNS.but(
    die=ScoringDie(lines=BEAM_DIE.lines[:1]), damage=(4,), armour="piercing", one_shot=True
)

RECORD = CraftRole(
    id="mkp",
    name="MKP fighters",
    rule="ft.fighter-types",
    points=36,
    arms=Arms(_PACKS, AT_MINUS_TWO, WEAK_GUNS),
    at_missiles=-2,
    payload="packs",
    threat=2.7,
    shipbuilder=("MKP",),
)
