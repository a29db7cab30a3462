"""Carrying out one command, with everything that it sets off."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Generic, Literal, NamedTuple

from app.engine.actions.answers import find_question, reply_to
from app.engine.actions.facts import Fact
from app.engine.actions.first_roll import replies_given
from app.engine.actions.questions import Action, Reply, dice_among
from app.engine.actions.table import DiceCup, Table, Waiting
from app.engine.actions.views import is_private
from app.engine.battle.base import E
from app.engine.battle.plotting import FinishPlacing
from app.engine.battle.turns import Done
from app.engine.battle.victory import Concede, EndGame
from app.engine.core.commands import GAME, Answer, Cancel, Command, PlayOn
from app.engine.core.position import SEAT_ACTOR, find
from app.engine.core.refusals import Gone, Refusal
from app.engine.core.words import mentioned_units
from app.engine.history.changes import Change, apply, diff
from app.engine.history.putting_back import put_back
from app.engine.ruleset import RuleSet


class Finished(NamedTuple):
    """An action that reached its end, or was called off."""

    action: Action
    changes: tuple[Change, ...]
    facts: tuple[Fact, ...]


class CommandRun(Generic[E]):
    """Works one command through on its own copy. If it raises, the caller's game is untouched."""

    def __init__(
        self, ruleset: RuleSet[E], state: E, actions: Iterable[Action], version: int, cup: DiceCup
    ) -> None:
        self.state = state
        self.actions = {action.id: action for action in actions}
        self.finished: list[Finished] = []
        self.kept: dict[str, dict[str, Reply]] = {}
        """The dice of voided actions, by owner, waiting for the action to be entered again."""
        self.latest_corrections: Iterable[tuple[Command, E]] = ()
        self._ruleset = ruleset
        self._version = version
        self._cup = cup
        self._begun = 0

    def command(self, command: Command, actor: str) -> str:
        """Carry it out, and say what to call it on the Undo button."""
        check_moment(self.state.round, self.state.step, command)
        held = self.held
        hold = command.holds_play or (held and command.after_the_end)
        if isinstance(command, Answer):
            action, question = find_question(self.actions.values(), command.question)
            reply, name = reply_to(question, command, self._cup)
            name = f"{name} · {action.title}"
            hold = self._ruleset.read(action.command, stored=True).holds_play
            self.actions[action.id] = action.but(replies=action.replies | {question.key: reply})
        elif isinstance(command, Cancel):
            action = find(self.actions, command.action, "open action")
            if action.actor == GAME:
                raise Gone("The game’s own steps cannot be called off. Answer it, or undo.")
            if actor.startswith(SEAT_ACTOR):
                self._take_back(action)
            elif not self._stop(action, "stop"):
                self._call_off(action, "The referee called it off.")
            name = f"Called off: {action.title}"
        elif isinstance(command, PlayOn) or (held and self._ends_an_empty_step(command)):
            name = self._play_on(actor)
        elif isinstance(command, Concede | EndGame) and self.actions:
            name = self._begin_ending(command, actor)
        else:
            name = self._begin(command, actor)
        self.carry_on(hold)
        return name

    @property
    def held(self) -> bool:
        return is_held(self._ruleset, self.state, self.actions.values())

    def _ends_an_empty_step(self, command: Command) -> bool:
        ends = isinstance(command, Done) and command.everyone
        return ends and not (self.actions or self.state.to_place)

    def _play_on(self, actor: str) -> str:
        if not self.held:
            raise Gone("Play is not being held.")
        if self.state.to_place:
            self._run(self._new_action(FinishPlacing(), actor), FinishPlacing())
        return "Play on"

    def impose(self, command: Command, actor: str, state: E, fact: Fact) -> None:
        """Record a new position that was worked out by other means than one rule."""
        self._finish(self._new_action(command, actor), state, (fact,))

    def _new_action(self, command: Command, actor: str) -> Action:
        self._begun += 1
        return Action(
            id=f"a{self._version}.{self._begun}",
            version=self._version,
            owner=command.owner,
            actor=actor,
            command=command.as_json(),
        )

    def _begin(self, command: Command, actor: str) -> str:
        if self.state.result and not command.after_the_end:
            raise Gone("The game is over. Reopen it, or undo, to play on.")
        if self.state.to_place and not command.after_the_end:
            raise Gone("Play is held until the referee has put every piece back on the map.")
        for action in self.actions.values():
            if action.owner == command.owner:
                raise Gone(self._first_things_first(action, actor))
        busy = owners(self.actions.values())
        given = replies_given(self.state, busy, self._ruleset.run, command)
        kept = self.kept.get(command.owner or "", {})
        action = self._new_action(command, actor).but(replies=kept | given)
        table = self._run(action, command)
        return table.title or (table.facts[0].text if table.facts else "A change of nothing")

    def _first_things_first(self, action: Action, actor: str) -> str:
        """An action of the game's own stands in anyone's way, and its title can be a secret."""
        named = filter(None, map(self.state.piece, mentioned_units(action.title)))
        secret = is_private(self.state, action) or any(piece.hidden for piece in named)
        if secret and action.owner == GAME and actor.startswith(SEAT_ACTOR):
            return "Something out of sight has to be finished first."
        return f"Finish this first: {action.title}."

    def carry_on(self, hold: bool) -> None:
        """Run the open actions again, and then the game's own steps, until people are needed."""
        # With just the sheets, marking is how the game is played, so it holds nothing up.
        hold, may_owe = (hold and not self.state.on_sheets) or bool(self.state.to_place), True
        while True:
            before = self.state
            for action in list(self.actions.values()):
                self._resume(action, hold)
            if self.state is not before:
                continue
            if self.state.result or self.state.to_place or GAME in owners(self.actions.values()):
                return
            busy = owners(self.actions.values())
            owed = self._ruleset.owed_rolls(self.state) if may_owe else ()
            step = next((each for each in owed if each.owner not in busy), None)
            may_owe = step is not None  # The game's own steps call for none.
            if not (step or hold or self.actions):
                step = self._ruleset.next_step(self.state)
            if step is None:
                return
            self._begin(step, GAME)

    def _resume(self, action: Action, hold: bool) -> None:
        """While play is held, one that would now end stays open, and asks nothing."""
        if self.state.result:
            self._call_off(action, "The game is over.")
            return
        command = self._ruleset.read(action.command, stored=True)
        hold = hold and not command.holds_play
        if hold:
            self.actions[action.id] = action.but(questions=())
        try:
            if not self.state.to_place:
                self._run(action, command, may_end=not hold)
        except Refusal as refusal:
            if not hold:
                self._call_off(action, refusal.sentence)

    def _stop(self, action: Action, how: Literal["stop", "finish"]) -> bool:
        """Whether any part of it was finished, and so stands, such as a weapon that has fired."""
        command = self._ruleset.read(action.command, stored=True)
        if not action.questions:
            return False
        if not (stop := self._run(action, command, may_end=False).stopping_point):
            return False
        key, finished, owed = stop
        self._run(action.but(replies=action.replies | {key: Reply(option=how)}), command)
        rest = action.but(facts=action.facts[finished:])
        if not owed:
            why = "The weapons that had finished stand, and the rest do not fire."
            self._log_call_off(rest, why)
        elif how == "stop":
            self._log_call_off(rest, f"The damage so far stands, without {owed}.")
        return True

    def _begin_ending(self, command: Command, actor: str) -> str:
        """If it would end the game, what is finished of the open attacks takes effect first."""
        trial = CommandRun(self._ruleset, self.state, (), self._version, lambda sides: 1)
        trial._begin(command, actor)
        for how in ("finish", "stop") if trial.state.result else ():
            for action in list(self.actions.values()):
                with suppress(Refusal):
                    self._stop(action, how)
        return self._begin(command, actor)

    def _run(self, action: Action, command: Command, may_end: bool = True) -> Table[E]:
        busy = owners(self.actions.values())
        table = Table(
            self.state,
            self._cup,
            replies=action.replies,
            busy=busy,
            overrule=command.overrule,
            reason=command.reason,
            version=action.version,
        )
        table.giver = self.state.name_of(action.actor)
        try:
            self._ruleset.run(table, command)
        except Waiting as waiting:
            self.actions[action.id] = action.but(
                replies=table.replies,
                title=table.title,
                questions=waiting.questions,
                facts=tuple(table.facts),
                rolls=tuple(table.rolls),
            )
            return table
        if may_end:
            state = put_back(self._ruleset, command, self.latest_corrections) or table.state
            replies = self._spend_kept(action.owner or "", table)
            self._finish(action.but(replies=replies), state, tuple(table.facts))
        return table

    def _spend_kept(self, owner: str, table: Table[E]) -> dict[str, Reply]:
        """Kept dice that it had no use for stay kept. Gives the replies that are its own."""
        kept = self.kept.pop(owner, {})
        if left := {key: reply for key, reply in kept.items() if key not in table.thrown}:
            self.kept[owner] = left
        return {key: reply for key, reply in table.replies.items() if key not in left}

    def _finish(self, action: Action, state: E, facts: tuple[Fact, ...]) -> None:
        # Going through the changes, as opening the game will, proves that it will open.
        changes = tuple(diff(self.state, state))
        if (state.round, state.step) != (self.state.round, self.state.step):
            self.kept = {}
        self.state = apply(self._ruleset.state, self.state, changes) if changes else self.state
        self.actions.pop(action.id, None)
        self.finished.append(Finished(action, changes, facts))

    def _take_back(self, action: Action) -> None:
        """Its dice are kept, so that a player gains nothing by entering it again."""
        if action.owner and (dice := dice_among(action.replies)):
            self.kept[action.owner] = self.kept.get(action.owner, {}) | dice
        self._call_off(action, f"{self.state.name_of(action.actor)} takes it back.")

    def _call_off(self, action: Action, why: str) -> None:
        del self.actions[action.id]
        self._log_call_off(action, f"{why} None of its results stand." if action.facts else why)

    def _log_call_off(self, action: Action, why: str) -> None:
        rolls = (*(roll for fact in action.facts for roll in fact.rolls), *action.rolls)
        loose = [str(die.face) for question in action.questions for die in question.dice]
        text = f"Called off: {action.title}. {why}"
        fact = Fact(
            round=self.state.round,
            phase=self.state.phase,
            kind="called-off",
            text=text,
            detail=f"An unfinished roll showed {', '.join(loose)}." if loose else "",
            units=mentioned_units(text),
            rolls=rolls,
        )
        named = filter(None, map(self.state.piece, fact.units))
        if hidden := {piece.side for piece in named if piece.hidden}:
            actor = self.state.piece(action.owner or "")
            public = f"Called off: an action by {actor}." if actor and not actor.hidden else ""
            alone = len(hidden) == 1 and self.state.sheets == "open"
            fact = fact.but(audience=tuple(hidden) if alone else (), public=public)
        elif self.state.sheets == "closed":
            public = "" if is_private(self.state, action) else f"Called off: {action.title}."
            fact = fact.but(audience=(), public=public)
        self.finished.append(Finished(action, (), (fact,)))


def is_held(ruleset: RuleSet[E], state: E, actions: Collection[Action]) -> bool:
    """Whether the game would have gone on by itself, but for a correction."""
    if state.result:
        return False
    if state.to_place or any(not action.questions for action in actions):
        return True
    return not actions and ruleset.next_step(state) is not None


def owners(actions: Iterable[Action]) -> frozenset[str]:
    return frozenset(action.owner for action in actions if action.owner)


def check_moment(round_now: int, step_now: str, command: Command) -> None:
    if command.round not in (None, round_now) or command.step not in (None, step_now):
        raise Gone("That was meant for another moment of the game, which has moved on since.")
