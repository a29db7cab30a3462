"""A new game from any moment of an old one."""

import time
from dataclasses import replace

from sqlalchemy import Connection

from app.engine.core.input_types import LONGEST_NAME, tidy
from app.engine.core.refusals import Gone
from app.engine.history.advancing import advance
from app.games import scenarios, summary
from app.games.access import give_links
from app.games.game import Game
from app.games.review.viewing import Review
from app.games.secrecy import late_secrets
from app.storage import games, history, log_search, unlisted, whole_games
from app.storage.history import Sender, StoredPast


def opening_version(review: Review) -> int:
    """When the fleets stood ready for the first round: or now, for a game still in set-up."""
    if review.store.at(review.game, 0).state.round:
        return 0
    return next((version for version, _ in review.timeline.rounds), review.game.version)


def _named(name: str, ending: str) -> str:
    return tidy(name.removesuffix(ending)[: LONGEST_NAME - len(ending)] + ending)


def _with_secrets(db: Connection, game: Game, copy: Game) -> Game:
    """Makes in the copy the secrets that the game was given later."""
    while command := next(late_secrets(game, copy), None):
        past = StoredPast(db, copy.id)
        step = advance(copy.ruleset, copy.current, past, copy.seed, command, "referee")
        history.append(db, copy.id, step, Sender(None, None, "referee"), command.as_json())
        copy = replace(copy, current=step.moment)
    return copy


def rematch(review: Review, browser: str | None) -> str:
    return branch(review, opening_version(review), browser, _named(review.game.name, " (rematch)"))


def branch(review: Review, version: int, browser: str | None, name: str = "") -> str:
    """It keeps the history up to there and today's secrets, and has new links. Gives its id."""
    review.require_referee("start a new game from this one")
    store, game = review.store, review.game
    then = store.at(game, version)
    seed = scenarios.seed_to_copy(game.seed) or scenarios.seed_from({})
    state, untouched = then.state, version + len(list(late_secrets(game, then)))
    where = f"{review.round_word} {state.round}" if state.round else "set-up"
    name = name or _named(game.name, f" (from {where})")
    receipt = browser and f"{browser}/{game.id}/{version}/{name}"
    with store.database.reading() as db:
        if receipt and (made := games.untouched_game(db, receipt, untouched)):
            return made
        notes = log_search.of_kind(db, game.id, version, "note")
        old = games.find_game(db, game.id)
    review.tell_of_copy("makes a copy of this game, which holds its secrets")
    with unlisted.adding(store.database) as game_id:
        whole_games.copy_history(store.database, game.id, game_id, then.current.row)
        with store.database.writing() as db:
            if receipt and (made := games.untouched_game(db, receipt, untouched)):
                return made
            if not games.is_listed(db, game.id):
                raise Gone("That game has just been deleted.")
            copy = _with_secrets(db, game, replace(then, id=game_id, seed=seed))
            row = games.GameRow(game_id, name, old.ruleset, old.scenario, old.format, seed, receipt)
            row = row._replace(
                version=copy.version,
                round=copy.state.round,
                phase=copy.state.phase,
                finished=copy.state.result is not None,
                created_at=time.time(),
                played_at=time.time(),
                players=old.players,
                synopsis=summary.as_json(copy.state),
                notes=summary.notes_in(note.fact for note in notes),
            )
            games.change_game(db, game_id, **row._asdict())
            give_links(db, game_id, state.seats, browser)
    return game_id
