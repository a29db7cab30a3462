"""Designs, fleets, scenarios, imports and printed sheets."""

from fastapi import APIRouter

ROUTERS: tuple[APIRouter, ...] = ()
