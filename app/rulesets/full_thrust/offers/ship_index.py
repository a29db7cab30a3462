"""The ships in sight, sorted once for the questions that every ship asks about all the others."""

from app.engine.space.proximity import ProximityIndex
from app.rulesets.full_thrust.boarding.crossing import RouteIndex
from app.rulesets.full_thrust.combat.threats import passing
from app.rulesets.full_thrust.state.battle import Battle


class ShipIndex:
    """It only narrows a search. Whatever it finds still has to pass the rule's checks."""

    def __init__(self, battle: Battle) -> None:
        ships = battle.in_sight()
        self.battle = battle
        self.friends = {k: ProximityIndex(s for s in ships if s.side == k) for k in battle.sides}
        self.enemies = {k: ProximityIndex(s for s in ships if s.side != k) for k in battle.sides}
        self.crossings = RouteIndex(battle)
        self.sides_under_attack = {ship.side for ship in battle.under_attack() if not ship.hidden}
        for side in {group.side for group in passing(battle)}:
            self.sides_under_attack |= battle.sides.keys() - {side}
