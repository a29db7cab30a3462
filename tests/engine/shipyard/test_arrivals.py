"""Fleets and document targets joining a game, and survivors leaving one."""

import itertools

import pytest

from app.engine.core.position import REFEREE
from app.engine.core.refusals import Forbidden, Gone, Malformed
from app.engine.shipyard.json_format import checked
from app.engine.shipyard.staging import position_of
from app.fleets.exports import as_json
from app.fleets.sheets import fleet_from
from app.fleets.shipyards import SHIPYARDS
from app.games.access import seat_viewer
from tests.fleets.ship_files import SQUADRON, built, read, sample
from tests.support.random_play import Sitting, play_out


class SetUp(Sitting):
    def __init__(self, store, scenario):
        self.store, self.last_round, self._keys = store, 99, itertools.count()
        self.id = store.set_up(scenario, "browser", "tap")
        self.link = store.access.room(self.id).link_for(REFEREE)
        self.first, self.second = self.game.state.seats

    def units(self, seat):
        return [unit for unit in self.game.state.units.values() if unit.seat == seat]


def entries(written):
    return [ship.model_dump(mode="json", exclude_defaults=True) for ship, _ in read(written).ships]


def test_a_fleet_takes_the_places_of_the_ships_that_it_replaces(store):
    game = SetUp(store, "ft-skirmish")
    old = game.units(game.second)
    game.do("bring_fleet", seat=game.second, ships=entries([built()] * 4), replace=True)
    new = game.units(game.second)
    assert [ship.place for ship in new] == [*(ship.place for ship in old), None]
    assert {(s.name, s.points, s.speed, s.course) for s in new} == {
        ("Sparrow", 104, old[0].speed, old[0].course)
    }
    assert len({ship.tag for ship in new}) == 4
    assert game.do("undo").units(game.second) == old


def test_merchants_take_over_a_convoy_wherever_they_are_in_the_list(store):
    game, (ship,) = SetUp(store, "ft-convoy"), entries([built()])
    merchant = ship | {"design": ship["design"] | {"merchant": True}}
    ships = [ship | {"name": "Guard"}, *(merchant | {"name": f"Hauler {n}"} for n in (1, 2, 3))]
    old = [unit.place for unit in game.units(game.first)]
    game.do("bring_fleet", seat=game.first, ships=ships, replace=True)
    guard, *haulers = game.units(game.first)
    state = game.game.state
    assert set(state.sides[game.first].conditions[0].ships) == {each.id for each in haulers}
    assert (guard.place, {each.place for each in haulers}) == (old[3], set(old[:3]))
    assert "with Guard and [no ship] 6 MU ahead" in state.briefing


def test_a_wing_that_is_brought_takes_no_part_in_a_convoys_escape(store):
    game, (ship, _, wing) = SetUp(store, "terra-convoy"), entries(SQUADRON)
    game.do("bring_fleet", seat=game.first, ships=[wing, ship], replace=True)
    way = game.game.state.sides[game.first].conditions[0]
    assert ([game.game.state.units[key].name for key in way.ships], way.needed) == (["Écuyer"], 1)


def test_a_player_brings_a_fleet_to_their_own_seat_and_only_before_the_start(store):
    game = SetUp(store, "terra-skirmish")
    player = store.access.room(game.id).link_for(seat_viewer(game.first))
    command = {"type": "bring_fleet", "seat": game.first, "ships": entries(SQUADRON)}
    with pytest.raises(Forbidden):
        store.command(player, "1", command | {"seat": game.second})
    store.command(player, "2", command | {"replace": True})
    assert [unit.name for unit in game.units(game.first)] == ["Écuyer", "Lantern", "Hornets"]
    game.do("start")
    with pytest.raises(Forbidden):
        store.command(player, "3", command)
    with pytest.raises(Gone, match="only come as reinforcements"):
        game.send(command | {"replace": True})
    assert len(game.send(command).units(game.first)) == 6


def test_a_command_cannot_carry_what_a_file_could_not(store):
    game, (ship, *_) = SetUp(store, "terra-skirmish"), entries(SQUADRON)
    with pytest.raises(Malformed, match="Hull points must be 99 or less"):
        game.do(
            "bring_fleet",
            seat=game.first,
            ships=[ship | {"design": ship["design"] | {"hull_points": 10**9}}],
        )
    game.do("bring_fleet", seat=game.first, ships=[ship] * 300)
    with pytest.raises(Malformed, match="at most 500 units"):
        game.do("bring_fleet", seat=game.first, ships=[ship] * 200)


@pytest.mark.parametrize("fleet", ["nac", "merchants", "kravak"])
def test_a_real_fleet_plays_to_the_end_of_a_random_game(store, fleet):
    game = SetUp(store, "ft-skirmish")
    game.do(
        "bring_fleet",
        seat=game.first,
        ships=entries(sample(f"ftlibship/{fleet}.json")),
        replace=True,
    )
    game.do("add_condition", side=game.first, goal="points", from_round=2).do("start", dice="app")
    assert play_out(game, seed=1)["fire"]
    assert game.view.finished


def worn(unit):
    """What a ship carries from one battle to the next."""
    lasting = {
        "hull_lost",
        "armour_lost",
        "accuracy",
        "thrust",
        "turning_cost",
        "marines",
        "points",
    }
    lasting |= {"armor_fore", "armor_side", "armor_aft", "weapons", "systems", "objectives", "name"}
    written = unit.model_dump(include=lasting)
    for system in written["systems"].values():
        system.pop("fresh", None)
    return written


@pytest.mark.parametrize("scenario", ["terra-boarding", "terra-skirmish", "ft-boarding"])
def test_survivors_come_to_the_next_battle_as_they_left_this_one(store, scenario):
    play_out(game := Sitting(store, scenario, seed=3), seed=3)
    shipyard, battle = SHIPYARDS[game.game.ruleset.id], game.game.state
    afloat = [unit for unit in battle.units.values() if not unit.lost]
    file = as_json(
        shipyard, [fleet_from(shipyard, battle, (unit.id for unit in afloat), "Survivors")]
    )
    again = position_of(shipyard, read(file).documents[0].ships).units.values()
    assert any(unit.hull_lost for unit in afloat)
    assert list(map(worn, again)) == list(map(worn, afloat))


def test_a_survivor_keeps_its_losses_apart_from_its_design(store):
    game = Sitting(store, "ft-boarding")
    shipyard, gallows = SHIPYARDS["full-thrust"], game.game.state.units["u5"]
    key = {system.kind: key for key, system in gallows.systems.items()}
    game.do("correct_unit", unit="u5", hull_left=18)  # 24 boxes and 5 crew: box 5 has a marker.
    game.do("correct_people", unit="u5", side="reavers", trade="marine", count=7)
    game.do("correct_system", unit="u5", system=key["magazine"], loads=0)
    game.do("correct_group", unit="u5a", craft=2)
    (ship,) = fleet_from(shipyard, game.game.state, ["u5"], "One").ships
    assert ship.design == shipyard.catalogue["assault-ship"]
    battle = position_of(shipyard, [ship])
    again = battle.units["u1"]
    assert [len(again.people("fleet", trade)) for trade in ("marine", "crew")] == [7, 4]
    assert (again.hull_left, again.systems[key["magazine"]].loads) == (18, 0)
    assert [group.craft for group in battle.groups.values()] == [2]


def test_a_ship_arrives_afloat_whatever_damage_its_file_claims():
    shipyard = SHIPYARDS["full-thrust"]
    damage = {"hull_lost": 999, "crew_lost": 9, "systems": {"s1": {"hits": 9}, "none": {"hits": 1}}}
    written = {"name": "Wreck", "design": shipyard.catalogue["frigate"], "damage": damage}
    ship = position_of(
        shipyard, checked(shipyard, "fleet", {"name": "F", "ships": [written]}).ships
    ).units["u1"]
    assert (ship.hull_left, ship.aboard, ship.systems["s1"].hits) == (1, (), 1)


def test_a_paper_target_is_shot_at_by_its_numbers_and_takes_no_turn(store):
    game = Sitting(store, "terra-skirmish", dice="real")
    game.do(
        "add_paper_target", seat="league", name="Moth", target_number="7", armor="9", armor_aft=""
    )
    game.do("order_of_play", order=["league"]).do("done")
    assert game.game.state.units["n1"].activity == "idle"
    railgun = next(u for u in game.game.state.units.values() if u.design == "Cruiser")
    game.do(
        "fire",
        unit=railgun.id,
        target="n1",
        shots=[{"weapon": "w1"}],
        range=5,
        arc="fore",
        facing="aft",
    )
    game.answer([7], [5])  # Accuracy 0 against 7, and then Power 4 against 9.
    assert "loses 2 Hull Points: mark it on its sheet" in game.log[-1].fact.text
    assert game.view.questions == ()


def test_a_full_thrust_paper_target_has_its_screens_and_is_asked_for_no_order(store):
    game = Sitting(store, "ft-boarding")
    game.do(
        "add_paper_target", seat="reavers", name="Moth", screens="2", point_defence=3, defenders=4
    )
    moth = game.game.state.units["n1"]
    assert (moth.screens, len(moth.working("pds")), len(moth.aboard)) == (2, 3, 4)
    assert (moth.activity, len(moth.hull_rows)) == ("idle", 1)
    play_out(game, seed=2)
