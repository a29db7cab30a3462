"""Each side's fleet and funds, from the battles in their order.

A battle stands as it was played: it settles the ships that fought in it, whatever a correction
to an earlier one now says of them. The rest go on as the earlier battle leaves them.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from app.games.campaigns.records import Battle, Campaign, Entry, Ship, Side

Fleets = dict[str, Ship]
"""Every ship that some side holds, by key."""


class Mismatch(NamedTuple):
    """A ship that went into a battle otherwise than an earlier one now leaves it."""

    ship: Ship
    how: Literal["gone", "absent", "changed"]


class Ledger:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.now: Fleets = {ship.key: ship for side in campaign.sides for ship in side.ships}
        self.after: dict[int, Fleets] = {0: self.now}
        """By the number of a finished battle, or 0 for the start."""
        self.mismatches: dict[int, list[Mismatch]] = {}
        self.waits_for: dict[int, list[int]] = {}
        """By battle, the earlier ones of its sides that have no result now."""
        latest: dict[str, int] = {}
        for number, battle in enumerate(campaign.battles, 1):
            self._begin(number, battle, latest)
            latest |= dict.fromkeys(battle.sides, number)
            if outcome := battle.outcome:
                absent = {k: ship for k, ship in self.now.items() if k not in outcome.fought}
                self.now = self.after[number] = {s.key: s for s in outcome.survivors} | absent

    def _begin(self, number: int, battle: Battle, latest: dict[str, int]) -> None:
        battles = self.campaign.battles
        reopened = {
            side: before
            for side in battle.sides
            if (before := latest.get(side)) and battles[before - 1].status == "under_way"
        }
        self.waits_for[number] = sorted(set(reopened.values()))
        settled = (entry for entry in battle.entries if entry.side not in reopened)
        self.mismatches[number] = [each for entry in settled for each in self._compare(entry)]
        for side, before in reopened.items():  # Nobody knows yet which of these come through.
            entry = battles[before - 1].entries[battles[before - 1].sides.index(side)]
            undecided = {ship.key for ship in entry.ships.values()}
            self.now = {k: s for k, s in self.now.items() if k not in undecided or s.side != side}
        self.now = self.now | {s.key: s for entry in battle.entries for s in entry.ships.values()}

    def _compare(self, entry: Entry) -> Iterator[Mismatch]:
        due = {ship.key: ship for ship in self.fleet(entry.side)}
        for ship in entry.ships.values():
            if ship.key in entry.drawn and ship.key not in due:
                yield Mismatch(ship, "gone")
        for key, ship in due.items():
            if entry.drawn.get(key) != ship.digest:
                yield Mismatch(ship, "changed" if key in entry.drawn else "absent")

    def fleet(self, side_id: str) -> list[Ship]:
        return [ship for ship in self.now.values() if ship.side == side_id]

    def allowance(self, side: Side) -> int:
        """What each finished battle adds to its budget."""
        return sum(ship.points for ship in side.ships) * self.campaign.rules.budget // 100

    def funds(self, side: Side) -> tuple[int, int]:
        """What it kept from its last refit, and what its latest battle has added."""
        if not (number := self.campaign.latest(side.id)):
            return 0, 0
        battle = self.campaign.battles[number - 1]
        entry = battle.entries[battle.sides.index(side.id)]
        fought = battle.outcome is not None and side.id in battle.outcome.scores
        return entry.kept, self.allowance(side) if fought else 0
