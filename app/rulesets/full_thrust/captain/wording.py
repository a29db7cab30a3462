"""The words for a suggestion, and the hints of a first game."""

from app.engine.battle.turns import Done
from app.engine.captain import wording
from app.engine.captain.knowledge import Knowledge
from app.engine.core.commands import Command
from app.engine.core.words import counted, listed, times
from app.rulesets.full_thrust.combat.batteries import assigned
from app.rulesets.full_thrust.combat.fire import Fire
from app.rulesets.full_thrust.combat.point_defence import Assign
from app.rulesets.full_thrust.combat.threats import threats_to
from app.rulesets.full_thrust.movement import stance
from app.rulesets.full_thrust.movement.orders import GiveOrder
from app.rulesets.full_thrust.state.battle import Battle

_GROUPS = "Tap the map where the group is to fly. It attacks later, from within 6 MU."
HINTS = {
    "orders": "Ships keep their speed and course. Turning and changing speed both use thrust.",
    "initiative": "Both sides’ orders are in. Whoever wins this roll fires first.",
    "fighters": _GROUPS,
    "flights": _GROUPS,
    "salvos": "Ships have yet to move. Aim within 6 MU of where an enemy will be, or hold.",
    "move": "The orders are shown, and all ships move at once.",
    "allocate": "Fighters and boarders that are in reach pick their targets now.",
    "defence": "Point defence shoots at salvos and fighters. It is already shared out sensibly.",
    "fire": "Beams lose a die for each 12 MU. Damage counts at once, so gang up on one ship.",
    "fights": "Boarders fight a round each turn, until one side holds the ship.",
    "repairs": "Each party tries to mend a system. More parties on one make it likelier.",
}


def _defence(battle: Battle, ship_id: str) -> str:
    ship, parts = battle.unit(ship_id), []
    for key, threat in threats_to(battle, ship).items():
        if (guard := ship.used.guard.get(key)) and (guns := assigned(battle, ship, guard)):
            shots = listed(times(len(fired), battery.name) for battery, fired in guns)
            parts.append(f"{shots} at {threat.attacker}")
    return f"{ship}: {'; '.join(parts) or 'no point defence'}"


def describe(known: Knowledge[Battle], command: Command) -> str:
    """The log keeps an order secret, and names no weapon until it has fired."""
    battle = known.battle
    if battle.step == "orders" and isinstance(command, Done):
        return f"{battle.unit(command.unit or '')}: straight on"
    if isinstance(command, GiveOrder):
        ship = battle.unit(command.unit)
        parts = [
            command.order or "straight on",
            command.launch and f"launch {counted(len(command.launch), 'group')}",
            command.recover and "recover",
            command.roll and "roll",
            command.ftl and "charge the FTL drive",
            command.ram and f"ram {battle.unit(command.ram)}",
            *(label.lower() for name, label in stance.LABELS.items() if getattr(command, name)),
            *(f"{ship.systems[key].record.name} to {to}" for key, to in command.mounts.items()),
        ]
        return f"{ship}: {', '.join(str(part) for part in parts if part)}"
    if isinstance(command, Assign) and (after := known.after(command)):
        return _defence(after, command.unit)
    words = wording.describe(known, command)
    if isinstance(command, Fire) and command.shots:
        systems = battle.unit(command.unit).systems
        return (
            f"{words}, with {listed(dict.fromkeys(systems[s.weapon].name for s in command.shots))}"
        )
    return words
