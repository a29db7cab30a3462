"""How the review reads a game of Full Thrust."""

from collections.abc import Iterator, Sequence

from app.engine.actions.facts import Fact
from app.engine.battle.base_views import PieceView
from app.engine.core.words import Mention
from app.engine.report_stats import DEALT, TAKEN, Credit, ReportStats, UnitStatus
from app.rulesets.full_thrust.systems.registry import ORDNANCE
from app.rulesets.full_thrust.view import GroupView, SheetView, ShipView

COLUMNS = {
    DEALT: "damage that its weapons and salvos rolled, counting any past the last box",
    "Kills": "ships that it finished off",
    "Shot down": "kills rolled on craft, missiles and boarders bound for it, or in its dogfights",
    TAKEN: "armour and hull boxes that it lost",
    "Systems lost": "to threshold checks, needle beams and boarders, repaired or not",
}
LAUNCHED = {each.rule for each in ORDNANCE.values()}
FATES = {"left": "left the table", "jumped": "jumped out", "surrendered": "surrendered"}


def credit(facts: Sequence[tuple[int, Fact]]) -> Iterator[Credit]:
    launchers: dict[str, Mention] = {}
    attackers: dict[str, Mention] = {}
    struck: dict[str, int] = {}
    for version, fact in facts:
        amounts = fact.amounts
        match fact.kind, fact.actor, fact.target:
            case "launch", Mention() as ship, Mention() as salvo if LAUNCHED.intersection(
                fact.rules
            ):
                launchers[salvo.unit] = ship
            case "fire" | "strike", Mention() as attacker, Mention() as target:
                attacker = launchers.get(attacker.unit, attacker)
                yield Credit(attacker, DEALT, amounts.get("damage", 0))
                if amounts.get("damage") != 0:
                    attackers[target.unit], struck[target.unit] = attacker, version
            case "fire", None, Mention() as ship:
                attackers.pop(ship.unit, None)  # Damage that is given with no attacker.
            case "hazard", _, Mention() as ship:
                attackers.pop(ship.unit, None)
            case "defence", Mention() as ship, _:
                yield Credit(ship, "Shot down", amounts.get("kills", 0))
            case "dogfight", Mention() as starter, Mention() as enemy:
                yield Credit(starter, "Shot down", amounts.get("kills", 0))
                yield Credit(enemy, "Shot down", amounts.get("losses", 0))
            case "damage", _, Mention() as ship:
                yield Credit(ship, TAKEN, damage(fact) or 0)
                if struck.get(ship.unit, version) != version:
                    attackers.pop(ship.unit, None)
            case "pending", _, Mention() as ship:
                if struck.pop(ship.unit, version) != version:
                    attackers.pop(ship.unit, None)
            case "threshold" | "system", _, Mention() as ship:
                yield Credit(ship, "Systems lost", amounts.get("systems", 0))
            case "destroyed", _, Mention() as ship if "ft.hull" in fact.rules:
                if killer := attackers.get(ship.unit):
                    yield Credit(killer, "Kills", 1)
            case "correction", _, Mention() as ship if "marked" in fact.amounts:
                yield Credit(ship, TAKEN, fact.amounts["marked"])
                attackers.pop(ship.unit, None)
            case "correction", _, _ if len(fact.units) == 1:
                attackers.pop(fact.units[0], None)  # What the referee marks is nobody's doing.


def boarded(facts: Sequence[Fact]) -> Iterator[Mention | None]:
    """From the run in to the last round aboard. Friends count if they arrive for a fight."""
    fights = {
        (f.round, f.target.unit) for f in facts if f.target and f.kind in ("fight", "capture")
    }
    for fact in facts:
        of_boarding = any(rule.startswith("board.") for rule in fact.rules)
        match fact.kind, fact.target:
            case "board", Mention() as ship if (fact.round, ship.unit) in fights:
                yield ship
            case "board", Mention() as ship if fact.actor and fact.actor.side != ship.side:
                # A teleporter's line does not say whose its travellers are: they may be going home.
                yield None if "board.teleporter" in fact.rules else ship
            case "defence", _ if of_boarding and fact.amounts.get("kills") != 0:
                yield fact.actor
            case "fight" | "capture", _:
                yield fact.target
            case "system", _ if "board.casualties" in fact.rules:
                yield fact.target
            case _:
                yield None


def damage(fact: Fact) -> int | None:
    boxes = fact.amounts.get("armour", 0) + fact.amounts.get("hull", 0)
    return boxes if fact.kind == "damage" else None


def leads_to(cause: Fact, result: Fact) -> bool:
    if result.kind in ("capture", "leave"):
        return cause.kind == {"capture": "fight", "leave": "course"}[result.kind]
    blow = cause.kind in ("fire", "strike") and cause.amounts.get("damage") != 0
    same = cause.target and result.target and cause.target.unit == result.target.unit
    return blow and bool(same) and "ft.hull" in result.rules


def status(unit: PieceView) -> UnitStatus:
    if isinstance(unit, GroupView):
        fate = "wiped out" if unit.destroyed else ""
        return UnitStatus(unit.design, None, unit.record.size, fate, unit.destroyed, is_ship=False)
    assert isinstance(unit, ShipView)
    fate = "destroyed" if unit.destroyed else "a hulk" if unit.hulk else FATES.get(unit.fate, "")
    lost = unit.destroyed or unit.hulk or unit.fate == "surrendered"
    if isinstance(unit, SheetView):
        return UnitStatus(unit.design, unit.points, unit.hull, fate, lost, is_ship=True)
    return UnitStatus("", None, None, fate, lost, is_ship=True)


REPORT_STATS = ReportStats(
    topics={
        "Orders and initiative": {"order", "look", "initiative", "stance"},
        "Movement": {"course", "move", "leave", "ram", "jump"},
        "Terrain": {"terrain", "hazard"},
        "Fire": {"fire", "pending"},
        "Salvos and fighters": {
            "launch",
            "salvo",
            "strike",
            "engage",
            "dogfight",
            "defence",
            "land",
            "hangar",
        },
        "Damage": {"damage", "threshold", "system", "core", "crew", "destroyed", "hulk"},
        "Boarding": {"cross", "teleport", "board", "fight", "casualties", "capture"},
        "Repairs": {"repair", "regrow"},
    },
    routine={"order", "move", "done", "pending"},
    results={"damage", "threshold", "system", "crew", "casualties", "destroyed", "capture"},
    decisive={
        "destroyed": "Destroyed",
        "hulk": "Adrift",
        "capture": "Taken",
        "leave": "Out of the fight",
    },
    damage=damage,
    leads_to=leads_to,
    boarding_rounds={"fight"},
    columns=COLUMNS,
    credit=credit,
    boarded=boarded,
    status=status,
)
