"""Armour that grows back at the turn's end (ft.regrow)."""

from app.engine.actions.questions import Choice, Option
from app.engine.core.words import counted
from app.rulesets.full_thrust.state.armour import WornLayer, layer_name
from app.rulesets.full_thrust.state.battle import BattleTable, put
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import d6

REGROWS = (0, 0, 0, 0, 1, 1)
DIES_ON = 1
MEANINGS = ("lost for good", "", "", "", "grows back", "grows back")
MOST_KEYS = 9


def is_healing(ship: Ship) -> bool:
    return not ship.paper and any(layer.healing for layer in ship.layers)


def regrow(table: BattleTable, ship: Ship) -> None:
    """A handful for each layer, from the outside in."""
    layers = list(ship.layers)
    for place in reversed(range(len(layers))):
        if layers[place].healing:
            layers[place] = _roll_for(table, ship, layers[place], layer_name(place, len(layers)))
    put(table, ship.with_layers(layers))


def _roll_for(table: BattleTable, ship: Ship, layer: WornLayer, name: str) -> WornLayer:
    roll = d6("ft.regrow", ship.id, ship.seat, "regrow", f"Regrowing {name}", layer.healing)
    rolled = table.throw(roll.but(scores=REGROWS, meanings=MEANINGS, success="box", plural="boxes"))
    back, dead = rolled.score, sum(die.face == DIES_ON for die in rolled.dice)
    if not rolled.dice:
        dead = int(table.choose(_how_many_died(ship, layer.healing - back)))
    lost = f", and loses {dead} for good" if dead else ""
    text = (
        f"{ship} regrows {counted(back, 'box', 'boxes') if back else 'none'} of its {name}{lost}."
    )
    table.say("regrow", text, actor=ship, boxes=back)
    healing = layer.healing - back - dead
    return layer.but(lost=layer.lost - back, healing=healing, dead=layer.dead + dead)


def _how_many_died(ship: Ship, most: int) -> Choice:
    return Choice(
        rule="ft.regrow",
        unit=ship.id,
        purpose="ones",
        seat=ship.seat,
        text="How many of the dice showed 1?",
        hint="Those boxes are lost for good.",
        options=tuple(Option(id=str(n), label=str(n)) for n in range(min(most, MOST_KEYS) + 1)),
        most=most if most > MOST_KEYS else 0,
    )
