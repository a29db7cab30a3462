"""Going from step to step, and from turn to turn (ft.turn)."""

from collections.abc import Iterator, Sequence

from app.engine.battle import exits, initiative, plotting, reinforcements, victory
from app.engine.battle.initiative import RollInitiative, SetOrder
from app.engine.battle.steps import NextStep
from app.engine.core.commands import Command
from app.rulesets.full_thrust.boarding import capture
from app.rulesets.full_thrust.combat import damage, system_losses, weapon_settings
from app.rulesets.full_thrust.movement import collisions, special
from app.rulesets.full_thrust.state.armour import Harm
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.used import Used
from app.rulesets.full_thrust.systems.beam_dice import d6
from app.rulesets.full_thrust.turn import sheet_tools
from app.rulesets.full_thrust.turn.steps import ROUND, NewTurn, special_moves

_UNUSED = Used()


def go_on(table: BattleTable, command: NextStep) -> None:
    """Straight through every step that has nothing in it."""
    while isinstance(ROUND.next_step(table.state), NextStep):
        ROUND.go_on(table)
        table.state = ROUND.with_waiting(table.state)


def owed(battle: Battle) -> Iterator[Command]:
    """What has to be answered at once, in whatever step."""
    yield from exits.unasked(battle)
    yield from collisions.due(battle)
    yield from system_losses.owed_rolls(battle)
    yield from weapon_settings.owed_settings(battle)
    yield from special_moves(battle) if battle.on_sheets else ()


def new_turn(table: BattleTable, command: NewTurn) -> None:
    written = [key for key, ship in table.state.units.items() if ship.order]
    was_on_sheets = table.state.on_sheets
    ROUND.begin(table)
    if was_on_sheets:  # Orders that were written early stand.
        table.state = table.state.with_activities(dict.fromkeys(written, "done"))
    table.state = table.state.but(round=table.state.round + 1, order=())
    table.say("round", f"Turn {table.state.round} begins.", "ft.turn")
    units = {key: _refreshed(ship) for key, ship in table.state.units.items()}
    table.state = table.state.but(units=units)
    for group in table.state.groups.values():
        rested = group.but(target=None, in_combat=False, has_rolled=False, tied=0, strength=0)
        put(table, rested.but(struck=False, guns_only=False, in_dust=False))


def _refreshed(ship: Ship) -> Ship:
    if ship.used == _UNUSED and not any(s.fresh or s.recharging for s in ship.systems.values()):
        return ship
    systems = dict(ship.systems)
    for key, each in ship.systems.items():
        recharging = key in ship.used.systems and each.record.salvos == "recharges_and_launches"
        if each.fresh or each.recharging != recharging:
            systems[key] = each.but(fresh=0, recharging=recharging)
    return ship.but(used=_UNUSED, systems=systems)


def _what_it_means(sides: Sequence[str]) -> str:
    return f"Fire goes {', then '.join(reversed(sides))}; fighters and salvos the other way."


def roll_initiative(table: BattleTable, command: RollInitiative) -> None:
    battle = table.state
    rolls = {
        side: d6("ft.turn", side, battle.first_seat(side), "initiative", battle.sides[side].name)
        for side in battle.contenders()
    }
    _rank(table, initiative.roll_off(table, rolls, "ft.turn", _what_it_means))


def set_order(table: BattleTable, command: SetOrder) -> None:
    _rank(table, initiative.rank_by_referee(table, command, "ft.turn", _what_it_means))


def _rank(table: BattleTable, order: Sequence[str]) -> None:
    table.state = table.state.but(order=tuple(order))
    if table.state.step == "initiative":
        ROUND.go_on(table)


def wind_up(table: BattleTable) -> None:
    """Damage that is pending is marked, and a ship with only boarders aboard is taken."""
    for ship in table.state.units.values():
        if ship.pending != Harm():
            damage.mark_pending(table, ship)
        capture.check(table, ship.id)


def settle(table: BattleTable) -> None:
    """Work out what follows from the position, and store it, so that a view needs no rules."""
    reinforcements.bring_on(table)
    plotting.apply_table_setting(table)
    special.cancel_jumps(table)
    victory.note_the_table(table)
    vector = {side: table.state.moves_by_vector(side) for side in table.state.sides}
    at_rest = table.state.settings.turns_at_rest
    for ship in table.state.units.values():
        if (armed := ship.in_edition(table.state.settings.edition)) is not ship:
            put(table, armed)
        if ship.rolled:  # A weapon may have been fitted since.
            put(table, table.state.units[ship.id].with_arcs_rolled())
        if ship.turns_at_rest != at_rest:
            change(table, ship.id, turns_at_rest=at_rest)
        if ship.vector != vector[ship.side]:
            change(table, ship.id, vector=vector[ship.side], drift=None)
        if ship.place and ship.place.heading != ship.facing:
            change(table, ship.id, place=ship.place.but(heading=ship.facing))
    for group in table.state.groups.values():
        if group.edition != table.state.settings.edition:
            put(table, group.but(edition=table.state.settings.edition))
    sheet_tools.mark_orders_in(table)
    ROUND.settle(table)
