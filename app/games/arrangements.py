"""Seats, links, the lock, the timer and the game's name, which are no part of its history."""

import time
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from app.engine.core.input_types import Count, Id, Label, Name, complaint
from app.engine.core.model import Frozen
from app.engine.core.position import Viewer, find
from app.engine.core.refusals import Forbidden, Malformed
from app.games import seats
from app.games.game import Game
from app.games.store import GameStore


class TakeSeat(Frozen):
    type: Literal["take"]
    seat: Id
    name: Label = ""


class AnswerSeatRequest(Frozen):
    type: Literal["let_in", "turn_away"]
    request: Id


class LeaveSeat(Frozen):
    type: Literal["leave"]


class FreeSeat(Frozen):
    type: Literal["free"]
    seat: Id


class ReplaceLink(Frozen):
    type: Literal["replace"]
    link: Viewer


class Lock(Frozen):
    type: Literal["lock"]
    locked: bool


class Timer(Frozen):
    type: Literal["timer"]
    minutes: Count


class Rename(Frozen):
    type: Literal["rename"]
    name: Name


Change = TakeSeat | AnswerSeatRequest | LeaveSeat | FreeSeat | ReplaceLink | Lock | Timer | Rename
_CHANGE = TypeAdapter[Change](Annotated[Change, Field(discriminator="type")])


def timer_phase(game: Game) -> str:
    return f"{game.state.round}.{game.state.phase}"


def arrange(store: GameStore, game: Game, viewer: Viewer, browser: str, written: object) -> None:
    try:
        change = _CHANGE.validate_python(written)
    except ValidationError as error:
        raise Malformed(complaint(error)) from None
    if isinstance(change, TakeSeat | LeaveSeat) == viewer.is_referee:
        raise Forbidden("Seats are taken by players, and all else here is the referee’s to change.")
    match change:
        case TakeSeat():
            seat = find(game.state.seats, change.seat, "seat")
            seats.take(store, browser, game.id, seat.id, change.name)
        case AnswerSeatRequest():
            seats.answer(store, game.id, change.request, let_in=change.type == "let_in")
        case LeaveSeat():
            seats.leave(store, browser, game.id)
        case FreeSeat():
            seats.free(store, game.id, change.seat)
        case ReplaceLink():
            seats.replace_link(store, game.id, change.link, browser)
        case Lock():
            seats.lock(store, game.id, change.locked)
        case Timer():
            phase = timer_phase(game) if change.minutes else ""
            store.access.change_settings(
                game.id, timer_ends=time.time() + 60 * change.minutes, timer_phase=phase
            )
        case Rename():
            store.rename(game.id, change.name)
