"""What an order asks of a shroud (ft.shroud) or of stealth (ft.stealth), besides its manoeuvre."""

from collections.abc import Iterator

from app.engine.core.words import listed
from app.rulesets.full_thrust.state.battle import BattleTable, use
from app.rulesets.full_thrust.state.orders import Stance
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.registry import LAUNCHERS

LABELS = {"shroud": "Shroud up", "active": "Go active", "fields_off": "Stealth fields off"}
_DOES = {
    "shroud": "raises its shroud",
    "active": "goes active",
    "fields_off": "switches its stealth fields off",
}
_LACKS = {
    "shroud": "has no working shroud",
    "active": "does not have level 2 stealth, so it is active already",
    "fields_off": "has no working stealth field",
}


def open_to(ship: Ship) -> list[str]:
    """The fields of a `Stance` that it has the means for."""
    fields = len(ship.working("stealth_field"))
    able = {
        "shroud": ship.working("shroud"),
        "active": ship.hull_stealth + fields > 1,
        "fields_off": fields,
    }
    return [name for name, has in able.items() if has]


def objections(ship: Ship, stance: Stance) -> Iterator[str]:
    for name in stance.taken:
        if name not in open_to(ship):
            yield f"{ship} {_LACKS[name]}."


def reveal(table: BattleTable, ship: Ship, names: list[str]) -> None:
    """From now on it counts, and everyone may know."""
    if new := [name for name in names if name not in ship.used.taken]:
        use(table, ship.id, **dict.fromkeys(new, True))
        rules = ("ft.shroud" if name == "shroud" else "ft.stealth" for name in new)
        text = f"{ship} {listed(_DOES[name] for name in new)}."
        table.say("stance", text, *rules, actor=ship)


def reveal_shrouds(table: BattleTable) -> None:
    """On an open sheet, a ship that is not asked for its launches would give it away anyhow."""
    for ship in table.state.in_sight() if table.state.sheets == "open" else ():
        if ship.order and ship.order.shroud and ship.ready(*LAUNCHERS):
            reveal(table, ship, ["shroud"])
