import pytest

from tests.support.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """One real server for them all, since starting takes longer than most of these tests."""
    folder = tmp_path_factory.mktemp("faults")
    with (folder / "console").open("a") as log, Server(folder / "data", log=log) as server:
        server.console = folder / "console"
        yield server
