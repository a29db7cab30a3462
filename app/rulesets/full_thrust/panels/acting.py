"""What the panels of the steps share: who is acting, being done, and who is to go across."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from app.engine.battle.base_views import PieceView
from app.engine.battle.turns import Done
from app.engine.core.words import counted
from app.engine.panels.base import Choices, Drawing, Situation, chosen
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.turn.activation import Plan
from app.rulesets.full_thrust.view import GroupView

MOST_IN_A_PARTY = 99


@dataclass(frozen=True)
class Actor(Drawing):
    """Drawn as its cautions."""

    template = "full_thrust/steps/cautions.html"

    unit: PieceView
    objection: str
    """Why it may not act now, if the referee turned to it anyway."""
    tool: str = ""
    """With just the sheets, the tool that stays in hand for the next ship."""

    @property
    def can_be_done(self) -> bool:
        return self.unit.activity == "waiting" or self.unit.hidden


class Acting(NamedTuple):
    now: Situation[Battle]
    choices: Choices
    actor: Actor
    units: Mapping[str, PieceView]
    free: tuple[str, ...]

    @property
    def battle(self) -> Battle:
        return self.now.battle


@dataclass(frozen=True)
class AllDone(Drawing):
    """One tap for all of a player's ships, or for the referee, all of one side or of every side."""

    template = "full_thrust/steps/all_done.html"

    command: Done
    whose: str
    """Blank where it is the panel's main button."""
    words: str
    note: str = ""
    by_panel: bool = False
    """The panel's action `rest` gives the command, with any plan that is on the screen."""


def done_for(now: Situation[Battle], side: str | None = None) -> Done:
    return Done(side=side) if now.viewer.is_referee else Done(seat=now.viewer.seat)


def the_rest(now: Situation[Battle], words: str, side: str | None = None) -> AllDone | None:
    """None unless it would save a tap."""
    command, step = done_for(now, side), now.battle.step
    own = (u for u in now.view.units if command.seat in (None, u.seat))
    waiting = [u for u in own if u.activity == "waiting" and command.side in (None, u.side)]
    whose = "My ships" if command.seat else now.battle.sides[side].name if side else "Everyone"
    note = f"{len(waiting)} to fire" if step == "fire" else ""
    if step == "allocate" and (groups := sum(isinstance(u, GroupView) for u in waiting)):
        note = f"{counted(groups, 'group')} idle"
    return AllDone(command, whose, words, note) if waiting[1:] else None


def the_others(
    at: Acting, words: str, plan: Plan | None, side: str | None = None
) -> tuple[AllDone | None, Done | Plan]:
    """The button and its action. What has been chosen for the acting piece still happens."""
    button, command = the_rest(at.now, words, side), done_for(at.now, side)
    if button:
        note = "the others" if plan else button.note
        button = replace(button, note=note, by_panel=True)
    return button, plan.but(rest=command) if plan else command


@dataclass(frozen=True)
class Load(Drawing):
    """How many marines and crew go."""

    template = "full_thrust/steps/load.html"

    key: str
    """What the names of its choices end with."""
    marines: int
    crew: int
    most_marines: int
    most_crew: int
    friendly: bool
    asks_destination: bool

    @property
    def total(self) -> int:
        return self.marines + self.crew

    @property
    def shown(self) -> dict[str, str]:
        return {f"marines-{self.key}": str(self.marines), f"crew-{self.key}": str(self.crew)}


def load(
    at: Acting,
    ship: Ship,
    key: str,
    room: int = MOST_IN_A_PARTY,
    friendly: bool | None = None,
    taken: tuple[int, int] = (0, 0),
) -> Load:
    """As many marines as will fit, unless numbers are chosen. The rules refuse too many."""
    to_friend = f"friendly-{key}" in at.choices if friendly is None else friendly
    free = people.volunteers(at.battle, ship, at.actor.unit.side, hostile=not to_friend)
    most_marines = max(0, min(room, len(free.marines) - taken[0]))
    most_crew = max(0, min(room, len(free.crew) - taken[1]))
    crew = chosen(at.choices, f"crew-{key}", range(room + 1))
    crew = (0 if most_marines else most_crew) if crew is None else crew
    marines = chosen(at.choices, f"marines-{key}", range(room + 1))
    marines = min(most_marines if marines is None else marines, room - crew)
    return Load(
        key=key,
        marines=marines,
        crew=crew,
        most_marines=most_marines,
        most_crew=most_crew,
        friendly=to_friend,
        asks_destination=friendly is None,
    )
