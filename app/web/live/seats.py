"""Seats, links, the lock, the timer and the game's name, which are no part of its history."""

import time
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from app.engine.core.input_types import Count, Id, Label, Name, complaint
from app.engine.core.model import Frozen
from app.engine.core.position import Viewer, find
from app.engine.core.refusals import Forbidden, Malformed
from app.web.http.visitors import Browser, Visit
from app.web.live.presence import timer_phase


class TakeSeat(Frozen):
    type: Literal["take"]
    seat: Id
    name: Label = ""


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


Change = TakeSeat | LeaveSeat | FreeSeat | ReplaceLink | Lock | Timer | Rename
_CHANGE = TypeAdapter[Change](Annotated[Change, Field(discriminator="type")])


def arrange(visit: Visit, written: object) -> None:
    try:
        change = _CHANGE.validate_python(written)
    except ValidationError as error:
        raise Malformed(complaint(error)) from None
    game, access, browser = visit.game, visit.store.access, Browser(visit.request).id
    if isinstance(change, TakeSeat | LeaveSeat) == visit.viewer.is_referee:
        raise Forbidden("Seats are taken by players, and all else here is the referee’s to change.")
    match change:
        case TakeSeat():
            seat = find(game.state.seats, change.seat, "seat")
            access.link_seats(game.id, [seat.id])
            access.take_seat(browser, game.id, seat.id, change.name)
        case LeaveSeat():
            access.leave_seat(browser, game.id)
        case FreeSeat():
            access.free_seat(game.id, change.seat)
        case ReplaceLink():
            access.replace(game.id, change.link, browser)
        case Lock():
            access.set_door(game.id, locked=change.locked)
        case Timer():
            phase = timer_phase(game) if change.minutes else ""
            access.set_door(
                game.id, timer_ends=time.time() + 60 * change.minutes, timer_phase=phase
            )
        case Rename():
            visit.store.rename(game.id, change.name)
