"""What a side does between battles. The referee may do any of it for any side."""

import secrets
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from app.engine.core.input_types import NUMBER, Id, Label, quoted
from app.engine.core.model import Frozen
from app.engine.core.position import find
from app.engine.core.refusals import AgainstTheRules, Forbidden, Gone, Malformed
from app.engine.shipyard.documents import AnyShip
from app.games.campaigns.choices import Choices, picked
from app.games.campaigns.ledger import Ledger
from app.games.campaigns.records import MOST_SHIPS, PLANS_KEPT, Campaign, Grant, Plan, Refit
from app.games.campaigns.refit import Dockyard
from app.games.campaigns.roles import Role
from app.games.campaigns.ships import new_ships

NOT_THEIRS = "A side’s refit is for its own players, or the referee."


class ForSide(Frozen):
    side: Id
    after: int | None = None
    """The number of the battle that it is meant to follow, so that a late tap is refused."""


class Mend(ForSide):
    """Sets how many of one loss are mended. With no `loss`, all of the ship's, or with 0 none."""

    type: Literal["mend"]
    ship: Id
    loss: Id = ""
    count: Annotated[int, Field(ge=0, le=9999), NUMBER] = 9999


class Buy(ForSide):
    """`design` is a design's id, or the key of one of the side's ships, for another like it."""

    type: Literal["buy"]
    design: Id
    name: Label = ""


class CancelShip(ForSide):
    type: Literal["cancel_ship"]
    ship: Id


class Whole(ForSide):
    type: Literal["spend", "clear", "undo"]


class Ready(ForSide):
    type: Literal["ready"]
    ready: StrictBool = True


class Overrule(ForSide):
    type: Literal["overrule"]
    granted: Grant | None = None
    unlimited: StrictBool | None = None


RefitCommand = Mend | Buy | CancelShip | Whole | Ready | Overrule


def _mend(yard: Dockyard, command: Mend) -> Plan:
    berth = find(yard.berths, command.ship, "ship")
    losses = {each.loss.key: each.loss.number for each in berth.repairs}
    if command.loss and command.loss not in losses:
        raise Gone(f"{berth.ship.name} has no loss {quoted(command.loss)} to mend.")
    named = [command.loss] if command.loss else losses
    counts = berth.counts | {key: min(command.count, losses[key]) for key in named}
    mend = yard.plan.mend | {berth.ship.key: {key: n for key, n in counts.items() if n}}
    return yard.plan.but(mend={key: each for key, each in mend.items() if each})


def _buy(yard: Dockyard, command: Buy, choices: Choices) -> Plan:
    if len(yard.berths) + len(yard.plan.bought) >= MOST_SHIPS:
        raise Malformed(f"A side has at most {MOST_SHIPS} ships.")
    sister = yard.berths.get(command.design)
    model = (
        sister.listed if sister else picked(choices.designs(), command.design, "design").ships[0]
    )
    listed: AnyShip = AnyShip(name=command.name or model.name, design=model.design)
    (ship,) = new_ships(yard.ruleset, yard.side.id, [listed], secrets.token_hex(4))
    if not command.name:
        taken = {each.name for each, _ in yard.refitted()}
        names = (f"{ship.design[:50]} {number}" for number in range(1, MOST_SHIPS + 2))
        return _buy(yard, command.but(name=next(n for n in names if n not in taken)), choices)
    return yard.plan.but(bought=(*yard.plan.bought, ship))


def _planned(yard: Dockyard, command: Mend | Buy | CancelShip | Whole, choices: Choices) -> Plan:
    match command:
        case Mend():
            return _mend(yard, command)
        case Buy():
            return _buy(yard, command, choices)
        case CancelShip():
            return yard.plan.but(bought=tuple(s for s in yard.plan.bought if s.key != command.ship))
    return yard.sensible() if command.type == "spend" else Plan()


def _refit(yard: Dockyard, command: RefitCommand, choices: Choices) -> Refit:
    refit = yard.side.refit
    if isinstance(command, Ready):
        return refit.but(ready=command.ready)
    if isinstance(command, Overrule):
        granted = refit.granted if command.granted is None else command.granted
        overruled = refit.overruled if command.unlimited is None else command.unlimited
        return refit.but(granted=granted, overruled=overruled)
    if command.type == "undo":
        if not refit.earlier:
            raise Gone("There is nothing to undo.")
        return refit.but(plan=refit.earlier[-1], earlier=refit.earlier[:-1], ready=False)
    plan = _planned(yard, command, choices)
    more = yard.cost_of(plan) - yard.spent
    if more > max(0, yard.left) and not refit.overruled:
        raise AgainstTheRules(f"That costs {more}, and {yard.side.name} has {yard.left} left.")
    if plan == yard.plan:
        return refit
    return refit.but(plan=plan, earlier=(*refit.earlier, yard.plan)[-PLANS_KEPT:], ready=False)


def check_authority(role: Role, command: RefitCommand) -> None:
    if isinstance(command, Overrule):
        role.require_referee("change a side’s budget")
    if not role.speaks_for(command.side):
        raise Forbidden(NOT_THEIRS)


def carry_out(campaign: Campaign, command: RefitCommand, choices: Choices) -> Campaign:
    side = find(campaign.by_id, command.side, "side")
    if number := campaign.fighting(side.id):
        raise Gone(f"{side.name} is fighting battle {number}, and can refit once that is over.")
    if command.after not in (None, campaign.latest(side.id)):
        raise Gone("That was meant for another refit than this one.")
    refit = _refit(Dockyard(Ledger(campaign), side), command, choices)
    return campaign.with_side(side.but(refit=refit))
