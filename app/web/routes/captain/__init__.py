"""Playing the computer, and having it weigh a scenario."""

from fastapi import APIRouter

from app.web.routes.captain import fairness, solo

ROUTERS: tuple[APIRouter, ...] = (solo.router, fairness.router)
