import pytest

from app.engine.core.refusals import Refusal
from tests.rulesets.full_thrust.story import FIRECON, SCREEN, Story, beam, duel, part, ship

rule = pytest.mark.rule


def facing(*answers, target=None, **weapons):
    return duel(ship(**weapons), target).to("fire").fire("Heron", "Kite", *answers)


def lost(game):
    return game["Kite"].armour_lost, game["Kite"].hull_lost


@rule("ft.beam")
@pytest.mark.parametrize(("distance", "dice"), [(0, 3), (12, 3), (12.1, 2), (24, 2), (36, 1)])
def test_a_beam_loses_a_die_for_each_further_twelve(distance, dice):
    game = duel(ship(gun=beam(3))).to("fire")
    game.refused("Nothing on Heron", "fire", unit="Heron", target="Kite", range=36.5)
    assert game.fire("Heron", "Kite", range=distance).question.count == dice


@pytest.mark.parametrize(("screens", "damage"), [(0, 4), (1, 3), (2, 2), (3, 2)])
def test_each_face_against_each_level_of_screens(screens, damage):
    target = ship(**{f"screen{n}": SCREEN for n in range(screens)})
    assert lost(facing([1, 2, 3, 4, 5, 6], 1, target=target, gun=beam(6))) == (0, damage)


def test_the_worked_volley_against_level_two():
    target = ship(armour=9, a=SCREEN, b=SCREEN)
    game = facing([2, 3, 3, 4, 6, 6], [4, 6], 3, target=target, a=beam(3), b=beam(3))
    assert lost(game) == (2, 3)
    assert "5 damage, 3 of it penetrating" in game.log


@pytest.mark.parametrize(("screens", "mean"), [(0, 0.8), (1, 0.6333), (2, 0.4667)])
def test_what_a_die_averages(screens, mean):
    target = ship(**{f"screen{n}": SCREEN for n in range(screens)})
    roll = facing(target=target, gun=beam(1)).question
    again = sum(roll.again) / 6 / (1 - 1 / 6)
    assert (sum(roll.scores) + again) / 6 == pytest.approx(mean, abs=5e-5)


def test_a_knocked_out_generator_is_one_level_less():
    game = duel(ship(gun=beam(1)), ship(a=SCREEN, b=SCREEN)).knock_out("Kite", "a").to("fire")
    assert lost(game.fire("Heron", "Kite", 6, 1)) == (0, 2)


def test_a_volley_can_be_given_as_just_its_result():
    game = facing(target=ship(armour=9), gun=beam(3))
    game.refused("0 to 6 damage, not 7", "answer", question=game.question_id, score=7)
    game.refused("without a 6", "answer", question=game.question_id, score=1, extra=1)
    assert lost(game.do("answer", question=game.question_id, score=3, extra=4)) == (3, 4)


def test_a_handful_left_to_the_app_has_its_sixes_rolled_again_too():
    game = facing(gun=beam(2))
    game.app_dice = [6, 4, 6, 5]
    assert lost(game.do("answer", question=game.question_id, roll=True)) == (0, 6)


def test_a_reroll_is_a_new_question():
    game = facing(gun=beam(1))
    first = game.question_id
    game.answer(6).refused("no longer open", "answer", question=first, dice=[6])


@rule("ft.arc")
def test_only_what_bears_is_fired_and_the_table_is_asked_what_is_not_given():
    game = duel(ship(fore=beam(2, "F", "FS"), aft=beam(3, "A"), small=beam(1))).to("fire")
    game.do("fire", "24", "FS", unit="Heron", target="Kite")
    assert game.question.count == 1


@pytest.mark.parametrize(
    ("setting", "order", "allowed"),
    [
        ("allowed", "+1", True),
        ("forbidden", "", False),
        ("coasting", "", True),
        ("coasting", "P1", False),
    ],
)
def test_fire_through_the_aft_arc(setting, order, allowed):
    game = duel(ship(gun=beam(1)), aft_fire=setting).do("order", unit="Heron", order=order)
    shot = {"unit": "Heron", "target": "Kite", "range": 1, "arc": "A", "shots": [{"weapon": "gun"}]}
    if allowed:
        assert lost(game.to("fire").do("fire", 4, **shot)) == (0, 1)
    else:
        game.to("fire").refused("aft arc", "fire", **shot)


@rule("ft.firecon")
def test_each_fire_control_is_one_target_and_each_weapon_fires_once():
    heron = ship(a=beam(1), b=beam(1), c=beam(1), second=FIRECON)
    red = {"X": ship(gun=beam(1)), "Y": ship(), "Z": ship()}
    game = Story(blue={"Heron": heron}, red=red).to("fire")
    game.fire("Heron", "X", 1, shots=[{"weapon": "a"}])
    game.refused("already fired at X", "fire", unit="Heron", target="X", range=1)
    game.refused(
        "already fired this", "fire", unit="Heron", target="Y", range=1, shots=[{"weapon": "a"}]
    )
    game.fire("Heron", "Y", 1, shots=[{"weapon": "b"}])
    assert (game["Heron"].activity, game.state.turn) == ("done", "red")


@rule("ft.torpedo")
@pytest.mark.parametrize(
    ("distance", "needs"), [(6, 2), (7, 3), (12, 3), (18, 4), (24, 5), (30, 6)]
)
def test_a_pulse_torpedo_needs_more_with_range(distance, needs):
    game = duel(ship(tube=part("torpedo"))).to("fire").fire("Heron", "Kite", range=distance)
    assert game.question.needs == needs


def test_each_torpedo_puts_its_larger_half_on_armour_whatever_the_screens():
    tubes = dict.fromkeys("abc", part("torpedo"))
    assert lost(facing([2, 1, 6], [5, 3], target=ship(armour=9, s=SCREEN), **tubes)) == (5, 3)


def needled(die, system, target):
    game = duel(ship(needle=part("needle")), target).to("fire")
    return game.fire("Heron", "Kite", die, shots=[{"weapon": "needle", "system": system}])


@rule("ft.needle")
@pytest.mark.parametrize(("die", "hull", "out"), [(4, 0, set()), (5, 1, set()), (6, 1, {"screen"})])
def test_a_needle_beam_ignores_screens_and_armour(die, hull, out):
    game = needled(die, "screen", ship(armour=5, screen=SCREEN))
    assert (lost(game), game.out("Kite")) == ((0, hull), out)
    assert game.state.round == 2  # There is nothing that could be repaired.


def test_a_needle_beam_kills_a_marine_but_cannot_aim_at_the_core():
    assert needled(6, "marine", ship(marines=2)).people("Kite") == (1, 1)
    with pytest.raises(Refusal, match="core system"):
        needled(6, "bridge", ship())


def test_needle_beams_take_a_fire_control_for_each_system():
    game = duel(ship(a=part("needle"), b=part("needle"))).to("fire")
    shots = [{"weapon": "a", "system": "drive"}, {"weapon": "b", "system": "firecon"}]
    game.refused("2 fire controls", "fire", unit="Heron", target="Kite", range=12, shots=shots)
    game.refused("only 12 MU", "fire", unit="Heron", target="Kite", range=13, shots=shots[:1])
    game.fire("Heron", "Kite", [6, 5], shots=[shots[0], shots[0] | {"weapon": "b"}])
    assert (game["Kite"].thrust, game["Kite"].hull_lost) == (2, 2)


@rule("ft.submunition")
@pytest.mark.parametrize(("distance", "dice"), [(6, 3), (12, 2), (18, 1)])
def test_a_submunition_pack_fires_once_through_screens(distance, dice):
    game = duel(ship(pack=part("submunition")), ship(a=SCREEN, b=SCREEN)).to("fire")
    game.fire("Heron", "Kite", [4] * dice, range=distance, shots=[{"weapon": "pack"}])
    assert (lost(game), game["Heron"].ready("submunition")) == ((0, dice), [])


@rule("ft.manual")
@pytest.mark.parametrize(
    ("way", "boxes"),
    [("armour", (4, 8)), ("hull", (0, 12)), ("half", (4, 8)), ("piercing", (1, 11))],
)
def test_a_weapon_with_no_rule_takes_typed_damage(way, boxes):
    game = duel(ship(gun=part("manual_weapon", label="Rail")), ship(hull=80, armour=4)).to("fire")
    assert lost(game.fire("Heron", "Kite", "12", way, shots=[{"weapon": "gun"}])) == boxes


def test_a_system_with_no_rule_takes_threshold_checks():
    game = facing(4, target=ship(hull=4, cloak=part("manual", label="Cloak")), gun=beam(1))
    assert "loses Cloak" in game.answer({"cloak"}).log
