"""The keys for just the result of a ship's fire, or of a salvo's or a group's strike."""

from dataclasses import replace

from app.engine.actions.dice import Roll
from app.engine.actions.questions import Choice
from app.engine.panels.attack_keys import WHOLE_RESULT, AttackKeys, gives_results, handful_keys
from app.engine.panels.base import Choices, Situation, items
from app.engine.panels.result_keys import Part, ResultKeys, Switch, part, result_keys
from app.rulesets.full_thrust.combat import fire, fire_control, targeting
from app.rulesets.full_thrust.combat.fire import Fire
from app.rulesets.full_thrust.combat.results import Damage, can_strike
from app.rulesets.full_thrust.panels.acting import Acting
from app.rulesets.full_thrust.state.armour import outermost
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group, Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.attack import Attack

MEASURES = ("range", "arc")
LAYERS_UNSEEN = 3
"""A closed sheet has keys for this many layers, whatever it has."""


def _layers_under(ship: Ship) -> int:
    """The outermost that has a box."""
    return max(0, outermost(ship.layers_left))


def _attack_of(battle: Battle, attacker: Salvo | Group) -> Attack | None:
    if isinstance(attacker, Group):
        return attacker.attack
    return attacker.record.attack_in(battle.settings.edition)


def damage_keys(
    now: Situation[Battle],
    choices: Choices,
    command: Damage,
    name: str = "result",
    attack: Attack | None = None,
) -> ResultKeys:
    """What goes past armour is asked only if the target may have some, and starts from `attack`."""
    target = now.battle.units[command.target or ""]
    blind = now.battle.sheets == "closed" and not now.viewer.is_referee
    under = LAYERS_UNSEEN - 1 if blind else _layers_under(target)
    way = attack.armour if attack else "first"
    halved, first = way == "half_of_all", None
    if way != "ignored" and (blind or target.paper or target.armour_left):
        label, usual = "One layer in" if under else "Past armour", "Half" if halved else "0"
        first = part(choices, f"{name}-through", label, usual, least=0 if halved else 1)
    further: list[Part] = []
    if first and under:
        further = [part(choices, f"{name}-in{n}", f"{n} layers in") for n in range(2, under + 1)]
        further.append(part(choices, f"{name}-hull", "Straight to the hull"))
    picked, inner = first.picked if first else None, [each.picked or 0 for each in further]

    def write(amount: int) -> Damage | str:
        if way == "ignored":
            return command.but(amount=amount, through=amount)
        past = picked if picked is not None else amount // 2 if halved and first else 0
        *deeper, through = past, *inner
        if sum(deeper) + through > amount:
            return f"That is less than the {sum(deeper) + through} that goes past armour."
        return command.but(
            amount=amount, through=through, deeper=tuple(deeper) if any(deeper) else ()
        )

    keys = result_keys(choices, name, "Damage in all", write, first)
    note = "Half of each hit, rounded down, goes past." if first and way == "half_of_each" else ""
    return replace(keys, title=WHOLE_RESULT, note=note, further=tuple(further))


def _of_whole_attack(at: Acting, ship: Ship, enemy: Ship, more: str) -> ResultKeys:
    one_shots = [key for key in targeting.ready_guns(ship) if ship.systems[key].shots]
    spent = tuple(key for key in one_shots if key in items(at.choices, "spent"))
    switches = [
        Switch("spent", key, f"Spend {ship.systems[key].name}", key in spent) for key in one_shots
    ]
    again = bool(items(at.choices, "again"))
    if more:
        switches.append(Switch("again", "1", more, again))
    command = Damage(unit=ship.id, target=enemy.id, amount=0, spent=spent, finish=not again)
    keys = damage_keys(at.now, at.choices, command)
    return replace(keys, switches=tuple(switches), then={"unit": ship.id} if again else {})


def _one_handful(ship: Ship, command: Fire) -> bool:
    """Its dice say all that the attack does, as the keys for the whole result would."""
    guns = [ship.systems[shot.weapon] for shot in command.shots]
    plain = (gun.attack and gun.attack.scores_damage and not gun.shots for gun in guns)
    return len({(gun.kind, gun.weapon) for gun in guns}) == 1 and all(plain)


def _of_first_handful(
    at: Acting, enemy: Ship, volley: Fire, finish: bool, guided: bool
) -> ResultKeys | None:
    """As with the whole result, a ship that is to teleport afterwards says so first."""
    again = not finish and bool(items(at.choices, "again"))
    bare = not (enemy.armour_left or enemy.paper)
    keys = handful_keys(at.now, at.choices, fire.fire, volley.but(finish=not again), bare)
    switches = (Switch("again", "1", "Then teleport", again),) if guided and not finish else ()
    return keys and replace(keys, switches=switches)


def of_fire(
    at: Acting, ship: Ship, enemy: Ship, volley: Fire | None, finish: bool, others: bool
) -> AttackKeys:
    """`volley` is what Fire all would do, once nothing is left to pick.

    Without `finish`, the ship has a teleporter to use afterwards.
    """
    guided = any(at.choices.get(name) for name in MEASURES) or bool(items(at.choices, "held"))
    handful = whole = None
    if volley and (guided or not _one_handful(ship, volley)):
        handful = _of_first_handful(at, enemy, volley, finish, guided)
    if gives_results(at.now):
        more = "Then another target" if others and fire_control.free_firecons(ship) > 1 else ""
        if not finish:
            more = "Then fire or teleport" if more else "Then teleport"
        whole = _of_whole_attack(at, ship, enemy, more)
    return AttackKeys(handful, whole, guided, at.battle.dice_of(ship.seat) == "real")


def nothing(at: Acting, ship: Ship) -> Damage | None:
    """It fired, at whatever it may be, and did no damage."""
    return Damage(unit=ship.id, amount=0) if gives_results(at.now) else None


def strike_keys(now: Situation[Battle], attacker: Salvo | Group) -> ResultKeys | None:
    target = now.battle.units.get(attacker.target or "")
    own = now.viewer.is_referee or (attacker.seat == now.viewer.seat and gives_results(now))
    attack = _attack_of(now.battle, attacker)
    if not (own and target and attack and can_strike(attacker)) or attacker.struck or target.hidden:
        return None
    command = Damage(unit=attacker.id, target=target.id, amount=0)
    keys = damage_keys(now, now.choices, command, f"result-{attacker.id}", attack)
    return replace(keys, title=f"{WHOLE_RESULT} of {attacker} at {target}", tap="adjust")


def of_strike(now: Situation[Battle], asked: Roll | Choice) -> ResultKeys | None:
    """For a question about a salvo, from its lock-on to its damage, or about a group's attack.

    A pad that takes the damage itself needs no more keys.
    """
    battle = now.battle
    attacker = battle.salvos.get(asked.unit) or battle.groups.get(asked.unit)
    if not (attacker and isinstance(asked, Roll)):
        return None
    if battle.step == "arrivals":
        attack = _attack_of(battle, attacker)
        by_pad = attack and attack.scores_damage and asked.tallies and asked.count > 1
        return None if by_pad else strike_keys(now, attacker)
    locking_on = battle.step == "point_defence" and isinstance(attacker, Salvo)
    return strike_keys(now, attacker) if locking_on else None
