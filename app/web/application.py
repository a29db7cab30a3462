"""Where the application is put together."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from app.games.captains.fairness import FairnessRuns
from app.games.captains.runner import Runner
from app.games.captains.suggestions import Suggestions
from app.games.store import GameStore
from app.settings import Settings
from app.web.http import errors, limits
from app.web.http.guard import Guard
from app.web.http.limits import RateLimit
from app.web.http.static_files import static_files
from app.web.live.screens import Screens
from app.web.live.taps import Answers
from app.web.routes import (
    api,
    browser,
    campaigns,
    captain,
    game,
    home,
    lab,
    links,
    log,
    review,
    rules,
    shipyard,
)

SCREENS = (game, home, links, browser, log, rules)
ROUTERS = (
    api.router,
    *review.ROUTERS,
    *shipyard.ROUTERS,
    *lab.ROUTERS,
    *captain.ROUTERS,
    *campaigns.ROUTERS,
)
"""Each of these says for itself whether it is part of the API."""


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.captains.resume()
    yield
    app.state.fairness.close()
    app.state.captains.stop()


def create_app(store: GameStore, settings: Settings) -> FastAPI:
    app = FastAPI(
        title="Starboard",
        version=version("starboard-referee"),
        lifespan=_lifespan,
        docs_url=None,  # Both of these pages load from another host.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.store = store
    app.state.settings = settings
    app.state.guesses = RateLimit(limits.WRONG_GUESSES_PER_MINUTE, seconds=60)
    app.state.saves = RateLimit(limits.SHIPYARD_SAVES_PER_HOUR, seconds=3600)
    app.state.new_games = RateLimit(limits.NEW_GAMES_PER_HOUR, seconds=3600)
    app.state.commands = RateLimit(limits.COMMANDS_PER_MINUTE, seconds=60)
    app.state.screens = Screens()
    app.state.answers = Answers()
    app.state.streams = Counter()
    app.state.captains = captains = Runner(store)
    app.state.suggestions = Suggestions(captains.worker, store.watchers)
    app.state.fairness = FairnessRuns()
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, public_url=settings.public_url)
    errors.install(app)
    for screen in SCREENS:  # Routes are tried in order, and the game's take every tap.
        app.include_router(screen.router, include_in_schema=False)
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", static_files())
    return app
