"""A new game from any moment of an old one."""

import time
from dataclasses import replace

from app.engine.battle.base import BaseBattle
from app.engine.core.commands import Command
from app.engine.core.input_types import LONGEST_NAME, tidy
from app.engine.core.refusals import Gone
from app.engine.history.advancing import advance
from app.engine.history.records import Advance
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


def _keeping_secrets(
    review: Review, then: Game, seed: str
) -> list[tuple[Advance[BaseBattle], Command]]:
    """The commands that make, in the copy, the secrets that the game was given later."""
    added = []
    with review.store.database.reading() as db:
        past = StoredPast(db, then.id)
        while command := next(late_secrets(review.game, then), None):
            step = advance(then.ruleset, then.current, past, seed, command, "referee")
            added.append((step, command))
            then = replace(then, current=step.moment)
    return added


def rematch(review: Review, browser: str | None) -> str:
    return branch(review, opening_version(review), browser, _named(review.game.name, " (rematch)"))


def branch(review: Review, version: int, browser: str | None, name: str = "") -> str:
    """It keeps the history up to there and today's secrets, and has new links. Gives its id."""
    review.require_referee("start a new game from this one")
    store, game = review.store, review.game
    then = store.at(game, version)
    seed = scenarios.seed_to_copy(game.seed) or scenarios.seed_from({})
    added = _keeping_secrets(review, then, seed)
    last = added[-1][0].moment if added else then.current
    state = last.state
    where = f"{review.round_word} {state.round}" if state.round else "set-up"
    name = name or _named(game.name, f" (from {where})")
    receipt = browser and f"{browser}/{game.id}/{version}/{name}"
    with store.database.reading() as db:
        if receipt and (made := games.untouched_game(db, receipt, last.row.version)):
            return made
        notes = log_search.of_kind(db, game.id, version, "note")
        old = games.find_game(db, game.id)
    review.tell_of_copy("makes a copy of this game, which holds its secrets")
    with unlisted.adding(store.database) as game_id:
        whole_games.copy_history(store.database, game.id, game_id, then.current.row)
        row = games.GameRow(game_id, name, old.ruleset, old.scenario, old.format, "", receipt)
        row = row._replace(
            seed=seed,
            version=last.row.version,
            round=state.round,
            phase=state.phase,
            finished=state.result is not None,
            created_at=time.time(),
            played_at=time.time(),
            players=old.players,
            synopsis=summary.as_json(state),
            notes=summary.notes_in(note.fact for note in notes),
        )
        with store.database.writing() as db:
            if receipt and (made := games.untouched_game(db, receipt, last.row.version)):
                return made
            if not games.is_listed(db, game.id):
                raise Gone("That game has just been deleted.")
            for step, command in added:
                history.append(db, game_id, step, Sender(None, None, "referee"), command.as_json())
            games.change_game(db, game_id, **row._asdict())
            give_links(db, game_id, state.seats, browser)
    return game_id
