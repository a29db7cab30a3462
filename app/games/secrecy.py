"""Today's secrets, which cover a game's earlier moments too, however late they were made."""

import re
from collections.abc import Iterator
from dataclasses import replace

from app.engine.actions.facts import Fact
from app.engine.actions.questions import Action
from app.engine.battle.base import NO_TAG, Piece
from app.engine.battle.hidden_names import HiddenNames
from app.engine.battle.referee_commands import NOTE_BEGINS, Permit
from app.engine.battle.secrecy import Hide
from app.engine.core.commands import GAME, Cancel, Command
from app.engine.core.position import Viewer
from app.engine.core.words import listed, mentioned_units, mentions
from app.engine.history.command_run import owners
from app.engine.history.records import GameVersion
from app.engine.report_stats import HINDSIGHT
from app.games.game import Game

_QUOTING = ("overrule", "undo", "redo")
"""Kinds of fact that can quote from a sheet without naming its unit."""


def hidden_pieces(game: Game) -> dict[str, Piece]:
    """A piece is in view from when an open action reveals it, though the position lags behind."""

    def find() -> dict[str, Piece]:
        facts = (fact for action in game.actions for fact in action.facts if fact.kind == "reveal")
        revealed = owners(game.actions).union(*(fact.units for fact in facts))
        pieces = (game.state.piece(each.id) for each in game.state.actors)
        return {p.id: p for p in pieces if p and p.hidden and p.id not in revealed}

    return game.once("hidden", find)


def hidden_names(game: Game, side: str | None) -> HiddenNames:
    """Those that are kept from that side, or with None, from anybody."""
    unseen = {key for key, piece in hidden_pieces(game).items() if piece.side != side}
    return game.once((HiddenNames, side), lambda: HiddenNames(game.state, unseen))


def names_in_note(game: Game, side: str | None, line: str) -> list[str]:
    """Of a line that is a public note, or that quotes one, as its undoing does."""
    note = line.partition(NOTE_BEGINS)[2]
    return hidden_names(game, side).found_in(note) if note and hidden_pieces(game) else []


def covered_briefing(game: Game, viewer: Viewer, briefing: str) -> str:
    if viewer.is_referee or not hidden_pieces(game):
        return briefing
    return hidden_names(game, game.state.side_of(viewer)).sentences_without(briefing)


def is_guarded(game: Game, seat_id: str) -> bool:
    """Whether sitting there would show a secret. An order that is only proposed is one too."""
    proposed = (r for r in game.current.row.requests if r.command.get("type") == "order")
    side = game.state.seats[seat_id].side
    return game.state.has_secrets(side) or any(request.seat == seat_id for request in proposed)


def covered_fact(game: Game, viewer: Viewer, fact: Fact) -> Fact:
    """As it would have been told, had the game's secrets been there from the start."""
    hidden, closed = hidden_pieces(game), game.state.sheets == "closed"
    if viewer.is_referee:
        return fact if viewer is HINDSIGHT else _marked_if_kept(game, fact)
    if not (hidden or closed):
        return fact
    side = game.state.side_of(viewer)
    if names_in_note(game, side, fact.text):
        return fact.but(audience=(), public="")
    named = {each.unit: each for each in mentions(fact.text) if each.unit}
    if closed and fact.audience is None:
        if named or fact.kind in _QUOTING:
            fact = game.ruleset.closed_log.closed(fact, list(named.values()))
        elif fact.kind == "done":  # Its detail lists those that could have fired.
            fact = fact.but(detail="")
    unseen = {key for key in named.keys() & hidden if named[key].side != side}
    once_seen = [p.name for p in hidden.values() if p.side != side and p.tag != NO_TAG]
    origins = tuple(f" from {name}" for name in once_seen)  # Boarders are named for their ship.
    unseen |= {
        key for key, each in named.items() if each.side != side and each.name.endswith(origins)
    }
    if unseen:
        told = unseen.isdisjoint(mentioned_units(fact.public))
        return fact.but(audience=(), public=fact.public if told else "")
    if fact.detail and any(_is_named(name, fact.detail) for name in once_seen):
        return fact.but(detail="")
    reason = fact.detail.partition("“")[2]
    return fact.but(detail="") if reason and hidden_names(game, side).found_in(reason) else fact


def _marked_if_kept(game: Game, fact: Fact) -> Fact:
    """So that the referee does not think that everyone has read it."""
    names = names_in_note(game, None, fact.text) if fact.kind == "note" else []
    if not names or fact.audience is not None:
        return fact
    return fact.but(detail=f"Kept from the sides that cannot see {listed(names, 'or')}.")


def _is_named(name: str, text: str) -> bool:
    return name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None


def _about(action: Action) -> list[str | None]:
    choices = (question.choice for question in action.questions if question.choice)
    options = (option.id for choice in choices for option in choice.options)
    return [action.owner, *mentioned_units(action.title), *options]


def covered_moment(game: Game, viewer: Viewer, then: Game) -> Game:
    """An earlier moment of a game, to be seen by that viewer."""
    if viewer.is_referee or then.version == game.version:
        return then
    state, row, hidden = then.state, then.current.row, hidden_pieces(game)
    state = state.but(briefing=covered_briefing(game, viewer, state.briefing))
    for key in hidden.keys() & state.units.keys():
        state = state.with_unit(state.units[key].but(hidden=True))
    if game.state.sheets == "closed" and state.sheets == "open":
        # Open sheets waited only for those that could act, which gives away what they carry.
        state = state.with_activities({each.id: "idle" for each in state.actors})
        state = state.but(sheets="closed", turn=None)
    unseen = {key for key, piece in hidden.items() if piece.side != state.side_of(viewer)}
    actions = tuple(
        action.but(facts=tuple(covered_fact(game, viewer, fact) for fact in action.facts))
        for action in row.actions
        if unseen.isdisjoint(_about(action))
    )
    return replace(then, current=GameVersion(row.but(actions=actions), state))


def late_secrets(game: Game, then: Game) -> Iterator[Command]:
    """What an earlier moment lacks of today's secrets, as commands. Each may do for the next."""
    if game.state.sheets == "closed" and then.state.sheets == "open":
        yield Permit(sheets="closed")
    for key in hidden_pieces(game):
        if key in then.state.units and not then.state.units[key].hidden:
            for action in then.actions:
                if action.actor != GAME and key in (action.owner, *mentioned_units(action.title)):
                    yield Cancel(action=action.id)
            yield Hide(unit=key, overrule=key in owners(then.actions))
