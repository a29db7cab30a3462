"""Opening a finished game to all."""

from app.engine.core.refusals import Gone
from app.games.review.viewing import Review


def open_to_all(review: Review, opened: bool) -> None:
    """It closes again by itself if the game goes on."""
    review.require_referee("open the game to all")
    if opened and not review.game.state.result:
        raise Gone("Only a finished game can be opened to all.")
    review.store.access.change_settings(review.game.id, opened=opened)
