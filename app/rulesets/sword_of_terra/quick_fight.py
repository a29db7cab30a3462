"""A game of one boarding action, for a group that plays the rest on paper."""

from typing import Literal, NamedTuple

from app.engine.actions.table import Rule
from app.engine.battle import victory
from app.engine.core.commands import Command
from app.engine.core.position import Result, Seat
from app.engine.core.words import counted
from app.rulesets.sword_of_terra.shipyard.catalogue import commission
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, Side, change
from app.rulesets.sword_of_terra.state.settings import Settings
from app.rulesets.sword_of_terra.state.units import Design
from app.rulesets.sword_of_terra.turn import rounds
from app.rulesets.sword_of_terra.turn.steps import ROUND, EndPhase, NewRound

BOARDERS, DEFENDERS = "boarders", "defenders"
RAIDER, QUARRY = "u1", "u2"


class Hull(NamedTuple):
    points: int
    threshold: int
    lost: int


class Conclude(Command):
    type: Literal["conclude"] = "conclude"


class BoardAgain(Command):
    """What comes of reopening the game."""

    type: Literal["board_again"] = "board_again"


def position(attackers: int, defenders: int, hull: Hull, settings: Settings) -> Battle:
    """Two unarmed ships alongside, with the boarders about to go."""
    names = {BOARDERS: "Boarders", DEFENDERS: "Defenders"}
    battle = Battle(
        round=1,
        quick_fight=True,
        settings=settings,
        sides={key: Side(id=key, name=names[key], colour=int(key == BOARDERS)) for key in names},
        seats={key: Seat(id=key, name=name, side=key) for key, name in names.items()},
        order=tuple(names),
    )
    bare = Design(design="Ship", target_number=6, armor_fore=0, hull_points=1, marines=attackers)
    target = bare.but(hull_points=hull.points, threshold=hull.threshold, marines=defenders)
    raider = commission(battle, bare, battle.seats[BOARDERS], RAIDER, "Boarder")
    quarry = commission(
        battle, target, battle.seats[DEFENDERS], QUARRY, "Target", hull_lost=hull.lost
    )
    battle = ROUND.steps["attack"].begun_in(battle).but(turn=BOARDERS)
    return battle.with_unit(raider.but(activity="waiting")).with_unit(quarry.but(activity="done"))


def next_step(battle: Battle) -> Command | None:
    step = ROUND.next_step(battle)
    if not battle.quick_fight:
        return step
    if isinstance(step, EndPhase):
        return Conclude()
    return BoardAgain() if isinstance(step, NewRound) else step


def verdict(battle: Battle) -> Result | None:
    result = victory.verdict(battle)
    if result or not battle.quick_fight or battle.step != "end":
        return result
    quarry, raider = battle.units.get(QUARRY), battle.units.get(RAIDER)
    winner, reason = DEFENDERS, "The ship is held."
    if quarry and quarry.destroyed:
        winner, reason = BOARDERS, "The ship is destroyed."
    elif quarry and quarry.side == BOARDERS:
        winner, reason = BOARDERS, "The ship is taken."
    elif quarry and raider:
        left = counted(raider.marines, "boarder"), counted(quarry.marines, "defender")
        reason += " That leaves {} and {}.".format(*left)
    return Result(winners=tuple({winner} & battle.sides.keys()), reason=reason)


def conclude(table: BattleTable, command: Conclude) -> None:
    ROUND.go_to(table, "end")
    if not table.state.result and (result := verdict(table.state)):
        table.state = table.state.but(result=result)
        table.say("result", result.reason, "terra.board")


def board_again(table: BattleTable, command: BoardAgain) -> None:
    rounds.new_round(table, NewRound())
    ROUND.go_to(table, "attack")
    for unit in table.state.units.values():
        change(table, unit.id, reminders=())  # They are on paper by now.
        if unit.side != BOARDERS:
            change(table, unit.id, activity="done")


RULES = (Rule(Conclude, conclude), Rule(BoardAgain, board_again))
