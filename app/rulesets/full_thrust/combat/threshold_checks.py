"""The check that a ship makes when it loses a row of hull (ft.threshold, ft.colours)."""

from app.engine.actions.dice import Modifier, Roll, Trial
from app.engine.core.words import listed
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.combat.system_losses import knock_out
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import d6

COLOURS = "the-colours"


def threshold_roll(battle: Battle, ship: Ship, row: int, extra_rows: int) -> Roll:
    """A system that no face could knock out is left out."""
    trials = [
        Trial(id=key, label=system.name_at_risk, bonus=-(system.record.core))
        for key, system in battle.systems_of(ship).items()
        if system.working
    ]
    trials += [
        Trial(id=bf.id, label=people.named(battle, ship, bf))
        for bf in ship.aboard
        if not people.behind_markers(ship, bf)
    ]
    option = battle.settings.strike_colours
    if option != "never" and battle.on_table(ship) and not (battle.adrift(ship) or ship.paper):
        trials.append(Trial(id=COLOURS, label="Strikes its colours", bonus=-(option == "core")))
    target = battle.settings.threshold(row)
    trials = [trial for trial in trials if 6 + extra_rows + trial.bonus >= target]
    return d6("ft.threshold", ship.id, ship.seat, "check", "Threshold check", len(trials)).but(
        target=Modifier(amount=target, reason=f"row {row}: lost on"),
        modifiers=(Modifier(amount=extra_rows, reason="extra rows"),) if extra_rows else (),
        note="core systems −1" if any(trial.bonus for trial in trials) else "",
        success="loss",
        trials=tuple(trials),
    )


def check(table: BattleTable, ship_id: str, row: int, extra_rows: int) -> list[str]:
    """The systems that fail. It takes the place of any check that was still on offer."""
    ship = change(table, ship_id, checks_due=0)
    roll = threshold_roll(table.state, ship, row, extra_rows)
    if not roll.count:
        return []
    failed = table.throw(roll.but(title=f"Threshold check for {ship.name}")).passed
    strikes, failed = COLOURS in failed, tuple(key for key in failed if key != COLOURS)
    dead = [bf for bf in ship.aboard if bf.id in failed]
    people.kill(table, ship_id, dead)
    names = listed(trial.label for trial in roll.trials if trial.id in failed)
    outcome = f"loses {names}" if failed else "loses no system" if strikes else "loses nothing"
    systems = [key for key in failed if key in ship.systems]
    table.say(
        "threshold",
        f"{ship} checks for row {row}, and {outcome}.",
        *(["board.marines"] if dead and table.state.sheets == "open" else []),
        target=ship,
        systems=len(systems),
        bfs_lost=len(dead),
    )
    knock_out(table, ship_id, systems)
    if strikes:
        _strike_the_colours(table, ship)
    return systems


def _strike_the_colours(table: BattleTable, ship: Ship) -> None:
    enemies = (each for each in table.state.in_sight() if each.side != ship.side and each.place)
    nearest = measuring.nearest_first(ship, enemies) if ship.place else []
    change(table, ship.id, fate="surrendered")
    to = f" to {nearest[0]}" if nearest and not ship.hidden else ""
    table.say("leave", f"{ship} strikes its colours, and surrenders{to}.", "ft.colours", actor=ship)
