from tests.games.review.conftest import client, club  # noqa: F401
