"""The plain captain: it closes on the nearest ship, and fires all that bears."""

from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import Knowledge, done
from app.engine.captain.record import Captain
from app.rulesets.sword_of_terra.state.battle import Battle

_REASONS = {
    "move": "It closes on the nearest enemy.",
    "fire": "That is the nearest enemy that its guns bear on.",
    "launch": "That is the nearest ship that its missiles can reach.",
}


def act(known: Knowledge[Battle]) -> Decision | None:
    unit = known.free[0]
    if not unit.place:
        return None
    for offer in known.actions(unit.id):
        if offer.command.type in _REASONS and not known.objection(offer.command):
            after = known.after(offer.command) if offer.command.type == "move" else None
            if not after or after.units[unit.id].fate == "in_play":
                return Decision(offer.command, _REASONS[offer.command.type])
    return done(unit, "It has nothing more to do in this phase.")


PLAIN = Captain[Battle](act)
