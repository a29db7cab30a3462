"""A round, which works out from its list of steps who may act, and what happens next."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Generic

from app.engine.actions.table import Table
from app.engine.battle.base import Activity, E, P
from app.engine.battle.initiative import ROLL_INITIATIVE
from app.engine.battle.just_sheets import CLOSING, SHEETS, EndTurn, require_sheets
from app.engine.battle.setup import Start
from app.engine.battle.steps import Busy, Index, JustSheets, Phase, Step, T, Take
from app.engine.battle.turns import Done, must_finish
from app.engine.core.commands import GAME, Command, Offer
from app.engine.core.position import SETUP
from app.engine.core.refusals import Gone


def _take_all(items: Iterable[T], most: int) -> Iterable[T]:
    return items


class Round(Generic[E, P, Index]):
    def __init__(
        self,
        steps: Sequence[Step[E, Index]],
        *,
        actors: Callable[[E], Sequence[P]],
        index: Callable[[E], Index],
        unprompted: Callable[[E, P], Iterable[Offer]],
        sheets: JustSheets[E],
    ) -> None:
        """`unprompted` lists what a piece may do that no step waits for, such as surrender."""
        phase = Phase(SHEETS, "Sheets")
        opening = Step[E, Index](SHEETS, phase, on_entering=sheets.on_opening)
        on_sheets = [opening, Step[E, Index](CLOSING, phase)]
        self.steps = {step.id: step for step in (*steps, *on_sheets)}
        self.phases = dict(step.phase for step in self.steps.values())
        on_sheets += [step for step in steps if step.on_sheets]
        self._following_on_sheets = {step.id: later for step, later in pairwise(on_sheets)}
        self._sheets = sheets
        self._setup = Step[E, Index](SETUP, Phase(SETUP, "Set-up"))
        self._following = {step.id: later for step, later in pairwise(steps)}
        self._actors = actors
        self._index = index
        self._unprompted = unprompted

    def step(self, battle: E) -> Step[E, Index]:
        return self._setup if battle.step == SETUP else self.steps[battle.step]

    def next_step(self, battle: E) -> Command | None:
        """What the game does by itself now, if it is not waiting for people."""
        step = self.step(battle)
        if step.ended_by and step.ends_itself(battle):
            return step.ended_by.command
        waiting = any(each.activity == "waiting" for each in battle.actors)
        if waiting or step.ended_by or step is self._setup or step.id == SHEETS:
            return None
        return next(iter(step.automatic(battle)), step.ends_with)

    def go_to(self, table: Table[E], step_id: str) -> None:
        step = self.steps[step_id]
        table.state = step.begun_in(table.state)
        if table.state.on_sheets:
            table.state = table.state.but(phase=SHEETS)
        step.on_entering(table)

    def begin(self, table: Table[E]) -> None:
        """Go to a round's first step, in whichever way the game is now to be played."""
        battle = table.state
        table.state = battle.but(play=battle.next_play or battle.play, next_play=None)
        self.go_to(table, SHEETS if table.state.play == "sheets" else next(iter(self.steps)))

    def end_turn(self, table: Table[E], command: EndTurn) -> None:
        battle, word = table.state, table.state.terms.round
        require_sheets(battle)
        if battle.step != SHEETS:
            raise Gone(f"This {word} is already ending.")
        table.say("done", f"{table.giver} ends {word} {battle.round}.", self._sheets.rule)
        self.go_to(table, CLOSING)

    def go_on(self, table: Table[E]) -> None:
        if table.state.step == CLOSING:
            self._sheets.on_closing(table)
        following = self._following_on_sheets if table.state.on_sheets else self._following
        self.go_to(table, following[table.state.step].id)

    def with_waiting(self, battle: E) -> E:
        """With each piece marked as waited for, or not."""
        if not (parts := self.step(battle).actors):
            return battle
        index, changed = self._index(battle), dict[str, Activity]()
        seeming = parts if battle.sheets == "closed" and not battle.quick_fight else ()
        for each in battle.actors:
            activity: Activity
            if each.activity == "done":
                continue
            if each.hidden:
                activity = "idle"
            elif any(part.seems_able(index, each) for part in seeming) or any(
                part.waits_for(index, each) for part in parts
            ):
                activity = "waiting"
            else:
                activity = "done" if battle.has_begun(each) else "idle"
            if activity != each.activity:
                changed[each.id] = activity
        return battle.with_activities(changed) if changed else battle

    def settle(self, table: Table[E]) -> None:
        """Store who is waited for and whose turn it is, so that a view needs no rules."""
        if table.state.step == SETUP or table.state.result or table.state.to_place:
            return
        battle, order = self.with_waiting(table.state), list(self.steps)
        if order.index(battle.step) > order.index("initiative"):
            # A side that missed the initiative, and has since been reinforced, ranks lowest.
            acting = {each.side: None for each in battle.actors if each.activity == "waiting"}
            late = (side for side in acting if side not in battle.order)
            battle = battle.but(order=(*late, *battle.order))
        table.state = battle.but(turn=self.step(battle).whose_turn(battle))

    def on_turn(self, battle: E, busy: Busy) -> list[P]:
        """Those that are waited for, and may begin something now."""
        engaged = must_finish(battle, busy)
        return [
            each
            for each in self._actors(battle)
            if each.activity == "waiting" and battle.turn in (None, each.side)
            if each.id not in busy and (engaged is None or engaged is each)
        ]

    def able_first(self, battle: E, pieces: list[P]) -> list[P]:
        """With closed sheets, some that are waited for have nothing to do but say so."""
        if battle.sheets == "open" or not pieces:
            return pieces
        index, parts = self._index(battle), self.step(battle).actors
        return sorted(pieces, key=lambda each: not any(p.waits_for(index, each) for p in parts))

    def in_hiding(self, battle: E, busy: Busy = frozenset()) -> list[P]:
        """The hidden pieces that may begin something now."""
        parts = self.step(battle).actors
        return [
            each
            for each in self._actors(battle)
            if each.hidden and each.activity != "done" and each.id not in busy
            if any(part.if_hidden(battle, each) for part in parts)
        ]

    def free(self, battle: E, busy: Busy) -> list[P]:
        """All that may begin something now."""
        return [*self.in_hiding(battle, busy), *self.on_turn(battle, busy)]

    def covered_by(self, battle: E, command: Done) -> list[P]:
        """Those that it would mark as done. On the map, the computer's only if it names them."""
        waiting = [each for each in self._actors(battle) if each.activity == "waiting"]
        if command.everyone:
            waiting = [p for p in waiting if not (p.place and battle.seats[p.seat].captain)]
        return [each for each in (*waiting, *self.in_hiding(battle)) if command.covers(each)]

    def done_objections(
        self, battle: E, busy: Busy, command: Done, covered: Sequence[P]
    ) -> Iterator[str]:
        if not covered and command.but_for:
            yield "Only those with a proposal waiting are left. Accept or decline that first."
        elif not covered:
            yield "There is nothing left to mark as done."
        step = self.step(battle)
        for each in covered:
            if each.id in busy:
                yield f"{each} is in the middle of an action. Finish that first, or call it off."
            elif step.done.refusal:
                yield step.done.refusal.format(each)
        yield from step.done_objections(battle, busy, command, covered)

    def actions(self, battle: E, busy: Busy, actor_id: str) -> Iterator[Offer]:
        """All that a piece may do now.

        Where a player measures, picks a point or shares things out, a few ways stand for the rest.
        """
        actor = next((each for each in self._actors(battle) if each.id == actor_id), None)
        if actor is None or actor_id in busy or battle.result or battle.step == SETUP:
            return
        listed = self._unprompted(battle, actor)
        if actor in (*self.on_turn(battle, busy), *self.in_hiding(battle)):
            in_step = self._listed(battle, self._index(battle), actor, _take_all)
            listed = chain(in_step, listed)
        seen = set()
        for offer in listed:
            if (written := offer.command.model_dump_json()) not in seen:
                seen.add(written)
                yield offer

    def offers(self, battle: E, busy: Busy) -> Iterator[Offer]:
        """The first few of each free piece's `actions`, and what sides and the game can do."""
        step = self.step(battle)
        if step is self._setup and battle.can_start():
            yield Offer("Start the game", "start", None, Start())
        if step.ended_by and GAME not in busy:
            yield step.ended_by
        if step.id == SHEETS:
            yield Offer(f"End {battle.terms.round} {battle.round}", "end_turn", None, EndTurn())
            if not battle.order and GAME not in busy and battle.contenders():
                yield ROLL_INITIATIVE
            yield from self._sheets.offers(battle, busy)
        if step.actors:
            index = self._index(battle)
            for each in (*self.on_turn(battle, busy), *self.in_hiding(battle, busy)):
                yield from self._listed(battle, index, each, islice)
            yield from self._all_done(battle, busy, step.done.several)

    def _listed(self, battle: E, index: Index, actor: P, take: Take) -> Iterator[Offer]:
        step, closed = self.step(battle), battle.sheets == "closed"
        for part in step.actors:
            if actor.hidden or not closed or part.waits_for(index, actor):
                yield from part.actions(index, actor, take)
        if step.done.one and not step.done.refusal:
            done = Offer(f"{actor} {step.done.one}", step.done.kind, actor.id, Done(unit=actor.id))
            yield from take([done], 0 if actor.hidden else 1)

    def _all_done(self, battle: E, busy: Busy, words: str) -> Iterator[Offer]:
        waiting = [each for each in self._actors(battle) if each.activity == "waiting"]
        for side in battle.sides.values():
            ours = [each for each in waiting if each.side == side.id]
            seats = [seat for seat in battle.seats.values() if seat.side == side.id]
            groups = [(side.name, Done(side=side.id))]
            groups += [(seat.name, Done(seat=seat.id)) for seat in seats if len(seats) > 1]
            for name, command in groups:
                covered = [each for each in ours if command.covers(each)]
                if not any(self.done_objections(battle, busy, command, covered)):
                    yield Offer(f"{name}: {words}", "done", None, command)
