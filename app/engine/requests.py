"""What players propose or ask for. A request changes no position, and undo passes it by."""

from app.engine.commands import AskUndo, Command, Decline, Undo
from app.engine.facts import Fact
from app.engine.play import Play
from app.engine.position import Position
from app.engine.records import Advance, Moment, Request
from app.engine.refusals import Gone
from app.engine.ruleset import RuleSet
from app.engine.table import S

_UNDO = Undo().as_json()


def actor_of(seat: str) -> str:
    return f"seat:{seat}"


def make(ruleset: RuleSet[S], now: Moment[S], command: Command, seat: str) -> Advance[S]:
    """A seat has one request for each unit. A new one replaces the old."""
    version = now.mark.version + 1
    if isinstance(command, AskUndo):
        owner, text, wanted = "undo", "Undo", _UNDO
    else:
        owner, text = command.owner or command.type, _rehearse(ruleset, now, command, seat)
        wanted = command.as_json() | {"round": now.state.round, "step": now.state.step}
    others = (each for each in now.mark.requests if (each.seat, each.owner) != (seat, owner))
    request = Request(id=f"r{version}", seat=seat, owner=owner, text=text, command=wanted)
    return Advance(Moment(now.mark.but(version=version, requests=(*others, request)), now.state))


def _rehearse(ruleset: RuleSet[S], now: Moment[S], command: Command, seat: str) -> str:
    """Refuses what the rules would refuse, and names the rest. It stops at the first real die."""
    seats = {key: each.but(dice=None) for key, each in now.state.seats.items()}
    state = now.state.but(dice="real", seats=seats)
    play = Play(ruleset, state, now.mark.actions, now.mark.version + 1, lambda sides: 1)
    name = play.command(command, actor_of(seat)).rstrip(".")
    return f"{name} ({command.particulars})" if command.particulars else name


def take(now: Moment[S], request_id: str) -> tuple[Request, Moment[S]]:
    for request in now.mark.requests:
        if request.id == request_id:
            rest = tuple(each for each in now.mark.requests if each is not request)
            return request, Moment(now.mark.but(requests=rest), now.state)
    raise Gone("That request is no longer waiting.")


def decline(now: Moment[S], command: Decline, actor: str) -> Advance[S]:
    request, now = take(now, command.request)
    seat = now.state.seats.get(request.seat)
    fact = Fact(
        round=now.state.round,
        phase=now.state.phase,
        kind="declined",
        text=f"{'Withdrawn' if actor == actor_of(request.seat) else 'Declined'}: {request.text}",
        detail=f"“{command.reason}”" if command.reason else "",
        audience=(seat.side,) if seat else (),
    )
    return Advance(Moment(now.mark.but(version=now.mark.version + 1), now.state), ((None, fact),))


def still_waiting(
    requests: tuple[Request, ...], state: Position, command: Command
) -> tuple[Request, ...]:
    """A proposal lapses with its step, and any undo answers those who asked for one."""

    def waits(request: Request) -> bool:
        if request.command == _UNDO:
            return not isinstance(command, Undo)
        return (request.command["round"], request.command["step"]) == (state.round, state.step)

    return tuple(each for each in requests if each.seat in state.seats and waits(each))
