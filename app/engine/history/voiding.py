"""Voiding one action while later ones stand.

The step so far is played again from its start, with the dice that it had: once as it was, and once
without that action. A later action depends on the voided one if it then comes out differently.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Generic

from app.engine.actions.facts import Fact
from app.engine.actions.questions import Reply, dice_among
from app.engine.actions.table import Table, Waiting, no_new_dice
from app.engine.battle.base import E
from app.engine.core.commands import GAME, Command, Void
from app.engine.core.position import SEAT_ACTOR
from app.engine.core.refusals import Gone, Refusal
from app.engine.core.words import mentioned_units
from app.engine.history.changes import apply, reverse
from app.engine.history.putting_back import put_back
from app.engine.history.records import Entry, GameVersion, Past
from app.engine.ruleset import RuleSet


@dataclass(frozen=True)
class Voided(Generic[E]):
    state: E
    fact: Fact
    kept: dict[str, dict[str, Reply]]


def void(
    ruleset: RuleSet[E], now: GameVersion[E], past: Past, command: Void, actor: str
) -> Voided[E]:
    if now.state.result:
        raise Gone("The game is over. Reopen it, or undo, to mend anything.")
    entries = list(takewhile(within_a_step, past.ancestry(now.row.head)))[::-1]
    start = apply(ruleset.state, now.state, reverse(c for each in entries for c in each.changes))
    _, told = _replay(ruleset, start, entries, now.row.voided)
    mistake = next((each for each in entries if each.id == command.entry), None)
    if mistake is None or not told.get(mistake.id):
        raise Gone("Only an action of this step, still in force, can be voided. Undo goes further.")
    again = mistake.but(id=0, command=command.as_json())
    try:
        state, _ = _replay(ruleset, start, [*entries, again], (*now.row.voided, mistake.id), told)
    except Gone:
        if actor.startswith(SEAT_ACTOR):  # The later action may be another side's secret.
            raise Gone("Something since depends on that. Mend the sheet by hand.") from None
        raise
    giver = state.name_of(actor)

    deeds = [fact for fact in told[mistake.id] if fact.kind not in ("overrule", "reveal")]
    first = (deeds or told[mistake.id])[0]
    dice = dice_among(mistake.replies)
    owner = ruleset.read(mistake.command, stored=True).owner
    detail = "Later actions stand." + (" Enter it again, and its dice are kept." if dice else "")
    fact = Fact(
        round=state.round,
        phase=state.phase,
        kind="correction",
        text=f"{giver} voids: {first.text}",
        detail=f"{detail} “{command.reason}”" if command.reason else detail,
        units=mentioned_units(first.text),
        audience=first.audience,
        public=first.public and f"{giver} voids: {first.public}",
    )
    return Voided(state, fact, {owner: dice} if owner and dice else {})


def within_a_step(entry: Entry) -> bool:
    return not any(change.path in (("step",), ("round",)) for change in entry.changes)


def _outcome(facts: Sequence[Fact]) -> list[object]:
    """What must stay the same. Wording may not, such as how many Hull Points were left."""
    told = (fact for fact in facts if fact.kind != "overrule")
    return [(f.kind, f.units, f.amounts, [(r.dice, r.score) for r in f.rolls]) for f in told]


def _replay(
    ruleset: RuleSet[E],
    state: E,
    entries: Sequence[Entry],
    voided: Sequence[int],
    expected: dict[int, list[Fact]] | None = None,
) -> tuple[E, dict[int, list[Fact]]]:
    told: dict[int, list[Fact]] = {}
    skipped: dict[int, tuple[E, str | None]] = {}
    played: list[tuple[Command, E]] = []
    for entry in entries:
        command = ruleset.read(entry.command, stored=True)
        if entry.id in voided:
            skipped[entry.id] = (state, command.owner)
        elif isinstance(command, Void):
            played.append((command, state))
            before, owner = skipped[command.entry]
            if owner and owner != GAME:
                state = ruleset.give_back_turn(state, before, owner)
            table = Table(state, no_new_dice, version=entry.version)
            ruleset.settle(table)
            state = table.state
        elif entry.changes:
            # Each had its turn at the time: it counts as begun, and one with no owner as allowed.
            begun = frozenset(filter(None, [command.owner]))
            allowed = command.overrule or not begun
            table = Table(
                state,
                no_new_dice,
                replies=entry.replies,
                busy=begun,
                overrule=allowed,
                version=entry.version,
            )
            try:
                ruleset.run(table, command)
                stands = not expected or _outcome(table.facts) == _outcome(expected[entry.id])
            except (Refusal, Waiting):
                stands = False
            if not stands:
                raise Gone(_dependence((expected or {}).get(entry.id)))
            after = put_back(ruleset, command, reversed(played)) or table.state
            played.append((command, state))
            state, told[entry.id] = after, table.facts
    return state, told


def _dependence(facts: list[Fact] | None) -> str:
    if not facts:
        return "This step cannot be played again as it was, so nothing can be voided. Use undo."
    return f"A later action depends on that one. Void this first, or undo: {facts[0].text}"
