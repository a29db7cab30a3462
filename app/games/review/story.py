"""The shape of a battle: its turning points and its boarding actions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.engine.annals import Annals, named
from app.engine.words import Mention
from app.games.review.looking import Told

MOST_TURNING_POINTS = 8
DECISIVE = {
    "destroyed": "Destroyed",
    "hulk": "Adrift",
    "capture": "Taken",
    "objective": "Objective",
    "leave": "Out of the fight",
    "concede": "Conceded",
}


@dataclass(frozen=True)
class TurningPoint:
    title: str
    lines: list[Told]
    """What led to it, if the log says, and then the thing itself."""


@dataclass(frozen=True)
class Boarding:
    ship: Mention
    """As it was when the boarders came."""
    lines: list[Told]

    @property
    def captures(self) -> int:
        return sum(line.fact.kind == "capture" for line in self.lines)


def turning_points(
    annals: Annals, lines: Sequence[Told], worth: Mapping[str, int]
) -> list[TurningPoint]:
    """First blood, the heaviest blow, and the losses that cost most, in the order they came."""
    causes = _causes(annals, lines)
    decisive = [n for n, line in enumerate(lines) if line.fact.kind in DECISIVE]
    wounds = [n for n, line in enumerate(lines) if line.fact.kind in ("damage", "destroyed")]

    def cost(place: int) -> float:
        fact = lines[place].fact
        of_a_ship = fact.units and fact.kind != "objective"
        return worth.get(fact.units[0], 0) if of_a_ship else float("inf")

    def boxes(place: int) -> int:
        return sum(lines[place].fact.amounts.get(name, 0) for name in ("armour", "hull"))

    titles = {wounds[0]: "First blood"} if wounds else {}
    if wounds and boxes(heaviest := max(wounds, key=boxes)) > 1:
        titles.setdefault(heaviest, "The heaviest blow")
    for place in sorted(decisive, key=cost, reverse=True)[: MOST_TURNING_POINTS - len(titles)]:
        titles[place] = DECISIVE[lines[place].fact.kind]
    told = {causes.get(place) for place in titles if lines[place].fact.kind in DECISIVE} - {None}
    return [
        TurningPoint(title, [lines[n] for n in (causes.get(place), place) if n is not None])
        for place, title in sorted(titles.items())
        if lines[place].fact.kind in DECISIVE or causes.get(place) not in told
    ]


def _causes(annals: Annals, lines: Sequence[Told]) -> dict[int, int]:
    """For each result, the attack or the fight that brought it about in the same action."""
    causes: dict[int, int] = {}
    latest: dict[str, int] = {}
    for place, line in enumerate(lines):
        fact = line.fact
        if (fact.kind in annals.attacks or fact.kind == "fight") and fact.units:
            if fact.amounts.get("damage") != 0:
                latest[fact.units[-1]] = place
        elif fact.kind in annals.results:
            cause = latest.get(fact.units[0]) if fact.units else None
            cause = place - 1 if fact.kind == "objective" and place else cause
            if cause is not None and lines[cause].address.version == line.address.version:
                causes[place] = cause
    return causes


def boardings(annals: Annals, lines: Sequence[Told]) -> list[Boarding]:
    """All that was done to take each ship, in the order that each was first boarded."""
    stories: dict[str, list[Told]] = defaultdict(list)
    for line, ship in zip(lines, annals.boarded([line.fact for line in lines]), strict=True):
        if ship:
            stories[ship].append(line)
    return [
        Boarding(mentions[0], story)
        for ship, story in stories.items()
        if (mentions := [each for each in named(story[0].fact) if each.unit == ship])
    ]
