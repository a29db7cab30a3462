"""Marines who are sent to a friend, in place of a boarding action (terra.transfer)."""

from collections.abc import Iterator
from typing import Literal

from app.engine.battle.terrain import in_the_way
from app.engine.battle.turns import UnitCommand
from app.engine.core.input_types import Distance, Id, Positive
from app.engine.core.refusals import Malformed
from app.engine.core.words import counted
from app.rulesets.sword_of_terra.boarding import parties
from app.rulesets.sword_of_terra.combat import attacks
from app.rulesets.sword_of_terra.secrecy import in_the_open
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.state.units import Unit


class SendMarines(UnitCommand):
    type: Literal["send_marines"] = "send_marines"
    target: Id
    marines: Positive
    range: Distance | None = None

    @property
    def particulars(self) -> str:
        return counted(self.marines, "marine")


def sender_objections(unit: Unit) -> Iterator[str]:
    yield from parties.boarder_objections(unit)
    if unit.destroyed:
        yield f"{unit} is destroyed, so its marines can escape only by taking a ship."


def friend_objections(battle: Battle, unit: Unit, friend: Unit) -> Iterator[str]:
    yield from parties.boarded_objections(friend)
    if friend.side != unit.side:
        yield f"{friend} is not on the same side."
    elif not battle.afloat(friend):
        yield f"{friend} is {'destroyed' if friend.destroyed else 'out of the game'}."


def friends_of(battle: Battle, unit: Unit) -> Iterator[Unit]:
    """Those that it could send marines to. By tape, any may turn out to be near enough."""
    for friend in () if any(sender_objections(unit)) else battle.units.values():
        near = friend.side == unit.side and friend.id != unit.id and parties.alongside(unit, friend)
        near = near and not in_the_way(battle, unit.place, friend.place)
        if near and not any(friend_objections(battle, unit, friend)):
            yield friend


def transfer(unit: Unit, friend: Unit, marines: int) -> SendMarines:
    gap = None if unit.place and friend.place else parties.REACH
    return SendMarines(unit=unit.id, target=friend.id, marines=marines, range=gap)


def send_marines(table: BattleTable, command: SendMarines) -> None:
    if command.unit == command.target:
        raise Malformed("A ship cannot send marines to itself.")
    unit, _ = in_the_open(table, command.unit, command.target)
    battle, friend = table.state, table.state.unit(command.target)
    table.title = f"{unit} sends marines to {friend}"
    table.heed(attacks.attacker_objections(battle, table.busy, unit))
    table.heed([*sender_objections(unit), *friend_objections(battle, unit, friend)])
    table.heed(parties.number_objections(unit, command.marines))
    parties.require_alongside(table, unit, friend, command.range, "send marines")
    sent = command.marines
    change(table, unit.id, marines=max(0, unit.marines - sent), used=unit.used.but(boarded=True))
    arrived = friend.used.but(newcomers=friend.used.newcomers + sent)
    change(table, friend.id, marines=friend.marines + sent, used=arrived)
    text = f"{unit} sends {counted(sent, 'marine')} to {friend}."
    table.say("transfer", text, "terra.transfer", actor=unit, target=friend, sent=sent)
