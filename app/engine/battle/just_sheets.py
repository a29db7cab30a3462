"""Just the sheets: a way of playing with no steps, in which players mark their own ships."""

from collections.abc import Iterator, Mapping, Set
from typing import Literal

from app.engine.actions.table import Table
from app.engine.battle.base import BaseBattle, BaseUnit, E
from app.engine.battle.results import BaseDamage
from app.engine.battle.setup import SetFields, log_correction
from app.engine.core.commands import Command, Offer
from app.engine.core.input_types import Id
from app.engine.core.position import SETUP, Play
from app.engine.core.refusals import Gone
from app.engine.core.settings import Setting
from app.engine.core.words import mentions

SHEETS = "sheets"
"""The one phase of such a round, and the step that lasts until somebody ends it."""
CLOSING = "closing"
"""The step that lets open rolls finish, before the round's end is worked out."""
PLAY = Setting(
    label="Play",
    values=("guided", "sheets"),
    default="guided",
    names={"guided": "Guided", "sheets": "Just the sheets"},
)

Marks = Mapping[str, Set[str]]
"""The corrections that a player may make to their own pieces, each with the fields it may give."""


class SwitchPlay(Command):
    """Once the game has begun, it takes effect when the round ends."""

    type: Literal["play"] = "play"
    play: Play
    after_the_end = True


class EndTurn(Command):
    type: Literal["end_turn"] = "end_turn"


class SkipChecks(SetFields):
    """What is due for the boxes crossed out by hand was rolled on the table, or is not wanted."""

    type: Literal["skip_checks"] = "skip_checks"
    unit: Id


def switch_play(table: Table[E], command: SwitchPlay) -> None:
    battle, name = table.state, PLAY.name_of(command.play)
    if battle.quick_fight:
        raise Gone("A quick fight is always guided.")
    if command.play == (battle.next_play or battle.play):
        return
    if battle.step == SETUP:
        table.state = battle.but(play=command.play)
        log_correction(table, f"Play: {name}.")
    else:
        table.state = battle.but(next_play=None if command.play == battle.play else command.play)
        table.say("setting", f"Play from the next {battle.terms.round}: {name}.")


def require_sheets(battle: BaseBattle) -> None:
    if not battle.on_sheets:
        raise Gone("That is for a game that is being played with just the sheets.")


def checks_after(table: Table[E], unit: BaseUnit, more: int) -> int:
    """Its `checks_due`, once boxes that call for `more` have been crossed out, or mended."""
    return 0 if table.state.step == SETUP or unit.paper else max(0, unit.checks_due + more)


def skip_checks(table: Table[E], command: SkipChecks) -> None:
    unit = table.state.unit(command.unit)
    if unit.checks_due:
        table.state = table.state.with_unit(unit.but(checks_due=0))
        log_correction(table, f"{table.giver} leaves the rolls for {unit} to the table.")


def count_as_damage(table: Table[E], unit: BaseUnit, boxes: int) -> None:
    """Here damage comes by hand, so the line that has just told of it counts in the report."""
    if table.state.on_sheets and boxes:
        table.facts[-1] = table.facts[-1].but(
            target=mentions(str(unit))[0], amounts={"marked": boxes}
        )


def is_mark(written: Mapping[str, object], marks: Marks) -> bool:
    fields = written.keys() - Command.model_fields.keys() - {"unit", "salvo"}
    allowed = marks.get(str(written["type"]))
    if allowed is None or not fields <= allowed:
        return False
    # Without its system or weapon, it would fit a new one.
    return all(written.get(name) for name in allowed & {"system", "weapon"})


def may_mark(battle: BaseBattle, seat: str, piece_id: str) -> bool:
    piece = battle.piece(piece_id) or battle.markers().get(piece_id)
    own = piece is not None and vars(piece).get("seat") == seat
    return own and battle.on_sheets and not battle.result


def is_own_mark(battle: BaseBattle, seat: str, command: Command, marks: Marks) -> bool:
    piece_id = vars(command).get("salvo") or vars(command).get("unit") or ""
    return may_mark(battle, seat, piece_id) and is_mark(command.as_json(), marks)


def is_own_damage(battle: BaseBattle, seat: str, command: BaseDamage) -> bool:
    """Its target's player may say whose attack it was, but spends none of the attacker's stores."""
    target = battle.piece(command.target or "")
    own = target is not None and target.seat == seat
    return battle.on_sheets and own and not vars(command).get("spent")


def damage_offers(unit: BaseUnit, damage: type[BaseDamage]) -> Iterator[Offer]:
    for amount in (1, 3):
        command = damage(target=unit.id, amount=amount)
        yield Offer(f"{unit} takes {amount} damage", "fire", unit.id, command)
