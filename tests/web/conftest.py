import pytest
from fastapi.testclient import TestClient

from app.settings import Settings
from app.web.application import create_app


@pytest.fixture
def app(shelf):
    return create_app(shelf, Settings(host="127.0.0.1"))


@pytest.fixture
def client(app):
    with TestClient(app) as client:
        yield client
