"""A ship that is to fire or teleport picks its target."""

from dataclasses import dataclass

from app.engine.battle.base_views import PieceView
from app.engine.battle.terrain import out_of_sight
from app.engine.panels.base import Panel, chosen, items
from app.engine.panels.selection import Preview, Selection
from app.engine.space import geometry
from app.rulesets.full_thrust.boarding import teleporters
from app.rulesets.full_thrust.boarding.teleporters import TELEPORTER_REACH, Teleport
from app.rulesets.full_thrust.combat import fire_control, measuring, targeting
from app.rulesets.full_thrust.combat.results import Damage
from app.rulesets.full_thrust.panels import results
from app.rulesets.full_thrust.panels.acting import Acting, Actor, AllDone, the_rest
from app.rulesets.full_thrust.panels.summaries import Target, target
from app.rulesets.full_thrust.panels.volley import range_and_arc, volley_at
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System


@dataclass(frozen=True, kw_only=True)
class Aim(Panel):
    template = "full_thrust/steps/fire.html"
    reach = TELEPORTER_REACH

    actor: Actor
    rest: AllDone | None
    everyone: AllDone | None
    begun: bool
    ready: list[System]
    firecons: int
    targets: list[Target]
    blocked: tuple[str, ...]
    links: list[PieceView]
    teleporters: int
    singly: bool
    missed: Damage | None


def aim(at: Acting, ship: Ship) -> Selection:
    battle = at.battle
    in_reach = list(targeting.targets(battle, ship)) if targeting.can_fire(battle, ship) else []
    others = [each for each in battle.in_sight() if each.id != ship.id]
    targets = measuring.nearest_first(ship, others if "anyway" in at.choices else in_reach)
    links = sorted(teleporters.links(battle, ship), key=lambda each: each.side == ship.side)
    ids = tuple(each.id for each in targets)
    if picked := chosen(at.choices, "target", ids):
        volley = volley_at(at, ship, battle.units[picked], not links, len(in_reach) > 1)
        return Selection(volley, target=picked, targets=ids)
    ready, singly = ship.ready("teleporter"), bool(items(at.choices, "singly"))
    used = tuple(ready[:1] if singly else ready)
    panel = Aim(
        key=f"aim-{ship.id}",
        actions={
            f"teleport:{each.id}": Teleport(unit=ship.id, target=each.id, teleporters=used)
            for each in links
        },
        actor=at.actor,
        rest=the_rest(at.now, "no more fire", ship.side),
        everyone=_everyone(at),
        begun=ship.used.begun == "fire",
        ready=[ship.systems[key] for key in targeting.usable_guns(ship)],
        firecons=fire_control.free_firecons(ship),
        targets=[
            target(at.units[each.id], range_and_arc(targeting.known_bearing(battle, ship, each)))
            for each in targets
        ],
        blocked=out_of_sight(battle, ship, _unlisted(ship, others, ids)),
        links=[at.units[each.id] for each in links],
        teleporters=len(ready),
        singly=singly,
        missed=results.nothing(at, ship) if in_reach else None,
    )
    rings = ((ship.place, TELEPORTER_REACH),) if ship.place and links and not targets else ()
    return Selection(panel, targets=ids, preview=Preview(rings=rings))


def _unlisted(ship: Ship, others: list[Ship], listed: tuple[str, ...]) -> list[Ship]:
    """The enemies in range that it has yet to fire at, but that are no targets."""
    far, known = targeting.farthest(ship), {*listed, *ship.used.targets}
    foes = (each for each in others if each.side != ship.side and each.id not in known)
    return [each for each in foes if geometry.within(ship.place, each.place, far)]


def _everyone(at: Acting) -> AllDone | None:
    """The referee ends the step for all sides in one tap, once most ships have had their turn."""
    waiting = [each for each in at.now.view.units if each.activity == "waiting"]
    done = sum(each.activity == "done" for each in at.now.view.units)
    late = done > len(waiting) and len({each.side for each in waiting}) > 1
    return the_rest(at.now, "no more fire") if late and at.now.viewer.is_referee else None
