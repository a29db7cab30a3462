"""With just the sheets, the whole of the arrivals for the salvos that are named (ft.sheets)."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import Field

from app.engine.battle.just_sheets import require_sheets
from app.engine.core.commands import GAME, Command
from app.engine.core.input_types import Id
from app.engine.core.position import find
from app.engine.core.refusals import Malformed
from app.engine.core.words import listed
from app.rulesets.full_thrust.combat import point_defence, strikes
from app.rulesets.full_thrust.ordnance import bursts
from app.rulesets.full_thrust.secrecy import sighted
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put, use
from app.rulesets.full_thrust.state.craft import Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.turn.sharing_out import share_out


class SalvoStrike(Command):
    """Ordnance that arrives together: lock-on, point defence, bursts and damage."""

    type: Literal["salvo_strike"] = "salvo_strike"
    salvos: Annotated[tuple[Id, ...], Field(min_length=1, max_length=100)]
    target: Id | None = None
    """The ship that they reached. Rockets have their own, and a burst at its mark has none."""

    @property
    def owner(self) -> str:
        return f"{GAME}/{self.target or self.salvos[0]}"


def strike_objections(battle: Battle, salvo: Salvo, target: Ship) -> Iterator[str]:
    if not battle.on_table(target):
        yield f"{target} is {'destroyed' if target.destroyed else 'out of the game'}."
    elif salvo.target not in (None, target.id):
        yield f"The {salvo} is bound for {battle.piece(salvo.target or '')}, not {target}."
    elif (target.side == salvo.side) != salvo.friendly:
        yield f"The {salvo} does not go for {target}."


def _aim(table: BattleTable, salvo: Salvo, target_id: str | None) -> None:
    if not (aimed_at := target_id or salvo.target):
        raise Malformed(f"Target is missing: say which ship the {salvo} has reached.")
    target = sighted(table, aimed_at)
    table.heed(strike_objections(table.state, salvo, target))
    put(table, salvo.but(target=target.id))


@contextmanager
def _only(table: BattleTable, arriving: Collection[str]) -> Iterator[None]:
    """Rockets have their target from their launch, but arrive only when their player says."""
    before = table.state.salvos
    later = {key: each for key, each in before.items() if each.target and key not in arriving}
    table.state = table.state.but(salvos={k: s for k, s in before.items() if k not in later})
    yield
    left = table.state.salvos | later
    table.state = table.state.but(salvos={key: left[key] for key in before if key in left})


def _defend(table: BattleTable, later: Collection[Salvo]) -> None:
    share_out(table, later)
    for owed in list(point_defence.owed_fire(table.state)):
        if isinstance(owed, point_defence.Defend):
            point_defence.defend(table, owed)
        elif isinstance(owed, point_defence.ShootAt) and owed.target in table.state.salvos:
            point_defence.shoot_at(table, owed)
    for ship in table.state.units.values():
        if ship.used.guard or ship.used.defended:
            use(table, ship.id, guard={}, defended=False)


def salvo_strike(table: BattleTable, command: SalvoStrike) -> None:
    require_sheets(table.state)
    salvos = [find(table.state.salvos, key, "salvo") for key in dict.fromkeys(command.salvos)]
    table.title = title = f"The strike of {listed(salvo.tag for salvo in salvos)}"
    for salvo in salvos:
        if not salvo.bursts_at_mark:
            _aim(table, salvo, command.target)
    for salvo in (each for each in salvos if each.bursts_at_mark):
        bursts.measure_burst(table, bursts.MeasureBurst(salvo=salvo.id))
    later = [each for key, each in table.state.salvos.items() if key not in command.salvos]
    with _only(table, command.salvos):
        _defend(table, later)
    for due in list(bursts.detonations(table.state)):
        if due.salvo in command.salvos and due.salvo in table.state.salvos:
            bursts.detonate(table, due)
    with _only(table, command.salvos):
        for ship in table.state.under_attack():
            strikes.arrive(table, strikes.Arrive(unit=ship.id))
    table.title = title
