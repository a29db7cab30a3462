"""Parties from several ships, and marines who are sent to a friend."""

from random import Random

from app.rulesets.sword_of_terra import SWORD_OF_TERRA
from app.rulesets.sword_of_terra.boarding.shares import shared
from app.rulesets.sword_of_terra.report_stats import credit
from tests.rulesets.sword_of_terra.story import Story, ship, wing

TERN = [{"unit": "Tern", "marines": 6}]


def pair(defenders=5, **settings):
    blue = {"Heron": ship(marines=4), "Tern": ship(marines=6), "Gnats": wing(3)}
    return Story(settings, blue=blue, red={"Kite": ship(marines=defenders), "Owl": ship()})


def marines(game):
    return [game[name].marines for name in ("Heron", "Tern", "Kite")]


def test_a_joint_party_fights_as_one_and_the_larger_contingent_takes_the_odd_loss():
    # 10 against 5 is 2:1, so a 3 is a Minor Defeat: 5 boarders and 4 defenders.
    game = pair().to_attack().board("Heron", "Kite", 4, 3, joined_by=TERN)
    assert marines(game) == [2, 3, 1]
    # A 4 is a Draw. Of 4 lost, the shares are 1.6 and 2.4, and the odd one is Tern's.
    game = pair().to_attack().board("Heron", "Kite", 4, 4, joined_by=TERN)
    assert marines(game) == [3, 3, 1]
    lost = [c for c in credit([(1, fact) for fact in game.facts]) if c[1] == "Marines lost"]
    assert {who.unit: amount for who, _, amount in lost} == {"Heron": 1, "Tern": 3, "Kite": 4}
    game.refused("already boarded", "board", unit="Tern", target="Kite", marines=1, range=1)


def test_shares_add_up_and_are_within_a_marine_of_the_proportion():
    dice = Random(1)
    for _ in range(500):
        sent = {str(n): dice.randint(1, 12) for n in range(dice.randint(1, 5))}
        party = sum(sent.values())
        losses = dice.randint(0, party)
        shares = shared(losses, sent)
        assert sum(shares.values()) == losses
        assert all(
            abs(shares[k] - losses * n / party) <= 1 and shares[k] <= n for k, n in sent.items()
        )


def test_all_the_survivors_crew_the_prize_and_go_to_their_own_ships_if_it_was_a_slip():
    game = pair(3).to_attack().board("Heron", "Kite", 4, 6, joined_by=TERN)
    assert (marines(game), game["Kite"].captor) == ([0, 0, 9], "blue")
    game.do("correct_unit", unit="Kite", captor="")
    assert marines(game)[:2] == [4, 5]


def test_together_they_are_enough_for_a_capture():
    game = pair(20, boarding="missions").to_attack()
    party = {"unit": "Heron", "target": "Kite", "marines": 4, "range": 1, "mission": "capture"}
    game.refused("at least 5", "board", **party)
    game.do("board", **party, joined_by=TERN)  # An edge of -3 never makes 9.
    assert marines(game) == [0, 0, 20]


def test_joining_leaves_a_ship_its_own_turn():
    game = pair(turns="unit").to_attack().board("Heron", "Kite", 4, 3, joined_by=TERN)
    game.do("done", unit="Heron")
    assert (game.state.turn, game["Tern"].activity) == ("red", "waiting")
    game.end_round().to_attack().board("Tern", "Owl", 1, 1)
    assert game["Tern"].used.boarded


def test_every_ship_of_a_party_must_be_able_and_alongside():
    game = pair().plot(Heron=(9, 10, 0), Tern=(12, 10, 0), Kite=(10, 10, 0)).to_attack()
    party = {"unit": "Heron", "target": "Kite", "marines": 4}
    for why, unit, sent in (
        ("Tern.* must be within 1″", "Tern", 6),
        ("has only 6 marines", "Tern", 7),
        ("is a wing", "Gnats", 1),
        ("not on the same side", "Owl", 1),
        ("only once", "Heron", 1),
        ("board itself", "Kite", 1),
    ):
        game.refused(why, "board", **party, joined_by=[{"unit": unit, "marines": sent}])


def test_a_seat_pools_only_its_own_marines():
    game = pair().to_attack()
    party = {"type": "board", "unit": "Heron", "target": "Kite", "marines": 1}
    for ally, may in (("Tern", True), ("Owl", False), ("Nobody", False)):
        command = SWORD_OF_TERRA.read(party | {"joined_by": [{"unit": ally, "marines": 1}]})
        assert SWORD_OF_TERRA.seat_may(game.state, "blue", command) == may


def test_marines_go_to_a_friend_in_place_of_boarding_and_cross_once_a_round():
    game = pair().to_attack().do("send_marines", "yes", unit="Tern", target="Heron", marines=5)
    assert marines(game) == [9, 1, 5]
    game.refused("already boarded", "board", unit="Tern", target="Kite", marines=1, range=1)
    party = {"unit": "Heron", "target": "Kite", "marines": 9, "range": 1}
    game.refused("only 4 marines that did not cross", "board", **party)
    game.end_round().to_attack().do("board", **party)
    assert game.question.title == "Boarding, 9 against 5"


def test_marines_go_only_from_a_sound_ship_to_a_friendly_one_alongside():
    game, sent = pair().to_attack(), {"unit": "Tern", "marines": 1, "range": 1}
    game.refused("not on the same side", "send_marines", **sent, target="Kite")
    game.refused("is a wing", "send_marines", **sent, target="Gnats")
    game.refused("within 1″", "send_marines", **sent | {"range": 2}, target="Heron")
    game.do("correct_unit", unit="Tern", hull_left=0)
    game.refused("only by taking a ship", "send_marines", **sent, target="Heron")


def test_the_map_waits_for_a_ship_with_only_a_friend_in_reach():
    far = {"Kite": (60, 40, 0), "Owl": (62, 40, 0), "Gnats": (1, 1, 0)}
    game = pair().plot(Heron=(9, 10, 0), Tern=(10, 10, 0), **far).to_attack()
    game.do("send_marines", unit="Heron", target="Tern", marines=4)
    assert marines(game) == [0, 10, 5]
