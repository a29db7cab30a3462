"""A campaign as one role sees it. It is the one way that a campaign reaches a page or the API."""

from collections import Counter
from collections.abc import Iterable, Iterator

from app.engine.core.model import Frozen
from app.engine.core.words import listed
from app.games.campaigns.commands import can_call_off
from app.games.campaigns.ledger import Ledger, Mismatch
from app.games.campaigns.records import Battle, Campaign, Rules, Service, Ship, Side, Status
from app.games.campaigns.refit import Dockyard
from app.games.campaigns.roles import Role
from app.games.campaigns.standings import Standing, standings
from app.games.review.report import Strength

_MISMATCH = {
    "gone": "{ship} is in this battle, though {side} no longer had it. It stays.",
    "absent": "{ship} is missing from this battle. {side} has it for the next.",
    "changed": "{ship} began this battle as it stood before the correction.",
}


class BattleView(Frozen):
    number: int
    id: str | None
    """The game's, unless that has been deleted."""
    name: str
    status: Status
    finished: bool
    sides: list[str]
    winners: tuple[str, ...]
    reason: str
    scores: dict[str, int]
    notes: list[str]
    """What a correction to an earlier battle means for this one."""
    can_call_off: bool


class ServiceView(Frozen):
    battle: int
    fate: str
    prize: bool
    tally: dict[str, int] | None


class ShipRecord(Frozen):
    """A closed sheet has no design, points, hull or tally."""

    key: str
    name: str
    in_fleet: bool
    design: str | None
    points: int | None
    hull: int | None
    hull_left: int | None
    battles: list[ServiceView]
    tally: dict[str, int] | None


class RepairView(Frozen):
    ship: str
    loss: str
    label: str
    lost: int
    price: int
    mended: int


class RefitView(Frozen):
    after: int
    kept: int
    earned: int
    granted: int
    unlimited: bool
    budget: int
    spent: int
    left: int
    repairs: list[RepairView]
    bought: dict[str, str]
    """Names, by key."""


class FleetView(Frozen):
    side: str
    fighting: int | None
    ready: bool
    ships: list[ShipRecord]
    refit: RefitView | None
    """Only between battles, and only for the side itself and the referee."""


class CampaignView(Frozen):
    id: str
    name: str
    ruleset: str
    rules: Rules
    standings: list[Standing]
    battles: list[BattleView]
    fleets: list[FleetView]
    strength: Strength


def _refit(ledger: Ledger, side: Side) -> RefitView:
    yard = Dockyard(ledger, side)
    return RefitView(
        after=ledger.campaign.latest(side.id),
        kept=yard.kept,
        earned=yard.earned,
        granted=side.refit.granted,
        unlimited=side.refit.overruled,
        budget=yard.budget,
        spent=yard.spent,
        left=yard.left,
        repairs=[
            RepairView(
                ship=key, loss=loss.key, label=loss.label, lost=loss.number, price=price, mended=n
            )
            for key, berth in yard.berths.items()
            for loss, price, n in berth.repairs
        ],
        bought={ship.key: ship.name for ship in yard.plan.bought},
    )


def _total(tallies: Iterable[dict[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for tally in tallies:
        total.update(tally)
    return dict(total)


class _Seeing:
    def __init__(self, campaign: Campaign, role: Role) -> None:
        self.campaign, self.role, self.ledger = campaign, role, Ledger(campaign)
        self.in_view: set[str] = set()
        """The ships that everybody saw in their latest battle."""
        for battle in campaign.battles:
            self.in_view |= {s.key for entry in battle.entries for s in entry.ships.values()}
            self.in_view |= set(battle.outcome.fought if battle.outcome else ())
            self.in_view -= set(battle.hidden)

    def knows(self, ship: Ship | Service, battle: Battle | None = None) -> bool:
        unseen_there = battle is not None and ship.key in battle.hidden
        return self.role.speaks_for(ship.side) or (ship.key in self.in_view and not unseen_there)

    def reads(self, side_id: str) -> bool:
        return self.role.speaks_for(side_id) or not self.campaign.closed

    def notes(self, number: int, battle: Battle) -> Iterator[str]:
        for earlier in self.ledger.waits_for[number]:
            yield (
                f"Battle {earlier} has been reopened, and counts for nothing until it ends again. "
                "This battle keeps the ships that it began with."
            )
        told = [each for each in self.ledger.mismatches[number] if self._may_hear(each, battle)]
        if told:
            yield (
                "An earlier battle has been corrected since this one began. "
                "The standings follow the correction, and this battle stands as it is played."
            )
        for ship, how in told:
            yield _MISMATCH[how].format(ship=ship.name, side=self.campaign.by_id[ship.side].name)
        if battle.status == "under_way" and max(map(self.campaign.latest, battle.sides)) > number:
            yield "A later battle has begun. Nothing that happens here changes its ships."

    def _may_hear(self, mismatch: Mismatch, battle: Battle) -> bool:
        ship = mismatch.ship
        return self.knows(ship, battle) and (mismatch.how != "changed" or self.reads(ship.side))

    def battle(self, number: int, battle: Battle) -> BattleView:
        outcome = battle.outcome
        return BattleView(
            number=number,
            id=battle.playable,
            name=battle.name,
            status=battle.status,
            finished=outcome is not None,
            sides=battle.sides,
            winners=outcome.winners if outcome else (),
            reason=outcome.reason if outcome else "",
            scores=outcome.scores if outcome else {},
            notes=[*self.notes(number, battle), *self._gifts(battle)],
            can_call_off=self.role.is_referee and can_call_off(self.campaign, number),
        )

    def _gifts(self, battle: Battle) -> Iterator[str]:
        fielded = {ship.key for entry in battle.entries for ship in entry.ships.values()}
        survivors = battle.outcome.survivors if battle.outcome else ()
        if new := [s.name for s in survivors if s.key not in fielded and self.knows(s, battle)]:
            yield f"Added during this battle, and not paid for in a refit: {listed(new)}."

    def records(self, side: Side) -> Iterator[ShipRecord]:
        """Its fleet, and then the ships that it has lost. A prize brings its record with it."""
        served: dict[str, list[tuple[int, Service]]] = {}
        for number, battle in enumerate(self.campaign.battles, 1):
            for each in battle.outcome.services if battle.outcome else ():
                if self.knows(each, battle):
                    served.setdefault(each.key, []).append((number, each))
        held = {ship.key: ship for ship in self.ledger.fleet(side.id) if self.knows(ship)}
        for key in held | served:
            history, ship = served.get(key, []), held.get(key)
            if not ship:
                history = [(n, each) for n, each in history if each.side == side.id]
                if not history:
                    continue
            sheet, open_sheet = ship if self.reads(side.id) else None, self.reads(side.id)
            yield ShipRecord(
                key=key,
                name=ship.name if ship else history[-1][1].name,
                in_fleet=ship is not None,
                design=sheet.design if sheet else None,
                points=sheet.points if sheet else None,
                hull=sheet.hull if sheet else None,
                hull_left=sheet.hull_left if sheet else None,
                battles=[
                    ServiceView(
                        battle=n,
                        fate=each.fate,
                        prize=each.prize,
                        tally=each.tally if self.reads(each.side) else None,
                    )
                    for n, each in history
                ],
                tally=_total(each.tally for _, each in history if self.reads(each.side))
                if open_sheet
                else None,
            )

    def fleet(self, side: Side) -> FleetView:
        fighting = self.campaign.fighting(side.id)
        refitting = self.role.speaks_for(side.id) and not fighting
        return FleetView(
            side=side.id,
            fighting=fighting or None,
            ready=side.refit.ready,
            ships=list(self.records(side)),
            refit=_refit(self.ledger, side) if refitting else None,
        )

    def strength(self) -> Strength:
        """A ship counts for its points, less the share of its hull that it has lost."""
        by_points = self.role.is_referee or not self.campaign.closed
        totals: list[Counter[str]] = []
        hidden_then: dict[str, Battle] = {}
        for battle in self.campaign.battles:
            keys = [ship.key for entry in battle.entries for ship in entry.ships.values()]
            hidden_then |= {key: battle for key in keys if key not in hidden_then}
        for number, ships in self.ledger.after.items():
            if number and (outcome := (battle := self.campaign.battles[number - 1]).outcome):
                hidden_then |= dict.fromkeys(outcome.fought, battle)
            totals.append(Counter())
            for ship in (s for s in ships.values() if self.knows(s, hidden_then.get(s.key))):
                worth = ship.points * ship.hull_left // max(1, ship.hull)
                totals[-1][ship.side] += worth if by_points else 1
        return Strength(
            "Points afloat" if by_points else "Ships left",
            list(self.ledger.after),
            {side.id: [each[side.id] for each in totals] for side in self.campaign.sides},
        )


def see(campaign: Campaign, role: Role) -> CampaignView:
    seeing = _Seeing(campaign, role)
    return CampaignView(
        id=campaign.id,
        name=campaign.name,
        ruleset=campaign.ruleset,
        rules=campaign.rules,
        standings=standings(campaign),
        battles=[seeing.battle(n, battle) for n, battle in enumerate(campaign.battles, 1)],
        fleets=[seeing.fleet(side) for side in campaign.sides],
        strength=seeing.strength(),
    )
