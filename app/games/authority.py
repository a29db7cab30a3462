"""Whose command it is to give."""

from app.engine.answers import find_question
from app.engine.commands import Answer, Command
from app.engine.position import Viewer
from app.engine.refusals import Forbidden
from app.games.game import Game


def may_give(game: Game, viewer: Viewer, command: Command) -> bool:
    if viewer.is_referee:
        return True
    if viewer.seat is None or command.overrule:
        return False
    if isinstance(command, Answer):
        return find_question(game.actions, command.question)[1].asked.seat == viewer.seat
    return game.ruleset.seat_may(game.state, viewer.seat, command)


def check_authority(game: Game, viewer: Viewer, command: Command) -> None:
    if may_give(game, viewer, command):
        return
    if viewer.seat is None:
        raise Forbidden("This link is for watching. Ask the referee for a seat.")
    raise Forbidden("That is for another seat, or the referee, to do.")
