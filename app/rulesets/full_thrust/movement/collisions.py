"""What terrain does to a ship that has met it (ft.asteroid, ft.planet, ft.field, ft.cloud)."""

from collections.abc import Iterable, Iterator
from typing import Literal

from app.engine.actions.dice import Modifier
from app.engine.battle.terrain import MeetTerrain, bodies, put_outside, said_to_meet
from app.engine.core.commands import GameStep
from app.engine.core.refusals import Gone
from app.engine.space.terrain import Terrain
from app.rulesets.full_thrust.combat import damage
from app.rulesets.full_thrust.combat.attacks import roll_attack
from app.rulesets.full_thrust.craft import escorts
from app.rulesets.full_thrust.movement import hazards, moving
from app.rulesets.full_thrust.state.armour import Blow, Harm
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, use
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import UNSCREENED_DIE, d6

DUST = Attack(band=1, die=UNSCREENED_DIE)


class RunHazards(GameStep):
    """Rolls for the terrain that the map has seen one ship meet."""

    type: Literal["run_hazards"] = "run_hazards"
    unit: str


def due(battle: Battle) -> Iterator[RunHazards]:
    return (RunHazards(unit=ship.id) for ship in battle.units.values() if ship.used.hazards)


def run_hazards(table: BattleTable, command: RunHazards) -> None:
    ship = table.state.unit(command.unit)
    use(table, ship.id, hazards=())
    for piece in ship.used.hazards:
        if ship.spared:
            table.say("hazard", f"{ship} passes {piece} unharmed.", "ft.terrain", target=ship)
        elif table.state.on_table(now := table.state.unit(ship.id)):
            _suffer(table, now, piece)
    come_through(table, ship.id, ship.used.hazards)


def come_through(table: BattleTable, ship_id: str, pieces: Iterable[Terrain]) -> None:
    if table.state.on_table(ship := table.state.unit(ship_id)):
        put_outside(table, ship, pieces)
        moving.leave_if_off(table, ship.id)
    if guards := [key for key, each in table.state.groups.items() if each.escorting == ship.id]:
        escorts.keep_station(table)
        for key in guards:
            put_outside(table, table.state.group(key), bodies(table.state))


def meet_terrain(table: BattleTable, command: MeetTerrain) -> None:
    if other := table.state.groups.get(command.unit) or table.state.salvos.get(command.unit):
        raise Gone(f"Only a ship’s move is harmed by terrain, and {other} is no ship.")
    ship = table.state.unit(command.unit)
    piece = said_to_meet(table, command, ship, ship.used.met)
    if not table.state.on_table(ship):
        raise Gone(f"{ship} is no longer on the table.")
    if not hazards.can_harm(piece, ship.speed):
        raise Gone(f"{piece} does nothing to {ship} at speed {ship.speed}.")
    _suffer(table, ship, piece)


def _suffer(table: BattleTable, ship: Ship, piece: Terrain) -> None:
    ship = use(table, ship.id, met=(*ship.used.met, piece.id))
    table.title = f"{ship} meets {piece}"
    if piece.kind == "planet":
        _crash(table, ship, piece, "flies into", "ft.planet")
    elif piece.kind == "asteroid":
        _dodge(table, ship, piece)
    elif piece.kind == "field":
        count = hazards.field_dice(ship.speed)
        dice = d6("ft.field", ship.id, ship.seat, "field", f"Damage in {piece}", count)
        harm = Harm.of([Blow(kind="direct", hits=(table.roll(dice),))])
        _battered(table, ship, piece, harm, "")
    else:
        dice = d6("ft.cloud", ship.id, ship.seat, "dust", f"Damage in {piece}")
        _battered(table, ship, piece, *roll_attack(table, DUST, dice, ship))


def _battered(table: BattleTable, ship: Ship, piece: Terrain, harm: Harm, note: str) -> None:
    text = f"{ship} meets {piece} at speed {ship.speed}: {harm.total or 'no'} damage{note}."
    table.say("hazard", text, target=ship, damage=harm.total)
    damage.suffer(table, ship.id, harm)


def _dodge(table: BattleTable, ship: Ship, asteroid: Terrain) -> None:
    needs = Modifier(amount=hazards.escape_number(ship, ship.speed), reason="speed less thrust")
    dice = d6("ft.asteroid", ship.id, ship.seat, "dodge", f"To miss {asteroid}")
    if table.roll(dice.but(target=needs, success="escape")):
        table.say("hazard", f"{ship} dodges {asteroid}.", "ft.asteroid", target=ship)
    else:
        _crash(table, ship, asteroid, "hits", "ft.asteroid")


def _crash(table: BattleTable, ship: Ship, body: Terrain, how: str, rule: str) -> None:
    damage.destroy(table, ship, f"{how} {body}, and is destroyed", rule)
    wreckage = table.state.unit(ship.id).wreckage
    change(table, ship.id, wreckage=wreckage and wreckage.but(body=body))
