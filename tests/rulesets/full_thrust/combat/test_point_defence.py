import pytest

from app.engine.space.geometry import Place
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.combat.fire_control import free_firecons
from app.rulesets.full_thrust.state.used import Guard
from tests.rulesets.full_thrust.story import PDS, Story, beam, duel, hangar, part, ship

rule = pytest.mark.rule

RACK, ADFC, ADS, GRAPESHOT = map(part, ("rack", "adfc", "ads", "grapeshot"))


def salvos_at(*targets, settings=None, **red):
    """At the defence step. They are m1, m2 and so on."""
    racks = {f"rack{n}": RACK for n in range(len(targets))}
    game = Story(settings, blue={"Heron": ship(**racks)}, red=red).to("salvos")
    for key in racks:
        game.do("launch", unit="Heron", weapon=key)
    return game.to("defence", *targets)


def fighters_at(target, role="standard", edition="fleet-book", **extras):
    game = duel(ship(bay=hangar(role, **extras)), target, edition=edition).launch("Heron")
    return game.to("allocate").do("engage", unit="Herona", target="Kite").to("defence")


def guards(game, name="Kite"):
    return {
        key: each.model_dump(exclude_defaults=True) for key, each in game[name].used.guard.items()
    }


@rule("ft.pds")
def test_the_worked_pds_dice():
    game = fighters_at(ship(a=PDS, b=PDS)).do("done", [5, 6], 2)
    assert game["Herona"].craft == 3


def test_continuums_two_salvos():
    kite = ship(armour=4, pds=PDS, a=beam(1), b=beam(1))
    game = salvos_at("Kite", "Kite", settings={"edition": "continuum"}, Kite=kite)
    game.do("assign", unit="Kite", guard={"m1": {"pds": 1}, "m2": {"beams": 2}})
    game.do("done", 2, 6, 1, 5, [4, 6], 2, [3, 1, 3, 6])
    assert (game["Kite"].armour_lost, game["Kite"].hull_lost) == (4, 9)


@pytest.mark.parametrize(
    ("craft", "edition", "dice", "left"),
    [
        ({"heavy": True}, "fleet-book", [[4, 5, 6], 1], 3),
        ({"heavy": True}, "continuum", [[4, 5, 6], 1], 4),
        ({"role": "light"}, "continuum", [[2, 3, 5]], 5),
    ],
)
def test_heavy_and_light_craft(craft, edition, dice, left):
    game = fighters_at(ship(a=PDS, b=PDS, c=PDS), edition=edition, **craft).do("done", *dice)
    assert game["Herona"].craft == left


def test_a_six_is_not_rolled_again_where_rerolls_are_off():
    game = salvos_at("Kite", settings={"rerolls": False}, Kite=ship(a=PDS)).do("done", 3, 6, 4)
    assert game["Kite"].hull_lost == 4


def test_a_lost_bridge_stops_point_defence_even_once_it_is_assigned():
    game = salvos_at("Kite", Kite=ship(a=PDS), Hawk=ship())
    game.do("correct_system", unit="Kite", system="bridge", hits=1, turns_left=3)
    game.refused("lost its bridge", "assign", unit="Kite", guard={"m1": {"pds": 1}}, overrule=True)
    assert game.do("play_on").to("fire", 1, 4)["Kite"].hull_lost == 4


def test_a_shroud_stops_point_defence():
    game = duel(ship(rack=RACK), ship(a=PDS, veil=part("shroud")))
    game.do("order", unit="Kite", shroud=True).to("salvos").do(
        "launch", unit="Heron", weapon="rack"
    )
    assert game.next_turn("Kite", 1, 4)["Kite"].hull_lost == 4


def test_a_system_of_a_pool_may_be_named_and_one_that_cannot_defend_may_not():
    game = salvos_at("Kite", Kite=ship(a=PDS, big=beam(2), ads=ADS))
    game.do("assign", unit="Kite", guard={"m1": {"systems": ["a", "ads"]}})
    assert guards(game) == {"m1": {"pds": 1, "systems": ("ads",)}}
    for why, systems in [
        ("no use as", ["big"]),
        ("no ADS to spare", ["ads"] * 3),
        ("no system", ["x"]),
    ]:
        game.refused(why, "assign", unit="Kite", guard={"m1": {"systems": systems}})


@rule("ft.ads")
def test_an_ads_has_two_dice_and_may_split_them():
    game = salvos_at("Kite", "Kite", Kite=ship(ads=ADS))
    assert guards(game) == {"m1": {"systems": ("ads",)}, "m2": {"systems": ("ads",)}}
    assert game.next_turn(1, 4, 2, 5, 3)["Kite"].hull_lost == 3


@pytest.mark.parametrize(
    ("gap", "dice", "damage"), [("yes", [[4, 4]], 0), ("far", [4, 3], 3), ("no", [[3, 3]], 6)]
)
def test_an_ads_covers_a_friend_with_one_die_out_to_twelve(gap, dice, damage):
    game = salvos_at("Kite", Kite=ship(), Hawk=ship(ads=ADS, adfc=ADFC))
    assert game.next_turn(gap, 2, *dice)["Kite"].hull_lost == damage


def test_by_tape_a_weapon_with_arcs_asks_where_the_attacker_is():
    game = salvos_at("Kite", Kite=ship(ads=ADS.but(arcs=("FP", "F", "FS")))).do("done", 1)
    assert [each.label for each in game.question.options] == ["F, FS or FP", "AS, A or AP"]
    assert game.answer("AS", 4)["Kite"].hull_lost == 4


@rule("ft.grapeshot")
def test_grapeshot_is_four_dice_once():
    game = fighters_at(ship(it=GRAPESHOT)).do("done", [1, 4, 5, 6], 1)
    assert (game["Herona"].craft, game["Kite"].systems["it"].spent) == (2, True)


def test_an_advanced_adfc_covers_every_friend():
    hawk = ship(a=PDS, b=PDS, adfc=ADFC.but(advanced=True))
    game = salvos_at("Kite", "Owl", Kite=ship(), Owl=ship(), Hawk=hawk)
    assert guards(game, "Hawk") == {"m1": {"pds": 1}, "m2": {"pds": 1}}


def test_in_continuum_an_adfc_picks_out_a_group_that_is_passing():
    game = duel(ship(bay=hangar()), ship(a=PDS, adfc=ADFC), edition="continuum").launch("Heron")
    game.to("defence").do("assign", unit="Kite", guard={"Herona": {"pds": 1}})
    assert game.next_turn("yes", 5)["Herona"].craft == 5


@pytest.mark.parametrize(("edition", "covers"), [("fleet-book", True), ("continuum", False)])
def test_in_continuum_an_adfc_is_idle_while_its_ship_launches(edition, covers):
    red = {"Kite": ship(a=PDS), "Hawk": ship(a=PDS, adfc=ADFC, bay=hangar())}
    game = Story({"edition": edition}, blue={"Heron": ship(rack=RACK)}, red=red).launch("Hawk")
    game.to("salvos").do("launch", unit="Heron", weapon="rack").to("defence", "Kite")
    assert bool(guards(game, "Hawk")) == covers


SCATTERGUN, K1 = part("scattergun"), part("kgun", rating=1)


def firing(game, *systems, unit="Kite", at="Herona"):
    return game.do("assign", unit=unit, guard={at: {"systems": systems}})


@rule("ft.scattergun")
@pytest.mark.parametrize(("craft", "left"), [({}, 2), ({"heavy": True}, 4), ({"role": "light"}, 3)])
def test_a_scatterguns_four(craft, left):
    game = firing(fighters_at(ship(it=SCATTERGUN), **craft), "it").do("done", 4)
    assert (game["Herona"].craft, game["Kite"].systems["it"].spent) == (left, True)


def test_a_scatterguns_four_leaves_one_missile_of_five():
    assert salvos_at("Kite", Kite=ship(it=SCATTERGUN)).do("done", 5, 4, 6)["Kite"].hull_lost == 6


def test_a_scatterguns_one_for_a_friend_kills_one_and_hurts_the_friend():
    red = {"Kite": ship(armour=2), "Hawk": ship(it=SCATTERGUN)}
    game = Story(blue={"Heron": ship(bay=hangar())}, red=red).launch("Heron").to("allocate")
    game.do("engage", unit="Herona", target="Kite").to("defence")
    assert guards(game, "Hawk") == {}
    firing(game, "it", unit="Hawk").do("done", "yes", 1)
    assert (game["Herona"].craft, game["Kite"].armour_lost) == (5, 1)


def test_a_scattergun_that_is_too_far_from_the_friend_is_not_spent():
    game = firing(
        salvos_at("Kite", Kite=ship(), Hawk=ship(it=SCATTERGUN)), "it", unit="Hawk", at="m1"
    )
    assert not game.next_turn("no", 1, 1)["Hawk"].systems["it"].spent


def test_a_scatterguns_six_cuts_a_class_four_bolt_to_two():
    game = duel(ship(bolt=part("bolt_launcher", rating=4)), ship(it=SCATTERGUN, gun=K1)).to(
        "salvos"
    )
    game.do("launch", unit="Heron", weapon="bolt").to("defence", {"Kite"})
    game.refused("cannot fire at", "assign", unit="Kite", guard={"m1": {"systems": ["gun"]}})
    assert firing(game, "it", at="m1").do("done", 6).question.count == 2


@pytest.mark.parametrize(("craft", "pds", "used"), [(6, 0, 1), (1, 0, 0), (3, 6, 0)])
def test_the_suggestion_keeps_scatterguns_that_would_do_little(craft, pds, used):
    kite = ship(**dict.fromkeys("abcd", SCATTERGUN), **{f"p{n}": PDS for n in range(pds)})
    game = duel(ship(bay=hangar()), kite).launch("Heron").to("allocate")
    game.do("correct_group", unit="Herona", craft=craft)
    game.do("engage", unit="Herona", target="Kite").to("defence")
    assert len(game["Kite"].used.guard.get("Herona", Guard()).systems) == used


@rule("ft.kgun")
@pytest.mark.parametrize(
    ("edition", "dice", "left"), [("fleet-book", [], 4), ("continuum", ["F", 5], 3)]
)
def test_a_class_one_k_gun_kills_on_five_and_rolls_again_only_in_continuum(edition, dice, left):
    game = fighters_at(ship(a=K1, b=K1, c=K1, big=K1.but(rating=2)), edition=edition)
    game.refused("no use", "assign", unit="Kite", guard={"Herona": {"systems": ["big"]}})
    firing(game, *"abc").do("done", *dice[:1], [4, 5, 6], *dice[1:])
    assert (game["Herona"].craft, game["Kite"].ready("kgun")) == (left, ["big"])


def test_in_continuum_a_k_gun_does_not_defend_aft():
    game = firing(fighters_at(ship(a=K1), edition="continuum"), "a").do("done", "A")
    assert (game["Herona"].craft, game["Kite"].ready("kgun")) == (6, ["a"])


def own(**fields):
    return part("own_weapon", weapon={"name": "Lance", **fields})


@rule("ft.pulser")
@pytest.mark.parametrize(
    "gun",
    [
        part("pulser", variant="short"),
        part("phaser", rating=2),
        *map(part, ("gatling", "particle_array", "meson_projector")),
        own(defence="pds"),
    ],
    ids=lambda gun: gun.name,
)
def test_a_weapon_as_one_pds_rolls_six_then_four_for_three_kills_and_gives_up_its_fire(gun):
    game = firing(fighters_at(ship(it=gun)), "it").do("done", 6, 4)
    assert (game["Herona"].craft, game["Kite"].ready(gun.kind)) == (3, [])


@pytest.mark.parametrize("gun", [part("emp", rating=1), own(defence="beam")])
def test_a_weapon_as_a_class_one_beam(gun):
    assert firing(fighters_at(ship(it=gun)), "it").do("done", 6, 4)["Herona"].craft == 5


def test_a_weapon_of_ones_own_uses_a_shot_and_defends_only_if_its_design_says_so():
    game = fighters_at(ship(it=own(defence="pds", shots=3), other=own()))
    game.refused("no use", "assign", unit="Kite", guard={"Herona": {"systems": ["other"]}})
    assert firing(game, "it").do("done", 1)["Kite"].systems["it"].shots_left == 2


def test_phasers_as_an_ads_take_up_one_advanced_fire_control():
    phaser, better = part("phaser", rating=1), part("firecon", advanced=True)
    game = firing(fighters_at(ship(a=phaser, b=phaser, better=better)), *"aabb")
    assert free_firecons(game.do("done", [1, 1, 1, 4])["Kite"]) == 1
    plain = fighters_at(ship(a=phaser))
    plain.refused("to spare", "assign", unit="Kite", guard={"Herona": {"systems": ["a", "a"]}})


@pytest.mark.parametrize(("orientation", "arc"), [("alpha", "FS"), ("beta", "F")])
def test_a_beta_ships_launchers_and_point_defence_have_its_turned_arcs(orientation, arc):
    heron = ship(rack=part("rack", arcs=(arc,))).but(orientation=orientation)
    game = duel(heron).plot(Heron=(20, 20, 0), Kite=(60, 20, 0)).to("salvos")
    assert measuring.arcs_from(game["Heron"], Place(x=25, y=25)) == [arc]
    assert game.do("launch", unit="Heron", weapon="rack", aim={"x": 25, "y": 25}).state.salvos
