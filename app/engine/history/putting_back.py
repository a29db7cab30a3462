"""A correction that puts a value back gives the very position that there was before the slip.

The rules mend what they can at any later time. Straight after the slip nothing else has happened,
so all that came of it can go, down to whose turn it was and which crew factor died.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from app.engine.actions.table import Table, Waiting, no_new_dice
from app.engine.battle.base import E
from app.engine.battle.setup import Correction, SetFields
from app.engine.core.commands import Command
from app.engine.core.refusals import Refusal
from app.engine.history.changes import apply, reverse
from app.engine.history.records import GameVersion, Past
from app.engine.ruleset import RuleSet

MOST_TAPS = 10
"""How far back a run of corrections to one value is followed."""


def latest_corrections(
    ruleset: RuleSet[E], now: GameVersion[E], past: Past
) -> Iterator[tuple[Command, E]]:
    """Those since anything was played, the latest first, each with the position before it."""
    state = now.state
    for entry in (each for each in past.ancestry(now.row.head) if each.changes):
        command = ruleset.read(entry.command, stored=True)
        if not command.holds_play:
            return
        state = apply(ruleset.state, state, reverse(entry.changes))
        yield command, state


def put_back(
    ruleset: RuleSet[E], command: Command, latest: Iterable[tuple[Command, E]]
) -> E | None:
    """The position that it returns to, if it sets again all that has been set since."""
    if not isinstance(command, SetFields):
        return None
    for earlier, before in islice(latest, MOST_TAPS):
        if earlier.holds_play and not isinstance(earlier, Correction):
            continue  # A roll that the correction before it called for.
        if not (isinstance(earlier, SetFields) and command.replaces(earlier)):
            return None
        table = Table(before, no_new_dice, overrule=command.overrule)
        try:
            ruleset.run(table, command)
        except (Refusal, Waiting):
            return None
        if table.state == before:
            return before
    return None
