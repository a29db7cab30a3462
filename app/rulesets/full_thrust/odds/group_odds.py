"""The odds of a group against missiles (ft.interception)."""

from app.engine.core.position import Viewer
from app.engine.odds import exact
from app.engine.odds.live import may_read
from app.rulesets.full_thrust.craft import interception
from app.rulesets.full_thrust.odds.live import Dogfight
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group, Salvo


def intercepting(battle: Battle, viewer: Viewer, group: Group, salvo: Salvo) -> Dogfight | None:
    """If no dogfight ties it up. Each kill has one chance in six of costing a craft."""
    if not may_read(battle, viewer, group.side):
        return None
    roll = interception.roll_at(group, salvo).as_played(battle.rolls_again)
    kills = exact.mean(exact.capped(exact.scores(roll), interception.still_flying(salvo)))
    return Dogfight(kills, kills / 6)
