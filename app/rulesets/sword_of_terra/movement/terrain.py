"""What a move meets: solid bodies (terra.asteroid), and asteroid fields (terra.field)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from app.engine.battle.terrain import bodies, of_kind
from app.engine.core.words import signed
from app.engine.space.geometry import Place, distance
from app.engine.space.terrain import Terrain, nearest_first
from app.rulesets.sword_of_terra.combat.damage import damage, to_damage
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.state.units import Unit

FIELD_POWER = 2


def obstacles(pieces: Iterable[Terrain], start: Place) -> list[Terrain]:
    """A unit that has been put inside a body may come out of it."""
    return [piece for piece in pieces if piece.solid and not piece.holds(start)]


def path_objections(battle: Battle, unit: Unit, path: Sequence[Place]) -> Iterator[str]:
    for body in obstacles(bodies(battle), path[0]) if path else ():
        if body.lies_on(path):
            yield f"That would take {unit} through {body}."


def fields_struck(battle: Battle, unit: Unit, path: Sequence[Place]) -> list[Terrain]:
    if not (met := [field for field in of_kind(battle, "field") if field.lies_on(path)]):
        return []
    inches = round(sum(distance(start, end) for start, end in pairwise(path)), 4)
    return nearest_first(met, path[0]) if inches > unit.thrust / 2 else []


def warnings(battle: Battle, unit: Unit, path: Sequence[Place]) -> Iterator[str]:
    for field in fields_struck(battle, unit, path):
        hit = f"a Power {signed(FIELD_POWER)} hit"
        yield f"Over {unit.thrust / 2:g}″ through {field}: it takes {hit}."


def strike_field(table: BattleTable, unit_id: str, field: Terrain) -> None:
    unit = table.state.unit(unit_id)
    unit = change(table, unit.id, used=unit.used.but(met=(*unit.used.met, field.id)))
    table.title = f"{unit} meets {field}"
    roll = to_damage(field.name, FIELD_POWER, 1, unit, "fore")
    through = table.roll(roll.but(rule="terra.field", purpose="field", seat=unit.seat))
    text = f"{unit} is hit in {field}: {'1 through' if through else 'Armor holds'}."
    table.say("hazard", text, "terra.field", target=unit, through=through)
    damage(table, unit.id, through, 1, "fore", unit.seat)
