"""Whether the computer has anything to do in a game."""

from app.engine.autoplay.deciding import seats_to_act
from app.engine.core.position import SETUP
from app.engine.history.command_run import is_held
from app.games.game import Game

MOST_IN_A_ROW = 3000
"""After so many commands with none from a person, it waits to be told to carry on."""


def computer_seats(game: Game) -> list[str]:
    return [seat.id for seat in game.state.seats.values() if seat.captain]


def is_paused(game: Game) -> bool:
    """Somebody is taking things back, so it keeps still until a person has played."""
    row = game.current.row
    tired = row.by_captain is not None and row.by_captain.in_a_row >= MOST_IN_A_ROW
    asked = any(each.undoes == row.play for each in row.requests if each.undoes)
    return row.undo is not None or row.took_back or tired or asked


def seats_due(game: Game) -> list[str]:
    """The computer's seats that the game is waiting for."""

    def find() -> list[str]:
        state, ours = game.state, computer_seats(game)
        if not ours or state.result or state.step == SETUP:
            return []
        if is_held(game.ruleset, state, game.actions):
            return []
        if rolls_initiative(game):
            return ours[:1]
        return [seat for seat in seats_to_act(game.ruleset, state, game.actions) if seat in ours]

    return game.once("captains due", find)


def rolls_initiative(game: Game) -> bool:
    """Only where that takes the roll from nobody."""
    state = game.state
    if state.step != "initiative" or game.actions:
        return False
    seats = (state.seats[u.seat] for key, u in state.units.items() if state.holds_the_field(key))
    return all(seat.captain or "initiative" in seat.standing for seat in seats)
