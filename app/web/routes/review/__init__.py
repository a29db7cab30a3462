"""Past games: the log, the replay, the report and archives."""

from fastapi import APIRouter

ROUTERS: tuple[APIRouter, ...] = ()
