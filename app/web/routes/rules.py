"""The rules reference."""

from fastapi import APIRouter, HTTPException, Response

from app.rulesets import RULESETS
from app.web.render.templating import render

router = APIRouter()


@router.get("/rules/{ruleset_id}")
def rules(ruleset_id: str) -> Response:
    if ruleset_id not in RULESETS:
        raise HTTPException(404)
    return render("rules.html", ruleset=RULESETS[ruleset_id])
