"""What the position of every game has, whatever its rules."""

from collections.abc import Mapping
from typing import ClassVar, Literal, TypeVar

from app.engine.core.input_types import quoted
from app.engine.core.model import Frozen
from app.engine.core.refusals import Gone
from app.engine.core.words import Mention

T = TypeVar("T")
DiceMode = Literal["app", "real"]
Players = Literal["act", "propose", "watch"]
Sheets = Literal["open", "closed"]
Play = Literal["guided", "sheets"]
Temper = Literal["cautious", "steady", "bold"]
SETUP = "setup"
SEAT_ACTOR = "seat:"
"""With a seat's id, who gave a command."""
DECLARED = "Declared by the referee."
"""The reason of a result that no rule gave. Saved games hold it, so it cannot be reworded."""


class Side(Frozen):
    id: str
    name: str
    colour: int
    """Which of the colours, each with its own shape, marks this side."""

    def __str__(self) -> str:
        return str(Mention(self.id, self.name))


class Seat(Frozen):
    """One player's place: a side, or some of its units."""

    id: str
    name: str
    side: str
    dice: DiceMode | None = None
    """This seat's own choice of dice, where it differs from the game's."""
    standing: tuple[str, ...] = ()
    """The standing orders that it has given."""
    captain: Temper | None = None
    """The computer's temper, while it plays this seat."""


class Result(Frozen):
    winners: tuple[str, ...]
    """Side ids. More than one, or none, is a draw."""
    reason: str

    @property
    def declared(self) -> bool:
        return self.reason == DECLARED


class Position(Frozen):
    private_commands: ClassVar[tuple[str, ...]] = ()
    """With closed sheets, other sides do not learn that a unit is in the middle of one of these."""
    private_rules: ClassVar[tuple[str, ...]] = ()
    """Nor that a roll within some other action is for one of these."""

    round: int = 0
    phase: str = SETUP
    step: str = SETUP
    dice: DiceMode = "app"
    players: Players = "act"
    player_dice: bool = True
    """Whether players may type the dice that they roll."""
    sheets: Sheets = "open"
    """With closed sheets, a side sees only its own units' details."""
    odds: bool = True
    """Whether pages show the odds of what is about to be rolled."""
    suggestions: bool = True
    """Whether players may ask what the computer would do."""
    hints: bool = False
    """Whether pages explain each step."""
    play: Play = "guided"
    next_play: Play | None = None
    """How it is to be played from the next round, if that is to change."""
    quick_fight: bool = False
    """One boarding action, for a group that plays the rest on paper."""
    seats: dict[str, Seat]
    result: Result | None = None

    @property
    def stamp(self) -> dict[str, object]:
        """What a command carries to say that it is meant for this step, and no other."""
        return {"round": self.round, "step": self.step}

    @property
    def on_sheets(self) -> bool:
        """It has begun, and is being played with just the sheets."""
        return self.play == "sheets" and self.step != SETUP

    @property
    def all_computers(self) -> bool:
        return all(seat.captain for seat in self.seats.values())

    def name_of(self, actor: str) -> str:
        """Who gave a command, to begin a sentence with."""
        seat = self.seats.get(actor.removeprefix(SEAT_ACTOR)) if SEAT_ACTOR in actor else None
        return str(Mention(seat.side, seat.name)) if seat else "The referee"

    def dice_of(self, seat: str | None) -> DiceMode:
        held = self.seats.get(seat or "")
        return (held and held.dice) or self.dice

    @property
    def rolls_again(self) -> bool:
        """Whether this game's options let any die be rolled again."""
        return True

    def side_of(self, viewer: "Viewer") -> str | None:
        seat = self.seats.get(viewer.seat or "")
        return seat.side if seat else None

    def first_seat(self, side: str) -> str:
        return next(seat.id for seat in self.seats.values() if seat.side == side)


class Viewer(Frozen):
    role: Literal["referee", "seat", "spectator"]
    seat: str | None = None

    @property
    def is_referee(self) -> bool:
        return self.role == "referee"


REFEREE = Viewer(role="referee")
SPECTATOR = Viewer(role="spectator")


def find(items: Mapping[str, T], key: str, what: str) -> T:
    if key not in items:
        raise Gone(f"There is no {what} {quoted(key)} here now.")
    return items[key]


def require_begun(state: Position) -> None:
    if state.step == SETUP:
        raise Gone("The game has not begun.")
