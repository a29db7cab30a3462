"""What a game's row says of its position, so that a list of games need open none of them."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection

from app.engine.actions.facts import Fact
from app.engine.battle.base import BaseBattle
from app.engine.core.model import Frozen
from app.engine.core.words import plain
from app.engine.history.records import Advance
from app.storage import games


class Summary(Frozen):
    sides: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()
    ships: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()


def _names(state: BaseBattle) -> dict[str, Any]:
    return {
        "sides": [side.name for side in state.sides.values()],
        "seats": [seat.name for seat in state.seats.values()],
        "ships": [unit.name for unit in state.units.values()],
        "winners": [state.sides[key].name for key in state.result.winners] if state.result else [],
    }


def as_json(state: Any) -> str:
    return Summary(**_names(state)).model_dump_json()


def notes_in(facts: Iterable[Fact]) -> str:
    """One to a line."""
    return "".join(f"{plain(fact.text)}\n" for fact in facts if fact.kind == "note")


def update(db: Connection, game_id: str, before: Any, step: Advance[Any]) -> None:
    if _names(before) != _names(step.moment.state):
        games.change_game(db, game_id, synopsis=as_json(step.moment.state))
    if notes := notes_in(fact for _, fact in step.facts):
        games.add_notes(db, game_id, notes)
