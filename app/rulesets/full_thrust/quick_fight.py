"""A game of one fight aboard one ship, for a group that plays the rest on paper."""

from typing import Literal, NamedTuple

from app.engine.actions.table import Rule
from app.engine.battle import victory
from app.engine.core.commands import Command
from app.engine.core.position import Result, Seat
from app.rulesets.full_thrust.boarding import capture, people
from app.rulesets.full_thrust.shipyard.catalogue import commission
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, Side
from app.rulesets.full_thrust.state.designs import Design, Part
from app.rulesets.full_thrust.state.factors import Factor, Trade
from app.rulesets.full_thrust.state.settings import Settings
from app.rulesets.full_thrust.turn import rounds
from app.rulesets.full_thrust.turn.steps import ROUND, NewTurn

BOARDERS, DEFENDERS = "boarders", "defenders"
QUARRY = "u1"


class Force(NamedTuple):
    marines: int
    crew: int


class Conclude(Command):
    type: Literal["conclude"] = "conclude"


class FightOn(Command):
    type: Literal["fight_on"] = "fight_on"


def _factors(side: str, home: str, force: Force) -> list[Factor]:
    trades: list[Trade] = ["marine"] * force.marines
    trades += ["crew"] * force.crew
    return [
        Factor(id=f"{home}.{n}", trade=t, side=side, home=home) for n, t in enumerate(trades, 1)
    ]


def position(attackers: Force, defenders: Force, systems: int, settings: Settings) -> Battle:
    """The boarders are aboard, and their own ship is not in the game."""
    names = {DEFENDERS: "Blue", BOARDERS: "Red"}
    battle = Battle(
        round=1,
        quick_fight=True,
        settings=settings,
        sides={key: Side(id=key, name=names[key], colour=int(key == BOARDERS)) for key in names},
        seats={key: Seat(id=key, name=name, side=key) for key, name in names.items()},
        order=tuple(names),
    )
    parts = {f"s{n}": Part(kind="manual", label=f"System {n}") for n in range(1, systems + 1)}
    design = Design(design="Ship", mass=1, hull=1, parts=parts)
    aboard = (*_factors(DEFENDERS, QUARRY, defenders), *_factors(BOARDERS, BOARDERS, attackers))
    ship = commission(battle, design, battle.seats[DEFENDERS], QUARRY, "Target")
    ship = ship.but(crew=defenders.crew, aboard=aboard, points=0, activity="waiting")
    return ROUND.steps["fights"].begun_in(battle).with_piece(ship)


def next_step(battle: Battle) -> Command | None:
    """Repairs, and the effects of lost core systems, are left to the paper game."""
    step = ROUND.next_step(battle)
    if step is None or not battle.quick_fight:
        return step
    if taken := next((ship for ship in battle.units.values() if capture.taker(battle, ship)), None):
        return capture.Capture(unit=taken.id)
    return Conclude() if verdict(battle) else FightOn()


def fight_on(table: BattleTable, command: FightOn) -> None:
    order = table.state.order
    rounds.new_turn(table, NewTurn())
    ROUND.go_to(table, "fights")
    table.state = table.state.but(order=order)


def verdict(battle: Battle) -> Result | None:
    if (result := victory.verdict(battle)) or not battle.quick_fight:
        return result
    if any(battle.fighting_aboard(each) for each in battle.units.values() if not each.hidden):
        return None
    ship = battle.units.get(QUARRY)
    if ship is None or ship.destroyed:
        return Result(winners=(), reason="The ship is gone.")
    if left := ship.people(ship.side):
        reason = f"The ship is {'taken' if ship.prize else 'held'}, by {people.described(left)}."
        return Result(winners=(ship.side,), reason=reason)
    reason = "Both sides are lost. The owner keeps an empty ship, which any one BF can take."
    return Result(winners=(), reason=reason)


def conclude(table: BattleTable, command: Conclude) -> None:
    if result := verdict(table.state):
        table.state = table.state.but(result=result)
        table.say("result", result.reason, "board.capture")


RULES = (Rule(Conclude, conclude), Rule(FightOn, fight_on))
