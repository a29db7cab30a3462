import pytest
from fastapi.testclient import TestClient

from app.settings import Settings
from app.web.application import create_app
from tests.server import Server


@pytest.fixture
def app(shelf):
    return create_app(shelf, Settings(host="127.0.0.1"))


@pytest.fixture
def client(app):
    with TestClient(app) as client:
        yield client


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """One real server for them all, since starting takes longer than most of these tests."""
    folder = tmp_path_factory.mktemp("faults")
    with (folder / "console").open("a") as log, Server(folder / "data", log=log) as server:
        server.console = folder / "console"
        yield server
