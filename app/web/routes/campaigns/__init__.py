"""Campaigns: their page, the next battle, refits, links and files."""

from fastapi import APIRouter

from app.web.routes.campaigns import api, arriving, battles, pages, refit

ROUTERS: tuple[APIRouter, ...] = (
    api.router,
    arriving.router,
    pages.router,
    battles.router,
    refit.router,
)
