import pytest

from tests.review.club import Club
from tests.web.conftest import app, client  # noqa: F401


@pytest.fixture
def club(app, client, shelf):  # noqa: F811
    return Club(app, client, shelf)
