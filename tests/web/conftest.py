import pytest
from fastapi.testclient import TestClient

from app.web.application import create_app


@pytest.fixture
def app(shelf):
    return create_app(shelf)


@pytest.fixture
def client(app):
    with TestClient(app) as client:
        yield client
