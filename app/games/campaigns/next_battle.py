"""Starting a campaign's next battle: who fights, on which scenario, and with what."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from app.engine.battle.base import BaseBattle
from app.engine.battle.setup import MOST_SEATS, MOST_UNITS
from app.engine.core.input_types import LONGEST_NAME, quoted
from app.engine.core.position import Seat
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import counted, listed
from app.engine.shipyard.documents import AnyScenario, ScenarioDocument
from app.engine.shipyard.json_format import write_document
from app.engine.shipyard.staging import Scenario
from app.games import scenarios
from app.games.access import RoomSettings
from app.games.campaigns import keeping, roles
from app.games.campaigns.choices import Choices
from app.games.campaigns.deployment import Contender, deploy
from app.games.campaigns.ledger import Ledger
from app.games.campaigns.records import (
    KEYS_KEPT,
    MOST_BATTLES,
    Battle,
    Campaign,
    Entry,
    Plan,
    Refit,
    Side,
)
from app.games.campaigns.refit import Dockyard
from app.games.campaigns.ships import document_in, ships_in
from app.games.store import GameStore, add_game
from app.rulesets import RULESETS
from app.storage import games, links

HOW_IT_IS_PLAYED = ("dice", "players", "player_dice", "odds", "play", "suggestions", "hints")
"""These go on from one battle to the next."""


@dataclass(frozen=True)
class Wish:
    after: int
    """The battle that it follows, whose scenario, sides and options it has unless told."""
    scenario: str = ""
    sides: Sequence[str] | None = None
    """One for each of the scenario's, in its order. A blank leaves that one out."""
    name: str = ""
    options: Mapping[str, object] = field(default_factory=dict)
    browser: str = ""
    """A browser's battle begins in set-up, and a program's is ready for its first command."""
    key: str = ""


def scenario_for(store: GameStore, campaign: Campaign, wish: Wish) -> AnyScenario:
    last = campaign.battles[wish.after - 1]
    if not wish.scenario and last.scenario:
        again = document_in(RULESETS[campaign.ruleset], last.scenario)
        assert isinstance(again, ScenarioDocument)
        return again
    known = Choices(store, campaign, wish.browser).scenarios()
    if (key := wish.scenario or last.scenario_id) not in known:
        game, others = (
            RULESETS[campaign.ruleset],
            listed(RULESETS[campaign.ruleset].scenarios, "or"),
        )
        raise Malformed(f"There is no scenario {quoted(key)} for {game.name}. Try {others}.")
    return known[key]


def usual_sides(campaign: Campaign, wish: Wish, scenario: AnyScenario) -> list[str]:
    """The last battle's. A side plays the part that it played then, or the one of its name."""
    last, ledger = campaign.battles[wish.after - 1], Ledger(campaign)
    sides = campaign.by_id
    able = [e for e in last.entries if ledger.fleet(e.side) or sides[e.side].refit.plan.bought]
    entries = able if able[1:] else last.entries
    if wish.scenario:
        by_name = {sides[entry.side].name: entry.side for entry in entries}
        parts = [by_name.pop(role.name, "") for role in scenario.sides]
    else:
        by_role = {entry.role: entry.side for entry in entries}
        parts = [by_role.get(number, "") for number in range(len(scenario.sides))]
    rest = [entry.side for entry in entries if entry.side not in parts]
    return [part or (rest.pop(0) if rest else "") for part in parts] + rest


def _dockyards(campaign: Campaign, sides: Sequence[str], parts: int) -> list[Dockyard | None]:
    if len(sides) > parts:
        raise Malformed(f"That scenario has {counted(parts, 'side')}. Say which are to fight.")
    named, ledger = [side for side in sides if side], Ledger(campaign)
    for side_id in named:
        if side_id not in campaign.by_id:
            known = listed(campaign.by_id, "or")
            raise Malformed(f"This campaign has no side {quoted(side_id)}. Try {known}.")
        if named.count(side_id) > 1:
            raise Malformed(f"{campaign.by_id[side_id].name} cannot fight on two sides.")
    if len(named) < 2:
        raise Malformed("A battle needs two sides.")
    yards = {side_id: Dockyard(ledger, campaign.by_id[side_id]) for side_id in named}
    for yard in yards.values():
        side = yard.side
        if number := campaign.fighting(side.id):
            raise Gone(f"{side.name} is still fighting battle {number}.")
        if not (yard.berths or yard.plan.bought):
            raise Gone(f"{side.name} has no ships left. Give it one in its refit first.")
        if yard.left < 0 and not side.refit.overruled:
            raise Gone(f"{side.name} is {-yard.left} over its budget. Put its refit right first.")
    ships = sum(len(yard.berths) + len(yard.plan.bought) for yard in yards.values())
    if ships > MOST_UNITS or sum(len(yard.side.seats) for yard in yards.values()) > MOST_SEATS:
        raise Malformed(f"A game has at most {MOST_UNITS} units and {MOST_SEATS} seats.")
    return [yards.get(side) for side in [*sides, *[""] * (parts - len(sides))]]


def _last_seats(store: GameStore, campaign: Campaign, side: Side) -> list[Seat]:
    """As they were in the side's own latest battle, which in a league is not everybody's."""
    number = campaign.latest(side.id)
    if not (number and (game_id := campaign.battles[number - 1].game)):
        return []
    return [seat for seat in store.open(game_id).state.seats.values() if seat.side == side.id]


def left_to_the_computer(store: GameStore, campaign: Campaign, side: Side) -> bool:
    """The computer plays all of its seats, and nobody has refitted it or said that it is done."""
    seats, refit = _last_seats(store, campaign, side), side.refit
    untouched = refit.plan == Plan() and not (refit.earlier or refit.ready)
    return untouched and bool(seats) and all(seat.captain for seat in seats)


def _refitted_by_the_computer(store: GameStore, campaign: Campaign, yard: Dockyard) -> Dockyard:
    if not left_to_the_computer(store, campaign, side := yard.side):
        return yard
    return Dockyard(Ledger(campaign), side.but(refit=side.refit.but(plan=yard.sensible())))


def _position(
    store: GameStore,
    campaign: Campaign,
    wish: Wish,
    scenario: AnyScenario,
    yards: Sequence[Dockyard | None],
) -> tuple[BaseBattle, tuple[Entry, ...]]:
    ruleset, last = RULESETS[campaign.ruleset], campaign.battles[wish.after - 1]
    before = store.open(last.game).state if last.game else None
    if before:
        own = scenario.settings if wish.scenario else {}
        scenario = scenario.but(settings=before.settings.as_chosen() | own)
    contenders = [Contender(yard.side, yard.refitted()) if yard else None for yard in yards]
    state, ships = deploy(ruleset, scenario, contenders)
    latest = filter(None, (campaign.latest(yard.side.id) for yard in yards if yard))
    closed = any(campaign.battles[number - 1].closed for number in (wish.after, *latest))
    closed = closed or (bool(wish.scenario) and scenario.sheets == "closed")
    state = state.but(sheets="closed" if closed else "open")
    if before:
        state = state.but(**{name: getattr(before, name) for name in HOW_IT_IS_PLAYED})
        state = state.but(play=before.next_play or before.play)
    for yard in filter(None, yards):
        for seat in _last_seats(store, campaign, yard.side):
            if seat.id in state.seats:
                kept = state.seats[seat.id].but(
                    dice=seat.dice, standing=seat.standing, captain=seat.captain
                )
                state = state.but(seats=state.seats | {seat.id: kept})
    fielded, _ = ships_in(ruleset, state, {key: ship.key for key, ship in ships.items()})
    entries = (
        Entry(
            side=yard.side.id,
            role=role,
            ships={key: ship for key, ship in fielded.items() if ship.side == yard.side.id},
            drawn={key: berth.ship.digest for key, berth in yard.berths.items()},
            refit=yard.side.refit.but(plan=yard.plan, earlier=()),
            spent=yard.spent,
            kept=max(0, yard.left),
        )
        for role, yard in enumerate(yards)
        if yard
    )
    return state, tuple(entries)


def _keep_seats(db: Connection, campaign: Campaign, battle: Battle, game_id: str) -> None:
    """Referees and players have the new game as they had their side's last, with no new link."""
    new = {link.viewer: link for link in links.of_game(db, game_id)}
    for side in (campaign.by_id[key] for key in battle.sides):
        number = campaign.latest(side.id)
        if not (old_id := number and campaign.battles[number - 1].playable):
            continue
        old = {link.id: link.viewer for link in links.of_game(db, old_id)}
        for holder in links.holders_of(db, old_id):
            viewer = old[holder.link]
            theirs = viewer.seat is None or viewer.seat in (seat.id for seat in side.seats)
            if theirs and holder.status != "left" and viewer in new:
                if viewer.seat:
                    links.let_go(db, holder.browser, (k for k in new.values() if k.viewer.seat))
                    games.add_player(db, game_id, holder.name)
                links.hold(db, holder.browser, new[viewer], holder.name, holder.status)


def _made_already(campaign: Campaign, receipt: str) -> str | None:
    made = (key.removeprefix(receipt) for key in campaign.keys if key.startswith(receipt))
    return next((game for game in made if campaign.number_of(game)), None)


def start(store: GameStore, campaign: Campaign, stored: Campaign | None, wish: Wish) -> str:
    """Gives the new game's id. The same key twice makes one."""
    receipt = f"battle/{len(wish.key)}/{wish.key}/"
    if wish.key and (made := _made_already(campaign, receipt)):
        return made
    ruleset, scenario = RULESETS[campaign.ruleset], scenario_for(store, campaign, wish)
    last, number = campaign.battles[wish.after - 1], len(campaign.battles) + 1
    if wish.sides is None and (later := max(map(campaign.latest, last.sides))) > wish.after:
        raise Gone(f"Battle {later} has followed this one already. Go on from that.")
    if number > MOST_BATTLES:
        raise Malformed(f"A campaign has at most {MOST_BATTLES} battles.")
    sides = usual_sides(campaign, wish, scenario) if wish.sides is None else wish.sides
    yards = _dockyards(campaign, sides, len(scenario.sides))
    if wish.browser:  # A program's survivors come unmended unless it says otherwise.
        yards = [yard and _refitted_by_the_computer(store, campaign, yard) for yard in yards]
    state, entries = _position(store, campaign, wish, scenario, yards)
    scenario_id, ending = wish.scenario or last.scenario_id, f" (battle {number})"
    name = wish.name or scenario.name[: LONGEST_NAME - len(ending)] + ending
    if not wish.browser:
        state = scenarios.deployed(ruleset, Scenario(scenario_id, name, "", 0, state), wish.options)
    seed, game_id = scenarios.seed_from(wish.options), secrets.token_hex(8)
    battle = Battle(
        game=game_id,
        tag=game_id[:8],
        name=name,
        scenario_id=scenario_id,
        scenario=write_document(ruleset.shipyard, scenario),
        entries=entries,
        closed=state.sheets == "closed",
    )
    changed = campaign.but(battles=(*campaign.battles, battle))
    changed = changed.but(keys=(*campaign.keys, receipt + game_id)[-KEYS_KEPT:])
    for side_id in battle.sides:
        changed = changed.with_side(changed.by_id[side_id].but(refit=Refit()))
    with store.access.changing(last.game or game_id) as (db, room):
        add_game(db, game_id, ruleset, scenario_id, name, seed, state, wish.browser or None)
        _keep_seats(db, campaign, battle, game_id)
        if room.settings.locked:
            games.change_game(db, game_id, room=RoomSettings(locked=True).model_dump_json())
        keeping.write(db, changed, stored)
        if wish.browser:
            roles.give(db, wish.browser, campaign.id, roles.AS_REFEREE)
    return game_id
