import pytest

from tests.web.routes.shipyard.visiting import Visitor


@pytest.fixture
def visitor(app):
    with Visitor(app) as client:
        yield client
