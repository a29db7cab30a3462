"""With just the sheets, a player takes back a slip of their own, and needs no referee for it."""

from app.engine.battle.base import E
from app.engine.battle.just_sheets import EndTurn
from app.engine.core.commands import GAME, Cancel, Command, Undo, Void
from app.engine.core.refusals import Gone
from app.engine.history.records import GameVersion, Past
from app.engine.history.voiding import within_a_step
from app.engine.ruleset import RuleSet

STANDING = ("void", "order", "done", "dice", "place")
"""Commands that are put right by giving another."""


def latest_of(ruleset: RuleSet[E], now: GameVersion[E], past: Past, actor: str) -> Command:
    """Voids that player's latest action of this round, or undoes their ending of the last.

    One that is still being rolled is called off. What was done for everyone stands, such as the
    initiative, or showing the orders.
    """
    if rolling := next((each for each in reversed(now.row.actions) if each.actor == actor), None):
        return Cancel(action=rolling.id)
    for entry in past.ancestry(now.row.head):
        command = ruleset.read(entry.command, stored=True) if entry.id else None
        if command is None or not entry.changes:
            continue
        if entry.version == now.row.play and not within_a_step(entry):
            if isinstance(command, EndTurn) and entry.actor == actor:
                return Undo()
            if entry.actor == GAME:
                continue
        if not within_a_step(entry):
            break
        live = entry.id not in now.row.voided and command.type not in STANDING
        if entry.actor == actor and live and command.owner != GAME:
            return Void(entry=entry.id)
    word = now.state.terms.round
    raise Gone(f"You have nothing to take back in this {word}. Mend the sheet by hand.")
