"""Which target each gun takes, and which weapon a damage effect should destroy."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.actions.views import QuestionView
from app.engine.battle.terrain import in_the_way
from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import answer
from app.engine.captain.plane import where
from app.engine.core.words import counted
from app.rulesets.sword_of_terra.captain import armament, missiles
from app.rulesets.sword_of_terra.captain.armament import Gun, guns_of
from app.rulesets.sword_of_terra.captain.courses import arc_of, at_rest
from app.rulesets.sword_of_terra.captain.situation import Situation
from app.rulesets.sword_of_terra.combat import attacks, fire, measuring
from app.rulesets.sword_of_terra.combat.fire import Fire, Shot
from app.rulesets.sword_of_terra.combat.measuring import CLOCKWISE
from app.rulesets.sword_of_terra.state.units import Salvo, Unit


class Aim(NamedTuple):
    points: float
    mean: float
    target: Unit | Salvo
    shot: Shot


def _still_to_come(now: Situation, foe: Unit) -> float:
    """The Hull Points that this side's unfired guns and arrived salvos should take from it."""
    total = missiles.inbound(now, foe, arrived=True)
    armors, lies = armament.armor_round(foe), at_rest(foe)
    for unit in now.battle.units.values():
        if unit.side == now.side and unit.activity == "waiting" and unit.place:
            line = lies.at - where(unit)
            arc, armor = arc_of(line, at_rest(unit).bow), armors[arc_of(-line, lies.bow)]
            guns = (g for g in guns_of(now.battle, unit) if abs(line) <= g.weapon.range)
            total += sum(gun.at(foe, armor)[0] for gun in guns if gun.bears[arc])
    return total


def _per_loss(now: Situation, target: Unit | Salvo) -> float:
    if isinstance(target, Salvo):
        return missiles.per_missile_stopped(now, target)
    points = (
        now.per_hull(target)
        if now.rounds_left
        else now.per_hull(target, _still_to_come(now, target))
    )
    doomed = missiles.inbound(now, target, arrived=True) > target.hull_left + 0.5
    return points / 3 if doomed else points


def _aims(now: Situation, unit: Unit, guns: list[Gun], target: Unit | Salvo) -> Iterator[Aim]:
    battle, keys = now.battle, [gun.key for gun in guns]
    far, arc, _ = fire.known_bearing(unit, target, keys)
    if far is None or arc is None or in_the_way(battle, unit.place, target.place):
        return
    able = [g for g in guns if far <= g.weapon.range and g.bears[CLOCKWISE.index(arc)]]
    if not (
        able := [gun for gun in able if unit.used.targets.get(gun.key, target.id) == target.id]
    ):
        return
    facing = measuring.facing_struck(unit, target) or "fore"
    armor = target.armor(facing) if isinstance(target, Unit) else 0
    cloud, each = bool(measuring.clouded(battle, unit, target)), _per_loss(now, target)
    for gun in able:
        mean, mode = gun.at(target, armor, cloud)
        if mean * each > 0:
            yield Aim(mean * each, mean, target, Shot(weapon=gun.key, mode=mode))


def _volley(now: Situation, unit: Unit, aims: list[Aim]) -> Decision | None:
    """The best of them, with all the others that have the same target."""
    if not aims:
        return None
    aims = sorted(aims, key=lambda aim: -aim.points)
    target = aims[0].target
    aims = [aim for aim in aims if aim.target is target]
    mean = sum(aim.mean for aim in aims)
    if isinstance(target, Salvo):
        victim, stopped = now.battle.units[target.target], min(mean, target.missiles)
        coming = counted(target.missiles, "missile")
        reason = f"Of {coming} aimed at {victim}, it should stop {stopped:.1f}."
    else:
        what, mean = "craft" if target.is_wing else "Hull Points", min(mean, target.hull_left)
        reason = f"Its best target: {target} should lose {mean:.1f} {what}, of {target.hull_left}."
    shots = tuple(aim.shot for aim in aims)
    return Decision(Fire(unit=unit.id, target=target.id, shots=shots), reason)


def shoot(now: Situation, unit: Unit) -> Decision | None:
    guns, at = guns_of(now.battle, unit), where(unit)
    farthest = max((gun.weapon.range for gun in guns), default=-1) + 0.01
    targets: list[Unit | Salvo] = [*now.battle.salvos.values(), *now.foes]
    best: dict[str, Aim] = {}
    for target in (each for each in targets if each.place and abs(where(each) - at) <= farthest):
        if not any(attacks.target_objections(now.battle, unit.side, target)):
            for aim in _aims(now, unit, guns, target):
                if aim.points > best.setdefault(aim.shot.weapon, aim).points:
                    best[aim.shot.weapon] = aim
    return _volley(now, unit, list(best.values()))


def defend(now: Situation, unit: Unit) -> Decision | None:
    """By tape: at a salvo that has reached it, the guns that could have no better target."""
    guns, aims = guns_of(now.battle, unit), []
    arrived = (s for s in now.battle.salvos.values() if s.target == unit.id and s.arrived)
    for salvo in (
        s for s in arrived if not any(attacks.target_objections(now.battle, unit.side, s))
    ):
        for aim in _aims(now, unit, guns, salvo):
            gun = next(each for each in guns if each.key == aim.shot.weapon)
            others = (gun.at(foe, foe.armor("side"))[0] * now.per_hull(foe) for foe in now.foes)
            aims += [aim] if aim.points >= max(others, default=0) else []
    return _volley(now, unit, aims)


def destroy(now: Situation, question: QuestionView, ship: Unit) -> Decision:
    """Damage effect 7: the weapon of which one does most to this side, and from farthest off."""

    def menace(key: str) -> float:
        if not (weapon := ship.weapons.get(key)):
            return -1
        one = Gun(
            key,
            weapon,
            min(1, weapon.salvos) if weapon.is_launcher else 1,
            False,
            weapon.accuracy,
            (),
        )
        found = (
            armament.threats([one], each, now.per_hull(each), False)[0] for each in now.friends
        )
        return max(
            (sum(t.clear) * (t.range + 6) * (len(weapon.arcs) + 4) for t in found), default=0
        )

    if ship.id in now.known.guessed:
        return answer(question, question.options[0].id, "It cannot read that sheet, so it guesses.")
    if ship.side == now.side:
        return answer(
            question, min((o.id for o in question.options), key=menace), "It can best spare that."
        )
    worst = max((option.id for option in question.options), key=menace)
    return answer(question, worst, "That is what could do its own ships most harm.")
