"""Just the result of a unit's fire, or of a salvo's strike (terra.result)."""

from collections.abc import Iterator

from app.engine.battle.plotting import measured
from app.engine.battle.results import BaseDamage, Points, idle_objections
from app.engine.battle.secrecy import reveal
from app.engine.battle.terrain import sight_objections
from app.engine.core.model import without
from app.engine.core.position import SETUP
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted
from app.rulesets.sword_of_terra.combat import attacks, fire, measuring
from app.rulesets.sword_of_terra.combat.damage import take_hits
from app.rulesets.sword_of_terra.combat.reach import ways_to_attack
from app.rulesets.sword_of_terra.secrecy import in_the_open
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.state.units import FACING_OF, Facing, Salvo, Unit

RULE = "terra.result"


class Damage(BaseDamage):
    """Damage that was worked out on the table: Hull Points, or a salvo's missiles."""

    hits: Points | None = None
    """How many damaging hits did it. Each point is one, if this is not given."""
    facing: fire.Struck | None = None
    """The side struck. It is asked for only if a damage effect needs it."""

    @property
    def points(self) -> tuple[int, ...]:
        """What each hit did: as evenly as may be, the larger first."""
        hits = self.amount if self.hits is None else self.hits
        each, over = divmod(self.amount, hits or 1)
        return tuple(each + (number < over) for number in range(hits))

    @property
    def outcome(self) -> str:
        several = len(self.points) < self.amount
        hits = f" from {counted(len(self.points), 'hit')}" if several else ""
        return f"{self.amount or 'no'} damage{hits}"

    @property
    def particulars(self) -> str:
        return f"{self.outcome}, worked out on the table"


def give_result(table: BattleTable, command: Damage) -> None:
    battle = table.state
    command.check_target()
    if battle.step == SETUP:
        raise Gone("The game has not begun. Mark any earlier damage on the ship’s sheet.")
    least = min(1, command.amount)
    if command.hits is not None and not least <= command.hits <= command.amount:
        allowed = f"{least} to {command.amount}" if command.amount > 1 else command.amount
        raise Malformed(f"For {command.amount} damage, hits must be {allowed}, not {command.hits}.")
    attacker = battle.target(command.unit) if command.unit else None
    if isinstance(attacker, Salvo):
        _from_salvo(table, command, attacker)
    elif attacker:
        _from_unit(table, command, attacker)
    else:
        target = battle.target(command.target or "")
        table.title = f"Damage to {target}"
        if isinstance(target, Unit) and (target.destroyed or not battle.takes_part(target)):
            table.heed([f"{target} is {'destroyed' if target.destroyed else 'out of the game'}."])
        table.say("fire", f"{target} takes {command.outcome}.", RULE, target=target)
        _mark(table, command, target, None, target.seat)


def fire_objections(battle: Battle, unit: Unit, target: Unit | Salvo | None) -> Iterator[str]:
    """All that can be known without the measurements and the dice."""
    if target:
        yield from attacks.target_objections(battle, unit.side, target)
        yield from sight_objections(battle, unit, target)
    if battle.on_sheets:
        return  # What it has left to fire is the players' own affair.
    if not attacks.ready_guns(unit):
        yield f"{unit} has nothing left to fire this round."
    elif target and "fire" not in ways_to_attack(battle, unit, target):
        yield f"No weapon of {unit} bears on {target}."


def _from_unit(table: BattleTable, command: Damage, unit: Unit) -> None:
    idle, target = list(idle_objections(table.state, unit)), None
    if command.target:
        unit, target = in_the_open(table, unit.id, command.target)
    else:
        reveal(table, unit.id)
        unit = table.state.unit(unit.id)
    table.title = f"{unit} fires at {target}" if target else f"{unit} fires"
    table.heed(attacks.attacker_objections(table.state, table.busy, unit))
    table.heed(fire_objections(table.state, unit, target))
    table.heed(idle)
    change(table, unit.id, used=unit.used.but(gave_result=True))
    if command.finish and table.state.step == "attack":
        change(table, unit.id, activity="done")
    hits = len(command.points)
    amounts = {"missiles": min(hits, target.missiles)} if isinstance(target, Salvo) else {}
    text = f"{table.title}: {command.outcome}."
    table.say("fire", text, RULE, actor=unit, target=target, detail="", hits=hits, **amounts)
    if target:
        _mark(table, command, target, measuring.facing_struck(unit, target), unit.seat)


def _from_salvo(table: BattleTable, command: Damage, salvo: Salvo) -> None:
    battle = table.state
    target = battle.unit(command.target or salvo.target)
    table.title = f"The {salvo} strikes {target}"
    if target.id != salvo.target:
        raise Gone(f"The {salvo} is not aimed at {target}.")
    if not battle.in_sight(salvo):
        raise Gone(f"The {salvo} cannot strike while its target is hidden.")
    table.require(
        salvo.arrived or (battle.on_sheets and salvo.moves), f"The {salvo} has not arrived."
    )
    if battle.step == "strikes" and salvo.arrived:
        # The game's own action for this strike may be open, and takes the result from here.
        table.state = battle.with_salvo(salvo.but(result=command.points))
        return
    table.state = battle.but(salvos=without(battle.salvos, salvo.id))
    text = f"{table.title}: {command.outcome}."
    table.say("strike", text, RULE, actor=salvo, target=target, through=len(command.points))
    _mark(table, command, target, FACING_OF[salvo.arrived] if salvo.arrived else None, salvo.seat)


def _mark(
    table: BattleTable, command: Damage, target: Unit | Salvo, known: Facing | None, seat: str
) -> None:
    if isinstance(target, Unit):
        said = fire.stronger_facing(target, command.facing) if command.facing else None
        facing = measured(table, "side struck", said, known)
        take_hits(table, target.id, command.points, facing, seat)
    elif command.amount:
        left = max(0, target.missiles - len(command.points))
        table.say("salvo", f"The {target} has {counted(left, 'missile')} left.", "terra.salvo")
        fire.leave_missiles(table, target, left)
