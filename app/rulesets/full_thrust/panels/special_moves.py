"""The order pad's buttons for a roll, a jump and a ram."""

from dataclasses import dataclass

from app.engine.battle.base_views import PieceView
from app.engine.panels.base import Drawing, chosen, items
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.movement import manoeuvres, special
from app.rulesets.full_thrust.movement.orders import GiveOrder
from app.rulesets.full_thrust.odds.ramming import RamOdds, ram_odds
from app.rulesets.full_thrust.panels.acting import Acting
from app.rulesets.full_thrust.state.orders import Order
from app.rulesets.full_thrust.state.ships import Ship

NO_TARGET = "Pick the ship to ram, or tap Ram again."


@dataclass(frozen=True)
class SpecialMoves(Drawing):
    template = "full_thrust/steps/special_moves.html"

    jumping: bool
    buttons: dict[str, str]
    picked: tuple[str, ...]
    targets: tuple[PieceView, ...]
    """Once it has been asked to ram."""
    target: str | None
    odds: RamOdds | None
    charges: bool = False
    """Its order is to jump, whether that was tapped or typed."""

    @property
    def refusal(self) -> str:
        return NO_TARGET if "ram" in self.picked and not self.target else ""

    def added_to(self, command: GiveOrder) -> GiveOrder:
        return command.but(roll="roll" in self.picked, ftl="ftl" in self.picked, ram=self.target)


def as_choices(order: Order) -> dict[str, str]:
    picked = (name for name in ("roll", "ftl", "ram") if getattr(order, name))
    return {"special": ",".join(picked), "ram": order.ram or ""}


def special_moves(at: Acting, ship: Ship) -> SpecialMoves:
    """One that was picked, and can no longer be done, stays for the rules to refuse."""
    battle = at.battle
    labels = {"roll": "Roll upright" if ship.rolled else "Roll over", "ftl": "Jump", "ram": "Ram"}
    able = {
        "roll": not any(manoeuvres.objections(ship, Order(roll=True))),
        "ftl": ship.working("ftl") and not ship.jumping,
        "ram": any(special.rammable(battle, ship)),
    }
    picked = tuple(name for name in labels if name in items(at.choices, "special"))
    found = measuring.nearest_first(ship, special.rammable(battle, ship) if "ram" in picked else ())
    targets = {each.id: each for each in found if each.id in at.units}
    key = chosen(at.choices, "ram", targets)
    return SpecialMoves(
        jumping=ship.jumping,
        buttons={name: label for name, label in labels.items() if able[name] or name in picked},
        picked=picked,
        targets=tuple(at.units[each] for each in targets),
        target=key,
        odds=ram_odds(battle, at.now.viewer, ship, targets[key]) if key and battle.odds else None,
    )
