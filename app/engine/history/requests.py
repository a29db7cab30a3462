"""What players propose or ask for. A request changes no position, and undo passes it by."""

from dataclasses import replace
from itertools import takewhile

from app.engine.actions.facts import Fact
from app.engine.battle.base import E
from app.engine.battle.just_sheets import EndTurn
from app.engine.battle.results import BaseDamage
from app.engine.battle.setup import Correction
from app.engine.battle.turns import Done
from app.engine.core.commands import Accept, AskUndo, Command, Decline, Undo, Void
from app.engine.core.position import SEAT_ACTOR
from app.engine.core.refusals import Gone
from app.engine.history.command_run import CommandRun
from app.engine.history.records import Advance, GameVersion, JournalRow, Past, Request
from app.engine.ruleset import RuleSet

MOST_WAITING = 100
_NAMING = ("type", "unit", "salvo", "salvos", "system", "weapon", "layer", "side", "trade")
"""The fields that say what a command is about."""


def actor_of(seat: str) -> str:
    return SEAT_ACTOR + seat


def _latest_known(now: GameVersion[E], past: Past, seat: str) -> JournalRow:
    """As things stood after the latest command that this seat has heard of."""
    row, side = now.row, now.state.seats[seat].side
    while row.play and row.play_told == "untold" and not past.told(row.play, side):
        row = past.row(row.play - 1)
    return row


def make(
    ruleset: RuleSet[E], now: GameVersion[E], past: Past, command: Command, seat: str
) -> Advance[E]:
    """A seat has one request on each subject. A new one replaces the old."""
    version, subject, undoes = now.row.version + 1, command.subject, None
    if isinstance(command, AskUndo):
        if (known := _latest_known(now, past, seat)).play is None:
            raise Gone("There is nothing to undo.")
        name = known.play_name if known.play_told == "named" else "the last step"
        name = "the last move, and the computer’s reply" if known.by_captain else name
        text, undoes, command = f"Undo: {name}", known.play, Undo()
    else:
        text = _rehearse(ruleset, now, command, seat)
    wanted = command.but(round=now.state.round, step=now.state.step).as_json()
    request = Request(
        id=f"r{version}", seat=seat, subject=subject, text=text, command=wanted, undoes=undoes
    )
    others = [
        r for r in now.row.requests if not _replaces(now.state.on_sheets, command, request, r)
    ]
    if sum(each.seat == seat for each in others) >= MOST_WAITING:
        raise Gone(f"{MOST_WAITING} of your requests are waiting. Let the referee catch up first.")
    return Advance(
        GameVersion(now.row.but(version=version, requests=(*others, request)), now.state)
    )


def _replaces(on_sheets: bool, command: Command, new: Request, old: Request) -> bool:
    """With just the sheets, damage adds up, and a mark replaces only one of the same number."""
    if (old.seat, old.subject) != (new.seat, new.subject):
        return False
    if not on_sheets:
        return True
    if isinstance(command, BaseDamage):
        return False
    if isinstance(command, Correction) and old.command.keys() != new.command.keys():
        return False
    return all(old.command.get(name) == new.command.get(name) for name in _NAMING)


def _waiting_mark(now: GameVersion[E]) -> Request | None:
    """With just the sheets, a mark that lapsed with the turn would be missing from its sheet."""
    waiting = now.row.requests if now.state.on_sheets else ()
    return next((r for r in waiting if r.undoes is None and r.command["type"] != "end_turn"), None)


def check_turn_may_end(now: GameVersion[E]) -> None:
    if mark := _waiting_mark(now):
        raise Gone(f"Accept or decline this first: {mark.text}.")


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


def _ended(now: GameVersion[E], request: Request, how: str, detail: str) -> tuple[None, Fact]:
    seat = now.state.seats.get(request.seat)
    return None, Fact(
        round=now.state.round,
        phase=now.state.phase,
        kind="declined",
        text=f"{how}: {request.text}",
        detail=detail,
        audience=(seat.side,) if seat else (),
    )


def decline(now: GameVersion[E], command: Decline, actor: str) -> Advance[E]:
    request, now = _take(now, command.request)
    how = "Withdrawn" if actor == actor_of(request.seat) else "Declined"
    line = _ended(now, request, how, f"“{command.reason}”" if command.reason else "")
    return Advance(GameVersion(now.row.but(version=now.row.version + 1), now.state), (line,))


def accept(
    ruleset: RuleSet[E], now: GameVersion[E], past: Past, command: Accept
) -> tuple[Request, Command, GameVersion[E]]:
    """The request, the command that grants it, and the game with it no longer waiting."""
    request, now = _take(now, command.request)
    wanted = ruleset.read(request.command | ({"as_written": True} if command.as_written else {}))
    if request.undoes not in (None, now.row.play):
        wanted = _void_instead(now, past, request)
    return request, wanted.but(overrule=command.overrule, reason=command.reason), now


def _void_instead(now: GameVersion[E], past: Past, request: Request) -> Void:
    """What has been done since in secret stands, and the seat's own action is taken back."""
    if _latest_known(now, past, request.seat).play == request.undoes:
        before = past.row((request.undoes or 1) - 1).entries
        since = takewhile(lambda entry: entry.id > before, past.ancestry(now.row.head))
        if found := [entry.id for entry in since if entry.version == request.undoes]:
            return Void(entry=found[-1])
    raise Gone("More has happened since. Void that action from its line in the log, or undo.")


def leaving_proposals(now: GameVersion[E], command: Command) -> Command:
    """One for a whole seat, side or squadron passes over the units that have their own waiting."""
    if isinstance(command, Done) and command.everyone:
        return command
    proposed = [each.subject for each in now.row.requests if now.state.piece(each.subject)]
    return command.passing_over(proposed) if proposed else command


def is_held_up(now: GameVersion[E], command: Command) -> bool:
    """It would be refused until the referee has settled a proposal."""
    if isinstance(command, EndTurn):
        return _waiting_mark(now) is not None
    passing = leaving_proposals(now, command)
    if not (isinstance(passing, Done) and passing.but_for):
        return False
    return not any(passing.covers(each) for each in now.state.actors if each.activity == "waiting")


def check_none_is_lost(accepted: Request, now: GameVersion[E], step: Advance[E]) -> None:
    """A step does not wait for everything, such as a hidden ship, so it could end too soon."""
    for other in now.row.requests if accepted.undoes is None else ():
        piece = now.state.piece(other.subject)
        if piece and piece.activity != "done" and other not in step.moment.row.requests:
            raise Gone(f"That would end the step. Accept or decline this first: {other.text}.")


def carry_over(now: GameVersion[E], step: Advance[E]) -> Advance[E]:
    """A request lapses with its step, or once what it wanted undone has been."""
    state, waiting, lapsed = step.moment.state, [], []
    for each in now.row.requests:
        current = (each.command["round"], each.command["step"]) == (state.round, state.step)
        if current and each.seat in state.seats and step.in_force != (each.undoes, False):
            waiting.append(each)
        elif each.undoes is None:
            lapsed.append(_ended(now, each, "Lapsed", "The step ended before it was accepted."))
    moment = GameVersion(step.moment.row.but(requests=tuple(waiting)), state)
    return replace(step, moment=moment, facts=(*lapsed, *step.facts))
