"""What the lab can be asked, read from a command line, a query or a form, and its limits."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from app.engine.core.input_types import NUMBER, complaint, tidy
from app.engine.core.model import Frozen
from app.engine.core.refusals import Malformed
from app.rulesets.full_thrust.odds import fight_odds
from app.rulesets.full_thrust.shipyard.costs import TELEPORTER_POINTS
from app.rulesets.sword_of_terra.state.settings import SETTINGS, Settings

MOST_A_SIDE = fight_odds.MOST_A_SIDE
MOST_BEAM_DICE = 200
LARGEST_MAP = 20

WORD = BeforeValidator(lambda word: tidy(word).lower() if isinstance(word, str) else word)
Rules = Annotated[Literal["ratio", "missions", "ohlson"], WORD]
Approach = Annotated[Literal["aboard", "own", "torpedo", "shuttle", "teleporter"], WORD]
Few = Annotated[int, Field(ge=0, le=MOST_A_SIDE), NUMBER]
Some = Annotated[int, Field(ge=1, le=MOST_A_SIDE), NUMBER]

RULES_NAMES = {"ratio": "Ratio table", "missions": "Missions", "ohlson": "Ohlson’s fight"}
WAY_NAMES = {
    "aboard": "Already aboard",
    "own": "On their own",
    "torpedo": "Torpedoes",
    "shuttle": "Shuttles",
    "teleporter": "Teleporters",
}


class Question(Frozen):
    @model_validator(mode="before")
    @classmethod
    def _blank_is_not_given(cls, given: object) -> object:
        if not isinstance(given, Mapping):
            return given
        return {name: v for name, v in given.items() if v is not None and tidy(str(v))}

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise Malformed(complaint(error)) from None


def _setting(name: str) -> int:
    return Field(default=int(SETTINGS[name].default), description=SETTINGS[name].label)


class MissionRules(Question):
    """The settings of terra.mission that bear on its odds. They take a game's values."""

    raid_difficulty: int = _setting("raid_difficulty")
    sabotage_difficulty: int = _setting("sabotage_difficulty")
    capture_difficulty: int = _setting("capture_difficulty")
    damaged_capture_difficulty: int = _setting("damaged_capture_difficulty")
    edge_limit: int = _setting("edge_limit")
    capture_party_percent: int = _setting("capture_party_percent")
    raid_kill_percent: int = _setting("raid_kill_percent")
    failure_loss_percent: int = _setting("failure_loss_percent")
    capture_loss_percent: int = _setting("capture_loss_percent")

    @field_validator("*", mode="before")
    @classmethod
    def _as_a_game_would(cls, written: object, info: ValidationInfo) -> object:
        name = info.field_name or ""
        return SETTINGS[name].read(name, written) if name in MISSION_SETTINGS else written

    @property
    def terra_settings(self) -> Settings:
        return Settings(**{name: getattr(self, name) for name in MISSION_SETTINGS})


MISSION_SETTINGS = {name: SETTINGS[name] for name in MissionRules.model_fields}


class Conditions(MissionRules):
    """All of a boarding action but its numbers. Each system reads only what is its own."""

    damaged: bool = Field(False, description="Missions: the ship is past its Threshold.")
    systems: Few = Field(0, description="Ohlson: how many the defender will give up.")
    way: Approach = Field("aboard", description="Ohlson: how the attackers get there.")
    pds: Few = Field(0, description="Ohlson: the point-defence systems that fire at them.")
    teleporters: Some | None = Field(None, description="One for each attacker, if not given.")
    teleporter_points: Annotated[int, Field(ge=0, le=99), NUMBER] = TELEPORTER_POINTS

    def teleporters_for(self, attackers: int) -> int:
        return self.teleporters or attackers


class Assault(Conditions):
    attackers: Some
    defenders: Few


class Boarding(Assault):
    rules: Rules


class MapQuestion(Conditions):
    """Every pairing, from 1 against 1."""

    rules: Rules
    size: Annotated[int, Field(ge=1, le=LARGEST_MAP), NUMBER] = LARGEST_MAP


class Volley(Question):
    dice: Annotated[int, Field(ge=0, le=MOST_BEAM_DICE), NUMBER]
    screen: Annotated[int, Field(ge=0, le=2), NUMBER] = 0
