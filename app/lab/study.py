"""All that the lab's page shows at once."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from app.engine.core.input_types import NUMBER
from app.lab import answers
from app.lab.answers import Missions, Ohlson, Ratio, Ways
from app.lab.heat_maps import HeatMap, heat_map
from app.lab.questions import LARGEST_MAP, RULES_NAMES, WORD, Assault, Conditions, Few, Some, Survey

SMALL_MAP = 12
"""As many columns as a phone can show."""


class Study(Assault):
    attackers: Some = 6
    defenders: Few = 4
    size: Annotated[int, Field(ge=1, le=LARGEST_MAP), NUMBER] = SMALL_MAP
    ratio_map: Annotated[Literal["capture", "harm", "win"], WORD] = "capture"
    missions_map: Annotated[Literal["capture", "sabotage", "raid"], WORD] = "capture"
    ohlson_map: Annotated[Literal["capture", "repelled", "both_lost"], WORD] = "capture"


class Findings(NamedTuple):
    ratio: Ratio
    missions: Missions
    ohlson: Ohlson
    ways: Ways
    maps: tuple[HeatMap, ...]


def findings(asked: Study) -> Findings:
    conditions = {name: getattr(asked, name) for name in Conditions.model_fields}
    surveys = (
        Survey.read(conditions | {"rules": each, "size": asked.size}) for each in RULES_NAMES
    )
    return Findings(
        answers.ratio(asked),
        answers.missions(asked),
        answers.ohlson(asked),
        answers.ways(asked),
        tuple(map(heat_map, surveys)),
    )
