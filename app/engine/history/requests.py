"""What players propose or ask for. A request changes no position, and undo passes it by."""

from app.engine.actions.facts import Fact
from app.engine.battle.base import E
from app.engine.core.commands import AskUndo, Command, Decline, Undo
from app.engine.core.refusals import Gone
from app.engine.history.command_run import CommandRun
from app.engine.history.records import Advance, GameVersion, Request
from app.engine.ruleset import RuleSet

SEAT_ACTOR = "seat:"


def actor_of(seat: str) -> str:
    return SEAT_ACTOR + seat


def make(ruleset: RuleSet[E], now: GameVersion[E], command: Command, seat: str) -> Advance[E]:
    """A seat has one request on each subject. A new one replaces the old."""
    version, subject, undoes = now.row.version + 1, command.subject, None
    if isinstance(command, AskUndo):
        if now.row.play is None:
            raise Gone("There is nothing to undo.")
        name = now.row.play_name if now.row.play_told == "named" else "the last step"
        text, undoes, command = f"Undo: {name}", now.row.play, Undo()
    else:
        text = _rehearse(ruleset, now, command, seat)
    wanted = command.but(round=now.state.round, step=now.state.step).as_json()
    request = Request(
        id=f"r{version}", seat=seat, subject=subject, text=text, command=wanted, undoes=undoes
    )
    others = (r for r in now.row.requests if (r.seat, r.subject) != (seat, subject))
    return Advance(
        GameVersion(now.row.but(version=version, requests=(*others, request)), now.state)
    )


def _rehearse(ruleset: RuleSet[E], now: GameVersion[E], command: Command, seat: str) -> str:
    """Refuses what the rules would refuse, and names the rest. It stops at the first real die."""
    seats = {key: each.but(dice=None) for key, each in now.state.seats.items()}
    state = now.state.but(dice="real", seats=seats)
    play = CommandRun(ruleset, state, now.row.actions, now.row.version + 1, lambda sides: 1)
    name = play.command(command, actor_of(seat)).rstrip(".")
    return f"{name} ({command.particulars})" if command.particulars else name


def _take(now: GameVersion[E], request_id: str) -> tuple[Request, GameVersion[E]]:
    for request in now.row.requests:
        if request.id == request_id:
            rest = tuple(each for each in now.row.requests if each is not request)
            return request, GameVersion(now.row.but(requests=rest), now.state)
    raise Gone("That request is no longer waiting.")


def decline(now: GameVersion[E], command: Decline, actor: str) -> Advance[E]:
    request, now = _take(now, command.request)
    seat = now.state.seats.get(request.seat)
    fact = Fact(
        round=now.state.round,
        phase=now.state.phase,
        kind="declined",
        text=f"{'Withdrawn' if actor == actor_of(request.seat) else 'Declined'}: {request.text}",
        detail=f"“{command.reason}”" if command.reason else "",
        audience=(seat.side,) if seat else (),
    )
    return Advance(
        GameVersion(now.row.but(version=now.row.version + 1), now.state), ((None, fact),)
    )


def accept(now: GameVersion[E], request_id: str) -> tuple[Request, GameVersion[E]]:
    request, now = _take(now, request_id)
    if request.undoes not in (None, now.row.play):
        raise Gone("More has happened since. Void that action from its line in the log, or undo.")
    return request, now


def still_waiting(requests: tuple[Request, ...], step: Advance[E]) -> tuple[Request, ...]:
    """A request lapses with its step, or once what it wanted undone has been."""
    state = step.moment.state
    return tuple(
        each
        for each in requests
        if (each.command["round"], each.command["step"]) == (state.round, state.step)
        and each.seat in state.seats
        and step.in_force != (each.undoes, False)
    )
