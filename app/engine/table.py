"""The table that a rule asks. A rule never rolls, measures or refuses for itself."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, Literal, TypeVar

from app.engine.dice import Die, Roll, Rolled
from app.engine.facts import Fact
from app.engine.position import Position
from app.engine.questions import Choice, Question, Reply
from app.engine.refusals import AgainstTheRules
from app.engine.words import mentioned_units

S = TypeVar("S", bound=Position)
Cup = Callable[[int], int]
"""The app's dice: given the number of sides, a face."""


class Waiting(Exception):
    """Stops a rule that needs more than it has been told. It runs again with the answer."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = tuple(questions)


class Table(Generic[S]):
    """One run of one rule. The rule replaces `state`, which counts only if it reaches its end."""

    def __init__(
        self,
        state: S,
        cup: Cup,
        replies: Mapping[str, Reply],
        busy: frozenset[str],
        overrule: bool,
        reason: str,
        version: int,
    ) -> None:
        self.state = state
        self.version = version
        """Of the command that began this action. An id made from it gives nothing away."""
        self.busy = busy
        """The owners of the open actions. It has this action's own, once that has begun."""
        self.title = ""
        """What the action is called while it is open, and on the Undo button."""
        self.replies = dict(replies)
        self.facts: list[Fact] = []
        self.rolls: list[Rolled] = []
        self._cup = cup
        self._overrule = overrule
        self._reason = reason
        self._asked: Counter[str] = Counter()

    def require(self, allowed: object, objection: str) -> None:
        if not allowed:
            self.heed([objection])

    def heed(self, objections: Iterable[str]) -> None:
        """Refuse with the first objection, unless the referee overrules: then log each."""
        for objection in objections:
            if not self._overrule:
                raise AgainstTheRules(objection)
            text = f"The referee overrules: {objection}"
            if all(fact.text != text for fact in self.facts):
                self.say("overrule", text)

    def say(self, kind: str, text: str, *rules: str, detail: str = "", **amounts: int) -> None:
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
                rolls=rolls,
                amounts=amounts,
            )
        )

    def roll(self, roll: Roll, *, by_app: bool = False) -> int:
        """The roll's score: its successes if it has a target, or else its total."""
        return self.roll_together([roll], by_app=by_app)[0]

    def roll_together(self, rolls: Sequence[Roll], *, by_app: bool = False) -> list[int]:
        """Several handfuls at once, perhaps in several people's hands."""
        outcomes = [self._throw(roll, by_app) for roll in rolls]
        rolled = [outcome for outcome in outcomes if isinstance(outcome, Rolled)]
        self.rolls += rolled
        if questions := [outcome for outcome in outcomes if isinstance(outcome, Question)]:
            raise Waiting(questions)
        return [each.score for each in rolled]

    def choose(self, choice: Choice) -> str:
        return self._pick("choice", choice)

    def measure(self, choice: Choice) -> str:
        return self._pick("measure", choice)

    def _pick(self, kind: Literal["choice", "measure"], choice: Choice) -> str:
        key = self._key(choice)
        options = [option.id for option in choice.options]
        if len(options) == 1:
            return options[0]
        picked = self.replies.get(key, Reply()).option
        if picked is None or picked not in options:
            raise Waiting([Question(key=key, kind=kind, choice=choice)])
        return picked

    def _throw(self, roll: Roll, by_app: bool) -> Rolled | Question:
        key = self._key(roll)
        record = roll.but(meanings=())
        # With closed sheets, skipping the roll would show what the other sheet says.
        if roll.foregone and self.state.sheets == "open":
            return Rolled(roll=record, dice=(), score=roll.count * roll.score(1))
        reply = self.replies.get(key, Reply())
        if reply.score is not None:
            return Rolled(roll=record, dice=(), score=min(reply.score, roll.count))
        dice = reply.dice[: roll.count]
        if len(dice) < roll.count:
            if not by_app and self.state.dice_of(roll.seat) == "real":
                return Question(key=key, kind="dice", roll=roll, dice=dice)
            dice = roll_the_rest(roll, dice, self._cup)
            self.replies[key] = Reply(dice=dice)
        return Rolled(roll=record, dice=dice, score=sum(roll.score(die.face) for die in dice))

    def _key(self, asked: Roll | Choice) -> str:
        name = f"{asked.rule}/{asked.unit}/{asked.purpose}"
        self._asked[name] += 1
        return f"{name}/{self._asked[name]}"


def roll_the_rest(roll: Roll, dice: tuple[Die, ...], cup: Cup) -> tuple[Die, ...]:
    rest = (Die(face=cup(roll.sides), typed=False) for _ in range(roll.count - len(dice)))
    return (*dice, *rest)
