"""Adding one command to a game's history, which only ever grows."""

from random import Random

from app.engine.actions.facts import Fact
from app.engine.actions.table import DiceCup
from app.engine.battle.base import E
from app.engine.battle.just_sheets import EndTurn
from app.engine.battle.setup import Correction
from app.engine.battle.victory import Reopen
from app.engine.core.commands import (
    Accept,
    Answer,
    Cancel,
    Command,
    Decline,
    Redo,
    TakeBack,
    Undo,
    Void,
)
from app.engine.core.position import SEAT_ACTOR
from app.engine.core.refusals import Gone
from app.engine.history import requests, taking_back, voiding
from app.engine.history.changes import apply, reverse
from app.engine.history.command_run import CommandRun, check_moment
from app.engine.history.putting_back import latest_corrections
from app.engine.history.records import Advance, Entry, GameVersion, JournalRow, Past
from app.engine.ruleset import RuleSet

SNAPSHOT_EVERY = 100


def cup_for(seed: str, version: int) -> DiceCup:
    """A retry of a failed save rolls the same dice. Playing on after an undo rolls new ones."""
    random = Random(f"{seed}/{version}")
    return lambda sides: 1 + int(random.random() * sides)


def advance(
    ruleset: RuleSet[E], now: GameVersion[E], past: Past, seed: str, command: Command, actor: str
) -> Advance[E]:
    check_moment(now.state.round, now.state.step, command)
    if isinstance(command, Decline):
        return requests.decline(now, command, actor)
    if isinstance(command, Accept):
        request, wanted, now = requests.accept(ruleset, now, past, command)
        step = advance(ruleset, now, past, seed, wanted, requests.actor_of(request.seat))
        requests.check_none_is_lost(request, now, step)
        return step
    if isinstance(command, EndTurn):
        requests.check_turn_may_end(now)
    if isinstance(command, TakeBack):
        command = taking_back.latest_of(ruleset, now, past, actor)
    if isinstance(command, Undo):
        step = _undo(ruleset, now, past)
    elif isinstance(command, Redo):
        step = _redo(ruleset, now, past)
    else:
        step = _play(ruleset, now, past, seed, requests.leaving_proposals(now, command), actor)
    return requests.carry_over(now, step)


def _play(
    ruleset: RuleSet[E], now: GameVersion[E], past: Past, seed: str, command: Command, actor: str
) -> Advance[E]:
    version, voided = now.row.version + 1, now.row.voided
    play = CommandRun(ruleset, now.state, now.row.actions, version, cup_for(seed, version))
    play.kept = dict(now.row.kept)
    if isinstance(command, Void):
        result = voiding.void(ruleset, now, past, command, actor)
        for owner, dice in result.kept.items():
            play.kept[owner] = play.kept.get(owner, {}) | dice
        held = play.held
        play.impose(command, actor, result.state, result.fact)
        play.carry_on(hold=held)
        name, voided = result.fact.text, (*voided, command.entry)
    else:
        play.latest_corrections = latest_corrections(ruleset, now, past)
        name = play.command(command, actor)
    head = now.row.head
    entries: list[Entry] = []
    facts: list[tuple[int | None, Fact]] = []
    for number, (action, changes, told) in enumerate(play.finished, now.row.entries + 1):
        entries.append(
            Entry(
                id=number,
                parent=head,
                actor=action.actor,
                command=action.command,
                replies=action.replies,
                version=action.version,
                changes=changes,
            )
        )
        facts += [(number, fact) for fact in told]
        head = number
    noticed = isinstance(command, Answer) or any(
        a.version == version for a in play.actions.values()
    )
    noticed = noticed or any(not fact.secret for _, fact in facts)
    guarded = now.state.sheets == "closed" or any(fact.audience is not None for _, fact in facts)
    row = JournalRow(
        version=version,
        head=head,
        depth=now.row.depth + len(entries),
        entries=now.row.entries + len(entries),
        actions=tuple(play.actions.values()),
        voided=voided,
        kept=play.kept,
        play=version,
        play_name=name,
        took_back=_takes_back(now, command) and not actor.startswith(SEAT_ACTOR),
        play_told="untold" if not noticed else "unnamed" if guarded else "named",
    )
    snapshot = row.depth // SNAPSHOT_EVERY > now.row.depth // SNAPSHOT_EVERY
    return Advance(GameVersion(row, play.state), tuple(facts), tuple(entries), snapshot)


def _takes_back(now: GameVersion[E], command: Command) -> bool:
    """The corrections that follow are part of putting the same thing right."""
    goes_on = (now.row.took_back or now.row.undo is not None) and isinstance(command, Correction)
    return goes_on or isinstance(command, Void | Cancel | Reopen)


def _undo(ruleset: RuleSet[E], now: GameVersion[E], past: Past) -> Advance[E]:
    """The journal row just before a command already says how things stood without it."""
    undone, version = now.row.play, now.row.version + 1
    if undone is None:
        raise Gone("There is nothing to undo.")
    row = past.row(undone - 1).but(
        version=version, entries=now.row.entries, undo=version, undo_name=now.row.play_name
    )
    state = apply(ruleset.state, now.state, reverse(past.changes(undone)))
    return Advance(GameVersion(row, state), _line(state, "undo", now.row), in_force=(undone, False))


def _redo(ruleset: RuleSet[E], now: GameVersion[E], past: Past) -> Advance[E]:
    if now.row.undo is None:
        raise Gone("There is nothing to redo.")
    row = past.row(now.row.undo - 1).but(version=now.row.version + 1, entries=now.row.entries)
    assert row.play is not None
    state = apply(ruleset.state, now.state, past.changes(row.play))
    return Advance(GameVersion(row, state), _line(state, "redo", row), in_force=(row.play, True))


def _line(state: E, kind: str, of: JournalRow) -> tuple[tuple[None, Fact]]:
    fact = Fact(
        round=state.round,
        phase=state.phase,
        kind=kind,
        text=f"{kind.capitalize()}ne: {of.play_name}",
        audience=None if of.play_told == "named" else (),
        public=f"The referee {kind}es a step." if of.play_told == "unnamed" else "",
    )
    return ((None, fact),)
