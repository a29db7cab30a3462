"""One side between battles: what each repair costs, and what its plan leaves of its budget."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple, get_args

from app.engine.shipyard.documents import AnyShip
from app.engine.shipyard.refit import Loss, Trade
from app.games.campaigns.ledger import Ledger
from app.games.campaigns.records import Plan, Ship, Side
from app.games.campaigns.ships import listed_ship
from app.rulesets import RULESETS

_ORDER = get_args(Trade)


class Repair(NamedTuple):
    loss: Loss
    price: int
    """For each one."""
    chosen: int


class Berth(NamedTuple):
    """One ship that can be mended."""

    ship: Ship
    listed: AnyShip
    repairs: list[Repair]

    @property
    def counts(self) -> dict[str, int]:
        return {each.loss.key: each.chosen for each in self.repairs if each.chosen}

    @property
    def cost(self) -> int:
        return sum(each.price * each.chosen for each in self.repairs)

    @property
    def full_cost(self) -> int:
        return sum(each.price * each.loss.number for each in self.repairs)


def _rounded_up(amount: int, parts: int) -> int:
    return -(-amount // parts)


def _urgency(berth: Berth, place: int, missing: int) -> tuple[int, Fraction, int]:
    """The lowest goes first: by trade, then the hull that lacks most, then the dearer ship."""
    trade = berth.repairs[place].loss.trade
    need = -Fraction(missing, max(1, berth.ship.hull)) if trade == "hull" else Fraction(place)
    return _ORDER.index(trade), need, -berth.ship.points


class Dockyard:
    """A plan is read against the fleet as it now is, so what a correction mends costs nothing."""

    def __init__(self, ledger: Ledger, side: Side) -> None:
        self.side, self.rules = side, ledger.campaign.rules
        self.ruleset = RULESETS[ledger.campaign.ruleset]
        self.kept, self.earned = ledger.funds(side)
        self.berths = {ship.key: self._berth(ship) for ship in ledger.fleet(side.id)}
        self.plan = Plan(
            mend={key: berth.counts for key, berth in self.berths.items() if berth.counts},
            bought=side.refit.plan.bought,
        )

    def _berth(self, ship: Ship) -> Berth:
        listed, wanted = listed_ship(self.ruleset, ship), self.side.refit.plan.mend
        boxes = max(1, self.ruleset.refit.boxes(listed))
        box = _rounded_up(ship.points * self.rules.boxes, 100 * boxes)
        repairs = [
            Repair(
                loss,
                box if loss.trade in ("hull", "armour") else getattr(self.rules, loss.trade),
                min(loss.number, wanted.get(ship.key, {}).get(loss.key, 0)),
            )
            for loss in self.ruleset.refit.losses(listed)
        ]
        return Berth(ship, listed, repairs)

    def damaged(self) -> dict[str, AnyShip]:
        """Those with something to mend, by key: rearmed, and otherwise as they came in."""
        mended = self.ruleset.refit.mended
        return {key: mended(each.listed, {}) for key, each in self.berths.items() if each.repairs}

    def price_of(self, points: int) -> int:
        """Of a new ship."""
        return _rounded_up(points * self.rules.new_ship, 100)

    def cost_of(self, plan: Plan) -> int:
        repairs = (
            repair.price * min(repair.loss.number, plan.mend.get(key, {}).get(repair.loss.key, 0))
            for key, berth in self.berths.items()
            for repair in berth.repairs
        )
        return sum(repairs) + sum(self.price_of(ship.points) for ship in plan.bought)

    @property
    def budget(self) -> int:
        return max(0, self.kept + self.earned + self.side.refit.granted)

    @property
    def spent(self) -> int:
        return self.cost_of(self.plan)

    @property
    def left(self) -> int:
        return self.budget - self.spent

    def refitted(self) -> list[tuple[Ship, AnyShip]]:
        """Every ship that it will take into its next battle, as it will then be."""
        mended = self.ruleset.refit.mended
        old = [(each.ship, mended(each.listed, each.counts)) for each in self.berths.values()]
        return old + [(ship, listed_ship(self.ruleset, ship)) for ship in self.plan.bought]

    def sensible(self) -> Plan:
        """The plan, with the rest of the budget spent, one box or system at a time."""
        left = max(0, self.left)
        mend = {key: Counter(berth.counts) for key, berth in self.berths.items()}
        wanted = [
            (_urgency(berth, place, missing), key, repair)
            for key, berth in self.berths.items()
            for place, repair in enumerate(berth.repairs)
            for missing in range(repair.loss.number - repair.chosen, 0, -1)
        ]
        for _, key, repair in sorted(wanted, key=lambda each: each[0]):
            if repair.price <= left:
                mend[key][repair.loss.key] += 1
                left -= repair.price
        return self.plan.but(mend={key: dict(counts) for key, counts in mend.items() if counts})
