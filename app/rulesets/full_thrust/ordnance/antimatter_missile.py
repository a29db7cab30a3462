from app.rulesets.full_thrust.ordnance.record import Burst, Ordnance
from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import D6, less_screens

RECORD = Ordnance(
    id="antimatter_missile",
    name="antimatter missile",
    rule="ft.antimatter",
    reach=18,
    extended_reach=18,
    strength=3,
    quarry="missile",
    attack=Attack(band=6, die=less_screens(D6, "any"), armour="half_of_all"),
    burst=Burst(radius=3, fades=True),
    explodes_within=1,
)
