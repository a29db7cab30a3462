"""Carrying out the taps of a page's outbox: in order, and once each however often they come."""

import json
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

from pydantic import Field, JsonValue, model_validator
from pydantic_core import to_json

from app.engine.core.input_types import Line
from app.engine.core.model import Frozen
from app.engine.core.refusals import AgainstTheRules, Gone, IllegalOrder, Malformed, Refusal
from app.engine.panels.base import MOVED_ON, Drawing
from app.games.arrangements import arrange
from app.games.views import see
from app.storage.senders import keys_since
from app.web.board.board import Board, moment_of
from app.web.board.panels.choosing import panel_of
from app.web.board.panels.designs import with_own_design
from app.web.http.errors import status_of
from app.web.http.forms import command_from
from app.web.http.visitors import Browser, Visit
from app.web.render.controls import as_json
from app.web.render.renderer import Renderer

MOST_CHOICES = 200
ANSWERS_KEPT = 5000
LONGEST_WAIT_SECONDS = 600
"""After that, a tap is carried out only if nobody else has played meanwhile."""

Key = Annotated[str, Field(min_length=1, max_length=100)]
Serial = Annotated[int, Field(ge=0, le=10**9)]
Choices = Annotated[
    dict[Annotated[str, Field(max_length=300)], Annotated[str, Field(max_length=4000)]],
    Field(max_length=MOST_CHOICES),
]


class Tap(Frozen):
    """It has a `command`, an `action` of its panel, or something to `arrange`."""

    key: Key
    """The page's own id, a colon, and the tap's serial."""
    serial: Serial = 0
    command: dict[str, JsonValue] | None = None
    action: str | None = None
    arrange: dict[str, JsonValue] | None = None
    fields: tuple[tuple[str, str], ...] = ()
    label: Line = ""
    """What was tapped, to name it in a refusal."""
    panel: str = ""
    choices: Choices = {}
    at: str = ""
    seen: Serial | None = None
    """The version that was on the screen."""
    bound: bool = False
    """It is only for the step that it was tapped in."""
    waited: float = 0
    needs: Key | None = None
    """A tap that has to be saved first: the field that it left, or what it is to undo."""

    @model_validator(mode="after")
    def _has_whole_characters(self) -> Self:
        """JSON can carry half of a surrogate pair, which cannot be written out again."""
        try:
            json.dumps([self.command, self.arrange, self.fields], ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise ValueError("cannot hold half of a character") from None
        return self


@dataclass(frozen=True)
class Notice(Drawing):
    """A refusal, with the command to send again if the referee can overrule it."""

    template = "game/notice.html"

    tapped: str
    sentence: str
    overruled: Mapping[str, object] | None = None
    two_ways: bool = False
    """An illegal order can count as none, or be carried out."""


class Answer(NamedTuple):
    status: int = 200
    notice: str = ""
    """A refusal's HTML."""


class Answers:
    """The latest, so that a tap which was refused is not carried out when it comes again."""

    def __init__(self) -> None:
        self._given: OrderedDict[tuple[str, str, str], Answer] = OrderedDict()

    def give(self, visit: Visit, taps: Sequence[Tap], answers: dict[str, Answer]) -> None:
        """If the disk fails, `answers` has those that were given before it did."""
        store, game_id, browser = visit.store, visit.game.id, Browser(visit.request).id
        with store.lock(game_id):
            oldest = min(visit.game.version if tap.seen is None else tap.seen for tap in taps)
            with store.database.reading() as db:
                saved = keys_since(db, game_id, oldest)
            for place, tap in enumerate(taps):
                if (answer := self._given.get((game_id, browser, tap.key))) is None:
                    needed = self._given.get((game_id, browser, tap.needs or ""), Answer())
                    held = "The tap before it was refused." if needed.notice else ""
                    if any(later.key in saved for later in taps[place + 1 :]):
                        held = "It was refused before the server restarted."
                    done = tap.key in saved
                    answer = Answer() if done else _answer(visit.now(), tap, saved, held)
                    self._given[game_id, browser, tap.key] = answer
                answers[tap.key] = answer
                if len(self._given) > ANSWERS_KEPT:
                    self._given.popitem(last=False)


def _answer(visit: Visit, tap: Tap, saved: Mapping[str, int], held: str) -> Answer:
    command: dict[str, JsonValue] = {}
    try:
        if held:
            raise Gone(held)
        command = command_from([*tap.fields, ("command", to_json(_meant(visit, tap)).decode())])
        command = with_own_design(visit, command)
        _check_still_meant(visit, tap, command, saved)
        if tap.arrange is None:
            visit.store.command(visit.link, tap.key, command)
        else:
            arrange(visit.store, visit.game, visit.viewer, Browser(visit.request).id, command)
    except Refusal as refusal:
        may_overrule = isinstance(refusal, AgainstTheRules) and visit.viewer.is_referee
        again = {**command, "overrule": True} if may_overrule else None
        sides = see(visit.game, visit.viewer).state.sides
        notice = Notice(tap.label, refusal.sentence, again, isinstance(refusal, IllegalOrder))
        return Answer(status_of(refusal), Renderer.of(sides)(notice))
    return Answer()


def _meant(visit: Visit, tap: Tap) -> Mapping[str, object]:
    if tap.bound and tap.at != moment_of(visit.game):
        raise Gone(MOVED_ON)
    stamp = visit.game.state.stamp if tap.bound else {}
    if tap.action is not None:
        panel = panel_of(Board(visit, tap.choices))
        if panel.key != tap.panel:
            raise Gone(MOVED_ON)
        return as_json(panel.command(tap.action)) | stamp
    if (written := tap.command if tap.arrange is None else tap.arrange) is None:
        raise Malformed("A tap has a command, an action, or something to arrange.")
    return {**written, **stamp}


def _check_still_meant(
    visit: Visit, tap: Tap, command: Mapping[str, JsonValue], saved: Mapping[str, int]
) -> None:
    """Undo and redo name nothing, so they must not reach what its sender had not seen."""
    page, seen = tap.key.partition(":")[0], visit.game.version if tap.seen is None else tap.seen
    others = any(made > seen and key.partition(":")[0] != page for key, made in saved.items())
    if others and (command.get("type") in ("undo", "redo") or tap.waited > LONGEST_WAIT_SECONDS):
        raise Gone("Somebody else has played since that was tapped.")
