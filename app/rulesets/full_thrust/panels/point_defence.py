"""Point defence: what each ship's batteries fire at, with the odds of what gets through."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.base_views import PieceView
from app.engine.core.words import counted, listed
from app.engine.panels.base import Panel, Situation, Written
from app.rulesets.full_thrust.combat.batteries import NO_GUARD, Battery, batteries_of
from app.rulesets.full_thrust.combat.point_defence import Assign, assignment
from app.rulesets.full_thrust.combat.threats import Threat, guard_objections, hindrance, threats_to
from app.rulesets.full_thrust.odds import live
from app.rulesets.full_thrust.panels.acting import AllDone, done_for
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group, Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.used import Guard
from app.rulesets.full_thrust.systems.records import ARCS
from app.rulesets.full_thrust.view import SalvoView


class Dial(NamedTuple):
    """How many shots of one battery are fired at one attacker."""

    id: str
    label: str
    note: str
    spoken: str
    firing: int
    can_rise: bool


class Row(NamedTuple):
    attacker: str
    note: str
    on_paper: bool
    """The ship that it is bound for has its damage marked on paper."""
    odds: live.Arrival | None
    dials: list[Dial]


@dataclass(frozen=True, kw_only=True)
class Batteries(Panel):
    template = "full_thrust/steps/defence.html"

    ships: list[tuple[PieceView, list[Row]]]
    gives_up_fire: bool
    """Some weapon on these dials could be fired at ships instead."""
    rest: AllDone


class _Card:
    """One ship's assignment, and the commands that change it by one shot."""

    def __init__(self, battle: Battle, ship: Ship, actions: dict[str, Written | str]) -> None:
        self.battle, self.ship, self.actions = battle, ship, actions
        self.threats = threats_to(battle, ship)
        self.batteries = batteries_of(battle, ship)
        self.guards = {key: each for key, each in ship.used.guard.items() if key in self.threats}

    def _objection(self, guards: Mapping[str, Guard]) -> str:
        return next(guard_objections(self.battle, self.ship, guards, self.threats), "")

    def _one_more(self, battery: Battery, key: str) -> Assign | str:
        """With none to spare, it is taken from wherever there are most."""
        guards = self.guards
        if not (objection := self._objection(more := battery.one_more(guards, key))):
            return assignment(self.ship, more)
        donors = (name for name, each in guards.items() if name != key and battery.firing(each))
        for donor in sorted(donors, key=lambda name: -battery.firing(guards[name])):
            moved = battery.one_more(battery.one_fewer(guards, donor), key)
            if not self._objection(moved):
                return assignment(self.ship, moved)
        return objection

    def _dial(self, battery: Battery, threat: Threat) -> Dial:
        ship, attacker = self.ship, threat.attacker
        key = f"{ship.id}:{attacker.id}:{battery.id}"
        firing = battery.firing(self.guards.get(attacker.id, NO_GUARD))
        self.actions[f"{key}:more"] = more = self._one_more(battery, attacker.id)
        self.actions[f"{key}:less"] = (
            assignment(ship, battery.one_fewer(self.guards, attacker.id))
            if firing
            else "None is firing at it."
        )
        arcs = " ".join(battery.arcs) if battery.arcs != ARCS else ""
        note = arcs or (f"{len(battery.shots)} left" if battery.defence.one_shot else "")
        name = f"{battery.name} ({arcs})" if arcs else battery.name
        spoken = f"{name} of {ship.name} at {attacker.name} {attacker.tag}"
        return Dial(key, battery.name, note, spoken, firing, isinstance(more, Assign))

    def dials(self, threat: Threat) -> list[Dial]:
        """One that has come not to bear stays while it has a shot to take back."""
        guard = self.guards.get(threat.attacker.id, NO_GUARD)
        return [
            self._dial(each, threat)
            for each in self.batteries
            if each.firing(guard) or not hindrance(self.battle, self.ship, each, threat)
        ]


def _size(threat: Threat, counted_bfs: int) -> str:
    attacker = threat.attacker
    if isinstance(attacker, Group):
        return f"{attacker.free_craft} craft"
    if isinstance(attacker, Salvo):
        if attacker.record.burst:
            return f"strength {attacker.strength}"
        return (
            counted(attacker.strength or 0, attacker.record.noun) if attacker.record.to_hit else ""
        )
    return counted(counted_bfs, "BF") if counted_bfs else ""


def _bound_for(card: _Card, threat: Threat) -> str:
    if threat.own:
        return ""
    able = [b.defence for b in card.batteries if not hindrance(card.battle, card.ship, b, threat)]
    aided = not threat.friends or all(each.covers == "by_adfc" for each in able)
    whom = f"at {listed(each.name for each in threat.friends)}" if threat.friends else "unengaged"
    return f"{whom}, {'by ADFC ' if aided else ''}within {max(each.reach for each in able)} MU"


def batteries(now: Situation[Battle], ships: Sequence[Ship]) -> Panel:
    battle, units = now.battle, {unit.id: unit for unit in now.view.units}
    crossing = {each.id: each.aboard for each in now.view.salvos if isinstance(each, SalvoView)}
    actions: dict[str, Written | str] = {}
    firing_at: dict[str, list[Ship]] = {}
    for guarding in battle.in_sight():
        for attacker_id in guarding.used.guard:
            firing_at.setdefault(attacker_id, []).append(guarding)

    def row(card: _Card, threat: Threat) -> Row:
        attacker, victim = threat.attacker, next(iter(threat.friends), card.ship)
        notes = (
            _size(threat, len(crossing.get(attacker.id, ()))),
            _bound_for(card, threat),
        )
        among, odds = firing_at.get(attacker.id, []), None
        if battle.odds:
            odds = live.after_point_defence(battle, now.viewer, attacker, among, victim)
        note = " ".join(filter(None, notes))
        if attacker.side == card.ship.side:
            note = " · ".join(filter(None, ("from its own side", note)))
        return Row(str(attacker), note, victim.paper, odds, card.dials(threat))

    first_the_chosen = sorted(ships, key=lambda each: each.id != now.choices.get("unit"))
    cards = [_Card(battle, ship, actions) for ship in first_the_chosen]
    return Batteries(
        key="defence",
        ships=[(units[c.ship.id], [row(c, each) for each in c.threats.values()]) for c in cards],
        actions=actions,
        gives_up_fire=any(each.defence.worth for card in cards for each in card.batteries),
        rest=AllDone(done_for(now), "", "Open fire →"),
    )
