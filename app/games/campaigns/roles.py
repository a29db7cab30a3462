"""Who somebody is in a campaign: by its own links, or by the links to its battles."""

from typing import NamedTuple

from sqlalchemy import Connection

from app.engine.core.position import SPECTATOR, Viewer
from app.engine.core.refusals import Forbidden, Gone
from app.games import seats
from app.games.access import seat_viewer
from app.games.campaigns.records import Campaign
from app.games.store import GameStore
from app.storage import campaigns

_SIDE = "side:"


class Role(NamedTuple):
    name: str

    @classmethod
    def of_side(cls, side_id: str) -> "Role":
        return cls(_SIDE + side_id)

    @property
    def is_referee(self) -> bool:
        return self.name == "referee"

    @property
    def side(self) -> str | None:
        return self.name.removeprefix(_SIDE) if self.name.startswith(_SIDE) else None

    @property
    def rank(self) -> int:
        return 2 if self.is_referee else 1 if self.side else 0

    def speaks_for(self, side_id: str) -> bool:
        return self.is_referee or self.side == side_id

    def require_referee(self, deed: str) -> None:
        if not self.is_referee:
            raise Forbidden(f"Only the referee can {deed}.")


AS_REFEREE, AS_SPECTATOR = Role("referee"), Role("spectator")


def roles_in(campaign: Campaign) -> list[Role]:
    return [AS_REFEREE, AS_SPECTATOR, *(Role.of_side(side.id) for side in campaign.sides)]


def role_in_battle(campaign: Campaign, game_id: str, viewer: Viewer) -> Role:
    """Only a side's latest battle speaks for it: anyone may sit down in an old, open game."""
    if viewer.is_referee:
        return AS_REFEREE
    number = campaign.number_of(game_id)
    for side in campaign.sides:
        if campaign.latest(side.id) == number and viewer.seat in [s.id for s in side.seats]:
            return Role.of_side(side.id)
    return AS_SPECTATOR


def role_of(store: GameStore, campaign: Campaign, browser: str) -> Role | None:
    with store.database.reading() as db:
        held = campaigns.roles_of(db, browser).get(campaign.id)
    found = [Role(held)] if held else []
    for game_id in filter(None, (battle.playable for battle in reversed(campaign.battles))):
        if link := store.access.room(game_id).held_by(browser):
            found.append(role_in_battle(campaign, game_id, link.viewer))
    return max(found, key=lambda role: role.rank, default=None)


def give(db: Connection, browser: str, campaign_id: str, role: Role, or_swap: bool = False) -> None:
    """A browser keeps a role that can do more. With `or_swap`, one side's replaces another's."""
    held = campaigns.roles_of(db, browser).get(campaign_id)
    if not held or Role(held).rank < role.rank + or_swap:
        campaigns.hold(db, browser, campaign_id, role.name)


def admit_to_battle(
    store: GameStore, campaign: Campaign, number: int, browser: str, role: Role
) -> str:
    """Gives the game's id. A side's link brings a seat in the battle that it is fighting."""
    if not (
        0 < number <= len(campaign.battles) and (game := campaign.battles[number - 1].playable)
    ):
        raise Gone("That battle’s game has been deleted. Its result still counts.")
    room, viewer = store.access.room(game), SPECTATOR
    if role.is_referee:
        viewer = Viewer(role="referee")
    elif role.side and campaign.fighting(role.side) == number:
        viewer = seat_viewer(campaign.by_id[role.side].seats[0].id)
    held, link = room.held_by(browser), room.link_for(viewer)
    if link and (
        not held or (held.viewer.role != viewer.role and _can_do_more(viewer, held.viewer))
    ):
        seats.admit(store, browser, link)
    return game


def _can_do_more(viewer: Viewer, than: Viewer) -> bool:
    return viewer.is_referee or than == SPECTATOR
