"""Odds, the boarding lab and the quick fight."""

from fastapi import APIRouter

ROUTERS: tuple[APIRouter, ...] = ()
