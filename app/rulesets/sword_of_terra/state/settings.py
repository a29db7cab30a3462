"""What is chosen when a game is set up."""

from typing import Literal

from app.engine.battle import plotting
from app.engine.battle.base import TableSettings
from app.engine.core.settings import Setting


class Settings(TableSettings):
    turns: Literal["fleet", "unit"] = "fleet"
    batteries: bool = True
    boarding: Literal["ratio", "missions"] = "ratio"
    raid_difficulty: int = 5
    sabotage_difficulty: int = 7
    capture_difficulty: int = 9
    damaged_capture_difficulty: int = 7
    edge_limit: int = 3
    capture_party_percent: int = 25
    raid_kill_percent: int = 50
    failure_loss_percent: int = 50
    capture_loss_percent: int = 100
    sabotage_hull_points: int = 1
    sabotage_effects: int = 1
    effect_8: str = ""
    effect_9: str = ""
    effect_10: str = ""

    def reminder_for(self, effect: int) -> str:
        return {8: self.effect_8, 9: self.effect_9, 10: self.effect_10}.get(effect, "")


_DIFFICULTIES = tuple(range(2, 14))
_PERCENTS = (0, 25, 50, 75, 100)
_CHOICES: dict[str, tuple[str, tuple[bool | int | str, ...]]] = {
    "turns": ("Turn order", ("fleet", "unit")),
    "batteries": ("Batteries", (True, False)),
    "boarding": ("Boarding", ("ratio", "missions")),
    "raid_difficulty": ("Raid difficulty", _DIFFICULTIES),
    "sabotage_difficulty": ("Sabotage difficulty", _DIFFICULTIES),
    "capture_difficulty": ("Capture difficulty", _DIFFICULTIES),
    "damaged_capture_difficulty": ("Capture difficulty past Threshold", _DIFFICULTIES),
    "edge_limit": ("Greatest edge, either way", tuple(range(7))),
    "capture_party_percent": ("Least capture party, % of defenders", _PERCENTS),
    "raid_kill_percent": ("A raid kills, % of its party", _PERCENTS),
    "failure_loss_percent": ("A failed raid or sabotage loses, %", _PERCENTS),
    "capture_loss_percent": ("A failed capture loses, %", _PERCENTS),
    "sabotage_hull_points": ("Hull Points lost to sabotage", (0, 1, 2, 3)),
    "sabotage_effects": ("Damage effects from sabotage", (0, 1, 2, 3)),
    "effect_8": ("Damage effect 8", ("",)),
    "effect_9": ("Damage effect 9", ("",)),
    "effect_10": ("Damage effect 10", ("",)),
}
_VALUE_NAMES = {
    "fleet": "Whole fleet",
    "unit": "Unit by unit",
    "ratio": "Ratio table",
    "missions": "Missions",
}

SETTINGS = plotting.SETTINGS | {
    name: Setting(
        label=label,
        values=values,
        default=Settings.model_fields[name].default,
        free_text=values == ("",),
        names=_VALUE_NAMES,
    )
    for name, (label, values) in _CHOICES.items()
}
