"""Layers of armour under the referee's hand, on the sheet, and among the survivors."""

from app.engine.core.position import REFEREE
from app.rulesets.full_thrust import FULL_THRUST
from tests.rulesets.full_thrust.story import duel, shelled, ship


def layer(game, number, **fields):
    return game.do("correct_armour", unit="Heron", layer=number, **fields)["Heron"]


def test_one_layer_is_marked_and_the_totals_follow():
    game = duel(shelled())
    heron = layer(game, 1, left=5)
    assert (heron.layers_left, heron.armour_left) == ((5, 4), 9)
    assert "the inner armour of Heron (B1): boxes left 8 → 5" in game.log


def test_a_total_goes_from_the_outside_and_comes_back_to_the_inside():
    game = duel(shelled())
    assert game.fix("Heron", armour_left=6)["Heron"].layers_left == (6, 0)
    assert game.fix("Heron", armour_left=9)["Heron"].layers_left == (8, 1)


def test_a_layer_is_added_outside_and_goes_with_its_last_box():
    game = duel(ship(armour=3)).fix("Heron", armour_left=2)
    before = game["Heron"]
    game.refused("no layer 2 yet", "correct_armour", unit="Heron", layer=3, boxes=1)
    assert layer(game, 2, boxes=2).layers_left == (2, 2)
    game.refused("only 2 boxes", "correct_armour", unit="Heron", layer=2, left=3)
    assert layer(game, 2, boxes=0) == before


def test_a_box_that_was_not_lost_for_good_may_grow_again():
    game = duel(shelled((8, 3))).fix("Heron", armour_left=6)
    assert [layer(game, 1, dead=n).layers[0].healing for n in (1, 0)] == [1, 2]
    game.refused("does not fit", "correct_armour", unit="Heron", layer=1, dead=3)


def test_the_sheet_shows_which_boxes_regrow_and_where_pending_damage_will_land():
    game = duel(shelled((6, 4), 1))
    layer(game, 1, left=4, dead=1)
    heron = game["Heron"].but(pending=game["Heron"].pending.but(on_armour=3))
    seen, _ = FULL_THRUST.view(game.state.with_piece(heron), frozenset(), REFEREE).units
    assert seen.layers[0].growing == [False, True, True, True, False, False]
    assert [(each.name, each.pending) for each in seen.layers] == [
        ("inner armour", 2),
        ("outer armour", 1),
    ]
