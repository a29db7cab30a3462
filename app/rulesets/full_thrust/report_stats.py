"""How the review reads a game of Full Thrust."""

from collections.abc import Iterator, Sequence

from app.engine.actions.facts import Fact
from app.engine.battle.base_views import PieceView
from app.engine.core.words import Mention, mentioned_sides
from app.engine.report_stats import DEALT, TAKEN, Credit, ReportStats, UnitStatus, named
from app.rulesets.full_thrust.state.designs import CRAFT_IN_A_GROUP
from app.rulesets.full_thrust.view import GroupView, SheetView, ShipView

COLUMNS = {
    DEALT: "damage that its weapons and salvos rolled, counting any past the last box",
    "Kills": "ships that it finished off",
    "Shot down": "kills rolled on craft, missiles and boarders bound for it, or in its dogfights",
    TAKEN: "armour and hull boxes that it lost",
    "Systems lost": "to threshold checks, needle beams and boarders, repaired or not",
}
FATES = {"left": "left the table", "jumped": "jumped out", "surrendered": "surrendered"}


def credit(facts: Sequence[Fact]) -> Iterator[Credit]:
    launchers: dict[str, Mention] = {}
    attackers: dict[str, Mention] = {}
    for fact in facts:
        amounts = fact.amounts
        match fact.kind, named(fact):
            case "launch", [ship, salvo, *_] if "ft.salvo" in fact.rules:
                launchers[salvo.unit] = ship
            case "fire" | "strike", [attacker, target, *_]:
                attacker = launchers.get(attacker.unit, attacker)
                yield Credit(attacker, DEALT, amounts.get("damage", 0))
                if amounts.get("damage") != 0:
                    attackers[target.unit] = attacker
            case "defence", [ship, *_]:
                yield Credit(ship, "Shot down", amounts.get("kills", 0))
            case "dogfight", [starter, enemy, *_]:
                yield Credit(starter, "Shot down", amounts.get("kills", 0))
                yield Credit(enemy, "Shot down", amounts.get("losses", 0))
            case "damage", [ship, *_]:
                yield Credit(ship, TAKEN, damage(fact) or 0)
            case "threshold" | "system", [ship, *_]:
                yield Credit(ship, "Systems lost", amounts.get("systems", 0))
            case "destroyed", [ship, *_] if "ft.hull" in fact.rules and ship.unit in attackers:
                yield Credit(attackers[ship.unit], "Kills", 1)
            case "correction", [ship, *_]:  # What the referee marks by hand is nobody's doing.
                attackers.pop(ship.unit, None)


def boarded(facts: Sequence[Fact]) -> Iterator[str | None]:
    """From the run in to the last round aboard. Friends count if they arrive for a fight."""
    fights = {(fact.round, *fact.units[:1]) for fact in facts if fact.kind in ("fight", "capture")}
    for fact in facts:
        of_boarding = any(rule.startswith("board.") for rule in fact.rules)
        match fact.kind, fact.units:
            case "board", [ship, *_] if (fact.round, ship) in fights or _hostile(fact):
                yield ship
            case "defence", [ship, *_] if of_boarding and fact.amounts.get("kills") != 0:
                yield ship
            case "fight" | "capture", [ship, *_]:
                yield ship
            case "system", [ship, *_] if "board.casualties" in fact.rules:
                yield ship
            case _:
                yield None


def _hostile(fact: Fact) -> bool:
    """A teleporter's line does not say whose the travellers are: they may be coming home."""
    return len(mentioned_sides(fact.text)) > 1 and "board.teleporter" not in fact.rules


def damage(fact: Fact) -> int | None:
    boxes = fact.amounts.get("armour", 0) + fact.amounts.get("hull", 0)
    return boxes if fact.kind == "damage" else None


def leads_to(cause: Fact, result: Fact) -> bool:
    if result.kind in ("capture", "leave"):
        return cause.kind == {"capture": "fight", "leave": "course"}[result.kind]
    blow = cause.kind in ("fire", "strike") and cause.amounts.get("damage") != 0
    return blow and "ft.hull" in result.rules and cause.units[-1:] == result.units[:1]


def status(unit: PieceView) -> UnitStatus:
    if isinstance(unit, GroupView):
        fate = "wiped out" if unit.destroyed else ""
        return UnitStatus(unit.design, None, CRAFT_IN_A_GROUP, fate, unit.destroyed, is_ship=False)
    assert isinstance(unit, ShipView)
    fate = "destroyed" if unit.destroyed else "a hulk" if unit.hulk else FATES.get(unit.fate, "")
    lost = unit.destroyed or unit.hulk or unit.fate == "surrendered"
    if isinstance(unit, SheetView):
        return UnitStatus(unit.design, unit.points, unit.hull, fate, lost, is_ship=True)
    return UnitStatus("", None, None, fate, lost, is_ship=True)


REPORT_STATS = ReportStats(
    topics={
        "Orders and initiative": {"order", "look", "initiative"},
        "Movement": {"course", "move", "leave"},
        "Fire": {"fire", "pending"},
        "Salvos and fighters": {
            "launch",
            "salvo",
            "strike",
            "engage",
            "dogfight",
            "defence",
            "land",
        },
        "Damage": {"damage", "threshold", "system", "core", "crew", "destroyed", "hulk"},
        "Boarding": {"cross", "teleport", "board", "fight", "casualties", "capture"},
        "Repairs": {"repair"},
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
