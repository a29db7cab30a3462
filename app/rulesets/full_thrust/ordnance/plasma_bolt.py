from app.rulesets.full_thrust.ordnance.record import Burst, Ordnance
from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import D6, ScoringDie, less_screens

RECORD = Ordnance(
    id="plasma_bolt",
    name="plasma bolt",
    rule="ft.bolt",
    reach=30,
    extended_reach=30,
    needs_fire_control=("fleet-book",),
    homing_range=0,
    strength="by_class",
    quarry="bolt",
    attack=Attack(band=6, die=ScoringDie(lines=(D6, (1, 2, 3, 4, 5, 0), (1, 2, 3, 4, 0, 0)))),
    continuum=Attack(band=6, die=less_screens(D6, "any")),
    burst=Burst(radius=6, vector_radius=4, sweeps=True),
)
