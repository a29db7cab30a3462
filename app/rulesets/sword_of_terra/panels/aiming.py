"""A unit that attacks: its targets, and which kinds of attack it can make on the one picked."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.terrain import out_of_sight
from app.engine.core.words import counted
from app.engine.panels.base import Panel, chosen
from app.engine.panels.selection import Selection
from app.rulesets.sword_of_terra.boarding import parties, transfers
from app.rulesets.sword_of_terra.combat import attacks, measuring
from app.rulesets.sword_of_terra.combat.reach import TargetIndex, targets_in_reach, ways_to_attack
from app.rulesets.sword_of_terra.combat.results import Damage
from app.rulesets.sword_of_terra.panels import boarding, firing, launching, results, sending
from app.rulesets.sword_of_terra.panels.acting import Acting, Group, Heading, Seen
from app.rulesets.sword_of_terra.panels.pieces import Chips, Hull, effects_of, hull_of
from app.rulesets.sword_of_terra.state.units import Salvo, Unit, Weapon
from app.rulesets.sword_of_terra.view import SalvoView, SheetView

LINES_LOOKED_BACK = 12


class Target(NamedTuple):
    piece: Seen
    hull: Hull | None
    note: str
    sighted: str


@dataclass(frozen=True, kw_only=True)
class Aim(Panel):
    template = "sword_of_terra/aim.html"

    unit: SheetView
    anyway: str | None
    objection: str
    groups: tuple[Group, ...]
    weapons: tuple[Weapon, ...]
    boards: bool
    missed: Damage | None
    effects: Chips
    targets: tuple[Target, ...]
    blocked: tuple[str, ...]
    friends: tuple[Seen, ...]
    """Those that it could send marines to."""
    passed_over: tuple[Seen, list[str]] | None
    """The ship that fired last, if it has something left."""


def unspent(unit: Unit) -> list[str]:
    weapons = [weapon.name for key, weapon in unit.weapons.items() if attacks.ready(unit, key)]
    return weapons if any(parties.boarder_objections(unit)) else [*weapons, "marines"]


def _targets(acting: Acting) -> dict[str, tuple[str, ...]]:
    """Each with the kinds of attack that could be made on it. On the map, the nearest is first."""
    battle, unit, anyway = acting.battle, acting.unit, "anyway" in acting.choices
    found: Iterable[Unit | Salvo]
    if unit.place and not anyway:
        found = _nearest_first(unit, targets_in_reach(TargetIndex(battle), unit))
        return {each.id: tuple(ways_to_attack(battle, unit, each)) for each in found}
    usable = [weapon for key, weapon in unit.weapons.items() if anyway or attacks.ready(unit, key)]
    able = {
        "fire": any(not weapon.is_launcher for weapon in usable),
        "launch": any(weapon.is_launcher for weapon in usable),
        "board": unit.marines and (anyway or not any(parties.boarder_objections(unit))),
    }
    at_ships, at_others = tuple(tab for tab in able if able[tab]), ("fire",) if able["fire"] else ()
    found = attacks.targets(battle, unit.side)
    if anyway:
        found = [*found, *battle.salvos.values(), *filter(battle.afloat, battle.units.values())]
    return {
        each.id: tabs
        for each in _nearest_first(unit, found)
        if (tabs := at_ships if isinstance(each, Unit) and not each.is_wing else at_others)
        if each is not unit
    }


def _blocked(acting: Acting, listed: Container[str]) -> tuple[str, ...]:
    """Of those that would be targets on an empty table."""
    battle, unit = acting.battle, acting.unit
    if not (unit.place and battle.terrain):
        return ()
    in_reach = targets_in_reach(TargetIndex(battle.but(terrain={})), unit)
    return out_of_sight(battle, unit, (each for each in in_reach if each.id not in listed))


def _nearest_first(unit: Unit, targets: Iterable[Unit | Salvo]) -> list[Unit | Salvo]:
    return sorted(targets, key=lambda target: measuring.range_to(unit, target) or 0)


def _listed(acting: Acting, key: str) -> Target:
    piece, hull, note = acting.seen[key], None, ""
    if isinstance(piece, SheetView):
        armor = "" if piece.kind == "wing" else f"/{piece.armor_side}/{piece.armor_aft}"
        hull = hull_of(piece)
        note = f"Target Number {piece.target_number} · Armor {piece.armor_fore}{armor}"
    elif isinstance(piece, SalvoView):
        note = counted(piece.missiles, "missile")
        if not acting.unit.place and (quarry := acting.seen.get(piece.target or "")):
            note = f"{piece.missiles} {'at' if piece.arrived else 'chasing'} {quarry.name}"
    sighted = firing.sighted(acting.unit, acting.battle.target(key)) if acting.unit.place else ""
    return Target(piece, hull, note, sighted)


def _passed_over(acting: Acting, free: dict[str, Unit]) -> tuple[Seen, list[str]] | None:
    recent = reversed(acting.situation.recent[-LINES_LOOKED_BACK:])
    last = free.get(next((f.units[0] for f in recent if f.kind == "fire" and f.units), ""))
    if last and last is not acting.unit and last.has_attacked and (left := unspent(last)):
        return acting.seen[last.id], left
    return None


def attack(acting: Acting, objection: str, free: dict[str, Unit]) -> Selection:
    unit, choices, targets = acting.unit, acting.choices, _targets(acting)
    sheet, anyway = acting.sheet(unit), choices.get("anyway")
    panel: Panel
    if key := chosen(choices, "target", targets):
        target, tabs = acting.battle.target(key), targets[key]
        tab = chosen(choices, "tab", tabs) or tabs[0]
        heading = Heading(sheet, acting.seen[key], tabs, tab, anyway)
        if isinstance(target, Salvo) or tab == "fire":
            panel = firing.volley(acting, heading, target)
        else:
            panel = (launching.launch if tab == "launch" else boarding.party)(
                acting, heading, target
            )
        return Selection(panel, target=key, targets=tuple(targets))
    friends = [each.id for each in transfers.friends_of(acting.battle, unit)]
    if key := chosen(choices, "target", friends):
        heading = Heading(sheet, acting.seen[key], ("send",), "send", anyway)
        return Selection(sending.sending(acting, heading, acting.battle.unit(key)), target=key)
    in_turn, fires = unit.id in free, any("fire" in tabs for tabs in targets.values())
    panel = Aim(
        key=f"aim-{unit.id}",
        shown={"unit": unit.id},
        unit=sheet,
        anyway=anyway,
        objection=objection,
        groups=acting.groups(),
        weapons=tuple(w for k, w in sheet.weapons.items() if not in_turn or attacks.ready(unit, k)),
        boards=in_turn and not any(parties.boarder_objections(unit)),
        missed=results.nothing(acting) if in_turn and fires else None,
        effects=effects_of(sheet),
        targets=tuple(_listed(acting, key) for key in targets),
        blocked=_blocked(acting, targets),
        friends=tuple(acting.seen[key] for key in friends),
        passed_over=_passed_over(acting, free),
    )
    return Selection(panel, targets=tuple(targets))
