"""`starboard odds`, over the API. None of it needs a game or a token."""

from typing import Annotated

from fastapi import APIRouter, Query

from app.lab import answers, heat_maps
from app.lab.answers import Beams, Missions, Ohlson, Ratio, Ways
from app.lab.heat_maps import HeatMap
from app.lab.questions import Assault, Boarding, MapQuestion, Volley
from app.web.routes.api import Refused
from app.web.routes.lab.asking import asking, lifespan

_boarding, _beams = asking(answers.boarding), asking(answers.beams)
_ways, _heat_map = asking(answers.ways), asking(heat_maps.heat_map)

router = APIRouter(
    lifespan=lifespan, responses={status: {"model": Refused} for status in (422, 503)}
)


@router.get("/api/v1/odds/boarding")
def boarding_odds(asked: Annotated[Boarding, Query()]) -> Ratio | Missions | Ohlson:
    """One boarding action."""
    return _boarding(asked)


@router.get("/api/v1/odds/beams")
def beam_odds(asked: Annotated[Volley, Query()]) -> Beams:
    """The damage of a volley of Full Thrust's beam dice."""
    return _beams(asked)


@router.get("/api/v1/odds/ways")
def ways_across(asked: Annotated[Assault, Query()]) -> Ways:
    """Ohlson's four ways across, by BFs delivered for their points."""
    return _ways(asked)


@router.get("/api/v1/odds/map")
def heat_map(asked: Annotated[MapQuestion, Query()]) -> HeatMap:
    """A boarding system's chances for every pairing of attackers and defenders."""
    return _heat_map(asked)
