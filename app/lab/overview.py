"""All that the lab's page shows at once."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from app.engine.core.input_types import NUMBER
from app.lab import answers
from app.lab.answers import Missions, Ohlson, Ratio, Ways
from app.lab.heat_maps import HeatMap, heat_map
from app.lab.questions import (
    LARGEST_MAP,
    RULES_NAMES,
    WORD,
    Assault,
    Conditions,
    Few,
    MapQuestion,
    Some,
)

SMALL_MAP = 12
"""As many columns as a phone can show."""


class OverviewQuestion(Assault):
    attackers: Some = 6
    defenders: Few = 4
    size: Annotated[int, Field(ge=1, le=LARGEST_MAP), NUMBER] = SMALL_MAP
    ratio_map: Annotated[Literal["capture", "harm", "win"], WORD] = "capture"
    missions_map: Annotated[Literal["capture", "sabotage", "raid"], WORD] = "capture"
    ohlson_map: Annotated[Literal["capture", "repelled", "both_lost"], WORD] = "capture"


class Overview(NamedTuple):
    ratio: Ratio
    missions: Missions
    ohlson: Ohlson
    ways: Ways
    maps: tuple[HeatMap, ...]


def overview(asked: OverviewQuestion) -> Overview:
    conditions = {name: getattr(asked, name) for name in Conditions.model_fields}
    surveys = (
        MapQuestion.read(conditions | {"rules": each, "size": asked.size}) for each in RULES_NAMES
    )
    return Overview(
        answers.ratio(asked),
        answers.missions(asked),
        answers.ohlson(asked),
        answers.ways(asked),
        tuple(map(heat_map, surveys)),
    )
