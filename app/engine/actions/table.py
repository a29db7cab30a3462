"""The table that a rule asks. A rule never rolls, measures or refuses for itself."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Generic, Literal, TypeVar

from app.engine.actions.dice import Die, Roll, Rolled
from app.engine.actions.facts import Fact
from app.engine.actions.questions import Choice, Question, Reply
from app.engine.core.commands import Command
from app.engine.core.position import Position
from app.engine.core.refusals import AgainstTheRules
from app.engine.core.words import Named, mentioned_units, mentions

S = TypeVar("S", bound=Position)
C = TypeVar("C", bound=Command)
DiceCup = Callable[[int], int]
"""The app's dice: given the number of sides, a face."""


class Waiting(Exception):
    """Stops a rule that needs more than it has been told. It runs again with the answer."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = tuple(questions)


def no_new_dice(sides: int) -> int:
    """The cup for a run that may use only the dice that it is given."""
    raise Waiting(())


class Table(Generic[S]):
    """One run of one rule. The rule replaces `state`, which counts only if it reaches its end."""

    def __init__(
        self,
        state: S,
        cup: DiceCup,
        *,
        replies: Mapping[str, Reply] | None = None,
        busy: frozenset[str] = frozenset(),
        overrule: bool = False,
        reason: str = "",
        version: int = 0,
    ) -> None:
        self.state = state
        self.version = version
        """Of the command that began this action. An id made from it gives nothing away."""
        self.busy = busy
        """The owners of the open actions. It has this action's own, once that has begun."""
        self.title = ""
        """What the action is called while it is open, and on the Undo button."""
        self.giver = "The referee"
        """Who gave the command, to begin a sentence with."""
        self.app_rolls = False
        """Whether the app rolls even for those who use real dice."""
        self.replies = dict(replies or {})
        self.facts: list[Fact] = []
        self.rolls: list[Rolled] = []
        self.thrown: set[str] = set()
        """The keys of the handfuls that it has called for."""
        self.stopping_point: tuple[str, int, str] | None = None
        """The key of the part in hand, how many facts the finished parts have, and what is owed."""
        self._stopped = False
        self._cup = cup
        self.overruling = overrule
        self._reason = reason
        self._asked: Counter[str] = Counter()

    def require(self, allowed: object, objection: str) -> None:
        if not allowed:
            self.heed([objection])

    def heed(self, objections: Iterable[str]) -> None:
        """Refuse with the first objection, unless the referee overrules: then log each."""
        for objection in objections:
            if not self.overruling:
                raise AgainstTheRules(objection)
            text = f"The referee overrules: {objection}"
            if all(fact.text != text for fact in self.facts):
                self.say("overrule", text)

    def say(
        self,
        kind: str,
        text: str,
        *rules: str,
        actor: Named | None = None,
        target: Named | None = None,
        detail: str = "",
        **amounts: int,
    ) -> None:
        """Add a line to the log. It carries the dice that have fallen since the last line."""
        if self._reason and not self.facts:
            detail = f"{detail} “{self._reason}”".strip()
        rolls, self.rolls = tuple(self.rolls), []
        cited = dict.fromkeys([*rules, *(each.roll.rule for each in rolls)])
        self.facts.append(
            Fact(
                round=self.state.round,
                phase=self.state.phase,
                kind=kind,
                text=text,
                detail=detail,
                rules=tuple(rule for rule in cited if rule),
                units=mentioned_units(text),
                actor=mentions(str(actor))[0] if actor else None,
                target=mentions(str(target))[0] if target else None,
                rolls=rolls,
                amounts=amounts,
            )
        )

    def goes_on(self, part: str, owed: str = "") -> bool:
        """Asked before each part but the first. If it is called off there, those before stand.

        `owed` names a roll that finished damage calls for. The app makes it if the game is ending.
        """
        key = f"stop/{part}"
        if stop := self.replies.get(key):
            self.app_rolls = stop.option == "finish"
            self._stopped = self._stopped or bool(owed)
        if (stop or self._stopped) and not (owed and self.app_rolls):
            return False
        self.stopping_point = key, len(self.facts), owed
        return True

    def roll(self, roll: Roll, *, by_app: bool = False) -> int:
        """The roll's score: its successes if it has a target, or else its total."""
        return self.roll_together([roll], by_app=by_app)[0]

    def roll_together(self, rolls: Sequence[Roll], *, by_app: bool = False) -> list[int]:
        """Several handfuls at once, perhaps in several people's hands."""
        return [each.score for each in self.throw_together(rolls, by_app=by_app)]

    def throw(self, roll: Roll) -> Rolled:
        """For a rule that needs more of a roll than its score."""
        return self.throw_together([roll])[0]

    def throw_together(self, rolls: Sequence[Roll], *, by_app: bool = False) -> list[Rolled]:
        outcomes = [self._throw(roll, by_app) for roll in rolls]
        rolled = [outcome for outcome in outcomes if isinstance(outcome, Rolled)]
        self.rolls += rolled
        if questions := [outcome for outcome in outcomes if isinstance(outcome, Question)]:
            raise Waiting(questions)
        return rolled

    def choose(self, choice: Choice) -> str:
        return self._pick("choice", choice)

    def choose_several(self, choice: Choice) -> tuple[str, ...]:
        """Options within the choice's budget, in the order that it lists them."""
        return self._pick_several("choice", choice)

    def measure(self, choice: Choice) -> str:
        """What only somebody at the table can tell, so the computer is never asked it."""
        return self._pick("measure", choice)

    def measure_several(self, choice: Choice) -> tuple[str, ...]:
        return self._pick_several("measure", choice)

    def _pick_several(self, kind: Literal["choice", "measure"], choice: Choice) -> tuple[str, ...]:
        if not (choice.options and choice.budget):
            return ()
        key = self._key(choice)
        picked = self.replies.get(key, Reply()).picked
        if picked is None or not choice.affords(picked):
            raise Waiting([Question(key=key, kind=kind, choice=choice)])
        return tuple(option.id for option in choice.options if option.id in picked)

    def _pick(self, kind: Literal["choice", "measure"], choice: Choice) -> str:
        key = self._key(choice)
        options = [option.id for option in choice.options]
        if len(options) == 1:
            return options[0]
        picked = self.replies.get(key, Reply()).option
        if picked is None or not choice.allows(picked):
            raise Waiting([Question(key=key, kind=kind, choice=choice)])
        return picked

    def _throw(self, roll: Roll, by_app: bool) -> Rolled | Question:
        key, roll = self._key(roll), roll.as_played(self.state.rolls_again)
        record = roll.but(meanings=())
        # With closed sheets, skipping the roll would show what the other sheet says.
        if roll.foregone and (self.state.sheets == "open" or not roll.count):
            return Rolled(roll=record, dice=(), score=roll.count * roll.score(1))
        thrown = self._handful(key, roll, by_app)
        if isinstance(thrown, Question):
            return thrown
        rolled, last = thrown.but(roll=record), thrown
        for depth in count(1):
            tops = sum(die.face == roll.sides for die in last.dice)
            if not (roll.again and tops):
                break
            # Whoever leaves a handful to the app leaves it what follows too.
            left_to_app = by_app or not last.dice[-1].typed
            more = self._handful(f"{key}/again{depth}", roll.rolled_again(tops), left_to_app)
            if isinstance(more, Question):
                self.rolls.append(rolled)
                return more
            again, last = (*rolled.again, *more.dice), more
            rolled = rolled.but(
                again=again, score=rolled.score + more.score, extra=rolled.extra + more.score
            )
        return rolled

    def _handful(self, key: str, roll: Roll, by_app: bool) -> Rolled | Question:
        self.thrown.add(key)
        reply = self.replies.get(key, Reply())
        if reply.terms and reply.terms != roll.terms:
            reply = Reply()
        if reply.passed is not None:
            passed = tuple(trial.id for trial in roll.trials if trial.id in reply.passed)
            return Rolled(roll=roll, dice=(), score=len(passed), passed=passed)
        # A result kept from a larger handful would have no dice to show that it is too much.
        if reply.score is not None and not (roll.extra and reply.score > roll.totals[-1]):
            score = reply.score if roll.again else min(reply.score, roll.totals[-1])
            return Rolled(roll=roll, dice=(), score=score + reply.extra, extra=reply.extra)
        dice = reply.dice[: roll.count]
        if len(dice) < roll.count:
            if not (by_app or self.app_rolls) and self.state.dice_of(roll.seat) == "real":
                return Question(key=key, kind="dice", roll=roll, dice=dice)
            dice = roll_the_rest(roll, dice, self._cup)
            self.replies[key] = Reply(dice=dice)
        scores = [roll.score(die.face, place) for place, die in enumerate(dice)]
        passed = tuple(t.id for t, score in zip(roll.trials, scores, strict=False) if score)
        return Rolled(roll=roll, dice=dice, score=sum(scores), passed=passed)

    def _key(self, asked: Roll | Choice) -> str:
        name = f"{asked.rule}/{asked.unit}/{asked.purpose}"
        self._asked[name] += 1
        return f"{name}/{self._asked[name]}"


class Rule(Generic[S]):
    """A kind of command, and the function that carries it out."""

    def __init__(self, command: type[C], carry_out: Callable[[Table[S], C], None]) -> None:
        def run(table: Table[S], given: Command) -> None:
            assert isinstance(given, command)
            carry_out(table, given)

        self.command: type[Command] = command
        self.run: Callable[[Table[S], Command], None] = run


def roll_the_rest(roll: Roll, dice: tuple[Die, ...], cup: DiceCup) -> tuple[Die, ...]:
    rest = (Die(face=cup(roll.sides), typed=False) for _ in range(roll.count - len(dice)))
    return (*dice, *rest)
