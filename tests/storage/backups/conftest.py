from contextlib import closing

import pytest

from app.storage.database import Database


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "data", serving=True)) as database:
        yield database
