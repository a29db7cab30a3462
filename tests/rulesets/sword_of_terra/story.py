"""A small game to tell a test in: a few ships, real dice, and every die written out."""

from app.engine.battle.conditions import Condition
from app.engine.core.position import Seat
from app.rulesets.sword_of_terra import SWORD_OF_TERRA
from app.rulesets.sword_of_terra.shipyard.catalogue import commission
from app.rulesets.sword_of_terra.state.battle import Battle, Side
from app.rulesets.sword_of_terra.state.settings import Settings
from app.rulesets.sword_of_terra.state.units import Design, Weapon
from tests.support.stories import Telling


def gun(**fields):
    """Against the plain ship below it hits on 5, and damages on 7 fore, 5 side or 3 aft."""
    return Weapon(**{"name": "Gun", "range": 12, "accuracy": 1, "power": 1} | fields)


def rack(**fields):
    plain_rack = {"name": "Rack", "missiles": 3, "speed": 12, "power": 2, "salvos": 2}
    return Weapon(**plain_rack | fields)


def ship(*weapons, **fields):
    stats = {
        "design": "Test ship",
        "target_number": 6,
        "armor_fore": 8,
        "armor_side": 6,
        "armor_aft": 4,
        "hull_points": 6,
        "threshold": 6,
        "thrust": 8,
        "turning_cost": 2,
        "turning_distance": 3,
        "points": 100,
        "weapons": {f"w{n}": weapon for n, weapon in enumerate(weapons or [gun()], 1)},
    }
    return Design(**stats | fields)


def wing(craft, *weapons):
    return ship(*weapons, kind="wing", hull_points=craft, target_number=8, armor_fore=3, thrust=12)


class Story(Telling):
    """Each keyword is a side, with its ships by name. A ship's name is also its id."""

    def __init__(self, settings=None, ratings=None, wins=None, **fleets):
        battle = Battle(sides={}, seats={}, dice="real", settings=Settings(**settings or {}))
        for colour, (name, fleet) in enumerate(fleets.items()):
            conditions = (wins or {}).get(name, [{"goal": "last_side"}])
            side = Side(
                id=name,
                name=name,
                colour=colour,
                command_rating=(ratings or {}).get(name, 0),
                conditions=tuple(Condition(**each) for each in conditions),
            )
            seat = Seat(id=name, name=name, side=name)
            battle = battle.with_side(side).but(seats=battle.seats | {name: seat})
            for unit_name, design in fleet.items():
                battle = battle.with_unit(commission(battle, design, seat, unit_name, unit_name))
        super().__init__(SWORD_OF_TERRA, battle)

    def to_movement(self):
        """Sides act in the order that they were written."""
        return self.do("order_of_play", order=list(self.state.sides))

    def to_attack(self, *salvo_answers):
        self.to_movement()
        if self.state.step == "move":
            self.do("done")
        return self.answer(*salvo_answers)

    def end_round(self, *answers):
        if self.state.step == "attack":
            self.do("done")
        return self.answer(*answers)

    def fire(self, unit, target, *answers, **fields):
        aim = {"range": 1, "arc": "fore", "facing": "side"} | fields
        return self.do("fire", *answers, unit=unit, target=target, **aim)

    def board(self, unit, target, marines, *answers, **fields):
        party = {"unit": unit, "target": target, "marines": marines, "range": 1}
        return self.do("board", *answers, **party | fields)

    def launch(self, unit, target, weapon="w1"):
        return self.do("launch", unit=unit, target=target, weapon=weapon, arc="fore")


def duel(ours=None, theirs=None, **settings):
    """Blue's Heron against Red's Kite, with Blue about to attack."""
    return Story(
        settings, blue={"Heron": ours or ship()}, red={"Kite": theirs or ship()}
    ).to_attack()
