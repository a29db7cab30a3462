"""The position as a viewer sees it. It reads stored values, and runs no rule."""

from typing import Annotated, Literal

from pydantic import PlainSerializer, SerializeAsAny

from app.engine.battle import base_views
from app.engine.core.model import Frozen, seen_as
from app.engine.core.position import SETUP, Viewer
from app.engine.core.words import counted
from app.engine.report_stats import HINDSIGHT
from app.rulesets.full_thrust.craft.role import CraftRole
from app.rulesets.full_thrust.movement.notation import helm
from app.rulesets.full_thrust.state.armour import WornLayer, land, layer_name
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import BoardingParty, Group, Salvo
from app.rulesets.full_thrust.state.designs import Orientation
from app.rulesets.full_thrust.state.factors import Factor
from app.rulesets.full_thrust.state.orders import Move, Order, Sortie
from app.rulesets.full_thrust.state.settings import Settings
from app.rulesets.full_thrust.state.ships import Fate, Ship
from app.rulesets.full_thrust.state.systems import Condition, System
from app.rulesets.full_thrust.state.used import Guard
from app.rulesets.full_thrust.systems.own_weapon import OwnWeapon
from app.rulesets.full_thrust.systems.records import Arc
from app.rulesets.full_thrust.systems.registry import ROLES, Kind, OrdnanceId, Role


class SystemView(Frozen):
    """What the API says of a system."""

    name: str
    kind: Kind
    rating: int
    arcs: tuple[Arc, ...]
    condition: Condition
    hits: int
    loads: int
    turns_left: int
    recharging: bool
    variant: str
    advanced: bool
    turret: str
    facing: Arc | None
    reach: int
    weapon: OwnWeapon | None
    """Its rules, if a user wrote them."""
    shots_left: int
    """Of a weapon that can run out."""


def _system(system: System) -> SystemView:
    return seen_as(SystemView, system)


class LayerView(WornLayer):
    name: str
    pending: int

    @property
    def growing(self) -> list[bool]:
        """For each box, those crossed out first, whether it is one that grows back."""
        lost = [False] * self.dead + [True] * self.healing
        whole = [True] * (self.regrowing - len(lost))
        lost += [False] * (self.lost - len(lost))
        return lost + whole + [False] * (self.left - len(whole))


class OrderView(Frozen):
    helm: str
    launch: tuple[Sortie, ...]
    recover: bool
    shroud: bool
    active: bool
    fields_off: bool
    roll: bool
    ftl: bool
    ram: str | None
    mounts: dict[str, str]
    illegal: str
    as_written: bool


class ShipView(base_views.PieceView):
    """What anyone can tell of a ship by watching the table."""

    kind: Literal["ship"] = "ship"
    fate: Fate
    hulk: bool
    prize: bool
    objectives: tuple[str, ...]
    speed: int
    course: int
    drift: float | None
    vector: bool
    toward: str
    """Its direction of travel as a course, where that is not the way that it faces."""
    move: Move | None
    order_seen: bool
    shrouded: bool
    rolled: bool
    jumping: bool
    orientation: Orientation
    boarded: bool
    aboard: tuple[Factor, ...]
    """On a closed sheet, only those who have people there know who else is."""


class SheetView(ShipView):
    design: str
    notes: str
    hidden: bool
    paper: bool
    mass: int
    points: int
    hull: int
    hull_rows: tuple[int, ...]
    markers: tuple[int, ...]
    armour: int
    armour_left: int
    armour_pending: int
    layers: tuple[LayerView, ...]
    """Innermost first. There are none if its armour is one layer that does not regrow."""
    hull_pending: int
    spared: bool
    flew_into: str | None
    checks_due: int
    thrust: int
    screens: int
    stealth: int
    stealth_hull: int
    aft_blind: bool
    """It cannot attack through its aft arc at present."""
    crew: int
    crew_lost: int
    crew_sent: int
    systems: dict[str, Annotated[System, PlainSerializer(_system)]]
    """The stored ones, shared: a fleet has thousands, and a page draws few of them."""
    fired: tuple[str, ...]
    guard: dict[str, Guard]
    effects: tuple[str, ...]
    """What now hinders it most, in a few words each."""
    order: OrderView | None = None
    """Only for its own side, and for a referee who has looked."""
    threshold_targets: tuple[int, ...]
    """As they are printed beside each row but the last."""


class GroupView(base_views.PieceView):
    """Its `hull_left` is its craft."""

    kind: Literal["group"] = "group"
    role: Role
    design: str
    carrier: str
    flying: bool
    target: str | None
    endurance: int | None
    ready_in: int
    torpedoes_spent: bool
    armed_as: Role | None
    escorting: str | None
    aboard: tuple[Factor, ...]

    @property
    def record(self) -> CraftRole:
        return ROLES[self.role]


class SalvoView(base_views.SalvoView):
    """A salvo, or a party that crosses on its own."""

    name: str
    source: str
    aboard: tuple[Factor, ...]
    ordnance: OrdnanceId | None = None
    strength: int | None = None
    """Of what has no lock-on die: the missiles or the strength that it now has."""
    burst: int = 0
    """The radius of the burst, if it is to go off at its mark."""
    caught: tuple[str, ...] = ()
    """What that burst has yet to strike, once it has been measured."""


class SideView(base_views.SideView):
    movement: str | None


class BattleView(base_views.BaseBattleView):
    settings: Settings
    units: tuple[SerializeAsAny[ShipView | GroupView], ...]
    salvos: tuple[SalvoView, ...]


def _effects(ship: Ship) -> tuple[str, ...]:
    effects, out = [], 0
    for system in (each for each in ship.systems.values() if each.hits):
        if system.record.core:
            left = f", {counted(system.turns_left, 'turn')}" if system.turns_left else ""
            effects.append(f"{system.name} out{left}")
        elif system.kind == "drive":
            effects.append(f"thrust {system.thrust}")
        else:
            out += 1
    return (*effects, f"{counted(out, 'system')} out") if out else tuple(effects)


def _boarded(ship: Ship) -> bool:
    return any(bf.side != ship.side for bf in ship.aboard)


def _from_outside(ship: Ship, with_people: bool) -> ShipView:
    aboard = ship.aboard if with_people else ()
    return seen_as(
        ShipView, ship, closed=True, hull_left=None, boarded=_boarded(ship), aboard=aboard
    )


def _layers(ship: Ship) -> tuple[LayerView, ...]:
    after = zip(ship.layers, land(ship.layers_left, ship.pending).left, strict=True)
    return tuple(
        LayerView(**dict(layer), name=layer_name(n, len(ship.layers)), pending=layer.left - left)
        for n, (layer, left) in enumerate(after)
    )


def _sheet(ship: Ship, order: Order | None, settings: Settings) -> SheetView:
    armour, hull = ship.boxes_for(ship.pending)
    return seen_as(
        SheetView,
        ship,
        closed=False,
        boarded=_boarded(ship),
        armour_pending=armour,
        hull_pending=hull,
        layers=_layers(ship) if ship.layers else (),
        threshold_targets=tuple(map(settings.threshold, range(1, len(ship.hull_rows)))),
        aft_blind=settings.blinds_aft(ship.used.thrust),
        order=order and seen_as(OrderView, order, helm=helm(order)),
        fired=ship.used.systems,
        guard=ship.used.guard,
        effects=_effects(ship),
    )


def _group(group: Group, readable: bool, escorted: Ship | None) -> GroupView:
    return seen_as(
        GroupView,
        group,
        hull_left=group.craft,
        destroyed=not group.craft,
        closed=not readable,
        stowed=not (group.flying and group.craft),
        role=group.type.role,
        design=group.type.name + (f", armed as {group.role.name}" if group.armed_as else ""),
        escorting=escorted and escorted.id,
        endurance=group.endurance if readable else None,
        aboard=group.aboard if readable else (),
    )


def _salvo(
    battle: Battle, salvo: Salvo | BoardingParty, with_load: bool, unseen: set[str]
) -> SalvoView:
    target = None if salvo.target in unseen else salvo.target
    name = salvo.name.partition(" from ")[0] if salvo.source in unseen else salvo.name
    aboard = salvo.aboard if with_load else ()
    seen = seen_as(SalvoView, salvo, name=name, target=target, aboard=aboard)
    if isinstance(salvo, BoardingParty):
        return seen
    burst, vector = salvo.record.burst, all(map(battle.moves_by_vector, battle.sides))
    return seen.but(
        ordnance=salvo.record.id,
        strength=None if salvo.strength is None else salvo.left,
        burst=burst.reach(battle.settings.edition, vector) if burst and not salvo.homes else 0,
        caught=tuple(key for key in salvo.caught or () if key not in unseen),
    )


def see_battle(
    battle: Battle, busy: frozenset[str], viewer: Viewer, once: base_views.Once = base_views.afresh
) -> BattleView:
    own, referee = battle.side_of(viewer), viewer.is_referee

    def insider(side: str) -> bool:
        return referee or side == own

    def reads(side: str) -> bool:
        return battle.sheets == "open" or insider(side)

    # A seat sees to its damaged ships first, so from outside all of its ships finish together.
    repairing = battle.in_sight() if battle.step == "repairs" else ()
    unfinished = {ship.seat for ship in repairing if ship.activity == "waiting"}

    def ship_view(ship: Ship) -> ShipView:
        privy = ship.side == own or (referee and ship.order_seen) or viewer is HINDSIGHT
        if privy or reads(ship.side):
            order = ship.order if privy else None
            return once(
                ("sheet", ship.id, order is None), lambda: _sheet(ship, order, battle.settings)
            )
        if ship.activity == "done" and ship.seat in unfinished:
            ship = ship.but(activity="waiting")
        return _from_outside(ship, bool(own and ship.people(own)))

    # A hidden ship is in view from declaring its attack, though the position says so only after.
    declared = {k: s.but(hidden=False) for k, s in battle.units.items() if k in busy and s.hidden}
    # Until the game begins, any ship may yet be hidden.
    ships = {
        key: ship_view(ship)
        for key, ship in (battle.units | declared).items()
        if insider(ship.side) or not (ship.hidden or battle.step == SETUP)
    }
    unseen = battle.units.keys() - ships.keys()
    groups = [
        _group(
            group.but(target=None) if group.target in unseen else group,
            reads(group.side),
            battle.escorted(group),
        )
        for group in battle.groups.values()
        if group.flying or (group.carrier in ships and reads(group.side))
    ]
    crossing: list[Salvo | BoardingParty] = [*battle.salvos.values(), *battle.parties.values()]
    return seen_as(
        BattleView,
        battle,
        **base_views.in_common(battle, SideView, ships, set(filter(reads, battle.sides))),
        units=(*ships.values(), *groups),
        salvos=tuple(_salvo(battle, each, reads(each.side), unseen) for each in crossing),
    )
