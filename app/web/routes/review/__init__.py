"""Past games: the log, the replay, the report and archives."""

from fastapi import APIRouter

from app.web.routes.review import api, exports, past, replay

ROUTERS: tuple[APIRouter, ...] = (api.router, past.router, replay.router, exports.router)
