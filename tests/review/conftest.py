from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from app.games.shelf import Shelf
from app.settings import Settings
from app.storage.database import Database
from app.web.application import create_app
from tests.review.club import Club


@pytest.fixture(scope="session")
def shared_app(tmp_path_factory):
    """One server will do, since each test comes to it as a new browser."""
    with closing(Database(tmp_path_factory.mktemp("club"))) as database:
        yield create_app(Shelf(database), Settings(host="127.0.0.1"))


@pytest.fixture
def client(shared_app):
    with TestClient(shared_app) as client:
        yield client


@pytest.fixture
def club(shared_app, client):
    return Club(shared_app, client, shared_app.state.shelf)
