"""The rules reference."""

from fastapi import APIRouter, HTTPException, Response

from app.engine.core.reference import Article
from app.rulesets import RULESETS
from app.web.render.templating import render

router = APIRouter()


@router.get("/rules/{ruleset_id}")
def rules(ruleset_id: str) -> Response:
    if ruleset_id not in RULESETS:
        raise HTTPException(404)
    ruleset = RULESETS[ruleset_id]
    chapters: dict[str, list[Article]] = {}
    for article in ruleset.reference.values():
        chapters.setdefault(article.chapter, []).append(article)
    marks = {each.mark for article in ruleset.reference.values() for each in article.passages}
    return render("rules.html", ruleset=ruleset, chapters=chapters, marks=marks)
