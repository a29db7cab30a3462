import gc
import shutil
from contextlib import closing

import pytest
from anyio.from_thread import start_blocking_portal
from fastapi.testclient import TestClient
from hypothesis import settings

from app.games.store import GameStore
from app.settings import Settings
from app.storage.database import Database
from app.web.application import create_app
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in ("HOST", "PORT", "DATA", "NO_BROWSER", "PUBLIC_URL", "PASSCODE"):
        monkeypatch.delenv(f"STARBOARD_{name}", raising=False)


@pytest.fixture(autouse=True, scope="session")
def _one_event_loop():
    """A client that is used without `with` would start a thread and a loop for each request."""
    with start_blocking_portal() as portal, pytest.MonkeyPatch.context() as patch:
        patch.setattr(TestClient, "portal", portal)
        yield


class UnsyncedDatabase(Database):
    """Waiting for the disk shows only in a power cut. A `Server` has the real thing."""

    def _connect(self):
        connection = super()._connect()
        connection.execute("PRAGMA synchronous = OFF")
        return connection


@pytest.fixture(scope="session")
def _empty_database(tmp_path_factory):
    """A data folder that is migrated once, for every test to copy."""
    with closing(UnsyncedDatabase(tmp_path_factory.mktemp("empty") / "data")) as database:
        return database.path.parent


@pytest.fixture
def database(tmp_path, _empty_database):
    database = UnsyncedDatabase(shutil.copytree(_empty_database, tmp_path / "data"))
    yield database
    database.close()


@pytest.fixture
def store(database):
    return GameStore(database)


@pytest.fixture(scope="session")
def _routes():
    return []


@pytest.fixture
def app(store, _routes):
    """Its routes are the first app's. They hold no state, and FastAPI is slow to analyse them."""
    app = create_app(store, Settings(host="127.0.0.1"))
    app.routes[:] = _routes[:] = _routes or app.routes
    return app


@pytest.fixture
def client(app):
    with TestClient(app) as client:
        yield client


@pytest.fixture(scope="module")
def shared_app(tmp_path_factory):
    """For tests that each come as a new browser, or with a new game, and so need no new server."""
    with closing(UnsyncedDatabase(tmp_path_factory.mktemp("shared"))) as database:
        yield create_app(GameStore(database), Settings(host="127.0.0.1"))


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture
def shared_server(_server):
    """It has other tests' games. One test uses it at a time, and may kill it or restart it."""
    yield _server
    if _server.process.poll() is not None:
        _server.kill()
        _server.start()


@pytest.fixture
def own_server(tmp_path):
    """A server with no games, for the test to stop for good."""
    server = Server(tmp_path / "served")
    yield server
    server.kill()


def pytest_addoption(parser):
    parser.addoption(
        "--thorough", action="store_true", help="run the slowest tests and further cases too"
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("thorough"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


def pytest_configure():
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """Or each full collection walks every module and every test."""
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if names := sorted(each.nodeid for each in skipped if "no browser" in str(each.longrepr)):
        terminalreporter.section(
            f"{len(names)} tests were skipped: no browser was found", yellow=True
        )
        terminalreporter.line("\n".join(names))
        terminalreporter.line(
            "\nTo run them, install Chromium or Chrome (on Debian: sudo apt install chromium),\n"
            "or set STARBOARD_TEST_BROWSER to the browser's path."
        )
