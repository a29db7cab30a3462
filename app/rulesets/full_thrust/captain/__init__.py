"""The computer captain's judgement in this game."""

from app.engine.captain.record import Captains
from app.rulesets.full_thrust.captain import wording
from app.rulesets.full_thrust.captain.best import BEST
from app.rulesets.full_thrust.captain.known import as_known
from app.rulesets.full_thrust.captain.plain import PLAIN
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.turn.steps import ROUND

CAPTAINS = Captains[Battle](
    best=BEST,
    plain=PLAIN,
    as_known=as_known,
    free=ROUND.free,
    hints=wording.HINTS,
    describe=wording.describe,
)
