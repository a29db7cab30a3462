"""Missile salvos, from launch (terra.salvo) through flight to the strike."""

from collections.abc import Iterator
from typing import Literal

from app.engine.actions.questions import Choice, Option
from app.engine.battle.plotting import measured
from app.engine.battle.terrain import bodies, in_the_way, sight_objections
from app.engine.battle.turns import UnitCommand
from app.engine.core.commands import GameStep
from app.engine.core.input_types import Id
from app.engine.core.model import without
from app.engine.core.position import find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted
from app.engine.space import geometry
from app.engine.space.terrain import Terrain
from app.rulesets.sword_of_terra.combat import attacks, measuring
from app.rulesets.sword_of_terra.combat.damage import damage, take_hits, to_damage
from app.rulesets.sword_of_terra.secrecy import in_the_open
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.state.units import ARCS, FACING_OF, Arc, Salvo, Unit

MOVES_BEFORE_BURNOUT = 3


class Launch(UnitCommand):
    type: Literal["launch"] = "launch"
    weapon: Id
    target: Id
    arc: Arc | None = None


class SalvoStep(GameStep):
    salvo: str


class MoveSalvo(SalvoStep):
    type: Literal["move_salvo"] = "move_salvo"


class Strike(SalvoStep):
    type: Literal["strike"] = "strike"


def launch_objections(unit: Unit, weapon_id: str, target: Unit) -> Iterator[str]:
    launcher = unit.weapons[weapon_id]
    if not attacks.standing(unit, weapon_id):
        yield f"{launcher.name} is destroyed."
    elif not launcher.salvos:
        yield f"{launcher.name} has no salvos left."
    elif not attacks.ready(unit, weapon_id):
        yield f"{launcher.name} has already launched this round."
    if target.is_wing:
        yield f"A salvo needs a ship or a station to aim at, and {target} is a wing."


def launch(table: BattleTable, command: Launch) -> None:
    unit, _ = in_the_open(table, command.unit, command.target)
    battle, target = table.state, table.state.unit(command.target)
    launcher = find(unit.weapons, command.weapon, "weapon")
    if not launcher.is_launcher:
        raise Malformed(f"{launcher.name} is fired, not launched.")
    table.title = f"{unit} launches at {target}"
    table.heed(attacks.attacker_objections(battle, table.busy, unit))
    table.heed(attacks.target_objections(battle, unit.side, target))
    table.heed(sight_objections(battle, unit, target))
    table.heed(launch_objections(unit, command.weapon, target))
    arc = measured(table, "arc", command.arc, measuring.arc_to(unit, target, [command.weapon]))
    arc = arc or attacks.measure_arc(table, unit, target, [command.weapon])
    table.heed(attacks.arc_objections(unit, command.weapon, arc))

    number = battle.salvos_made + 1
    salvo = Salvo(
        id=f"m{number}",
        tag=f"M{number}",
        side=unit.side,
        seat=unit.seat,
        target=target.id,
        place=unit.place,
        missiles=launcher.missiles,
        speed=launcher.speed,
        power=launcher.power,
        damage=launcher.damage,
        target_number=launcher.salvo_target,
    )
    emptier = launcher.but(salvos=max(0, launcher.salvos - 1))
    change(table, unit.id, weapons=unit.weapons | {command.weapon: emptier})
    attacks.spend(table, unit.id, command.weapon, 1)
    table.state = table.state.with_salvo(salvo).but(salvos_made=number)
    table.say(
        "launch",
        f"{unit} launches {salvo} at {target}: {counted(salvo.missiles, 'missile')}.",
        "terra.salvo",
        actor=unit,
        target=salvo,
        detail=f"Put marker {salvo.tag} beside {unit.name}. It first moves next round.",
        missiles=salvo.missiles,
    )


def _due(battle: Battle, salvo: Salvo) -> bool:
    return salvo.moved_in != battle.round and not salvo.arrived and battle.in_sight(salvo)


def moves_due(battle: Battle) -> Iterator[MoveSalvo]:
    return (MoveSalvo(salvo=salvo.id) for salvo in battle.salvos.values() if _due(battle, salvo))


def strikes_due(battle: Battle) -> Iterator[Strike]:
    arrived = (salvo for salvo in battle.salvos.values() if salvo.arrived)
    return (Strike(salvo=salvo.id) for salvo in arrived if battle.in_sight(salvo))


def move_salvo(table: BattleTable, command: MoveSalvo) -> None:
    salvo = find(table.state.salvos, command.salvo, "salvo")
    if not _due(table.state, salvo):
        raise Gone(f"The {salvo} has no move to make.")
    target = table.state.units[salvo.target]
    table.title = f"Move {salvo} {salvo.speed:g}″ toward {target}"
    moves = salvo.moves + 1
    if salvo.place and target.place:
        reaches = geometry.within(salvo.place, target.place, salvo.speed)
        arc = measuring.arc_struck(target, salvo.place) if reaches else None
        place = geometry.toward(salvo.place, target.place, salvo.speed)
        body = in_the_way(table.state, salvo.place, place)
        salvo = salvo.but(place=place, trail=(salvo.place,))
    else:
        arc, body = _ask_if_it_arrived(table, salvo, target, moves)
    if body:
        lose_salvo(table, salvo, body)
        return
    if arc is None and moves >= MOVES_BEFORE_BURNOUT:
        remove_salvo(table, salvo, f"burns out short of {target}")
        return
    moved = salvo.but(moves=moves, moved_in=table.state.round, arrived=arc)
    table.state = table.state.with_salvo(moved)
    if arc:
        text, detail = f"reaches {target}, in its {arc} arc", "It strikes after all have fired."
    else:
        text, detail = f"flies on toward {target}", ""
    table.say("salvo", f"The {salvo} {text}.", "terra.salvo-move", detail=detail)


def _ask_if_it_arrived(
    table: BattleTable, salvo: Salvo, target: Unit, moves: int
) -> tuple[Arc | None, Terrain | None]:
    """Its arc if it did, and the body that it ran into if that is why it did not."""
    lost = {f"lost-{body.id}": body for body in bodies(table.state)}
    losses = (Option(id=key, label=body.name, note="lost in it") for key, body in lost.items())
    last = moves >= MOVES_BEFORE_BURNOUT
    short = Option(id="no", label="Not yet", note="it burns out" if last else "it flies on")
    arrivals = (
        Option(id=arc, label=arc.capitalize(), note=f"Armor {target.armor(FACING_OF[arc])}")
        for arc in ARCS
    )
    answer = table.measure(
        Choice(
            rule="terra.salvo-move",
            unit=salvo.id,
            purpose="arrival",
            seat=salvo.seat,
            text=f"Did it reach {target}? If so, on which side?",
            hint=f"Straight toward its target. This is move {moves} of {MOVES_BEFORE_BURNOUT}.",
            options=(short, *arrivals, *losses),
        )
    )
    return next((arc for arc in ARCS if arc == answer), None), lost.get(answer)


def strike(table: BattleTable, command: Strike) -> None:
    salvo = find(table.state.salvos, command.salvo, "salvo")
    if salvo.arrived is None or not table.state.in_sight(salvo):
        raise Gone(f"The {salvo} has not arrived.")
    target, facing = table.state.units[salvo.target], FACING_OF[salvo.arrived]
    table.title = f"The {salvo} strikes {target}"
    if salvo.result is not None:
        table.state = table.state.but(salvos=without(table.state.salvos, salvo.id))
        text, through = f"{table.title}: {sum(salvo.result) or 'no'} damage.", len(salvo.result)
        table.say("strike", text, "terra.result", actor=salvo, target=target, through=through)
        take_hits(table, target.id, salvo.result, facing, salvo.seat)
        return
    roll = to_damage("Missiles", salvo.power, salvo.missiles, target, facing)
    through = table.roll(roll.but(rule="terra.salvo-strike", unit=salvo.id, seat=salvo.seat))
    table.state = table.state.but(salvos=without(table.state.salvos, salvo.id))
    outcome = f"{through} through" if through else "Armor holds"
    text = f"{table.title}: {counted(salvo.missiles, 'missile')}, {outcome}."
    table.say("strike", text, actor=salvo, target=target, missiles=salvo.missiles, through=through)
    damage(table, target.id, through, salvo.damage, facing, salvo.seat)


def remove_salvo(table: BattleTable, salvo: Salvo, why: str) -> None:
    table.state = table.state.but(salvos=without(table.state.salvos, salvo.id))
    table.say("salvo-gone", f"The {salvo} {why}.", "terra.salvo-move")


def lose_salvo(table: BattleTable, salvo: Salvo, body: Terrain) -> None:
    table.state = table.state.but(salvos=without(table.state.salvos, salvo.id))
    table.say("salvo-gone", f"The {salvo} runs into {body}, and is lost.", "terra.asteroid")


def _why_aimless(battle: Battle, salvo: Salvo) -> str:
    target = battle.units.get(salvo.target)
    if target is None or target.destroyed or not battle.takes_part(target):
        return "has lost its target, and is removed"
    if salvo.side in (target.side, battle.captor_side(target)):
        return f"is removed: its own side now holds {target}"
    return ""


def remove_aimless_salvos(table: BattleTable) -> None:
    for salvo in table.state.salvos.values():
        if why := _why_aimless(table.state, salvo):
            remove_salvo(table, salvo, why)
            table.state = table.state.without_salvo(salvo)


def restore_salvos(table: BattleTable, before: Battle) -> None:
    """Those whose target a correction has just given back."""
    for salvo in before.removed_salvos.values():
        battle = table.state
        if salvo.missiles and _why_aimless(before, salvo) and not _why_aimless(battle, salvo):
            table.state = battle.with_salvo(salvo)
            text = f"The {salvo} is back in flight toward {battle.units[salvo.target]}."
            table.say("salvo", text, "terra.salvo-move")
