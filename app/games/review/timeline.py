"""The moments that a replay stops at: the game as it was finally played, without its undoing."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence


class Timeline:
    def __init__(self, told: Iterable[int], rounds: Sequence[tuple[int, int]], last: int) -> None:
        """`told` are the versions with a line that stands. `rounds` began a round each."""
        self.steps = sorted({0, *told, last})
        self.rounds = rounds
        """A game that was made ready to play has no line for the start of its first."""
        self._round_steps = sorted({0, *(version for version, _ in rounds), last})

    def step_of(self, version: int) -> int:
        return bisect_right(self.steps, version) - 1

    def before(self, version: int, by_round: bool = False) -> int | None:
        stops = self._round_steps if by_round else self.steps
        place = bisect_left(stops, version)
        return stops[place - 1] if place else None

    def after(self, version: int, by_round: bool = False) -> int | None:
        stops = self._round_steps if by_round else self.steps
        place = bisect_right(stops, version)
        return stops[place] if place < len(stops) else None
