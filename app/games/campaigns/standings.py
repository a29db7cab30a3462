"""The league table."""

from typing import Literal

from app.engine.core.model import Frozen
from app.games.campaigns.records import Campaign, Outcome, Side


class Standing(Frozen):
    id: str
    name: str
    colour: int
    wins: int
    draws: int
    losses: int
    points: int
    scored: int
    given_up: int


def _result(outcome: Outcome, side_id: str) -> Literal["win", "draw", "loss"]:
    if outcome.winners == (side_id,):
        return "win"
    return "draw" if side_id in outcome.winners or not outcome.winners else "loss"


def _given_up(outcome: Outcome, side_id: str) -> int:
    """A loss scores for every other side, so adding up their scores would count it twice."""
    return max((score for side, score in outcome.scores.items() if side != side_id), default=0)


def _standing(campaign: Campaign, side: Side) -> Standing:
    entered = (battle.outcome for battle in campaign.battles if side.id in battle.sides)
    outcomes = [outcome for outcome in entered if outcome and side.id in outcome.scores]
    results = [_result(outcome, side.id) for outcome in outcomes]
    return Standing(
        id=side.id,
        name=side.name,
        colour=side.colour,
        wins=results.count("win"),
        draws=results.count("draw"),
        losses=results.count("loss"),
        points=sum(getattr(campaign.rules, result) for result in results),
        scored=sum(outcome.scores[side.id] for outcome in outcomes),
        given_up=sum(_given_up(outcome, side.id) for outcome in outcomes),
    )


def standings(campaign: Campaign) -> list[Standing]:
    table = (_standing(campaign, side) for side in campaign.sides)
    return sorted(table, key=lambda each: (-each.points, each.given_up - each.scored))
