"""The tools of a game with just the sheets. Most are a step's own panel, opened at any moment."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from app.engine.battle.turns import Done
from app.engine.core.commands import GAME
from app.engine.panels import just_sheets
from app.engine.panels.attack_keys import gives_results
from app.engine.panels.base import Panel, Situation, items
from app.engine.panels.just_sheets import CommandButton, Giving, Tool, aimed, damage_pad
from app.engine.panels.result_keys import Switch
from app.engine.panels.selection import Selection
from app.rulesets.full_thrust.boarding import crossing
from app.rulesets.full_thrust.combat import results
from app.rulesets.full_thrust.combat.results import Damage, can_strike
from app.rulesets.full_thrust.craft import missile_fighters
from app.rulesets.full_thrust.offers.on_sheets import can_fight, can_repair
from app.rulesets.full_thrust.ordnance.salvos import loaded_launchers
from app.rulesets.full_thrust.panels import defending, flights, launching, ordering, summaries
from app.rulesets.full_thrust.panels.acting import Acting, Actor, load
from app.rulesets.full_thrust.panels.own_marks import checks_due
from app.rulesets.full_thrust.panels.results import damage_keys
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group, Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.registry import WEAPONS
from app.rulesets.full_thrust.turn import sheet_tools
from app.rulesets.full_thrust.turn.salvo_strike import SalvoStrike, strike_objections
from app.rulesets.full_thrust.turn.sheet_tools import RULE, RevealOrders, SendBoarders

Now = Situation[Battle]


def _acting(now: Now, key: str, tool: str = "") -> Acting:
    units = {unit.id: unit for unit in now.view.units}
    return Acting(now, now.choices_for(key), Actor(units[key], "", tool), units, ())


def _damage(now: Now, key: str) -> Selection:
    command = Damage(target=key, amount=0)
    keys = damage_keys(now, now.choices, command)
    return Selection(damage_pad(f"Damage to {now.battle.unit(key)}", RULE, command, keys))


def _attack(now: Now, key: str) -> Selection:
    battle, attacker = now.battle, now.battle.piece(key)
    assert attacker is not None
    ship = battle.units.get(key)
    guns = {k: ship.systems[k] for k in ship.ready(*WEAPONS)} if ship else {}
    one_shots = {k: gun.name for k, gun in guns.items() if gun.shots}
    spent = tuple(k for k in one_shots if k in items(now.choices, "spent"))
    switches = tuple(
        Switch("spent", k, f"Spend {name}", k in spent) for k, name in one_shots.items()
    )

    striker = battle.salvos.get(key) or battle.groups.get(key)
    attack = None
    if striker:
        attack = striker.attack if isinstance(striker, Group) else striker.record.attack

    def pad(target: str) -> Panel:
        command = Damage(unit=key, target=target, amount=0, spent=spent)
        keys = replace(damage_keys(now, now.choices, command, attack=attack), switches=switches)
        return damage_pad(f"{attacker} at {battle.unit(target)}", RULE, command, keys)

    enemies = [ship.id for ship in battle.in_sight() if ship.side != attacker.side]
    if striker:
        found = battle.in_sight()
        enemies = [s.id for s in found if not any(results.strike_objections(battle, striker, s))]
    return aimed(now, f"{attacker} attacks: pick a target", enemies, pad)


def _launch(now: Now, key: str) -> Selection:
    if group := now.battle.groups.get(key):
        return flights.missile_run(_acting(now, key), group)
    return launching.launchers(_acting(now, key), now.battle.unit(key))


def _strike(now: Now, key: str) -> Selection:
    battle, first = now.battle, now.battle.salvos[key]
    others = [s for s in battle.salvos.values() if s.seat == first.seat and s.id != key]

    def ways(target: str | None) -> Panel:
        ship = battle.units.get(target or "")
        if ship:
            aimed_ones = (each for each in others if not each.bursts_at_mark)
            more = [each for each in aimed_ones if not any(strike_objections(battle, each, ship))]
        else:
            more = [each for each in others if each.bursts_at_mark]
        joining = [each.id for each in more if each.id in items(now.choices, "with")]
        command = SalvoStrike(salvos=(key, *joining), target=target)
        return Giving(
            key=f"strike-{key}-{target}",
            actions={"Strike": command},
            heading=f"The {first} at {ship or 'its mark'}",
            rule=RULE,
            switches=tuple(
                Switch("with", each.id, f"With {each.name} {each.tag}", each.id in joining)
                for each in more
            ),
            buttons=("Strike",),
            note="Point defence and damage follow. Those that strike together share the point "
            "defence, and one threshold check.",
        )

    if first.target or first.bursts_at_mark:
        return Selection(ways(first.target))
    ships = [s.id for s in battle.in_sight() if not any(strike_objections(battle, first, s))]
    return aimed(now, f"Which ship has the {first} reached?", ships, ways)


def _board(now: Now, key: str) -> Selection:
    battle, ship = now.battle, now.battle.unit(key)

    def party(target: str) -> Panel:
        friendly = battle.unit(target).side == ship.side
        going = load(_acting(now, key), ship, "party", friendly=friendly)
        command = SendBoarders(unit=key, target=target, marines=going.marines, crew=going.crew)
        return Giving(
            key=f"boarders-{key}-{target}",
            shown=going.shown,
            actions={"Put them aboard": command},
            heading=f"From {ship} to {battle.unit(target)}",
            rule=RULE,
            parts=(going,),
            buttons=("Put them aboard",),
            note="Count only those who get across. Mark any who are lost on the way on the sheet.",
        )

    others = (s for s in battle.in_sight() if not any(crossing.boarding_objections(battle, s)))
    ids = [s.id for s in sorted(others, key=lambda s: s.side == ship.side) if s.id != key]
    return aimed(now, f"Boarders from {ship}: pick a ship", ids, party)


def _tools(now: Now) -> Iterable[Tool]:
    battle, seat = now.battle, now.viewer.seat
    ships = [ship for ship in battle.units.values() if seat in (None, ship.seat)]

    def those(able: Callable[[Ship], object], free: bool = True) -> list[str]:
        return [s.id for s in ships if able(s) and not (free and s.id in now.busy)]

    def of_ship(
        panel: Callable[[Acting, Ship], Selection], then: str = ""
    ) -> Callable[[str], Selection]:
        return lambda key: panel(_acting(now, key, then), battle.unit(key))

    hidden = {ship.id for ship in battle.units.values() if ship.hidden}
    salvos = [
        s for s in battle.salvos.values() if seat in (None, s.seat) and s.target not in hidden
    ]
    groups = [g for g in battle.groups.values() if seat in (None, g.seat) and battle.in_flight(g)]
    if gives_results(now):
        flying: list[Salvo | Group] = [*(g for g in groups if not g.struck), *salvos]
        attackers = those(lambda s: battle.in_command(s)) + [a.id for a in flying if can_strike(a)]
        afloat = those(battle.on_table, free=False)
        yield Tool("damage", "Damage", afloat, lambda key: _damage(now, key), "Which ship is hit?")
        yield Tool("attack", "Attack", attackers, lambda key: _attack(now, key), "Who attacks?")
    blank = those(lambda s: sheet_tools.takes_orders(battle, s) and not s.order, free=False)
    rest = CommandButton("The rest go straight on", Done(seat=seat))
    yield Tool("orders", "Orders", blank, of_ship(ordering.order_pad, "orders"), shortcut=rest)
    written = those(lambda s: s.order, free=False)
    yield Tool("change", "Change an order", written, of_ship(ordering.order_pad), "Whose order?")
    loaded = those(lambda s: any(loaded_launchers(battle, s)))
    loaded += [group.id for group in groups if missile_fighters.can_launch(battle, group)]
    yield Tool("launch", "Launch", loaded, lambda key: _launch(now, key), "Who launches?")
    ids = [each.id for each in salvos]
    yield Tool("strike", "Salvo’s strike", ids, lambda key: _strike(now, key), "Which salvo?")
    manned = those(lambda s: battle.settings.boarding and battle.on_table(s) and s.people(s.side))
    yield Tool("board", "Boarders", manned, lambda key: _board(now, key), "From which ship?")
    boarded = those(lambda s: can_fight(battle, s))
    yield Tool("fight", "Boarding fight", boarded, of_ship(defending.fight), "Aboard which ship?")
    broken = those(lambda s: can_repair(battle, s))
    yield Tool("repairs", "Repairs", broken, of_ship(defending.repair_plan), "On which ship?")


def play(now: Now) -> Selection:
    battle, buttons = now.battle, []
    if GAME not in now.busy and any(ship.order for ship in battle.in_sight()):
        note = next(sheet_tools.reveal_objections(battle), "")
        buttons.append(CommandButton("Reveal the orders", RevealOrders(), note))
    tools = list(_tools(now)) if now.acts else []
    return just_sheets.play(now, tools, buttons, summaries.summary, checks_due)
