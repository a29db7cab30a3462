"""Who may act now (ft.turn), and finishing a ship's or a side's part in a step."""

from collections import Counter
from collections.abc import Iterator, Sequence

from app.engine.battle.base import Piece
from app.engine.battle.turns import Done, UnitCommand, next_in_rotation, who_is_done
from app.engine.core.words import listed, plain
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put, use
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship

DEEDS = {
    "orders": "be given orders before the initiative",
    "fighters": "move when fighters move",
    "salvos": "launch when salvos launch, before ships move",
    "move": "leave when ships move",
    "allocate": "do that once ships have moved, before point defence",
    "defence": "assign point defence once the attackers are known",
    "fire": "do that when ships fire",
    "fights": "be fought over at the end of the turn",
    "repairs": "repair at the end of the turn, after any fights",
}
"""The steps in which people act, each with what can only be done in it."""

FINISHED = {
    "fighters": ("move", "has moved", "all groups moved"),
    "salvos": ("done", "launches nothing more", "no more launches"),
    "move": ("move", "has moved", "all moved"),
    "allocate": ("done", "sends nothing more", "nothing more to declare"),
    "defence": ("done", "has its point defence ready", "point defence ready"),
    "fire": ("done", "has finished firing", "no more fire"),
    "fights": ("done", "has no fight this turn", "no more fights this turn"),
    "repairs": ("done", "leaves its repairs to the app", "repairs left to the app"),
}
NAMES_IN_A_LINE = 4


class Deed(UnitCommand):
    """One of several things that a ship may do in a step."""

    finish: bool = False
    """It does nothing more in this step."""


def alternates(battle: Battle) -> bool:
    """Whether sides take turns in this step. Otherwise everyone acts at once."""
    firing = battle.step == "fire" and not battle.settings.free_fire
    return firing or battle.step in ("fighters", "salvos")


def in_mid_turn(battle: Battle, busy: frozenset[str]) -> Ship | None:
    """The ship that has begun, and must finish before another starts."""
    for ship in battle.units.values() if alternates(battle) else ():
        if ship.activity == "waiting" and (ship.id in busy or ship.used.begun == battle.step):
            return ship
    return None


def whose_turn(battle: Battle) -> str | None:
    if not alternates(battle):
        return None
    if engaged := in_mid_turn(battle, frozenset()):
        return engaged.side
    seen = [each for each in battle.actors if not each.hidden]
    acted = Counter(each.side for each in seen if each.activity == "done")
    waiting = Counter(each.side for each in seen if each.activity == "waiting")
    order = battle.order[::-1] if battle.step == "fire" else battle.order
    return next_in_rotation(order, acted, waiting)


def turn_objections(
    battle: Battle, busy: frozenset[str], actor: Ship | Group, step: str
) -> Iterator[str]:
    if battle.step != step:
        yield f"{actor} can only {DEEDS[step]}."
    elif actor.activity == "done":
        yield f"{actor} has already finished for this step."
    elif actor.id in busy or actor.activity == "idle":
        return  # An action once begun keeps its turn, and an idle ship's own rule says why not.
    elif (engaged := in_mid_turn(battle, busy)) and engaged.id != actor.id:
        yield f"{engaged} must finish its turn first."
    elif battle.turn not in (None, actor.side):
        yield f"It is the turn of {battle.sides[battle.turn or '']}, so {actor} must wait."


def command_objections(battle: Battle, ship: Ship) -> Iterator[str]:
    if not battle.on_table(ship):
        yield f"{ship} is {'destroyed' if ship.destroyed else 'out of the game'}."
    elif battle.adrift(ship):
        yield f"{ship} is a drifting {'hulk' if ship.hulk else 'prize'}."
    elif not battle.in_command(ship):
        yield f"{ship} has lost its bridge."


def record(table: BattleTable, command: Deed, step: str, *systems: str, **used: object) -> None:
    use(table, command.unit, *systems, begun=step, **used)
    if command.finish and table.state.step == step:
        change(table, command.unit, activity="done")


def on_turn(battle: Battle, busy: frozenset[str]) -> list[Ship | Group]:
    """Those that may begin something now."""
    engaged = in_mid_turn(battle, busy)
    return [
        each
        for each in ([engaged] if engaged else battle.actors)
        if each.activity == "waiting" and battle.turn in (None, each.side) and each.id not in busy
    ]


def lurking(battle: Battle) -> list[Ship]:
    """ft.hidden: nobody waits for these, and they may act at any moment of the step."""
    if battle.step not in ("orders", "salvos", "fire"):
        return []
    hidden = (ship for ship in battle.units.values() if ship.hidden and ship.activity != "done")
    return [ship for ship in hidden if battle.in_command(ship)]


def waiting_under(battle: Battle, command: Done) -> list[Ship | Group]:
    waiting = [each for each in battle.actors if each.activity == "waiting"]
    return [each for each in (*waiting, *lurking(battle)) if command.covers(each)]


def done_objections(
    battle: Battle, busy: frozenset[str], command: Done, actors: Sequence[Ship | Group]
) -> Iterator[str]:
    """Passing out of turn takes nothing from anyone, so it is allowed."""
    if not actors:
        yield "There is nothing left to mark as done."
    for each in actors:
        if each.id in busy:
            yield f"{each} is in the middle of an action. Finish that first, or call it off."
        elif battle.step == "fights":
            yield f"The fight aboard {each} has yet to be fought."
        elif battle.step == "fighters" and command.unit:
            yield from turn_objections(battle, busy, each, "fighters")


def _some(ships: Sequence[Piece]) -> str:
    if len(ships) <= NAMES_IN_A_LINE:
        return listed(ships)
    return f"{ships[0]} and {len(ships) - 1} other ships"


def say_orders_are_in(table: BattleTable, ships: Sequence[Piece], again: bool = False) -> None:
    """The same words whether or not anything was written, which is itself a secret."""
    table.say("order", f"Orders {'changed' if again else 'in'} for {_some(ships)}.", "ft.order")


def done(table: BattleTable, command: Done) -> None:
    battle = table.state
    who, actors = who_is_done(battle, command), waiting_under(battle, command)
    table.heed(done_objections(battle, table.busy, command, actors))
    for each in actors:
        stayed = battle.step == "fighters"
        put(table, each.but(activity="done", trail=() if stayed else each.trail))
    if battle.step == "orders":
        say_orders_are_in(table, actors)
    elif battle.step in FINISHED:
        kind, one, all_of_them = FINISHED[battle.step]
        if battle.plotted and battle.step == "fighters":
            one, all_of_them = "stays where it is", "the other groups stay where they are"
        silent = [each for each in actors if isinstance(each, Ship) and each.used.begun != "fire"]
        silent = silent if battle.step == "fire" else []
        if command.unit:
            table.say(kind, f"{who} {'holds its fire' if silent else one}.", "ft.turn")
        else:
            detail = f"No fire from {plain(_some(silent))}." if silent else ""
            table.say(kind, f"{who}: {all_of_them}.", "ft.turn", detail=detail)


def give_back_turn(battle: Battle, before: Battle, actor_id: str) -> Battle:
    actor = battle.units.get(actor_id) or battle.groups.get(actor_id)
    return battle.with_piece(actor.but(activity="idle")) if actor else battle
