from app.rulesets.full_thrust.ordnance.record import Ordnance
from app.rulesets.full_thrust.systems.attack import Attack, ToHit
from app.rulesets.full_thrust.systems.beam_dice import D3, less_screens

RECORD = Ordnance(
    id="rockets",
    name="rockets",
    rule="ft.rocket",
    reach=18,
    extended_reach=18,
    homing_range=0,
    to_hit=Attack(band=6, dice=(2, 2, 2), die=ToHit(needs=(2, 3, 4))),
    noun="rocket",
    attack=Attack(band=6, die=less_screens(D3), armour="half_of_each"),
    threat=2,
)
