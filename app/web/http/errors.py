"""Every refusal is one sentence: as JSON for programs and scripts, and as a page for people."""

import logging
from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.engine.core.input_types import complaint
from app.engine.core.refusals import Forbidden, Malformed, Refusal
from app.storage.errors import NotSaved, StorageError
from app.web.http.guard import STRICT, too_large
from app.web.render.templating import render

_STOCK = {
    "Not Found": (404, "There is nothing at this address."),
    "Method Not Allowed": (405, "This address does not take that kind of request."),
    "There was an error parsing the body": (422, "That cannot be read, or is nested too deep."),
}


def status_of(refusal: Refusal | StorageError) -> int:
    if isinstance(refusal, StorageError):
        return 503
    return {Malformed: 422, Forbidden: 403}.get(type(refusal), 409)


def _answer(
    request: Request, status: int, detail: str, headers: Mapping[str, str] | None = None
) -> Response:
    if request.scope["path"].startswith("/api/") or "hx-request" in request.headers:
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
        if isinstance(error.__cause__, OSError):  # A large upload waits in a temporary file.
            status, detail = 503, f"The server cannot take that in: {error.__cause__.strerror}."
        elif detail == "Content Too Large":
            detail = too_large(request.scope["path"])
        return _answer(request, status, detail, error.headers)

    @app.exception_handler(StorageError)
    async def not_saved(request: Request, error: StorageError) -> Response:
        logging.getLogger(__name__).error("%s", error)
        detail = str(error)
        if isinstance(error, NotSaved) and "hx-request" in request.headers:
            detail = f"On the server, {error.cause}"  # Its banner begins "Not saved."
        return _answer(request, 503, detail)

    @app.exception_handler(ClientDisconnect)
    async def cut_off(request: Request, _: ClientDisconnect) -> Response:
        return _answer(request, 400, "The request was cut off.")

    @app.exception_handler(Exception)
    async def failed(request: Request, _: Exception) -> Response:
        """Starlette calls this outside the guard, and then passes the error on to the log."""
        detail = "Starboard failed, through a fault of its own. The server’s window shows where."
        return _answer(request, 500, detail, STRICT)
