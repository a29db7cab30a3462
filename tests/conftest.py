import pytest
from hypothesis import settings

from app.games.shelf import Shelf
from app.storage.database import Database
from tests.server import Server

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in ("HOST", "PORT", "DATA", "NO_BROWSER", "PUBLIC_URL", "PASSCODE"):
        monkeypatch.delenv(f"STARBOARD_{name}", raising=False)


@pytest.fixture
def database(tmp_path):
    database = Database(tmp_path / "data")
    yield database
    database.close()


@pytest.fixture
def shelf(database):
    return Shelf(database)


@pytest.fixture
def own_server(tmp_path):
    """A server that the test may kill or sabotage."""
    server = Server(tmp_path / "served")
    yield server
    server.kill()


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
