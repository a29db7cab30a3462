from app.rulesets.full_thrust.ordnance.record import Ordnance

RECORD = Ordnance(
    id="boarding_torpedoes",
    name="boarding torpedoes",
    rule="board.torpedo",
    shipbuilder_note="It has Ohlson’s boarding torpedoes.",
)
