"""Why the computer did something. Who may read that goes by the secrets that the game has now."""

from itertools import takewhile

from app.engine.core.position import Viewer
from app.engine.core.words import plain
from app.engine.history.records import ByCaptain
from app.games.game import Game
from app.games.secrecy import hidden_pieces
from app.storage.database import Database
from app.storage.history import StoredPast

UNTIL_SHIPS_MOVE = "Its reason is as secret as its orders, until ships move."
CLOSED_SHEETS = "With closed sheets, only the referee reads its reasons."


def reasons(
    database: Database, game: Game, viewer: Viewer, version: int, round_then: int
) -> list[str]:
    """Those behind the lines of that version, which may end an earlier action."""
    with database.reading() as db:
        past = StoredPast(db, game.id)
        if (row := past.row(version)).play != version:
            return []
        entries = past.ancestry(row.head)
        first = past.row(version - 1).entries
        begun = {each.version for each in takewhile(lambda e: e.id > first, entries)}
        marks = [past.row(each).by_captain for each in sorted({*begun, version})]
    told = (_as_told(game, viewer, each, round_then) for each in marks if each)
    return list(dict.fromkeys(filter(None, told)))


def _as_told(game: Game, viewer: Viewer, mark: ByCaptain, round_then: int) -> str:
    """Like an order itself, the reason for one is kept from the referee too."""
    state, side = game.state, game.state.side_of(viewer)
    if not (mark.reason and (seat := state.seats.get(mark.seat))):
        return ""
    unseen = [each for each in hidden_pieces(game).values() if each.side != side]
    if not viewer.is_referee:
        if any(each.id == mark.piece or each.name in plain(mark.reason) for each in unseen):
            return ""
        if state.sheets == "closed":
            return CLOSED_SHEETS
    secret = round_then == state.round and not state.result and state.has_orders_in(seat.side)
    return UNTIL_SHIPS_MOVE if secret and side != seat.side else mark.reason
