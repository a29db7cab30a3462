"""When a carrier launches and recovers, for both of which it has to hold its course."""

from typing import NamedTuple

from app.engine.captain.plane import where
from app.rulesets.full_thrust.captain import armament, boarders, flights
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.craft import hangars
from app.rulesets.full_thrust.craft.fighters import ATTACK_RANGE
from app.rulesets.full_thrust.craft.flying import SECONDARY_MOVE
from app.rulesets.full_thrust.movement.orders import Launching
from app.rulesets.full_thrust.state.ships import Ship

A_SORTIE = 0.15
"""For each group, as a share of its carrier: what it will give up to hold its course."""


class Work(NamedTuple):
    gain: float
    reason: str
    launch: tuple[Launching, ...] = ()
    recover: bool = False


def hangar_work(now: Situation, ship: Ship) -> Work | None:
    if not ship.working("hangar"):
        return None
    ready, each = hangars.ready_groups(now.battle, ship), A_SORTIE * now.worth(ship)
    launch = [Launching(group=g.id) for g in ready if not g.is_shuttle and now.foes]
    gain, reason = each * len(launch), "It holds its course to launch its fighters."
    for group in [g for g in ready if g.is_shuttle][:1]:
        reach = group.type.speed // 2 + SECONDARY_MOVE + ATTACK_RANGE
        parties = (
            (boarders.best_party(now, ship, foe, group.craft, lost=lost), foe)
            for foe in now.near(where(ship), reach)
            for lost in [armament.shot_down(foe, "craft") / 2]
        )
        party, foe = max(parties, key=lambda each: each[0], default=(boarders.Party(0), ship))
        if party.gain > 0:
            launch.append(Launching(group=group.id, marines=party.marines, crew=party.crew))
            gain, reason = gain + party.gain, f"It holds its course to send shuttles at {foe.name}."
    recover = hangars.can_recover(now.battle, ship) and any(
        flights.wants_to_land(now, group)
        and group.place
        and abs(where(group) - now.bound_for(ship)) < group.type.speed + hangars.LANDING_RANGE - 1
        for group in hangars.homecomers(now.battle, ship)
        if group.carrier == ship.id
    )
    if launch:
        return Work(gain, reason, tuple(launch), recover)
    return Work(each / 2, "It holds its course to land its craft.", (), True) if recover else None
