"""What point defence leaves of an attacker, and what each of the four ways across delivers."""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import ceil
from typing import Literal, NamedTuple

from app.engine.actions.dice import Roll
from app.engine.core.position import Seat
from app.engine.core.words import counted
from app.engine.odds import exact
from app.engine.odds.exact import Chances
from app.rulesets.full_thrust.boarding.arithmetic import BFS_IN_A_SALVO
from app.rulesets.full_thrust.combat.batteries import pooled
from app.rulesets.full_thrust.combat.point_defence import lock_on_roll
from app.rulesets.full_thrust.craft.role import CRAFT_IN_A_GROUP
from app.rulesets.full_thrust.shipyard import costs
from app.rulesets.full_thrust.shipyard.catalogue import commission
from app.rulesets.full_thrust.state.battle import Battle, Side
from app.rulesets.full_thrust.state.craft import Attacker, BoardingParty, Group, Salvo
from app.rulesets.full_thrust.state.designs import Craft, Design, Part
from app.rulesets.full_thrust.state.settings import Settings
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import as_beams, d6

Way = Literal["own", "torpedo", "shuttle", "teleporter"]
SHUTTLES = Craft(role="shuttle")
USUAL = Settings()
NO_ONES_SALVO = Salvo(id="", name="", tag="", side="", seat="", source="", reach=0)
BARE_HULL = Design(design="Hull", mass=1, hull=1)


class Outfit(NamedTuple):
    """The marines and what carries them, by ft.build. The hull that holds them is left out."""

    gear: str
    mass: int
    points: int


def getting_through(attacker: Attacker, bfs: int, defence: Iterable[Roll]) -> Chances:
    """ft.pds: the missiles, craft or boarders that are left after these rolls."""
    if isinstance(attacker, Salvo) and attacker.strength is None:
        coming = exact.scores(lock_on_roll(attacker))
    elif isinstance(attacker, Salvo):
        coming = exact.certainly(attacker.strength or 0)
    else:
        coming = exact.certainly(attacker.free_craft if isinstance(attacker, Group) else bfs)
    return left_after(coming, tuple(map(exact.scores, defence)))


@lru_cache(maxsize=1024)
def left_after(coming: Chances, defence: tuple[Chances, ...]) -> Chances:
    kills = exact.total(defence)
    return exact.followed(coming, lambda number: exact.left_of(number, kills))


def teleported(bfs: int, teleporters: int) -> Chances:
    """board.teleporter"""
    return exact.capped(exact.scores(as_beams(d6("", "", None, "", "", teleporters))), bfs)


@lru_cache(maxsize=1024)
def delivered(way: Way, bfs: int, pds: int, teleporters: int) -> Chances:
    """In one turn. The BFs and the point defence are spread evenly over salvos or groups."""
    if way == "teleporter":
        return teleported(bfs, teleporters)
    waves = _waves(way, bfs)
    shares = zip(_spread(bfs, waves), _spread(pds, waves), strict=True)
    return exact.total(landed(stand_in(way), *share) for share in shares)


def past_pds(settings: Settings, attacker: Attacker, bfs: int, pds: int) -> Chances:
    """What so many point-defence systems leave of it."""
    roll = pooled(settings, "pds").roll(settings, _ship(), attacker, pds)
    return getting_through(attacker, bfs, [roll] if pds else [])


def landed(craft: Attacker, bfs: int, pds: int, settings: Settings = USUAL) -> Chances:
    """Of those aboard one salvo, group or party. Empty craft are lost first."""
    return exact.capped(past_pds(settings, craft, bfs, pds), bfs)


def outfit(way: Way, bfs: int, teleporters: int, teleporter_points: int) -> Outfit:
    part, noun = {
        "own": (None, ""),
        "torpedo": (Part(kind="rack", boarding=True), "rack"),
        "shuttle": (Part(kind="hangar", craft=SHUTTLES), "hangar"),
        "teleporter": (Part(kind="teleporter"), "teleporter"),
    }[way]
    number = teleporters if way == "teleporter" else _waves(way, bfs)
    parts = {str(n): part for n in range(number)} if part else {}
    fitted = BARE_HULL.but(marines=bfs, parts=parts)
    dearer = (teleporter_points - costs.TELEPORTER_POINTS) * number if way == "teleporter" else 0
    return Outfit(
        counted(number, noun) if part else "nothing",
        costs.mass_used(fitted) - costs.mass_used(BARE_HULL),
        costs.points(fitted) - costs.points(BARE_HULL) + dearer,
    )


def _waves(way: Way, bfs: int) -> int:
    return ceil(bfs / {"torpedo": BFS_IN_A_SALVO, "shuttle": CRAFT_IN_A_GROUP}.get(way, bfs))


def _spread(number: int, shares: int) -> list[int]:
    return [number // shares + (share < number % shares) for share in range(shares)]


@cache
def stand_in(way: Way) -> Attacker:
    """One that belongs to no game, since the rules make their rolls for a piece."""
    nameless = dict.fromkeys(("id", "name", "tag", "side", "seat"), "")
    if way == "torpedo":
        return NO_ONES_SALVO.but(boarding=True)
    if way == "shuttle":
        group = {"type": SHUTTLES, "carrier": "", "hangar": "", "endurance": SHUTTLES.endurance}
        return Group.model_validate(nameless | group)
    return BoardingParty.model_validate(nameless | {"source": "", "target": "", "aboard": ()})


@cache
def _ship() -> Ship:
    battle = Battle(sides={"": Side(id="", name="", colour=0)}, seats={})
    return commission(battle, BARE_HULL, Seat(id="", name="", side=""), "")
