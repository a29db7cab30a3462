"""The computer captain's judgement in this game."""

from app.engine.captain.record import Captains
from app.rulesets.sword_of_terra.captain import wording
from app.rulesets.sword_of_terra.captain.best import BEST
from app.rulesets.sword_of_terra.captain.known import as_known
from app.rulesets.sword_of_terra.captain.plain import PLAIN
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.turn.steps import ROUND

CAPTAINS = Captains[Battle](
    best=BEST, plain=PLAIN, as_known=as_known, free=ROUND.free, hints=wording.HINTS
)
