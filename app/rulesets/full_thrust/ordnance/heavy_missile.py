from app.rulesets.full_thrust.ordnance.missiles import WARHEADS
from app.rulesets.full_thrust.ordnance.record import Ordnance

RECORD = Ordnance(
    id="heavy_missile",
    name="heavy missile",
    rule="ft.heavy-missile",
    strength=1,
    quarry="missile",
    attack=WARHEADS,
    dice_each=3,
    threat=10.5,
)
