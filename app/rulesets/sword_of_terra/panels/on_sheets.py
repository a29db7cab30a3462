"""The tools of a game with just the sheets: results, salvos and boarding actions."""

from collections.abc import Callable, Iterable

from app.engine.battle.base_views import PieceView
from app.engine.battle.results import MOST_DAMAGE
from app.engine.core.words import counted
from app.engine.panels import just_sheets
from app.engine.panels.attack_keys import gives_results
from app.engine.panels.base import Panel, Situation
from app.engine.panels.just_sheets import ChecksDue, CommandButton, Giving, Tool, aimed, damage_pad
from app.engine.panels.selection import Selection
from app.rulesets.sword_of_terra.boarding import parties, transfers
from app.rulesets.sword_of_terra.combat import attacks
from app.rulesets.sword_of_terra.combat.results import Damage
from app.rulesets.sword_of_terra.panels import boarding, launching, pieces, sending
from app.rulesets.sword_of_terra.panels.acting import Acting, Heading
from app.rulesets.sword_of_terra.panels.results import damage_keys
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import ARCS, Unit
from app.rulesets.sword_of_terra.turn.sheet_tools import RollEffects, SalvoStrike, strike_objections
from app.rulesets.sword_of_terra.view import SheetView

RULE = "terra.sheets"
Now = Situation[Battle]


def checks_due(ship: PieceView) -> ChecksDue | None:
    if not (isinstance(ship, SheetView) and ship.checks_due) or ship.destroyed or ship.hidden:
        return None
    due = ship.checks_due
    rolls = [CommandButton(f"Roll {counted(due, 'effect')}", RollEffects(unit=ship.id, count=due))]
    rolls += [CommandButton("Just 1", RollEffects(unit=ship.id))] if due > 1 else []
    why = f"has lost {counted(due, 'Hull Point')} past its Threshold"
    return ChecksDue(ship, why, tuple(rolls))


def _pad(now: Now, heading: str, command: Damage) -> Panel:
    target = now.battle.target(command.target or "")
    heavy = isinstance(target, Unit) and not target.is_wing
    return damage_pad(heading, RULE, command, damage_keys(now.choices, command, MOST_DAMAGE, heavy))


def _damage(now: Now, key: str) -> Selection:
    return Selection(_pad(now, f"Damage to {now.battle.unit(key)}", Damage(target=key, amount=0)))


def _attack(now: Now, key: str) -> Selection:
    battle, unit = now.battle, now.battle.unit(key)

    def pad(target: str) -> Panel:
        command = Damage(unit=key, target=target, amount=0)
        return _pad(now, f"{unit} at {battle.target(target)}", command)

    targets = [each.id for each in attacks.targets(battle, unit.side)]
    return aimed(now, f"{unit} attacks: pick a target", targets, pad)


def _at_a_ship(
    now: Now, tab: str, panel: Callable[[Acting, Heading, Unit], Panel]
) -> Callable[[str], Selection]:
    def opened(key: str) -> Selection:
        battle, unit, seen = now.battle, now.battle.unit(key), dict(just_sheets.seen_pieces(now))
        acting = Acting(now, unit, now.choices_for(key), seen)

        def at(target: str) -> Panel:
            heading = Heading(acting.sheet(unit), seen[target], (tab,), tab, None)
            return panel(acting, heading, battle.unit(target))

        found = attacks.targets(battle, unit.side)
        ships = [each.id for each in found if isinstance(each, Unit) and not each.is_wing]
        if tab == "send":
            ships = [each.id for each in transfers.friends_of(battle, unit)]
        return aimed(now, f"{unit}: pick a {'friend' if tab == 'send' else 'target'}", ships, at)

    return opened


def _strike(now: Now, key: str) -> Selection:
    salvo = now.battle.salvos[key]
    ways = {arc.capitalize(): SalvoStrike(salvo=key, arc=arc) for arc in ARCS}
    panel = Giving(
        key=f"strike-{key}",
        actions=ways,
        heading=f"The {salvo} at {now.battle.unit(salvo.target)}",
        rule=RULE,
        buttons=tuple(ways),
        note="Which of its target’s arcs did it come in on?",
    )
    return Selection(panel)


def _tools(now: Now) -> Iterable[Tool]:
    battle, seat = now.battle, now.viewer.seat
    own = [unit for unit in battle.units.values() if seat in (None, unit.seat)]
    free = (unit for unit in own if unit.id not in now.busy)
    able = [unit for unit in free if not any(attacks.attacker_objections(battle, now.busy, unit))]
    if gives_results(now):
        afloat = [unit.id for unit in own if battle.takes_part(unit)]
        yield Tool("damage", "Damage", afloat, lambda key: _damage(now, key), "Which unit is hit?")
        armed = [unit.id for unit in able]
        yield Tool("attack", "Attack", armed, lambda key: _attack(now, key), "Who attacks?")
    loaded = [unit.id for unit in able if attacks.ready_launchers(unit)]
    yield Tool("launch", "Launch", loaded, _at_a_ship(now, "launch", launching.launch), "Who?")
    salvos = (s for s in battle.salvos.values() if seat in (None, s.seat) and battle.in_sight(s))
    flying = [each.id for each in salvos if not any(strike_objections(each))]
    yield Tool("strike", "Salvo’s strike", flying, lambda key: _strike(now, key), "Which salvo?")
    manned = [unit.id for unit in able if not any(parties.boarder_objections(unit))]
    yield Tool("board", "Board", manned, _at_a_ship(now, "board", boarding.party), "Who boards?")
    senders = [unit.id for unit in able if any(transfers.friends_of(battle, unit))]
    yield Tool("send", "Send marines", senders, _at_a_ship(now, "send", sending.sending), "Whose?")


def play(now: Now) -> Selection:
    tools = list(_tools(now)) if now.acts else []
    return just_sheets.play(now, tools, (), pieces.summary, checks_due)
