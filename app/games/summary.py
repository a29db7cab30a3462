"""What a game's row says of its position, so that a list of games need open none of them."""

from collections.abc import Iterable

from sqlalchemy import Connection

from app.engine.actions.facts import Fact
from app.engine.battle.base import BaseBattle, E
from app.engine.core.model import Frozen
from app.engine.core.words import plain
from app.engine.history.records import Advance
from app.storage import games


class Summary(Frozen):
    sides: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()
    ships: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    captains: bool = False


def _of(state: BaseBattle) -> Summary:
    winners = state.result.winners if state.result else ()
    return Summary(
        sides=tuple(side.name for side in state.sides.values()),
        seats=tuple(seat.name for seat in state.seats.values()),
        ships=tuple(unit.name for unit in state.units.values()),
        winners=tuple(state.sides[side].name for side in winners),
        captains=any(seat.captain for seat in state.seats.values()),
    )


def as_json(state: BaseBattle) -> str:
    return _of(state).model_dump_json()


def notes_in(facts: Iterable[Fact]) -> str:
    """One to a line."""
    return "".join(f"{plain(fact.text)}\n" for fact in facts if fact.kind == "note")


def update(db: Connection, game_id: str, before: E, step: Advance[E]) -> None:
    if _of(before) != _of(step.moment.state):
        games.change_game(db, game_id, synopsis=as_json(step.moment.state))
    if notes := notes_in(fact for _, fact in step.facts):
        games.add_notes(db, game_id, notes)
