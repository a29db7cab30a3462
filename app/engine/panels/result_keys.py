"""Keys that give a result in one tap, so that no number needs the keyboard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from app.engine.actions.answers import MOST_SCORE, score_objections
from app.engine.actions.dice import Roll
from app.engine.panels.base import Choices, Drawing, Written

KEYS_ON_A_PAGE = 20
PARTS_ON_A_PAGE = 10
LEAP = 100

Actions = dict[str, Written | str]


class NumberPage(NamedTuple):
    """As many numbers as there is room for. The choice `name` is the place of the first."""

    name: str
    numbers: Sequence[int]
    turns: tuple[tuple[str, int], ...]
    """The label of each key that shows other numbers, and where they start."""


class Part(NamedTuple):
    """A number that is picked before the total, where it is not the usual one."""

    name: str
    label: str
    usual: str
    """What it is taken to be until one is picked."""
    picked: int | None
    page: NumberPage


class Switch(NamedTuple):
    """An item of the list that the choice `name` holds."""

    name: str
    item: str
    label: str
    on: bool


class Key(NamedTuple):
    number: int
    spoken: str
    possible: bool


@dataclass(frozen=True)
class ResultKeys(Drawing):
    """A tap on a key gives a command. The panel that shows them must take their `actions`."""

    template = "game/result_keys.html"

    name: str
    label: str
    keys: tuple[Key, ...]
    page: NumberPage
    part: Part | None
    actions: Actions = field(compare=False)
    further: tuple[Part, ...] = ()
    """Parts that are seldom needed, and so are folded away."""
    title: str = ""
    note: str = ""
    switches: tuple[Switch, ...] = ()
    """They are beside the title."""
    tap: Literal["act", "adjust"] = "act"
    """With `act` the step goes on. With `adjust` only the keys' own choices are taken away."""
    then: Choices = field(default_factory=dict)
    """The choices that a key makes for the next panel."""

    @property
    def afterwards(self) -> dict[str, str | None]:
        own = [self.page.name, *(each.name for each in self.switches)]
        for each in filter(None, (self.part, *self.further)):
            own += [each.name, each.page.name]
        return {**dict.fromkeys(own if self.tap == "adjust" else ()), **self.then}


def _number(choices: Choices, name: str, below: int) -> int | None:
    text = choices.get(name, "")
    readable = text.isascii() and text.isdecimal() and len(text) <= len(str(below))
    return int(text) if readable and int(text) < below else None


def _page(choices: Choices, name: str, numbers: Sequence[int], size: int) -> NumberPage:
    if len(numbers) <= size + 1:
        return NumberPage(name, numbers, ())
    start = _number(choices, name, len(numbers)) or 0
    earlier = [max(0, start - size)] if start else []
    later = [start + size, start + LEAP] if start else [size]
    turns = [(f"←{numbers[place]}", place) for place in earlier]
    turns += [(f"{numbers[place]}+", place) for place in later if place < len(numbers)]
    return NumberPage(name, numbers[start : start + size], tuple(turns))


def part(choices: Choices, name: str, label: str, usual: str = "0", least: int = 1) -> Part:
    numbers = range(least, MOST_SCORE + 1)
    picked = _number(choices, name, numbers.stop)
    page = _page(choices, f"{name}-from", numbers, PARTS_ON_A_PAGE - 1)
    return Part(name, label, usual, picked if picked in numbers else None, page)


def result_keys(
    choices: Choices,
    name: str,
    label: str,
    write: Callable[[int], Written | str],
    first: Part | None = None,
    numbers: Sequence[int] = range(MOST_SCORE + 1),
    spoken: Callable[[int], str] = "{} damage in all".format,
    size: int = KEYS_ON_A_PAGE,
) -> ResultKeys:
    """`write` gives a number's command, or a sentence on why it cannot be."""
    page = _page(choices, f"{name}-from", numbers, size)
    written = {number: write(number) for number in page.numbers}
    keys = tuple(Key(n, spoken(n), not isinstance(each, str)) for n, each in written.items())
    actions = {f"{name}:{number}": each for number, each in written.items()}
    return ResultKeys(name, label, keys, page, first, actions)


def score_keys(
    choices: Choices,
    name: str,
    roll: Roll,
    write: Callable[[int, int], Written],
    in_one: bool = False,
) -> ResultKeys:
    """For a roll that tallies. `write` is given its score and its extra score.

    With `in_one` it makes no odds how much is extra, so that is only what the dice cannot explain.
    """
    first = None
    if roll.extra and roll.again and not in_one:
        first = part(choices, f"{name}-extra", roll.extra.capitalize())
    extra = (first and first.picked) or 0

    def written(total: int) -> Written | str:
        if in_one and roll.extra and roll.again and total > (most := roll.totals[-1]):
            return next(score_objections(roll, most, total - most), "") or write(most, total - most)
        if first and total - extra > roll.totals[-1]:
            return f"Those dice give that much only if more is {roll.extra}. Tap how much, first."
        if total < extra:
            return f"That is less than the {extra} that is {roll.extra}."
        objections = score_objections(roll, total - extra, extra)
        return next(objections, "") or write(total - extra, extra)

    numbers: Sequence[int] = roll.totals
    size = KEYS_ON_A_PAGE + PARTS_ON_A_PAGE
    if roll.again:
        numbers = range(roll.totals[0], MOST_SCORE + 1)
        size = KEYS_ON_A_PAGE if roll.totals[-1] >= PARTS_ON_A_PAGE else PARTS_ON_A_PAGE
    label = roll.successes(0).removeprefix("0 ").capitalize() + (" in all" if roll.again else "")
    return result_keys(
        choices,
        name,
        label,
        written,
        first=first,
        numbers=numbers,
        spoken=roll.successes,
        size=size,
    )
