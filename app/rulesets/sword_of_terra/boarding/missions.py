"""Raid, sabotage and capture (terra.mission). It takes numbers, not ships."""

from typing import Literal

from app.rulesets.sword_of_terra.state.settings import Settings

Mission = Literal["raid", "sabotage", "capture"]


def edge(settings: Settings, attackers: int, defenders: int) -> int:
    limit = settings.edge_limit
    return max(-limit, min(attackers - defenders, limit)) if defenders else limit


def difficulty(settings: Settings, mission: Mission, past_threshold: bool) -> int:
    capture = settings.damaged_capture_difficulty if past_threshold else settings.capture_difficulty
    return {
        "raid": settings.raid_difficulty,
        "sabotage": settings.sabotage_difficulty,
        "capture": capture,
    }[mission]


def least_capture_party(settings: Settings, defenders: int) -> int:
    return _rounded_up(defenders, settings.capture_party_percent)


def raid_kills(settings: Settings, attackers: int, defenders: int) -> int:
    return min(defenders, _rounded_up(attackers, settings.raid_kill_percent))


def kills(settings: Settings, mission: Mission, attackers: int, defenders: int) -> int:
    """What a success costs the defenders, unless it is a raid for an objective."""
    by_mission = {"raid": raid_kills(settings, attackers, defenders), "capture": defenders}
    return by_mission.get(mission, 0)


def failure_losses(settings: Settings, mission: Mission, attackers: int) -> int:
    capture = mission == "capture"
    percent = settings.capture_loss_percent if capture else settings.failure_loss_percent
    return _rounded_up(attackers, percent)


def _rounded_up(number: int, percent: int) -> int:
    return (number * percent + 99) // 100
