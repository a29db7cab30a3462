"""The choices on a referee's or a player's page, for the one unit that is selected.

A page remembers what has been tapped so far as *picks*: unit, target, range and so on. They come
from an address bar, so one that makes no sense is taken as not yet picked.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.engine.actions.dice import Roll
from app.engine.battle.plotting import MapOverlay, point_at
from app.engine.battle.turns import by_seat
from app.engine.core.model import once_for, until_changed, without
from app.engine.core.position import Viewer
from app.rulesets.sword_of_terra.boarding import assault, missions, ratio_table
from app.rulesets.sword_of_terra.boarding.assault import Board
from app.rulesets.sword_of_terra.combat import attacks, measuring
from app.rulesets.sword_of_terra.combat.reach import TargetIndex, targets_in_reach, ways_to_attack
from app.rulesets.sword_of_terra.ordnance.salvos import Launch, launch_objections
from app.rulesets.sword_of_terra.panels.firing import Volley, sighted, volley_of
from app.rulesets.sword_of_terra.panels.moving import Course, course_of
from app.rulesets.sword_of_terra.shipyard.catalogue import DESIGNS
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import LAPSES, Salvo, Unit
from app.rulesets.sword_of_terra.turn.activation import turn_objections
from app.rulesets.sword_of_terra.turn.steps import ROUND

Picks = Mapping[str, str]


@dataclass
class Way:
    command: Board
    roll: Roll
    objection: str
    if_it_works: int = 0
    if_it_fails: int = 0


@dataclass
class Party:
    marines: int
    ways: list[Way]
    outcomes: list[ratio_table.Outcome]


@dataclass
class Desk:
    unit: str | None = None
    objection: str = ""
    """Why the selected unit may not act now, if the referee picked it anyway."""
    free: list[str] = field(default_factory=list)
    """The viewer's units that may act now."""
    settled: list[str] = field(default_factory=list)
    """Those that have finished but can be picked again, which in this game none can."""
    lurking: list[str] = field(default_factory=list)
    """Those of them that are hidden."""
    blind: bool = False
    """The target's sheet is closed, so no number that comes from it may be shown."""
    up_next: list[str] = field(default_factory=list)
    unspent: dict[str, list[str]] = field(default_factory=dict)
    """What each unit of the side on turn has yet to use."""
    course: Course | None = None
    targets: list[str] = field(default_factory=list)
    target: str | None = None
    tabs: list[str] = field(default_factory=list)
    tab: str = ""
    volley: Volley | None = None
    launches: list[tuple[Launch, str]] = field(default_factory=list)
    party: Party | None = None
    sketch: MapOverlay = field(default_factory=MapOverlay)

    designs = DESIGNS
    lapses = LAPSES


def lay_out(battle: Battle, busy: frozenset[str], picks: Picks, viewer: Viewer) -> Desk:
    referee, seat = viewer.is_referee, viewer.seat
    acts = referee or (seat and battle.players != "watch")
    if battle.result or battle.step not in ("move", "attack") or not acts:
        return Desk()
    waiting, hidden = _free_to_act(battle, busy).get(seat, ([], []))
    if not (referee or waiting or hidden):
        return Desk(blind=battle.sheets == "closed")
    picks = picks if referee else without(picks, "anyway")
    # A ship that has fired is passed over, though it stays free to use whatever it has left.
    fresh = [u for u in waiting if battle.settings.turns == "unit" or not _has_fired(u)]
    free = [*waiting, *hidden]
    if referee:
        free += (u for u in battle.units.values() if u.activity == "waiting" or "anyway" in picks)
    unit = next((u for u in free if u.id == picks.get("unit")), fresh[0] if fresh else None)
    desk = Desk(
        up_next=[each.id for each in fresh if each is not unit],
        free=[each.id for each in (*hidden, *waiting)],
        lurking=[each.id for each in (*hidden, *waiting) if each.hidden],
        blind=battle.sheets == "closed" and not referee,
    )
    if battle.step == "attack":
        desk.unspent = {each.id: _unspent(each) for each in (*waiting, *hidden)}
    if unit is None:
        return desk
    desk.unit = unit.id
    desk.objection = next(turn_objections(battle, busy, unit), "")
    picks = picks if picks.get("unit") == unit.id else {}
    if battle.step == "move":
        desk.sketch = point_at(battle, picks) if unit.place else MapOverlay()
        if "leg" in picks or unit.place:
            desk.course = course_of(battle, unit, picks, desk.sketch)
    else:
        _aim(desk, battle, unit, picks)
    return desk


@once_for
def _free_to_act(battle: Battle, busy: frozenset[str]) -> dict[str | None, list[list[Unit]]]:
    """Those on turn, and those in hiding: by seat, and under None all."""
    return by_seat(ROUND.on_turn(battle, busy), ROUND.in_hiding(battle, busy))


@until_changed
def _has_fired(unit: Unit) -> bool:
    guns = [key for key, weapon in unit.weapons.items() if not weapon.is_launcher]
    return any(gun in unit.used.shots for gun in guns) if guns else unit.has_attacked


@until_changed
def _unspent(unit: Unit) -> list[str]:
    weapons = [weapon.name for key, weapon in unit.weapons.items() if attacks.ready(unit, key)]
    return weapons + ["marines"] * (not any(assault.boarder_objections(unit)))


def _aim(desk: Desk, battle: Battle, unit: Unit, picks: Picks) -> None:
    anyway = "anyway" in picks
    guns = [key for key, weapon in unit.weapons.items() if not weapon.is_launcher]
    launchers = [key for key in unit.weapons if key not in guns]
    can_fire = bool(guns if anyway else attacks.ready_guns(unit))
    can_launch = bool(launchers if anyway else attacks.ready_launchers(unit))
    can_board = bool(unit.marines) and (anyway or not any(assault.boarder_objections(unit)))

    def tabs(target: Unit | Salvo) -> list[str]:
        ship = isinstance(target, Unit) and not target.is_wing
        if unit.place and not anyway:
            return list(ways_to_attack(battle, unit, target))
        return (
            ["fire"] * can_fire
            + ["launch"] * (ship and can_launch)
            + ["board"] * (ship and can_board)
        )

    if unit.place and not anyway:
        targets = {each.id: each for each in targets_in_reach(TargetIndex(battle), unit)}
    else:
        enemies = attacks.targets(battle, unit.side)
        targets = {each.id: each for each in enemies if can_fire or tabs(each)}
    if anyway:
        others: list[Unit | Salvo] = [
            *battle.salvos.values(),
            *filter(battle.afloat, battle.units.values()),
        ]
        targets |= {each.id: each for each in others if each is not unit and tabs(each)}
    desk.targets = list(targets)
    if unit.place:
        desk.targets.sort(key=lambda key: measuring.range_to(unit, targets[key]) or 0)
        desk.sketch.notes = {key: sighted(unit, each) for key, each in targets.items()}
    if (target := targets.get(picks.get("target", ""))) is None:
        return
    desk.target, desk.tabs = target.id, tabs(target)
    desk.tab = picks["tab"] if picks.get("tab") in desk.tabs else desk.tabs[0]
    if desk.tab == "fire":
        desk.volley = volley_of(battle, unit, target, guns, picks)
    elif isinstance(target, Unit) and desk.tab == "launch":
        for key in launchers:
            known = measuring.arc_to(unit, target, [key])
            arc = None if known else attacks.arcs_of(unit, key)[0]
            command = Launch(unit=unit.id, weapon=key, target=target.id, arc=arc)
            faults = (
                *launch_objections(unit, key, target),
                *attacks.arc_objections(unit, key, known),
            )
            desk.launches.append((command, faults[0] if faults else ""))
    elif isinstance(target, Unit):
        desk.party = _party(battle, unit, target, picks)


def _party(battle: Battle, unit: Unit, target: Unit, picks: Picks) -> Party:
    sizes = range(1, min(unit.marines, assault.LARGEST_PARTY) + 1)
    marines = next((size for size in sizes if str(size) == picks.get("party")), sizes[-1])
    party = Party(marines, [], [])
    for command in assault.ways_to_board(battle, unit, target, marines):
        objections = (
            *assault.boarded_objections(target),
            *assault.party_objections(battle, unit, target, command),
        )
        objection = objections[0] if objections else ""
        if command.mission is None:
            party.ways.append(Way(command, assault.ratio_roll(unit, target, marines), objection))
            party.outcomes = [ratio_table.outcome(marines, target.marines, n) for n in range(1, 7)]
        else:
            roll = assault.mission_roll(battle, unit, target, marines, command.mission)
            kills = missions.raid_kills(battle.settings, marines, target.marines)
            losses = missions.failure_losses(battle.settings, command.mission, marines)
            party.ways.append(Way(command, roll, objection, kills, losses))
    return party
