"""The boarding lab. All that it shows follows from its address."""

from collections.abc import Mapping
from typing import Literal
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Request, Response

from app.engine.core.refusals import Malformed
from app.lab import csv_rows
from app.lab.heat_maps import MEASURES
from app.lab.overview import SMALL_MAP, OverviewQuestion, overview
from app.lab.questions import (
    LARGEST_MAP,
    MISSION_SETTINGS,
    MOST_A_SIDE,
    RULES_NAMES,
    WAY_NAMES,
    Question,
)
from app.web.render.templating import render
from app.web.routes.lab.asking import asking

_overview = asking(overview)

router = APIRouter(include_in_schema=False)
NAMES = {
    "rules": RULES_NAMES,
    "ways": WAY_NAMES,
    "measures": MEASURES,
    "settings": MISSION_SETTINGS,
    "percentages": {
        name: {value: f"{value}%" for value in setting.values}
        for name, setting in MISSION_SETTINGS.items()
        if name.endswith("percent")
    },
}


def own_fields(question: type[Question], sent: Mapping[str, object]) -> dict[str, str]:
    """A link that has been passed around may have gained others."""
    return {name: str(value) for name, value in sent.items() if name in question.model_fields}


def as_text(values: Mapping[str, object]) -> dict[str, str]:
    return {name: "" if each is None else str(each).lower() for name, each in values.items()}


def _query(asked: OverviewQuestion) -> str:
    numbers = {"attackers": asked.attackers, "defenders": asked.defenders}
    return urlencode(as_text(numbers | asked.model_dump(exclude_defaults=True)))


@router.get("/odds")
def lab(request: Request) -> Response:
    sent = own_fields(OverviewQuestion, request.query_params)
    sizes = {size: size for size in (SMALL_MAP, LARGEST_MAP)}
    page = {"names": NAMES, "most": MOST_A_SIDE, "sizes": sizes}
    try:
        asked = OverviewQuestion.read(sent)
        found = _overview(asked)
    except (Malformed, HTTPException) as refusal:
        status, detail = (
            (refusal.status_code, refusal.detail)
            if isinstance(refusal, HTTPException)
            else (422, str(refusal))
        )
        typed = as_text(OverviewQuestion().model_dump()) | sent
        return render("lab/lab.html", status, None, **page, typed=typed, found=None, detail=detail)
    query, typed = _query(asked), as_text(asked.model_dump())
    shown = {"typed": typed, "asked": asked, "found": found, "query": query, "detail": ""}
    return render("lab/lab.html", 200, None, **page, **shown)


@router.get("/odds.csv")
def numbers(request: Request, table: Literal["outcomes", "maps", "ways"] = "outcomes") -> Response:
    asked = OverviewQuestion.read(own_fields(OverviewQuestion, request.query_params))
    found = _overview(asked)
    sides = asked.attackers, asked.defenders
    rows = {
        "outcomes": csv_rows.outcomes(
            *sides, ratio=found.ratio, missions=found.missions, ohlson=found.ohlson
        ),
        "maps": csv_rows.heat_maps(*found.maps),
        "ways": csv_rows.ways(found.ways),
    }[table]
    name = "boarding-maps" if table == "maps" else "boarding-{}-{}-against-{}".format(table, *sides)
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(csv_rows.as_csv(rows), media_type="text/csv", headers=headers)
