"""With just the sheets, how the defenders share out their fire at a strike (ft.sheets)."""

from collections.abc import Collection, Iterator

from app.engine.actions.questions import Choice, Option
from app.engine.core.words import listed
from app.rulesets.full_thrust.combat import defence_plan
from app.rulesets.full_thrust.combat.batteries import Battery, assigned, batteries_of
from app.rulesets.full_thrust.combat.threats import Threat, guard_objections, hindrance, threats_to
from app.rulesets.full_thrust.state.arcs import with_arcs
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, use
from app.rulesets.full_thrust.state.craft import Salvo, victims
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.used import Guard
from app.rulesets.full_thrust.turn.stops import has_choice_of_defence

RULE = "ft.pds"

Guards = dict[str, Guard]


def share_out(table: BattleTable, later: Collection[Salvo]) -> None:
    """The app suggests, and each seat with a choice may change that. `later` are yet to strike."""
    defence_plan.assign_sensibly(table, spared=table.state.groups)
    battle = table.state
    for seat in battle.seats.values():
        ships = [ship for ship in battle.in_sight() if ship.seat == seat.id]
        if "defence" not in seat.standing and any(_has_choice(battle, s, later) for s in ships):
            _ask(table, ships[0], [ship.id for ship in ships if _threats(battle, ship)])


def _threats(battle: Battle, ship: Ship) -> dict[str, Threat]:
    return {key: each for key, each in threats_to(battle, ship).items() if key in battle.salvos}


def _has_choice(battle: Battle, ship: Ship, later: Collection[Salvo]) -> bool:
    """With closed sheets it goes by what others know, or the question would show what it has."""
    attacked = any(ship.id in victims(each) for each in battle.salvos.values())
    if battle.sheets == "closed":
        return attacked and not ship.paper
    if not (attacked or ship.place or ship.used.guard):  # Nothing says that it is near.
        return False
    threats = [*_threats(battle, ship).values()]
    more = any(each.side != ship.side and each.target in (None, ship.id) for each in later)
    return bool(threats and more) or has_choice_of_defence(battle, ship, threats)


def _plan(battle: Battle, ship: Ship) -> str:
    shots = [
        f"{len(keys)} × {with_arcs(battery.name, battery.arcs)} at {battle.salvos[key].tag}"
        for key, guard in ship.used.guard.items()
        for battery, keys in assigned(battle, ship, guard)
    ]
    return listed(shots) or "holding its fire"


def _ask(table: BattleTable, first: Ship, ship_ids: list[str]) -> None:
    """Of the seat whose first ship that is."""
    while True:
        battle = table.state
        ships = {f"change-{key}": battle.unit(key) for key in ship_ids}
        changes = [Option(id=key, label=f"Change {ship.name}") for key, ship in ships.items()]
        # Closed sheets ask even a seat with nothing to fire, and one option would be no question.
        nothing = [] if ships else [Option(id="none", label="Nothing can fire")]
        asking = Choice(
            rule=RULE,
            unit=first.id,
            purpose="share",
            seat=first.seat,
            text="Is the point defence shared out as you want it?",
            hint=" ".join(f"{ship.name}: {_plan(battle, ship)}." for ship in ships.values()),
            options=(Option(id="fire", label="Open fire"), *changes, *nothing),
        )
        if (said := table.choose(asking)) not in ships:
            return
        use(table, ships[said].id, guard=_by_hand(table, ships[said]))


def _steps(
    battle: Battle, ship: Ship, battery: Battery, guards: Guards, key: str
) -> Iterator[Guards]:
    """The assignment with none of that battery at that attacker, with one, and so on."""
    threats = threats_to(battle, ship)
    while not any(guard_objections(battle, ship, guards, threats)):
        yield guards
        guards = battery.one_more(guards, key)


def _by_hand(table: BattleTable, ship: Ship) -> Guards:
    battle, guards = table.state, Guards()
    for key, threat in _threats(battle, ship).items():
        for battery in batteries_of(battle, ship):
            if hindrance(battle, ship, battery, threat):
                continue
            steps = list(_steps(battle, ship, battery, guards, key))
            name = with_arcs(battery.name, battery.arcs)
            asking = Choice(
                rule=RULE,
                unit=ship.id,
                purpose=f"{battery.id}-at-{key}",
                seat=ship.seat,
                text=f"{name} of {ship}: how many fire at the {threat.attacker}?",
                options=tuple(Option(id=str(n), label=str(n)) for n in range(len(steps))),
                most=len(steps) - 1,
            )
            guards = steps[int(table.choose(asking))]
    return guards
