from app.rulesets.full_thrust.ordnance.record import Ordnance
from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import D6, less_screens

WARHEADS = Attack(band=6, die=less_screens(D6), armour="half_of_all")

RECORD = Ordnance(
    id="missiles",
    name="salvo",
    rule="ft.salvo",
    attack=WARHEADS,
    continuum=WARHEADS.but(armour="half_of_each"),
)
