"""Every refusal is one sentence: as JSON for programs and scripts, and as a page for people."""

import logging
from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from app.engine.refusals import Forbidden, Malformed, Refusal
from app.engine.typed import complaint
from app.storage.database import StorageError
from app.web.guard import too_large
from app.web.templating import render

_STOCK = {
    "Not Found": (404, "There is nothing at this address."),
    "Method Not Allowed": (405, "This address does not take that kind of request."),
    "There was an error parsing the body": (422, "That cannot be read, or is nested too deep."),
}


def status_of(refusal: Refusal) -> int:
    return {Malformed: 422, Forbidden: 403}.get(type(refusal), 409)


def _answer(
    request: Request, status: int, detail: str, headers: Mapping[str, str] | None = None
) -> Response:
    if request.url.path.startswith("/api/") or "hx-request" in request.headers:
        return JSONResponse({"detail": detail}, status, headers)
    return render("error.html", status, headers, detail=detail)


def install(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return _answer(request, status_of(refusal), str(refusal))

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        return _answer(request, 422, complaint(list(error.errors())))

    @app.exception_handler(HTTPException)
    async def turned_away(request: Request, error: HTTPException) -> Response:
        status, detail = _STOCK.get(error.detail, (error.status_code, error.detail))
        if detail == "Content Too Large":
            detail = too_large(request.url.path)
        return _answer(request, status, detail, error.headers)

    @app.exception_handler(StorageError)
    async def not_saved(request: Request, error: StorageError) -> Response:
        logging.getLogger("uvicorn.error").error("%s", error)
        return _answer(request, 503, str(error))
