import pytest

from app.rulesets.full_thrust.state.used import Guard
from tests.rulesets.full_thrust.story import PDS, duel, hangar, part, ship

rule = pytest.mark.rule


def second_turn(edition):
    """Each side has a group in flight, and Kite, which loses the initiative, launches another."""
    carrier = ship(a=hangar(), b=hangar(), rack=part("rack"))
    game = duel(carrier, carrier, edition=edition).launch("Heron").launch("Kite").next_turn()
    return game.launch("Kite", "Kiteb").to("fighters")


def due(game):
    return game.state.step, [offer.unit for offer in offered(game) if offer.command.type == "done"]


def offered(game):
    return [each for each in game.ruleset.offers(game.state, frozenset()) if each.unit]


@rule("ft.turn")
def test_groups_that_launch_move_first_and_then_the_loser_starts_again():
    game = second_turn("fleet-book")
    assert due(game) == ("fighters", ["Kiteb"])
    game.refused("after the groups that are launching", "fly", unit="Kitea")
    assert due(game.do("done", unit="Kiteb")) == ("fighters", ["Kitea"])
    assert due(game.do("done", unit="Kitea")) == ("fighters", ["Herona"])
    assert game.do("done", unit="Herona").state.step == "salvos"
    assert game.do("done").state.step == "move"


def test_in_continuum_salvos_launch_before_groups_in_flight_move():
    game = second_turn("continuum")
    game.refused("once salvos have launched", "fly", unit="Kitea")
    assert game.do("done", unit="Kiteb").state.step == "salvos"
    assert due(game.do("done")) == ("flights", ["Kitea"])
    game.refused("has had its move", "fly", unit="Kiteb")
    assert game.do("fly", unit="Kitea").do("done", unit="Herona").state.step == "move"


def test_a_game_that_was_stored_with_all_its_groups_waiting_at_once_goes_on():
    game = second_turn("fleet-book")
    game.state = game.state.with_activities({"Kitea": "waiting", "Herona": "waiting"})
    game.do("done", unit="Kitea")
    assert due(game) == ("fighters", ["Kiteb"])
    assert due(game.do("done", unit="Kiteb")) == ("fighters", ["Herona"])


def test_a_game_that_was_stored_with_point_defence_before_its_dogfight_has_each_once():
    game = duel(ship(bay=hangar(), a=PDS, b=PDS), ship(bay=hangar()))
    game.launch("Heron").launch("Kite").to("allocate").do("correct_group", unit="Herona", craft=2)
    heron = game["Heron"].but(used=game["Heron"].used.but(guard={"Kitea": Guard(pds=1)}))
    activities = {each.id: "idle" for each in game.state.actors} | {"Heron": "waiting"}
    stored = game.state.but(step="defence").with_unit(heron).with_activities(activities)
    for group, target in (("Herona", "Kitea"), ("Kitea", "Heron")):
        stored = stored.with_piece(stored.group(group).but(target=target, in_combat=True))
    game.state = stored
    # The dogfight kills one and ties up two, and the one PDS that was assigned kills another.
    game.do("done", [4, 1], [1] * 6, 5, [4, 4])
    assert (game["Kitea"].craft, game["Heron"].hull_lost, game.actions) == (4, 2, ())
