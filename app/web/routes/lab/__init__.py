"""Odds, the boarding lab and the quick fight."""

from fastapi import APIRouter

from app.web.routes.lab import api, fight, pages

ROUTERS: tuple[APIRouter, ...] = (api.router, pages.router, fight.router)
