"""The choices on a referee's or a player's page, for the one unit that is selected.

A page remembers what has been tapped so far as *picks*: unit, target, range and so on. They come
from an address bar, so one that makes no sense is taken as not yet picked.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pydantic import ValidationError

from app.engine.dice import Roll
from app.engine.geometry import distance, shown
from app.engine.model import once_for, until_changed, without
from app.engine.plotting import Sketch, point_at
from app.engine.position import Viewer
from app.engine.typed import complaint
from app.rulesets.sword_of_terra import (
    attacks,
    boarding,
    boarding_missions,
    boarding_ratio,
    fire,
    pilot,
    sighting,
)
from app.rulesets.sword_of_terra.battle import Battle
from app.rulesets.sword_of_terra.boarding import Board
from app.rulesets.sword_of_terra.catalogue import DESIGNS
from app.rulesets.sword_of_terra.fire import Bearing, Fire, Mode, Shot
from app.rulesets.sword_of_terra.movement import Move, Plot, plot, track
from app.rulesets.sword_of_terra.reach import ways_to_attack
from app.rulesets.sword_of_terra.salvos import Launch, launch_objections
from app.rulesets.sword_of_terra.settings import VALUE_NAMES
from app.rulesets.sword_of_terra.turns import lurking, on_turn, turn_objections
from app.rulesets.sword_of_terra.units import ARCS, FACINGS, LAPSES, Arc, Facing, Salvo, Unit

Picks = Mapping[str, str]
MODES: tuple[Mode, ...] = ("each", "spread", "focused")


@dataclass
class Course:
    written: str
    plot: Plot
    unreadable: str
    short_by: float = 0
    """How far from the point that was picked it ends."""
    leaves: bool = False


@dataclass
class Gun:
    shot: Shot
    ready: int
    modes: tuple[Mode, ...]
    objection: str
    power: int
    to_hit: Roll
    to_pierce: Roll | None
    alone: Fire
    just_one: Fire | None


@dataclass
class Volley:
    bands: dict[float, str]
    arcs: dict[Arc, int]
    """How many weapons bear in each arc. Empty where the arc is known, or does not matter."""
    bearing: Bearing
    facing: Facing | None
    guns: list[Gun]
    missing: str
    command: Fire
    band: float | None = None
    """The far edge of the band that the range is in."""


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
    outcomes: list[boarding_ratio.Outcome]


@dataclass
class Desk:
    unit: str | None = None
    objection: str = ""
    """Why the selected unit may not act now, if the referee picked it anyway."""
    free: list[str] = field(default_factory=list)
    """The viewer's units that may act now."""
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
    sketch: Sketch = field(default_factory=Sketch)

    designs = DESIGNS
    lapses = LAPSES
    value_names = VALUE_NAMES


def lay_out(battle: Battle, busy: frozenset[str], picks: Picks, viewer: Viewer) -> Desk:
    referee, seat = viewer.is_referee, viewer.seat
    acts = referee or (seat and battle.players != "watch")
    if battle.result or battle.step not in ("move", "attack") or not acts:
        return Desk()

    def own(units: Iterable[Unit]) -> list[Unit]:
        return [unit for unit in units if referee or unit.seat == seat]

    waiting, hidden = map(own, _free_to_act(battle, busy))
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
    desk.objection = next(turn_objections(battle, busy, unit, battle.step), "")
    picks = picks if picks.get("unit") == unit.id else {}
    if battle.step == "move":
        desk.sketch = point_at(battle, picks) if unit.place else Sketch()
        if "leg" in picks or unit.place:
            desk.course = _course(battle, unit, picks, desk.sketch)
    else:
        _aim(desk, battle, unit, picks)
    return desk


@once_for
def _free_to_act(battle: Battle, busy: frozenset[str]) -> tuple[list[Unit], list[Unit]]:
    """Those on turn, and those in hiding."""
    return on_turn(battle, busy), [unit for unit in lurking(battle) if unit.id not in busy]


@until_changed
def _has_fired(unit: Unit) -> bool:
    guns = [key for key, weapon in unit.weapons.items() if not weapon.is_launcher]
    return any(gun in unit.used.shots for gun in guns) if guns else unit.has_attacked


@until_changed
def _unspent(unit: Unit) -> list[str]:
    weapons = [weapon.name for key, weapon in unit.weapons.items() if attacks.ready(unit, key)]
    return weapons + ["marines"] * (not any(boarding.boarder_objections(unit)))


def _course(battle: Battle, unit: Unit, picks: Picks, sketch: Sketch) -> Course:
    """The path to a point on the map; or whatever is in the box, with one more leg or one fewer."""
    typed, leg = picks.get("f.legs", "").strip(" ,"), picks.get("leg", "")
    written = typed.rpartition(",")[0] if leg == "back" else ", ".join(filter(None, (typed, leg)))
    if unit.place and sketch.point:
        written = pilot.jotted(pilot.path_to(unit, unit.place, sketch.point))
    try:
        legs = Move.model_validate({"unit": unit.id, "legs": written}).legs
    except ValidationError as error:
        return Course(written, plot(unit, ()), complaint(error))
    course = Course(written, plot(unit, legs), "")
    if unit.place:
        sketch.paths, sketch.rings = [track(unit.place, legs)], [(unit.place, unit.thrust)]
        end = sketch.paths[0][-1]
        course.short_by, course.leaves = (
            distance(end, sketch.point or end),
            not battle.field.holds(end),
        )
    return course


def _sighted(unit: Unit, target: Unit | Salvo) -> str:
    bearing, facing = fire.known_bearing(unit, target), sighting.facing_struck(unit, target)
    if bearing.range is None:
        return ""
    arc = [f"{bearing.arc}"] * (not unit.is_wing)
    return " ".join([f"{shown(bearing.range)}″", *arc]) + f", on its {facing}" * bool(facing)


def _aim(desk: Desk, battle: Battle, unit: Unit, picks: Picks) -> None:
    anyway = "anyway" in picks
    guns = [key for key, weapon in unit.weapons.items() if not weapon.is_launcher]
    launchers = [key for key in unit.weapons if key not in guns]
    can_fire = bool(guns if anyway else attacks.ready_guns(unit))
    can_launch = bool(launchers if anyway else attacks.ready_launchers(unit))
    can_board = bool(unit.marines) and (anyway or not any(boarding.boarder_objections(unit)))

    def tabs(target: Unit | Salvo) -> list[str]:
        ship = isinstance(target, Unit) and not target.is_wing
        if unit.place and not anyway:
            return list(ways_to_attack(battle, unit, target))
        return (
            ["fire"] * can_fire
            + ["launch"] * (ship and can_launch)
            + ["board"] * (ship and can_board)
        )

    enemies = attacks.targets(battle, unit.side)
    targets = {each.id: each for each in enemies if (can_fire and not unit.place) or tabs(each)}
    if anyway:
        others: list[Unit | Salvo] = [
            *battle.salvos.values(),
            *filter(battle.afloat, battle.units.values()),
        ]
        targets |= {each.id: each for each in others if each is not unit and tabs(each)}
    desk.targets = list(targets)
    if unit.place:
        desk.targets.sort(key=lambda key: sighting.range_to(unit, targets[key]) or 0)
        desk.sketch.notes = {key: _sighted(unit, each) for key, each in targets.items()}
    if (target := targets.get(picks.get("target", ""))) is None:
        return
    desk.target, desk.tabs = target.id, tabs(target)
    desk.tab = picks["tab"] if picks.get("tab") in desk.tabs else desk.tabs[0]
    if desk.tab == "fire":
        desk.volley = _volley(battle, unit, target, guns, picks)
    elif isinstance(target, Unit) and desk.tab == "launch":
        for key in launchers:
            known = sighting.arc_to(unit, target, [key])
            arc = None if known else attacks.arcs_of(unit, key)[0]
            command = Launch(unit=unit.id, weapon=key, target=target.id, arc=arc)
            faults = (
                *launch_objections(unit, key, target),
                *attacks.arc_objections(unit, key, known),
            )
            desk.launches.append((command, faults[0] if faults else ""))
    elif isinstance(target, Unit):
        desk.party = _party(battle, unit, target, picks)


def _volley(
    battle: Battle, unit: Unit, target: Unit | Salvo, guns: list[str], picks: Picks
) -> Volley:
    ready = attacks.ready_guns(unit) or guns
    if unit.place and target.place:
        return _plotted_volley(battle, unit, target, guns, picks)
    bearing = fire.known_bearing(unit, target)
    bands: dict[float, str] = {}
    arcs: dict[Arc, int] = {}
    missing = ""
    if bearing.arc is None:
        bands = fire.range_bands(unit, ready)
        picked = (far for far in bands if len(bands) == 1 or f"{far:g}" == picks.get("range"))
        bearing = Bearing(next(picked, None), None)
        if any(attacks.arcs_of(unit, gun) != ARCS for gun in ready):
            reach = [gun for gun in ready if unit.weapons[gun].range >= (bearing.range or 0)]
            arcs = {arc: sum(arc in attacks.arcs_of(unit, gun) for gun in reach) for arc in ARCS}
            only = [arc for arc in ARCS if arcs[arc]]
            arc = next((arc for arc in ARCS if arc == picks.get("arc")), None)
            bearing = Bearing(bearing.range, arc or (only[0] if len(only) == 1 else None))
        missing = "range" if bearing.range is None else "arc" if arcs and not bearing.arc else ""
    facing = next((facing for facing in FACINGS if facing == picks.get("facing")), None)
    if isinstance(target, Unit) and target.is_wing:
        facing = "fore"
    command = Fire(unit=unit.id, target=target.id, facing=facing, **bearing._asdict())
    rows = [_gun(battle, unit, target, gun, command, picks) for gun in guns]
    shots = tuple(row.shot for row in rows if not row.objection)
    return Volley(
        bands, arcs, bearing, facing, rows, missing, command.but(shots=shots), bearing.range
    )


def _plotted_volley(
    battle: Battle, unit: Unit, target: Unit | Salvo, guns: list[str], picks: Picks
) -> Volley:
    """The map's answers are filled in. The command carries only those that have been overruled."""
    known, bands = fire.known_bearing(unit, target), fire.range_bands(unit, guns)
    struck = sighting.facing_struck(unit, target)
    band = next((far for far in bands if far >= (known.range or 0)), None)
    told = Fire(
        unit=unit.id,
        target=target.id,
        range=next(
            (far for far in bands if f"{far:g}" == picks.get("range") and far != band), None
        ),
        arc=next((arc for arc in ARCS if arc == picks.get("arc") != known.arc), None),
        facing=next((each for each in FACINGS if each == picks.get("facing") != struck), None),
    )
    bearing = Bearing(known.range if told.range is None else told.range, told.arc or known.arc)
    facing = next((each for each in FACINGS if each == (told.facing or struck or "fore")), None)
    seen = told.but(facing=facing, **bearing._asdict())
    rows = [_gun(battle, unit, target, gun, seen, picks) for gun in guns]
    for row in rows:
        row.alone = told.but(shots=row.alone.shots)
        row.just_one = row.just_one and told.but(shots=row.just_one.shots)
    command = told.but(shots=tuple(row.shot for row in rows if not row.objection))
    arcs = {} if unit.is_wing else dict.fromkeys(ARCS, 1)
    return Volley(bands, arcs, bearing, facing, rows, "", command, told.range or band)


def _gun(battle: Battle, unit: Unit, target: Unit | Salvo, gun: str, at: Fire, picks: Picks) -> Gun:
    ready, bearing = attacks.ready(unit, gun), Bearing(at.range, at.arc)
    whole = fire.is_battery(battle, unit, gun) and ready == attacks.standing(unit, gun) > 1
    modes = (MODES if isinstance(target, Unit) else MODES[:2]) if whole else ()
    shot = Shot(weapon=gun, mode=next((m for m in modes if m == picks.get(f"mode-{gun}")), "each"))
    pierce = None
    if isinstance(target, Unit) and at.facing:
        pierce = fire.to_pierce(unit, shot, 1, target, fire.stronger_facing(target, at.facing))
    splits = ready > 1 and not fire.is_battery(battle, unit, gun)
    return Gun(
        shot=shot,
        ready=ready,
        modes=modes,
        objection=next(fire.shot_objections(battle, unit, shot, target, bearing), ""),
        power=unit.weapons[gun].power + fire.focus(unit, shot),
        to_hit=fire.to_hit(unit, shot, target),
        to_pierce=pierce,
        alone=at.but(shots=(shot,)),
        just_one=at.but(shots=(shot.but(count=1),)) if splits else None,
    )


def _party(battle: Battle, unit: Unit, target: Unit, picks: Picks) -> Party:
    sizes = range(1, min(unit.marines, boarding.LARGEST_PARTY) + 1)
    marines = next((size for size in sizes if str(size) == picks.get("party")), sizes[-1])
    party = Party(marines, [], [])
    for command in boarding.ways_to_board(battle, unit, target, marines):
        objections = (
            *boarding.boarded_objections(target),
            *boarding.party_objections(battle, unit, target, command),
        )
        objection = objections[0] if objections else ""
        if command.mission is None:
            party.ways.append(Way(command, boarding.ratio_roll(unit, target, marines), objection))
            party.outcomes = [
                boarding_ratio.outcome(marines, target.marines, n) for n in range(1, 7)
            ]
        else:
            roll = boarding.mission_roll(battle, unit, target, marines, command.mission)
            kills = boarding_missions.raid_kills(battle.settings, marines, target.marines)
            losses = boarding_missions.failure_losses(battle.settings, command.mission, marines)
            party.ways.append(Way(command, roll, objection, kills, losses))
    return party
