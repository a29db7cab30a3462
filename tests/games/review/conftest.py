import pytest
from fastapi.testclient import TestClient

from tests.games.review.club import Club


@pytest.fixture
def client(shared_app):
    with TestClient(shared_app) as client:
        yield client


@pytest.fixture
def club(shared_app, client):
    return Club(shared_app, client, shared_app.state.store)
