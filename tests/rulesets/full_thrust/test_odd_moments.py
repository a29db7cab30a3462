"""Corrections, voids and other people's taps, in the middle of things."""

import pytest

from app.engine.core.refusals import Forbidden, Gone
from app.games.access import seat_viewer
from tests.rulesets.full_thrust.story import PDS, Story, beam, duel, hangar, part, ship
from tests.support.random_play import Sitting


@pytest.mark.parametrize("correction", [{"remove": True}, {"target": "Kite"}])
def test_a_salvo_that_is_corrected_is_no_longer_asked_about(correction):
    game = duel(ship(rack=part("rack"))).to("salvos").do("launch", unit="Heron", weapon="rack")
    game.to("allocate").do("correct_salvo", salvo="m1", **correction)
    assert not any(action.questions for action in game.actions)
    game.do("play_on")
    assert "homing" not in (game.state.step, *(action.command["type"] for action in game.actions))


def test_the_referee_is_not_held_up_by_the_checks_that_follow_free_fire():
    game = duel(ship(gun=beam(3)), ship(hull=12), free_fire=True).to("fire")
    game.fire("Heron", "Kite", [4, 4, 4]).do("note", text="Tea").fix("Kite", name="Hawk")
    assert game.question.title == "Threshold check for Hawk"


def test_needle_beams_aimed_at_a_kind_of_system_wreck_only_one():
    game = duel(ship(a=part("needle"), b=part("needle")), ship(a=PDS, b=PDS)).to("fire")
    game.fire("Heron", "Kite", [6, 6], shots=[{"weapon": key, "system": "pds"} for key in "ab"])
    assert game.out("Kite") == {"a"}


def test_those_bound_for_a_ship_that_is_removed_are_logged_and_mourned():
    game = Story(blue={"Heron": ship(crew=4)}, red={"Kite": ship(), "Hawk": ship()}).to("allocate")
    game.do("cross", unit="Heron", target="Kite", crew=2).do("remove_unit", unit="Kite")
    assert (game["Heron"].crew_lost, sum(f.amounts.get("bfs_lost", 0) for f in game.facts)) == (
        2,
        3,
    )


def test_a_prize_that_is_destroyed_scores_once_for_its_captor():
    game = Story(blue={"Heron": ship()}, red={"Kite": ship(), "Hawk": ship()})
    game.put("Kite", "red").put("Kite", "blue", 1).next_turn().fix("Kite", hull_left=0)
    assert [side.score for side in game.state.sides.values()] == [game["Kite"].points, 0]


def test_ships_at_rest_still_have_their_moment_to_jump():
    game = duel(ship(ftl=part("ftl"))).fix("Heron", speed=0).fix("Kite", speed=0).to("move")
    assert game.do("leave", unit="Heron", ftl=True)["Heron"].fate == "jumped"


def test_crew_who_retake_their_own_ship_are_home():
    game = Story(blue={"Heron": ship()}, red={"Kite": ship(crew=4), "Hawk": ship()}).to("move")
    game.do("cross", unit="Kite", target="Hawk", crew=1).put("Kite", "red").put("Kite", "blue", 1)
    game.fix("Kite", crew_lost=0)  # Or the crew limit would keep them from going.
    game.next_turn().put("Kite", "blue").to("allocate").do(
        "cross", unit="Hawk", target="Kite", crew=1
    )
    assert (game["Kite"].crew_sent, game.next_turn()["Kite"].crew_sent, game["Kite"].side) == (
        1,
        0,
        "red",
    )


def test_a_squadrons_new_order_leaves_a_carrier_to_its_launch():
    game = Story(blue={"A": ship(), "B": ship(bay=hangar())}, red={"Kite": ship()})
    game.fix("A", squadron="Van").fix("B", squadron="Van").launch("B").do("order", unit="A")
    assert (
        game.do("order", unit="A", order="+1", squadron=True, change=True).to("move")["Ba"].flying
    )


def test_torpedo_fighters_cannot_score_a_total_that_their_dice_do_not_make():
    game = duel(ship(bay=hangar("torpedo"))).launch("Heron").to("allocate")
    game.do("engage", unit="Herona", target="Kite")
    game.refused("cannot come to 7", "answer", question=game.question_id, score=7)


def until(sitting, step):
    while sitting.game.state.step != step:
        if sitting.game.state.step == "initiative":
            sitting.do("order_of_play", order=[next(iter(sitting.game.state.sides))])
        else:
            sitting.do("done")
    return sitting


def answer(sitting, **given):
    return sitting.do("answer", question=sitting.view.questions[0].id, **given)


def void_the_last(sitting, kind):
    return sitting.do("void", entry=[n.entry for n in sitting.log if n.fact.kind == kind][-1])


def test_a_voided_fight_keeps_its_dice_but_asks_the_defender_afresh(store):
    sitting = Sitting(store, "ft-boarding", dice="real")
    for host in ("u2", "u3"):
        sitting.do("correct_people", unit=host, side="reavers", trade="marine", count=2)
    until(sitting, "fights").do("fight", unit="u2").answer([1] * 5, [4, 4])
    void_the_last(answer(sitting, picked=["power_core"]), "fight").do("fight", unit="u2")
    assert "may give up systems" in sitting.view.questions[0].text


def test_a_result_that_is_too_much_for_a_smaller_handful_is_asked_for_again(store):
    sitting, shot = (
        until(Sitting(store, "ft-boarding", dice="real"), "fire"),
        {"unit": "u1", "target": "u5", "arc": "F"},
    )
    void_the_last(answer(sitting.do("fire", **shot, range=6), score=7), "fire")
    assert sitting.do("fire", **shot, range=36).view.questions[0].count == 1


def test_a_void_never_renumbers_a_salvo_that_is_on_the_table(store):
    sitting = until(Sitting(store, "ft-fleet-action"), "salvos")
    for _ in range(2):
        sitting.send(next(o.command for o in sitting.view.offers if o.kind == "launch"))
    with pytest.raises(Gone, match="A later action depends"):
        sitting.do("void", entry=next(n.entry for n in sitting.log if n.fact.kind == "launch"))


def test_a_seat_sends_only_its_own_people_and_picks_no_losses_where_it_may_not_type_dice(store):
    sitting = until(Sitting(store, "ft-fleet-action", dice="real", player_dice=False), "move")
    van = store.access.room(sitting.id).link_for(seat_viewer("concord-1"))
    with pytest.raises(Forbidden, match="another seat"):
        store.command(
            van, "1", {"type": "cross", "unit": "u1", "source": "u7", "target": "u1", "marines": 1}
        )
    sitting.do("correct_unit", unit="u1", hull_left=20).do("threshold", unit="u1")
    with pytest.raises(Forbidden, match="only the referee types dice"):
        store.command(
            van, "2", {"type": "answer", "question": sitting.view.questions[0].id, "picked": []}
        )
