"""One round of the fight aboard a ship (board.fight, board.three-sides, board.morale)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal

from app.engine.actions.questions import Choice, Option
from app.engine.battle.turns import UnitCommand
from app.engine.core.input_types import Count
from app.engine.core.refusals import Gone
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.boarding import arithmetic, capture, people
from app.rulesets.full_thrust.boarding.sacrifice import give_up_systems
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, use
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import d6
from app.rulesets.full_thrust.turn.activation import require_turn


class Fight(UnitCommand):
    type: Literal["fight"] = "fight"
    repairs: Count = 0
    """How many of the owner's crew stay on repairs."""


def second_round_objections(battle: Battle, ship: Ship) -> Iterator[str]:
    if battle.on_sheets and ship.used.parties is not None:
        yield f"This turn’s round has been fought aboard {ship}."


def fight(table: BattleTable, command: Fight) -> None:
    battle, ship = table.state, table.state.unit(command.unit)
    table.title = f"The fight aboard {ship}"
    if not battle.fighting_aboard(ship):
        raise Gone(f"There is no fight aboard {ship}.")
    require_turn(table, ship, "fights", "be fought over at the end of the turn")
    table.heed(second_round_objections(battle, ship))
    if command.repairs > (crew := len(ship.people(ship.side, "crew"))):
        raise Gone(f"{ship} has {crew} crew aboard, so {command.repairs} cannot stay on repairs.")
    sides = battle.sides_aboard(ship)
    casualties = _exchange(table, ship, sides, command.repairs)
    if casualties[ship.side]:
        casualties[ship.side] -= give_up_systems(table, ship, casualties[ship.side])
    dead = {
        side: people.in_order_of_loss(ship.people(side), ship.id)[: casualties[side]]
        for side in sides
    }
    people.kill(table, ship.id, [bf for bfs in dead.values() for bf in bfs])
    ship = table.state.unit(ship.id)
    tally = "; ".join(
        f"{battle.sides[side]} {len(ship.people(side))} left, having lost {people.described(bfs)}"
        for side, bfs in dead.items()
    )
    lost = sum(map(len, dead.values()))
    table.say("fight", f"Aboard {ship}: {tally}.", "board.casualties", target=ship, bfs_lost=lost)
    if battle.settings.morale:
        _test_morale(table, ship, [side for side in sides if dead[side]])
    # Those on repairs are the last to fall.
    crew_left = len(table.state.unit(ship.id).people(ship.side, "crew"))
    use(table, ship.id, parties=min(command.repairs, crew_left))
    if battle.step == "fights":
        change(table, ship.id, activity="done")
    capture.check(table, ship.id)


def _exchange(table: BattleTable, ship: Ship, sides: list[str], repairs: int) -> Counter[str]:
    """The casualties that each side takes."""
    battle = table.state
    repairing = {ship.side: repairs}
    fighters = {side: len(ship.people(side)) - repairing.get(side, 0) for side in sides}
    rolls = {
        side: arithmetic.fight_roll(
            ship.id, battle.seat_aboard(ship, side), side, _title(battle, ship, side), count
        )
        for side, count in fighters.items()
        if count
    }
    scores = dict(zip(rolls, table.roll_together(list(rolls.values())), strict=True))
    scored = listed(
        f"{battle.sides[side]} {counted(scores.get(side, 0), 'casualty', 'casualties')}"
        for side in sides
    )
    detail = f"{repairs} crew stay on repairs." if repairs else ""
    odds = " against ".join(map(str, fighters.values()))
    text = f"Fighting aboard {ship}, {odds}. Inflicted: {scored}."
    table.say(
        "fight",
        text,
        "board.fight",
        *(["board.crew"] if repairs else []),
        target=ship,
        detail=detail,
    )
    return _share_out(table, ship, sides, scores)


def _title(battle: Battle, ship: Ship, side: str) -> str:
    return f"{'Defenders' if side == ship.side else 'Boarders'} ({battle.sides[side].name}) inflict"


def _share_out(
    table: BattleTable, ship: Ship, sides: list[str], scores: Mapping[str, int]
) -> Counter[str]:
    battle, taken = table.state, Counter[str]()
    for side, score in scores.items():
        *others, last = [enemy for enemy in sides if enemy != side]
        shares: dict[str, int] = {}
        for enemy in others:
            left = score - sum(shares.values())
            choice = Choice(
                rule="board.three-sides",
                unit=ship.id,
                purpose=f"{side}-on-{enemy}",
                seat=battle.seat_aboard(ship, side),
                text=f"{battle.sides[side]} has {left} left. How many on {battle.sides[enemy]}?",
                options=tuple(Option(id=str(n), label=str(n)) for n in range(left + 1)),
                most=left,
            )
            shares[enemy] = int(table.choose(choice))
        shares[last] = score - sum(shares.values())
        taken.update(shares)
        if others and score:
            divided = listed(f"{n} on {battle.sides[enemy]}" for enemy, n in shares.items())
            text = f"Aboard {ship}, {battle.sides[side]} puts {divided}."
            table.say("fight", text, "board.three-sides", target=ship)
    return taken


def _test_morale(table: BattleTable, ship: Ship, bloodied: list[str]) -> None:
    """Each is judged as things stood when the round ended."""
    battle = table.state
    everyone = sum(len(ship.people(side)) for side in battle.sides_aboard(ship))
    for side in bloodied:
        own = ship.people(side)
        if not arithmetic.outnumbered(len(own), everyone - len(own)):
            continue
        breaks = arithmetic.gives_up_on(len(ship.people(side, "marine")))
        seat, title = battle.seat_aboard(ship, side), f"Morale of {battle.sides[side].name}"
        meanings = tuple("give up" if face <= breaks else "hold" for face in range(1, 7))
        roll = d6("board.morale", ship.id, seat, f"morale-{side}", title)
        lost = own if table.roll(roll.but(meanings=meanings)) <= breaks else []
        people.kill(table, ship.id, lost)
        outcome = f"{people.described(own)} {'give up' if lost else 'fight on'}"
        text = f"Aboard {ship}, {battle.sides[side]} is outnumbered: {outcome}."
        table.say("fight", text, target=ship, bfs_lost=len(lost))
