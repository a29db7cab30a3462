"""Designs, fleets, scenarios, imports and printed sheets."""

from fastapi import APIRouter

from app.web.routes.shipyard import api, editing, games, importing, library, printing

ROUTERS: tuple[APIRouter, ...] = tuple(
    screen.router for screen in (editing, importing, printing, library, games, api)
)
