"""Who may act now (terra.turns), and finishing a unit's or a side's turn."""

from collections import Counter
from collections.abc import Iterator

from app.engine.battle.turns import Done, next_by_share, who_is_done
from app.engine.core.words import counted, listed, plain
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.state.units import Unit

PHASE_NAMES = {"move": "Movement Phase, before salvos move", "attack": "Attack Phase"}


def whose_turn(battle: Battle) -> str | None:
    waiting = Counter(unit.side for unit in battle.units.values() if unit.activity == "waiting")
    if battle.settings.turns == "fleet":
        # A side keeps the turn to its end, even if an earlier side gains a unit meanwhile.
        return next((side for side in (battle.turn, *battle.order) if side in waiting), None)
    if engaged := unit_in_mid_turn(battle, frozenset()):
        return engaged.side
    acted = Counter(u.side for u in battle.units.values() if u.activity == "done" and not u.hidden)
    return next_by_share(battle.order, acted, waiting)


def unit_in_mid_turn(battle: Battle, busy: frozenset[str]) -> Unit | None:
    """Going unit by unit, the one that has begun and must finish before another starts."""
    if battle.settings.turns != "unit":
        return None
    for unit in battle.units.values():
        begun = unit.id in busy or (battle.step == "attack" and unit.has_attacked)
        if begun and unit.activity == "waiting":
            return unit
    return None


def turn_objections(battle: Battle, busy: frozenset[str], unit: Unit, step: str) -> Iterator[str]:
    if battle.step != step:
        yield f"{unit} can only {step} in the {PHASE_NAMES[step]}."
    elif not battle.takes_part(unit):
        yield f"{unit} takes no further part in the game."
    elif unit.activity == "done":
        yield f"{unit} has already finished for this phase."
    elif unit.id in busy or unit.activity == "idle":
        return  # An action once begun keeps its turn, and an idle unit's own rule says why not.
    elif (engaged := unit_in_mid_turn(battle, busy)) and engaged.id != unit.id:
        yield f"{engaged} must finish its turn first."
    elif battle.turn and battle.turn != unit.side:
        yield f"It is the turn of {battle.sides[battle.turn]}, so {unit} must wait."


def give_back_turn(battle: Battle, before: Battle, unit_id: str) -> Battle:
    """Its side may since have been marked done, which frees a ship to turn. That is taken back."""
    if unit_id not in battle.units:
        return battle
    unit = battle.units[unit_id].but(activity="idle", run_owed=before.units[unit_id].run_owed)
    return battle.with_unit(unit).but(turn=battle.turn if unit.hidden else unit.side)


def lurking(battle: Battle) -> list[Unit]:
    """terra.hidden: nobody waits for these, and they may act at any moment of the phase."""
    hidden = (unit for unit in battle.units.values() if unit.hidden and unit.activity != "done")
    return [unit for unit in hidden if battle.takes_part(unit)] if battle.turn else []


def on_turn(battle: Battle, busy: frozenset[str]) -> list[Unit]:
    """The units that may begin something now."""
    engaged = unit_in_mid_turn(battle, busy)
    units = [engaged] if engaged else battle.units.values()
    return [
        unit
        for unit in units
        if unit.activity == "waiting" and unit.side == battle.turn and unit.id not in busy
    ]


def done_objections(
    battle: Battle, busy: frozenset[str], command: Done, units: list[Unit]
) -> Iterator[str]:
    if not units:
        yield "There is nothing left to mark as done."
    for unit in units:
        if unit.id in busy:
            yield f"{unit} is in the middle of an action. Finish that first, or call it off."
    if command.everyone or all(unit.hidden for unit in units):
        return
    engaged = unit_in_mid_turn(battle, busy)
    if engaged and not command.covers(engaged):
        yield f"{engaged} must finish its turn first."
    for side in {unit.side: None for unit in units}:
        if battle.turn and side != battle.turn:
            yield f"It is the turn of {battle.sides[battle.turn]}, not {battle.sides[side]}."


def waiting_under(battle: Battle, command: Done) -> list[Unit]:
    waiting = [unit for unit in battle.units.values() if unit.activity == "waiting"]
    return [unit for unit in (*waiting, *lurking(battle)) if command.covers(unit)]


def done(table: BattleTable, command: Done) -> None:
    battle = table.state
    who = who_is_done(battle, command)
    units = waiting_under(battle, command)
    table.heed(done_objections(battle, table.busy, command, units))
    moving = battle.step == "move"
    for unit in units:
        # terra.move: a move that was only marked done leaves the ship free to turn.
        # On the map it has simply stayed where it was.
        owed = 0 if moving and not unit.place else unit.run_owed
        change(table, unit.id, activity="done", run_owed=owed, trail=() if moving else unit.trail)
    silent = [unit for unit in units if not moving and not unit.has_attacked]
    if command.unit:
        moved = "stays put" if battle.plotted else "has moved"
        deed = moved if moving else "holds its fire" if silent else "has finished attacking"
        table.say("move" if moving else "done", f"{who} {deed}.", "terra.turns")
    elif moving:
        deed = "stayed put" if battle.plotted else "moved"
        table.say("move", f"{who}: {counted(len(units), 'unit')} {deed}.", "terra.turns")
    else:
        detail = f"No attack from {plain(listed(silent))}." if silent else ""
        table.say("done", f"{who}: no more attacks.", "terra.turns", detail=detail)
