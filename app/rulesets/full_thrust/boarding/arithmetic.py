"""The sums of a boarding fight. They take numbers, not ships."""

from app.engine.actions.dice import Roll
from app.rulesets.full_thrust.systems.beam_dice import as_beams, d6

CORE_SYSTEM_COVERS = 2
BFS_IN_A_SALVO = 6


def crew_to_spare(original: int, lost: int, sent: int) -> int:
    """board.crew-limit: how many more of its crew a ship may send against enemies."""
    return 0 if 2 * lost >= original else max(0, original // 2 - sent)


def fight_roll(ship_id: str, seat: str | None, side: str, title: str, fighters: int) -> Roll:
    """board.fight: a beam die for each BF, and screens do not count."""
    roll = d6("board.fight", ship_id, seat, f"fight-{side}", title, fighters)
    return as_beams(roll).but(success="casualty", plural="casualties")


def replaceable(casualties: int) -> int:
    """board.casualties: up to half, rounded up, of the casualties rolled."""
    return casualties - casualties // 2


def outnumbered(own: int, enemies: int) -> bool:
    return 0 < 2 * own <= enemies


def gives_up_on(marines_left: int) -> int:
    """board.morale: the highest face on which a side gives up."""
    return 2 if marines_left else 3
