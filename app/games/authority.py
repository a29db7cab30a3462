"""Whose command it is to give."""

from app.engine.actions.answers import find_question
from app.engine.actions.first_roll import Scored
from app.engine.battle.just_sheets import SHEETS, EndTurn
from app.engine.battle.plotting import PutDown, overrules_the_map
from app.engine.battle.results import BaseDamage
from app.engine.battle.standing_orders import GiveStandingOrder
from app.engine.battle.terrain import MeetTerrain, is_own_meeting
from app.engine.core.commands import Answer, AskUndo, Command, Decline, TakeBack
from app.engine.core.position import SETUP, Viewer
from app.engine.core.refusals import Forbidden
from app.engine.shipyard.arrivals import BringFleet
from app.games.game import Game

NOT_YOURS = "That is for another seat, or the referee, to do."


def objection(game: Game, viewer: Viewer, command: Command) -> str:
    """Why this viewer may not give the command, or blank if they may."""
    state, seat = game.state, viewer.seat
    if viewer.is_referee:
        asks = isinstance(command, AskUndo | TakeBack)
        return "The referee needs no leave to undo." if asks else ""
    if seat not in state.seats:
        return "This link is for watching. Take a seat to play."
    if state.players == "watch":
        return "In this game the referee enters everything."
    if command.overrule:
        return "Only the referee can overrule."
    if overrules_the_map(game.current.state, command):
        return "The map does the measuring. Only the referee can overrule it."
    scored = isinstance(command, Scored) and command.score is not None
    if (scored or isinstance(command, BaseDamage)) and not state.player_dice:
        return "In this game only the referee types dice and results. Tell them."
    if scored and state.sheets == "closed":
        return "With closed sheets, fire first, and give the dice when they are asked for."
    if isinstance(command, Decline):
        mine = any((r.id, r.seat) == (command.request, seat) for r in game.current.row.requests)
    elif isinstance(command, Answer):
        question = find_question(game.actions, command.question)[1]
        if question.roll and not (command.roll or state.player_dice):
            return "In this game only the referee types dice. Tell them, or let the app roll."
        # Somebody who has left the table must not keep the round from ending.
        overdue = state.on_sheets and state.step != SHEETS and _leaves_it_to_the_app(command)
        mine = question.asked.seat == seat or (overdue and question.roll is not None)
    elif isinstance(command, EndTurn):
        mine = True
    elif isinstance(command, TakeBack):
        mine = state.on_sheets and state.players == "act"
    elif isinstance(command, PutDown):
        unit = game.current.state.units.get(command.unit)
        mine = (state.step == SETUP or state.on_sheets) and unit is not None and unit.seat == seat
    elif isinstance(command, MeetTerrain):
        mine = is_own_meeting(game.current.state, seat, command)
    elif isinstance(command, GiveStandingOrder):
        mine = command.seat == seat
    elif isinstance(command, BringFleet):
        mine = command.seat == seat and state.step == SETUP
    else:
        mine = isinstance(command, AskUndo) or game.ruleset.seat_may(state, seat, command)
    return "" if mine else NOT_YOURS


def _leaves_it_to_the_app(answer: Answer) -> bool:
    bare = Answer(question=answer.question, roll=True, round=answer.round, step=answer.step)
    return answer == bare


def check_authority(game: Game, viewer: Viewer, command: Command) -> None:
    if sentence := objection(game, viewer, command):
        raise Forbidden(sentence)


def needs_the_referee(game: Game, command: Command) -> bool:
    """Whether a player's command waits as a request. Answers never do."""
    proposes = game.state.players == "propose" and not isinstance(command, Answer | Decline)
    return proposes or isinstance(command, AskUndo)
