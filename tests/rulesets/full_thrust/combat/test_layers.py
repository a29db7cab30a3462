import random

import pytest
from pydantic import ValidationError

from app.rulesets.full_thrust.state.armour import Blow, Harm, Layer, WornLayer, land
from app.rulesets.full_thrust.state.designs import Design
from tests.rulesets.full_thrust.story import beam, duel, shelled, ship

rule = pytest.mark.rule


def lost(*blows, layers=(8, 4)):
    """Outermost first, and then the hull, as the armoury's tables have it."""
    left, hull = land(layers, Harm.of(blows))
    return (*(was - now for was, now in zip(layers[::-1], left[::-1], strict=True)), hull)


@rule("ft.layers")
@pytest.mark.parametrize(
    ("blow", "outer_inner_hull"),
    [
        (Blow(hits=(6,)), (4, 2, 0)),
        (Blow(hits=(3,), again=(2, 1)), (3, 2, 1)),
        (Blow(kind="half_piercing", hits=(5,)), (3, 2, 0)),
        (Blow(kind="piercing", hits=(6,)), (1, 1, 4)),
        (Blow(kind="piercing", hits=(1,)), (1, 0, 0)),
        (Blow(kind="piercing", hits=(4, 4)), (2, 2, 4)),
        (Blow(kind="direct", hits=(3,)), (0, 0, 3)),
        (Blow(hits=(3,), again=(2, 2, 1)), (3, 2, 3)),
        (Blow(kind="piercing", hits=(10,)), (1, 1, 8)),
        (Blow(kind="half_piercing", hits=(7,)), (4, 3, 0)),
        (Blow(kind="half_piercing", hits=(1, 1, 1)), (3, 0, 0)),
        (Blow(hits=(15,)), (4, 8, 3)),
    ],
)
def test_each_kind_of_damage_on_the_shelled_ship(blow, outer_inner_hull):
    assert lost(blow) == outer_inner_hull


@rule("ft.layers")
def test_a_second_piercing_hit_meets_what_the_first_left():
    assert lost(Blow(kind="piercing", hits=(4, 4)), layers=(1,)) == (1, 7)


@rule("ft.layers")
def test_the_outermost_layer_is_settled_as_each_weapon_begins():
    assert lost(Blow(hits=(4,), again=(2,))) == (4, 2, 0)
    assert lost(Blow(hits=(4,)), Blow(hits=(2,), again=(2,))) == (4, 2, 2)


@rule("ft.layers")
def test_an_empty_layer_under_a_whole_one_still_counts():
    assert lost(Blow(hits=(2,), again=(2, 1)), layers=(5, 0, 4)) == (2, 0, 3, 0)


def test_attacks_that_are_added_up_keep_their_order():
    pierced, ordinary = Harm.of([Blow(kind="piercing", hits=(3,))]), Harm(on_armour=4)
    assert land((8, 4), pierced + ordinary) == ((6, 0), 1)
    assert land((8, 4), ordinary + pierced) == ((7, 0), 2)


def test_no_damage_is_made_or_lost_and_a_layer_s_counts_stay_possible():
    rng = random.Random(18)
    for _ in range(500):
        layers = tuple(rng.randint(0, 5) for _ in range(rng.randint(0, 4)))
        kinds = rng.choices(["ordinary", "half_piercing", "piercing", "direct"], k=3)
        blows = [
            Blow(kind=kind, hits=rng.choices(range(7), k=2), again=rng.choices(range(3), k=2))
            for kind in kinds
        ]
        assert sum(lost(*blows, layers=layers)) == sum(blow.total for blow in blows)
        assert min(lost(*blows, layers=layers)) >= 0
        layer = WornLayer(boxes=6, regrowing=rng.randint(0, 6), dead=rng.randint(0, 9))
        for boxes in rng.choices(range(8), k=4):
            layer = layer.with_lost(boxes)
            assert layer.healing + layer.dead <= layer.regrowing
            assert 0 <= layer.lost - layer.healing - layer.dead <= 6 - layer.regrowing


@rule("ft.layers")
def test_the_log_names_the_layers_and_losing_one_brings_no_check():
    game = duel(ship(a=beam(3), b=beam(3)), shelled()).to("fire")
    game.fire("Heron", "Kite", [4, 4, 4, 5, 5, 5])
    assert (game["Kite"].layers_left, game["Kite"].armour_lost) == ((6, 0), 6)
    assert not game.actions
    assert "loses 4 outer armour and 2 inner armour" in game.log


def test_a_design_s_armour_is_the_sum_of_its_layers():
    built = {"design": "Shell", "mass": 50, "hull": 10, "layers": [{"boxes": 8}, {"boxes": 4}]}
    assert Design(**built).armour == Design.model_validate(built).armour == 12
    with pytest.raises(ValidationError, match="its layers come to 12"):
        Design(**built, armour=5)
    with pytest.raises(ValidationError, match="3 cannot be regrowing"):
        Layer(boxes=2, regrowing=3)
