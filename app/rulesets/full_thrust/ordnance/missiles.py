from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import D6, ScoringDie
from app.rulesets.full_thrust.systems.records import Ordnance

RECORD = Ordnance(
    id="missiles",
    name="salvo",
    rule="ft.salvo",
    attack=Attack(band=6, die=ScoringDie(lines=(D6,)), armour="half_of_all"),
)
