"""A small game of Full Thrust to tell a test in. A system's id is the keyword that fitted it."""

from collections import Counter

from app.engine.battle.conditions import Condition
from app.engine.core.position import Seat
from app.rulesets.full_thrust import FULL_THRUST
from app.rulesets.full_thrust.shipyard.catalogue import commission, with_groups
from app.rulesets.full_thrust.state.armour import Layer
from app.rulesets.full_thrust.state.battle import Battle, Side
from app.rulesets.full_thrust.state.designs import Craft, Design, Part
from app.rulesets.full_thrust.state.settings import Settings
from tests.support.stories import Telling

NOTHING = set()


def part(kind, **fields):
    return Part(kind=kind, **fields)


def beam(rating, *arcs):
    return part("beam", rating=rating, **({"arcs": arcs} if arcs else {}))


def hangar(role="standard", **extras):
    return part("hangar", craft=Craft(role=role, **extras))


PDS, SCREEN, FIRECON, TELEPORTER = map(part, ("pds", "screen", "firecon", "teleporter"))


def shelled(*layers, hull=20, **parts):
    """Layers innermost first: each its boxes, or its boxes and how many of them regrow."""
    pairs = [layer if isinstance(layer, tuple) else (layer, 0) for layer in layers or (8, 4)]
    layers = tuple(Layer(boxes=boxes, regrowing=regrowing) for boxes, regrowing in pairs)
    return ship(hull, armour=sum(boxes for boxes, _ in pairs), **parts).but(layers=layers)


def ship(hull=40, crew=1, armour=0, marines=0, thrust=4, rows=4, **parts):
    """It has a drive and one fire control, unless a keyword takes either away with None."""
    parts = {"drive": part("drive", rating=thrust), "firecon": FIRECON} | parts
    stats = {"mass": 20 * crew, "hull": hull, "rows": rows, "armour": armour, "marines": marines}
    return Design(design="Test ship", **stats, parts={k: p for k, p in parts.items() if p})


class Story(Telling):
    """Each keyword is a side, with its ships by name. All start at speed 4 on course 3.

    Aft fire is allowed unless the settings say otherwise, so that a test need not name an arc.
    Routine steps wait, so that a test can stop in any step, unless `standing` says otherwise.
    """

    def __init__(self, settings=None, standing=("pause",), **fleets):
        chosen = Settings(**{"aft_fire": "allowed"} | (settings or {}))
        battle = Battle(sides={}, seats={}, dice="real", settings=chosen)
        for colour, (name, fleet) in enumerate(fleets.items()):
            side = Side(
                id=name, name=name, colour=colour, conditions=(Condition(goal="last_side"),)
            )
            seat = Seat(id=name, name=name, side=name, standing=standing)
            battle = battle.with_side(side).but(seats=battle.seats | {name: seat})
            for called, design in fleet.items():
                made = commission(battle, design, seat, called, called, speed=4, course=3)
                battle = with_groups(battle.with_unit(made), made)
        super().__init__(FULL_THRUST, battle)

    def __getitem__(self, name):
        return self.state.piece(name)

    def to(self, step, *answers):
        """Everyone passes until that step, or a question. The first side wins the initiative."""
        for _ in range(30):
            if self.actions and answers:
                self.answer(answers[0])
                answers = answers[1:]
            elif self.actions or self.state.step == step or self.state.result:
                assert not answers
                return self
            elif self.state.step == "initiative":
                self.do("order_of_play", order=list(self.state.sides)[::-1])
            else:
                self.do("done")
        raise AssertionError(f"The game never came to {step}")

    def next_turn(self, *answers):
        if self.state.step == "orders":
            self.do("done")
        return self.to("orders", *answers)

    def fix(self, unit, **fields):
        return self.do("correct_unit", unit=unit, **fields)

    def knock_out(self, unit, *systems):
        for system in systems:
            self.do("correct_system", unit=unit, system=system, hits=1)
        return self

    def put(self, unit, side, marines=0, crew=0):
        """People aboard by the referee's word."""
        for trade, count in (("marine", marines), ("crew", crew)):
            self.do("correct_people", unit=unit, side=side, trade=trade, count=count)
        return self

    def fire(self, unit, target, *answers, **fields):
        """A ship that has a weapon with no rule fires that, unless other shots are named."""
        by_hand = [
            {"weapon": k} for k, s in self[unit].systems.items() if s.kind == "manual_weapon"
        ]
        aim = {"range": 6, "arc": "F", "shots": by_hand} | fields
        return self.do("fire", *answers, unit=unit, target=target, **aim)

    def launch(self, unit, *groups, **load):
        launch = [{"group": group, **load} for group in groups or [f"{unit}a"]]
        return self.do("order", unit=unit, launch=launch)

    def people(self, name, side=None):
        """Marines and crew, of the piece's own side unless another is named."""
        trades = Counter(
            bf.trade for bf in self[name].aboard if bf.side == (side or self[name].side)
        )
        return trades["marine"], trades["crew"]

    def out(self, name):
        return {key for key, system in self[name].systems.items() if system.hits}

    @property
    def trials(self):
        return [trial.id for trial in self.question.trials]

    @property
    def options(self):
        return [option.id for option in self.question.options]


def duel(ours=None, theirs=None, **settings):
    """Blue's Heron against Red's Kite, at the first orders."""
    return Story(settings, blue={"Heron": ours or ship()}, red={"Kite": theirs or ship()})
