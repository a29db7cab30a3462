"""Rolling the point defence that has been assigned, with what the tape has to settle (ft.pds)."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from app.engine.actions.dice import Roll, Rolled
from app.engine.actions.questions import Choice, Option
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.combat import damage
from app.rulesets.full_thrust.combat.batteries import Battery, assigned, can_defend, quarry_of
from app.rulesets.full_thrust.combat.threats import Threat, arcs_of, threat_to
from app.rulesets.full_thrust.state.armour import Harm
from app.rulesets.full_thrust.state.battle import BattleTable, put, use
from app.rulesets.full_thrust.state.craft import Attacker
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.defence import COVER_RANGE
from app.rulesets.full_thrust.systems.records import ARCS

TOO_FAR = 999
FIRE_CONTROLS_IN_AN_ADVANCED_ONE = 2


class Volley(NamedTuple):
    ship: Ship
    threat: Threat
    roll: Roll
    stray: int
    """The face that hurts the friend, if one can."""

    @property
    def as_thrown(self) -> Roll:
        """Where a face matters for itself, the pad cannot take just the result."""
        if not self.stray:
            return self.roll
        meanings = [self.roll.successes(score) for score in self.roll.scores]
        meanings[self.stray - 1] += ", and hits the friend"
        return self.roll.but(scores=(), again=(), meanings=tuple(meanings))

    def kills(self, rolled: Rolled) -> int:
        return sum(self.roll.score(die.face) for die in rolled.dice) if self.stray else rolled.score


class Guns:
    """All the ships that fire at some attackers. How far off each is, is asked once and first."""

    def __init__(self, table: BattleTable, attackers: Sequence[Attacker]) -> None:
        battle, self._table = table.state, table
        self._strays = Counter[tuple[str, str]]()
        self._gaps: dict[str, float] = {}
        for ship in battle.in_sight():
            marks = [each for each in attackers if each.id in ship.used.guard]
            if marks and can_defend(battle, ship):
                self._gaps[ship.id] = self._gap(ship, marks)
        self.ships: list[Ship] = []
        """Those that have fired."""

    def _gap(self, ship: Ship, marks: Sequence[Attacker]) -> float:
        battle = self._table.state
        threat = threat_to(battle, ship, marks[0])
        others: Sequence[Ship | Attacker] = threat.friends or marks[:1]
        if threat.own or (ship.place and others[0].place):
            return threat.gap
        guns = [b for each in marks for b, _ in assigned(battle, ship, ship.used.guard[each.id])]
        reach = max((each.defence.reach for each in guns), default=0)
        if not reach:
            return TOO_FAR
        options = [Option(id="yes", label=f"Within {COVER_RANGE} MU")]
        options += [Option(id="far", label=f"Within {reach} MU")] if reach > COVER_RANGE else []
        aided = any(each.defence.covers == "by_adfc" for each in guns)
        doing = f"{'covers' if threat.friends else 'fires at'} {listed(others, 'or')}"
        asking = Choice(
            rule="ft.pds",
            unit=ship.id,
            purpose="cover",
            seat=ship.seat,
            text=f"{ship} {doing}{' with its ADFC' if aided else ''}. How far apart are they?",
            options=(*options, Option(id="no", label="Too far")),
        )
        return {"yes": 0, "far": reach}.get(self._table.measure(asking), TOO_FAR)

    def _bearing(self, ship: Ship, attacker: Attacker, batteries: list[Battery]) -> list[Battery]:
        """By tape, arcs are told apart only as far as these batteries tell them apart."""
        if arcs_of(self._table.state, ship, attacker):
            return batteries
        alike: dict[tuple[bool, ...], list[str]] = {}
        for arc in ARCS:
            alike.setdefault(tuple(arc in each.arcs for each in batteries), []).append(arc)
        asking = Choice(
            rule="ft.pds",
            unit=ship.id,
            purpose=f"arc-{attacker.id}",
            seat=ship.seat,
            text=f"Which arc of {ship} is {attacker} in?",
            hint="A weapon that does not bear keeps its fire.",
            options=tuple(Option(id=arcs[0], label=listed(arcs, "or")) for arcs in alike.values()),
        )
        said = self._table.measure(asking)
        return [each for each in batteries if said in each.arcs]

    def _volleys(self, ship: Ship, attacker: Attacker) -> list[Volley]:
        battle, gap, found = self._table.state, self._gaps[ship.id], []
        able = [
            (battery, keys)
            for battery, keys in assigned(battle, ship, ship.used.guard[attacker.id])
            if gap <= battery.defence.reach and battery.kills.of(quarry_of(attacker))
        ]
        bearing = self._bearing(ship, attacker, [battery for battery, _ in able])
        for battery, keys in (each for each in able if each[0] in bearing):
            defence, threat = battery.defence, threat_to(battle, ship, attacker)
            if gap > COVER_RANGE:
                keys = tuple(k for k in dict.fromkeys(keys) if k not in ship.used.systems)
            self._use_up(ship.id, keys * (defence.shots if gap > COVER_RANGE else 1))
            roll = battery.roll(battle.settings, ship, attacker, len(keys))
            stray = defence.stray if threat.friends else 0
            found += [Volley(ship, threat, roll, stray)] if keys else []
        return found

    def _use_up(self, ship_id: str, keys: Sequence[str]) -> None:
        def needs_fire_control(ship: Ship) -> bool:
            """ft.phaser: a second shot is what tells its use as an ADS from that as a PDS."""
            again = (key for key, count in Counter(ship.used.systems).items() if count > 1)
            defences = (ship.systems[key].record.defence for key in again if key in ship.systems)
            return any(each and each.with_advanced_fire_control for each in defences)

        table, before = self._table, self._table.state.unit(ship_id)
        ship = use(table, ship_id, *filter(None, keys))
        if needs_fire_control(ship) and not needs_fire_control(before):
            ship = use(
                table, ship_id, firecons=ship.used.firecons + FIRE_CONTROLS_IN_AN_ADVANCED_ONE
            )
        put(table, ship.after_firing(filter(None, keys)))

    def use_up_on(self, attacker: Attacker) -> list[Volley]:
        """All that is assigned to it, and can fire, has then fired."""
        ships = map(self._table.state.unit, self._gaps)
        return [v for s in ships if attacker.id in s.used.guard for v in self._volleys(s, attacker)]

    def fire_at(self, attacker: Attacker, others: Sequence[Roll] = ()) -> int | None:
        """The kills, with those of any other dice that are thrown at it. None if nothing fires."""
        table, volleys = self._table, self.use_up_on(attacker)
        if not (volleys or others):
            return None
        self.ships = [*{each.ship.id: each.ship for each in volleys}.values()]
        thrown = table.throw_together([*(each.as_thrown for each in volleys), *others])
        for volley, rolled in zip(volleys, thrown, strict=False):
            if strays := sum(die.face == volley.stray for die in rolled.dice):
                self._strays[self._friend_of(volley), volley.roll.rule] += strays
        kills = sum(volley.kills(rolled) for volley, rolled in zip(volleys, thrown, strict=False))
        return kills + sum(each.score for each in thrown[len(volleys) :])

    def _friend_of(self, volley: Volley) -> str:
        ship, friends = volley.ship, volley.threat.friends
        asking = Choice(
            rule=volley.roll.rule,
            unit=ship.id,
            purpose="friend",
            seat=ship.seat,
            text=f"Which friend in the burst is nearest to {ship}?",
            options=tuple(Option(id=s.id, label=s.name, note=s.tag) for s in friends),
        )
        return friends[0].id if ship.place else self._table.measure(asking)

    def hurt_friends(self) -> None:
        """Once all is rolled, so that the friend still has what it defends itself with."""
        for (ship_id, rule), strays in self._strays.items():
            friend = self._table.state.unit(ship_id)
            text = f"{friend} is hit by {counted(strays, 'shot')} of its friends: {strays} damage."
            self._table.say("strike", text, rule, target=friend, damage=strays)
            damage.suffer(self._table, ship_id, Harm(on_armour=strays))
