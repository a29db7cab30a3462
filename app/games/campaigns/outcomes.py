"""Reading a game into a campaign: its first battle, and each battle's result as it now stands."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress

from app.engine.battle.base import BaseBattle
from app.engine.core.input_types import LONGEST_NAME
from app.engine.core.position import REFEREE, SETUP
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import plain
from app.engine.shipyard.json_format import checked, write_document
from app.engine.shipyard.saving import scenario_of
from app.games.campaigns.records import (
    Battle,
    Campaign,
    Entry,
    File,
    Outcome,
    SeatName,
    Service,
    Side,
)
from app.games.campaigns.ships import ships_in
from app.games.game import Game
from app.games.review.branching import opening_version
from app.games.review.report import Report
from app.games.review.viewing import Review
from app.games.store import GameStore
from app.storage import games

NOT_OVER = "This game is not over yet. The next battle follows its result."


def _seats(state: BaseBattle, side_id: str) -> tuple[SeatName, ...]:
    return tuple(SeatName(id=s.id, name=s.name) for s in state.seats.values() if s.side == side_id)


def _as_scenario(game: Game, opening: BaseBattle) -> File | None:
    shipyard = game.ruleset.shipyard
    with suppress(Malformed):  # The referee then picks another for the next battle.
        written = scenario_of(shipyard, opening, game.name[:LONGEST_NAME])
        return write_document(shipyard, checked(shipyard, "scenario", written))
    return None


def first_battle(store: GameStore, game: Game) -> Campaign:
    """A side begins with all the ships that it brought to this game, late or not."""
    state = game.state
    if state.quick_fight:
        raise Gone("A quick fight has no fleets, so it cannot begin a campaign.")
    if not state.result:
        raise Gone(NOT_OVER)
    opening = store.at(game, max(0, opening_version(Review(store, game, REFEREE)) - 1)).state
    keys = {key: f"1.{key}" for key, unit in state.units.items() if not unit.paper}
    at_first, _ = ships_in(game.ruleset, opening, keys)
    late, _ = ships_in(game.ruleset, state, {k: v for k, v in keys.items() if k not in at_first})
    sides, entries = [], []
    for role, side in enumerate(state.sides.values()):
        own = {
            key: ship.but(side=side.id)
            for key, ship in (at_first | late).items()
            if state.units[key].first_side == side.id
        }
        seats, ships = _seats(state, side.id), tuple(own.values())
        sides.append(Side(id=side.id, name=side.name, colour=side.colour, seats=seats, ships=ships))
        drawn = {ship.key: ship.digest for ship in ships}
        entries.append(Entry(side=side.id, role=role, ships=own, drawn=drawn))
    with store.database.reading() as db:
        scenario_id = games.find_game(db, game.id).scenario
    battle = Battle(
        game=game.id,
        name=game.name,
        scenario_id=scenario_id,
        scenario=_as_scenario(game, opening),
        entries=tuple(entries),
    )
    return Campaign(
        id=secrets.token_hex(8),
        name=f"{game.name[: LONGEST_NAME - 9]} campaign",
        ruleset=game.ruleset.id,
        sides=tuple(sides),
        battles=(battle,),
    )


def _services(
    store: GameStore, game: Game, keys: Mapping[str, str], faults: Mapping[str, str]
) -> Iterator[Service]:
    for fleet in Report(Review(store, game, REFEREE)).fleets:
        for record in fleet.records:
            if (unit := record.unit.unit) not in keys:
                continue
            captor = record.taken_by and f"taken by {game.state.sides[record.taken_by].name}"
            fault = unit in faults and f"not carried over. {faults[unit]}"[:200]
            yield Service(
                key=keys[unit],
                name=record.unit.name,
                side=fleet.side.id,
                fate=captor or fault or record.status.fate,
                lost=record.lost or unit in faults,
                prize=record.prize,
                tally={column: amount for column, amount in record.tally.items() if amount},
            )


def _read(store: GameStore, battle: Battle, game: Game) -> Battle:
    state = game.state
    fielded = {key: ship.key for entry in battle.entries for key, ship in entry.ships.items()}
    keys = {
        key: fielded.get(key) or f"{battle.tag}.{key}"
        for key, unit in state.units.items()
        if not unit.paper
    }
    outcome = None
    if state.result:
        units = (unit for unit in state.units.values() if unit.side in battle.sides)
        left = {unit.id: keys[unit.id] for unit in units if unit.id in keys and not unit.lost}
        survivors, faults = ships_in(game.ruleset, state, left)
        outcome = Outcome(
            winners=state.result.winners,
            reason=plain(state.result.reason),
            scores={side.id: side.score for side in state.sides.values()},
            fought=tuple(keys.values()),
            survivors=tuple(survivors.values()),
            services=tuple(_services(store, game, keys, faults)),
        )
    hidden = [key for unit, key in keys.items() if state.units[unit].hidden]
    hidden += (key for unit, key in fielded.items() if unit not in keys and key in battle.hidden)
    if state.step == SETUP:  # The referee may yet hide a ship that has just been bought.
        hidden += (s.key for e in battle.entries for s in e.ships.values() if s.key not in e.drawn)
    return battle.but(
        version=game.version,
        closed=state.sheets == "closed",
        hidden=tuple(dict.fromkeys(hidden)),
        outcome=outcome,
    )


def _as_in(campaign: Campaign, number: int, state: BaseBattle) -> Campaign:
    """A side that is renamed, or given another seat, in its latest battle stays so."""
    for side in campaign.sides:
        if campaign.latest(side.id) == number and side.id in state.sides:
            name, seats = state.sides[side.id].name, _seats(state, side.id)
            campaign = campaign.with_side(side.but(name=name, seats=seats))
    return campaign


def up_to_date(store: GameStore, campaign: Campaign) -> Campaign:
    """With every battle as its game now stands. A game that is gone leaves what it last was."""
    with store.database.reading() as db:
        rows = games.listed_among(db, [battle.game for battle in campaign.battles if battle.game])
    battles = []
    for number, battle in enumerate(campaign.battles, 1):
        if not (row := rows.get(battle.game or "")):
            battles.append(battle.but(game=None))
            continue
        battle = battle.but(name=row.name, binned=row.place == "bin")
        if row.version != battle.version:
            game = store.open(row.id)
            battle, campaign = _read(store, battle, game), _as_in(campaign, number, game.state)
        battles.append(battle)
    return campaign.but(battles=tuple(battles))
