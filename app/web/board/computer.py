"""The computer on the game page: what it has done or waits for, a suggestion, and a hint."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.actions.facts import Fact
from app.engine.captain.decisions import TEMPERS
from app.engine.core.commands import Command
from app.engine.core.position import Seat
from app.engine.core.words import listed, mentions
from app.engine.panels.base import Drawing
from app.engine.panels.fields import Buttons, Folded
from app.web.board.board import Board

ROUTINE = ("done", "order", "round", "setting")
"""Kinds of fact that are not worth repeating above the panel."""


class Suggestion(NamedTuple):
    words: str
    reason: str = ""
    command: Command | None = None


@dataclass(frozen=True)
class Computer(Drawing):
    template = "captain/strip.html"

    paused: Seat | None
    """A seat that it would act for, if it were told to carry on."""
    left: str
    """The seats that it needs the table to act for."""
    referee: bool
    latest: tuple[int, Fact] | None
    """Its last deed, and that line's version."""
    subject: str
    """What a suggestion could be asked for."""
    suggestion: Suggestion | None
    hint: str


def computer(board: Board) -> Computer | None:
    if board.covered or board.view.finished or not board.begun:
        return None
    seats, captains = {seat.id: seat for seat in board.state.seats}, board.captains
    shown = {unit.seat for unit in board.on_turn} | {q.seat for q in board.view.questions}
    due = [seats[key] for key in captains.due if board.referee or key in shown]
    left = (seat.name for seat in due if seat.id in captains.left and not captains.paused)
    subject, seat = _subject(board)
    wanted = subject and board.choices.get("suggest") == subject
    acting = board.state.hints and board.selection.panel and not (board.asking or wanted)
    strip = Computer(
        paused=due[0] if due and captains.paused else None,
        left=listed(left),
        referee=board.referee,
        latest=_latest(board),
        subject=subject,
        suggestion=_suggestion(board, seat, subject) if wanted else None,
        hint=board.ruleset.captains.hints.get(board.state.step, "") if acting else "",
    )
    return strip if strip.paused or strip.left or strip.latest or subject or strip.hint else None


def _latest(board: Board) -> tuple[int, Fact] | None:
    """While no person has played since."""
    ours = {seat.side for seat in board.state.seats if seat.captain}

    def is_its_deed(fact: Fact) -> bool:
        doer = fact.actor or next(iter(mentions(fact.text)), None)
        return bool(doer and doer.side in ours and fact.kind not in ROUTINE)

    since = board.captains.replying_since
    deeds = [line for line in board.lines if line.version > since and is_its_deed(line.fact)]
    first = next((line for line in deeds if line.version == deeds[-1].version), None)
    return (first.version, first.fact) if first else None


def _in_hand(board: Board) -> str:
    """Of a panel that lists several pieces, the chosen one, or else the first."""
    selection, chosen = board.selection, board.choices.get("unit", "")
    if selection.unit or not selection.panel:
        return selection.unit or ""
    return chosen if chosen in selection.free else next(iter(selection.free), "")


def _subject(board: Board) -> tuple[str, str]:
    """A piece or a question, and its seat. The referee is told nothing of a player's plans."""
    subject, seat = "", ""
    if not (board.state.suggestions and board.acts) or board.situation.battle.on_sheets:
        return subject, seat
    if board.asking and (question := board.asking[1]).kind == "choice":
        subject, seat = question.id, question.seat or ""
    elif not board.asking and (unit := board.units.get(_in_hand(board))):
        free = unit.id in board.selection.free and unit.activity != "done"
        subject, seat = (unit.id, unit.seat) if unit.place and free else ("", "")
    held = board.situation.battle.seats.get(seat)
    foreign = not held or held.captain or (board.referee and seat in board.people.names)
    return ("", "") if foreign else (subject, seat)


def _suggestion(board: Board, seat: str, subject: str) -> Suggestion:
    thought = board.captains.suggestion(seat, "" if board.asking else subject)
    if thought is None:
        return Suggestion("Thinking…")
    if not thought.decisions:
        busy = thought.fault == "busy"
        return Suggestion(
            "It is busy. Ask again in a moment." if busy else "It has no advice here."
        )
    command, reason = thought.decisions[0]
    return Suggestion(thought.words, reason, command)


def who_plays(board: Board) -> Folded:
    rows = []
    for seat in board.state.seats:
        hand: dict[str, object] = {"type": "captain", "seat": seat.id}
        tempers = ((t.capitalize(), hand | {"temper": t}, seat.captain == t) for t in TEMPERS)
        options = (("People", hand | {"on": False}, not seat.captain), *tempers)
        rows.append(Buttons(seat.name, options, f"Who plays {seat.name}"))
    note = "Pick a temper to hand a seat over, or People to take it back."
    if board.state.play == "sheets":
        note += " With just the sheets, it only rolls its dice and answers what it is asked."
    elif not board.state.plotted:
        note += " By tape, it leaves you whatever needs positions."
    return Folded("who-plays", "Computer captains", tuple(rows), note)
