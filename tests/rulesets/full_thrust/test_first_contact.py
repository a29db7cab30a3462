"""Aliens against humans, and every type of fighter, under random play."""

from collections import Counter
from random import Random

import pytest

from app.fleets.bringing import bring_command
from app.games.captains.simulating import Trial, on_the_map, play
from app.rulesets.full_thrust import FULL_THRUST
from app.rulesets.full_thrust.systems.registry import ROLES
from tests.fleets.ship_files import read, sample
from tests.rulesets.full_thrust.story import PDS, beam, hangar, part, ship
from tests.support.random_play import Sitting, play_out, play_undo_and_redo
from tests.support.thorough import further

SCENARIO = FULL_THRUST.scenarios["ft-first-contact"]
POSITION = SCENARIO.position
HARROW, VANGUARD = "strangers-1", "concord-1"
WAYS = [
    (edition, table) for edition in ("fleet-book", "continuum") for table in ("tape", "plotted")
]
ONE_WAY = [*(further(*way) for way in WAYS[:3]), WAYS[3]]
PANELS = ("Escort a ship", "It has one salvo", ": its target", "Guns only", "In flight")


def cited(sitting):
    rules, after, more = set(), -1, True
    while more:
        lines, more = sitting.store.logs.page(sitting.game, sitting.link.viewer, after)
        rules, after = rules.union(*(line.fact.rules for line in lines)), lines[-1].version
    return rules


def with_fleets(store, edition, table, *commands):
    """First contact, with other ships for its first and third seats, and none for the rest."""
    game_id = store.begin(FULL_THRUST, SCENARIO, "browser", "tap")
    sitting = Sitting.of(store, game_id)
    sitting.last_round = SCENARIO.last_round
    sitting.do("settings", settings={"edition": edition, "table": table})
    for command in commands:
        sitting.send(command)
    for key in POSITION.units.keys() & sitting.game.state.units.keys():
        sitting.do("remove_unit", unit=key)
    for side, x, heading in (("concord", 18, 90), ("strangers", 54, 270)):
        ships = [each for each in sitting.game.state.units.values() if each.side == side]
        for n, each in enumerate(ships if table == "plotted" else (), 1):
            sitting.do("place", unit=each.id, x=x, y=48 * n / (len(ships) + 1), heading=heading)
    return sitting.do("start")


def test_the_fleets_are_those_that_were_balanced_and_nothing_is_left_to_the_players():
    """They are even in play, which the next test measures, and not in points."""
    points = Counter()
    for each in POSITION.units.values():
        points[each.side] += each.points
        assert not [system.name for system in each.systems.values() if system.is_manual]
    assert points == {"concord": 959, "strangers": 875}


@pytest.mark.thorough
def test_between_steady_captains_no_side_wins_over_three_fifths_of_the_decided_games():
    """The manual's claim, over the hundred games that it reports."""
    start = on_the_map(FULL_THRUST, SCENARIO)
    games = [play(Trial(FULL_THRUST.id, start, f"0/{number}")) for number in range(100)]
    assert all(game.finished and not game.faults for game in games)
    wins = Counter(game.winner for game in games if game.winner)
    assert max(wins.values()) <= 0.6 * wins.total()


@pytest.mark.parametrize(("edition", "table"), WAYS)
def test_first_contact_finishes_with_its_alien_weapons_used(store, edition, table):
    sitting = Sitting(store, "ft-first-contact", seed=1, edition=edition, table=table)
    play_out(sitting, 1)
    assert {"ft.kgun", "ft.pulser", "ft.bolt"} <= cited(sitting)


@pytest.mark.thorough
@pytest.mark.parametrize("sheets", ["open", "closed"])
@pytest.mark.parametrize(("edition", "table"), WAYS)
def test_first_contact_can_be_undone_and_redone(store, edition, table, sheets):
    options = {"edition": edition, "table": table, "sheets": sheets, "dice": "real"}
    play_undo_and_redo(Sitting(store, "ft-first-contact", seed=2, **options), 2)


@pytest.mark.parametrize("every", [6, further(1)])
@pytest.mark.parametrize(("edition", "table"), ONE_WAY)
def test_kravak_against_nac_finishes(store, edition, table, every):
    fleets = {HARROW: "kravak", VANGUARD: "nac"}
    ships = {
        k: read(sample(f"ftlibship/{name}.json")).documents[0].ships for k, name in fleets.items()
    }
    commands = [bring_command(seat, each[::every], True) for seat, each in ships.items()]
    sitting = with_fleets(store, edition, table, *commands)
    play_out(sitting, 1)
    assert "ft.kgun" in cited(sitting)
    assert "ft.manual" not in cited(sitting)


def two_carriers():
    bays = [hangar(role) for role in ROLES]
    bays += [hangar(robot=True), hangar(ftl=True, cannon=True), hangar(heavy=True, fast=True)]
    arms = {"pds": PDS, "gun": beam(2), "rack": part("rack"), "missile": part("heavy_missile")}
    commands = []
    for seat, own in ((HARROW, bays[::2]), (VANGUARD, bays[1::2])):
        design = ship(90, marines=2, **arms, **{f"bay{n}": bay for n, bay in enumerate(own)})
        ships = [{"name": seat, "design": design.model_dump(exclude_defaults=True)}]
        commands.append({"type": "bring_fleet", "seat": seat, "ships": ships, "replace": True})
    return commands


def launch_all(sitting):
    for carrier in sitting.game.state.units.values():
        launch = [{"group": each.id} for each in sitting.game.state.docked(carrier.id)]
        sitting.do("order", unit=carrier.id, launch=launch)
    return sitting


@pytest.mark.parametrize(("edition", "table"), ONE_WAY)
def test_every_type_of_fighter_plays_to_the_end(store, edition, table):
    sitting = launch_all(with_fleets(store, edition, table, *two_carriers()))
    play_out(sitting, 1)
    assert {"ft.fighter-attack", "ft.fighter-types"} <= cited(sitting)


@pytest.mark.thorough
@pytest.mark.parametrize(("edition", "table"), WAYS)
def test_every_type_of_fighter_has_its_panels_and_its_sheet(client, store, edition, table):
    sitting = launch_all(with_fleets(store, edition, table, *two_carriers()))
    url, random, pages = client.get(f"/join/{sitting.link.token}").url.path, Random(1), []

    def look():
        state = sitting.game.state
        group = random.choice([*state.groups] or [""])
        archers = (g.id for g in state.groups.values() if g.role.launches_salvo)
        unit = next(archers, "") if state.step == "salvos" else ""
        for choices in ({"at": f"{state.round}.{state.step}", "unit": unit}, {"sheet": group}):
            page = client.get(url, params=choices)
            assert page.status_code == 200
            pages.extend(words for words in PANELS if words in page.text)

    play_out(sitting, 1, look)
    assert set(pages) == set(PANELS)
