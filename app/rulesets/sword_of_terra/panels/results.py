"""The keys for just the result of a unit's fire, or of a salvo's strike."""

from dataclasses import replace

from app.engine.actions.dice import Roll
from app.engine.actions.questions import Choice
from app.engine.core.words import counted
from app.engine.panels.attack_keys import WHOLE_RESULT, gives_results
from app.engine.panels.base import Choices, Situation, items
from app.engine.panels.result_keys import ResultKeys, Switch, part, result_keys
from app.rulesets.sword_of_terra.combat import attacks
from app.rulesets.sword_of_terra.combat.results import Damage
from app.rulesets.sword_of_terra.panels.acting import Acting
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import Salvo, Unit


def damage_keys(choices: Choices, command: Damage, most: int, heavy: bool) -> ResultKeys:
    """`heavy` says that one hit can do several points, so that the number of hits is asked."""
    hits = part(choices, "hits", "Damaging hits", "1 each") if heavy else None
    picked = hits and hits.picked

    def write(amount: int) -> Damage | str:
        if picked and amount < picked:
            return f"{counted(picked, 'damaging hit')} cannot do only {amount} damage."
        return command.but(amount=amount, hits=picked)

    keys = result_keys(choices, "result", "Damage in all", write, hits, range(most + 1))
    return replace(keys, title=WHOLE_RESULT)


def of_fire(acting: Acting, target: Unit | Salvo) -> ResultKeys | None:
    unit, choices = acting.unit, acting.choices
    if not gives_results(acting.situation):
        return None
    ship = isinstance(target, Unit) and not target.is_wing
    guns = [(key, gun) for key, gun in unit.weapons.items() if not gun.is_launcher]
    most = sum(attacks.standing(unit, key) * (gun.damage if ship else 1) for key, gun in guns)
    again = Switch("again", "1", "Then another attack", bool(items(choices, "again")))
    command = Damage(unit=unit.id, target=target.id, amount=0, finish=not again.on)
    keys = damage_keys(choices, command, most, ship and any(gun.damage > 1 for _, gun in guns))
    label = keys.label if ship else "Craft down" if isinstance(target, Unit) else "Missiles down"
    return replace(keys, label=label, switches=(again,), then={"unit": unit.id} if again.on else {})


def nothing(acting: Acting) -> Damage | None:
    """It fired, at whatever it may be, and did no damage."""
    able = gives_results(acting.situation) and attacks.ready_guns(acting.unit)
    return Damage(unit=acting.unit.id, amount=0) if able else None


def of_strike(now: Situation[Battle], asked: Roll | Choice) -> ResultKeys | None:
    """The pad takes the number of damaging hits itself, unless the target's sheet is closed."""
    salvo = now.battle.salvos.get(asked.unit)
    if not (salvo and isinstance(asked, Roll) and asked.rule == "terra.salvo-strike"):
        return None
    if asked.tallies and asked.count > 1:
        return None
    command = Damage(unit=salvo.id, target=salvo.target, amount=0)
    keys = result_keys(
        now.choices,
        f"result-{salvo.id}",
        "Damaging hits",
        lambda hits: command.but(amount=hits * salvo.damage, hits=hits if salvo.damage else 0),
        numbers=range(salvo.missiles + 1),
        spoken=lambda hits: counted(hits, "damaging hit"),
    )
    return replace(keys, title=WHOLE_RESULT, tap="adjust")
