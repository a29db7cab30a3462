"""The part of cutting a position down to one side's view that every game shares."""

from app.engine.battle.base import E
from app.engine.battle.base_views import BaseBattleView

PUBLIC = {
    *("round", "phase", "step", "dice", "players", "player_dice", "sheets", "odds", "play"),
    *("next_play", "quick_fight", "seats", "result", "briefing", "settings", "field", "order"),
    *("turn", "terrain", "salvos_made", "parties_made", "revealed_in", "suggestions", "hints"),
    *("holdings", "plays_on", "decided"),
}
"""A field that is not listed is withheld, so a new secret is safe until somebody thinks of it."""


def with_only(battle: E, view: BaseBattleView, **pieces: object) -> E:
    """What is public, the ways to win that the view lists, and these pieces."""
    sides = {
        side.id: battle.sides[side.id].but(conditions=tuple(c.condition for c in side.conditions))
        for side in view.sides
    }
    public = {name: value for name, value in vars(battle).items() if name in PUBLIC}
    return type(battle).model_validate(public | pieces | {"sides": sides})
