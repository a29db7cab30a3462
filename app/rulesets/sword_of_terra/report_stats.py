"""How the review reads a game of Sword of Terra."""

from collections.abc import Iterator, Sequence

from app.engine.actions.facts import Fact
from app.engine.battle.base_views import PieceView
from app.engine.core.words import Mention
from app.engine.report_stats import DEALT, TAKEN, Credit, ReportStats, UnitStatus
from app.rulesets.sword_of_terra.view import SheetView, UnitView

COLUMNS = {
    DEALT: "Hull Points that its guns, missiles and marines took from others",
    "Hits": "hits with its guns, whether or not Armor held, and missiles shot down",
    "Kills": "units that it finished off",
    "Prizes": "ships that its marines took",
    TAKEN: "Hull Points that it lost",
    "Marines lost": "in boarding actions, attacking or defending",
}
FATES = {"left": "left the table", "surrendered": "surrendered"}


def credit(facts: Sequence[tuple[int, Fact]]) -> Iterator[Credit]:
    launchers: dict[str, Mention] = {}
    attackers: dict[tuple[int, str], Mention] = {}
    for version, fact in facts:
        match fact.kind, fact.actor, fact.target:
            case "launch", Mention() as ship, Mention() as salvo:
                launchers[salvo.unit] = ship
            case "fire" | "strike" | "board", Mention() as attacker, Mention() as target:
                attacker = launchers.get(attacker.unit, attacker)
                attackers[version, target.unit] = attacker
                hits = fact.amounts.get("hits", 0)
                yield Credit(attacker, "Hits", min(hits, fact.amounts.get("missiles", hits)))
                fallen = fact.amounts.get("own_lost", fact.amounts.get("attackers_lost", 0))
                yield Credit(attacker, "Marines lost", fallen)
                yield Credit(target, "Marines lost", fact.amounts.get("defenders_lost", 0))
            case "joined", Mention() as ally, _:
                yield Credit(ally, "Marines lost", fact.amounts.get("own_lost", 0))
            case "damage" | "destroyed" | "capture", _, Mention() as unit:
                yield Credit(unit, TAKEN, fact.amounts.get("hull", 0))
                if by := attackers.get((version, unit.unit)):
                    yield Credit(by, DEALT, fact.amounts.get("hull", 0))
                    yield Credit(by, "Kills", fact.kind == "destroyed")
                    yield Credit(by, "Prizes", fact.kind == "capture")
            case "correction", _, Mention() as ship if "marked" in fact.amounts:
                yield Credit(ship, TAKEN, fact.amounts["marked"])
                attackers.clear()
            case "correction", _, _:  # What the referee marks by hand is nobody's doing.
                attackers.clear()


def boarded(facts: Sequence[Fact]) -> Iterator[Mention | None]:
    """A boarding action's story runs on through the damage that it does."""
    ship = None
    for fact in facts:
        if fact.kind == "board":
            ship = fact.target
        elif fact.kind not in ("joined", "damage", "destroyed", "effect", "capture", "objective"):
            ship = None
        yield ship


def damage(fact: Fact) -> int | None:
    return fact.amounts.get("hull", 0) if fact.kind in ("damage", "destroyed") else None


def leads_to(cause: Fact, result: Fact) -> bool:
    return cause.kind in (("move",) if result.kind == "leave" else ("fire", "strike", "board"))


def status(unit: PieceView) -> UnitStatus:
    assert isinstance(unit, UnitView)
    fate = "destroyed" if unit.destroyed else FATES.get(unit.fate, "taken" if unit.captor else "")
    lost = unit.destroyed or unit.fate == "surrendered"
    if isinstance(unit, SheetView):
        return UnitStatus(unit.design, unit.points, unit.hull_points, fate, lost, is_ship=True)
    return UnitStatus("", None, None, fate, lost, is_ship=True)


REPORT_STATS = ReportStats(
    topics={
        "Initiative": {"initiative"},
        "Movement": {"move", "leave"},
        "Terrain": {"terrain", "hazard"},
        "Fire": {"fire"},
        "Salvos": {"launch", "salvo", "strike", "salvo-gone"},
        "Damage": {"damage", "effect", "lapse", "destroyed", "wreck"},
        "Boarding": {"board", "joined", "transfer", "capture", "prize", "objective"},
    },
    routine={"move", "done", "wreck", "lapse"},
    results={"joined", "damage", "effect", "destroyed", "capture", "objective"},
    decisive={
        "destroyed": "Destroyed",
        "capture": "Taken",
        "objective": "Objective",
        "leave": "Out of the fight",
    },
    damage=damage,
    leads_to=leads_to,
    boarding_rounds={"board"},
    columns=COLUMNS,
    credit=credit,
    boarded=boarded,
    status=status,
)
