"""Which steps wait, with and without standing orders."""

import pytest

from tests.rulesets.full_thrust.story import PDS, Story, beam, part, ship


def game_of(*standing, kite=None, heron=None):
    return Story(None, standing, blue={"Heron": heron or ship()}, red={"Kite": kite or ship()})


def steps_of_a_turn(game):
    """Those that wait, while everyone passes. It stops at a question."""
    waited = []
    while game.state.round == 1 and not game.actions:
        waited.append(game.state.step)
        if game.state.step == "initiative":
            game.do("order_of_play", order=["red", "blue"])
        else:
            game.do("done")
    return waited


def damaged(*standing, crew=1, out=("firecon", "gun")):
    game = game_of(*standing, kite=ship(crew=crew, gun=beam(2)))
    game.fix("Kite", course=9).knock_out("Kite", *out)
    return game


@pytest.mark.rule("ft.standing")
@pytest.mark.parametrize(
    ("standing", "crew", "out", "waits", "dice"),
    [
        ((), 1, ("firecon", "gun"), True, 1),
        ((), 5, ("firecon", "gun"), True, 2),
        ((), 6, ("firecon", "gun"), False, 2),
        ((), 1, ("gun",), False, 1),
        (("pause",), 1, ("gun",), True, 1),
        (("repairs",), 1, ("firecon", "gun"), False, 1),
        (("repairs", "pause"), 1, ("gun",), False, 1),
    ],
)
def test_repairs_wait_only_for_a_choice_and_are_made_either_way(standing, crew, out, waits, dice):
    game = damaged(*standing, crew=crew, out=out)
    assert ("repairs" in steps_of_a_turn(game)) == waits
    game.answer([6] * dice)
    assert sum(not game["Kite"].systems[key].hits for key in out) == dice
    assert game.state.round == 2


def under_fire(*standing, salvos, **kite):
    racks = {f"rack{n}": part("rack", arcs=("F",)) for n in range(salvos)}
    game = game_of(*standing, heron=ship(**racks), kite=ship(pds=PDS, **kite))
    game.fix("Kite", course=9).plot(Heron=(10, 20), Kite=(34, 20)).to("salvos")
    for rack in racks:
        game.do("launch", unit="Heron", weapon=rack, aim={"x": 30, "y": 20})
    return game


@pytest.mark.parametrize(
    ("standing", "salvos", "kite", "waits"),
    [
        ((), 1, {}, False),
        ((), 2, {}, True),
        ((), 1, {"gun": beam(1)}, True),
        (("pause",), 1, {}, True),
        (("defence",), 2, {"gun": beam(1)}, False),
    ],
)
def test_point_defence_waits_only_for_a_choice_and_fires_either_way(standing, salvos, kite, waits):
    game = under_fire(*standing, salvos=salvos, **kite)
    assert ("defence" in steps_of_a_turn(game)) == waits
    assert sum(guard.pds for guard in game["Kite"].used.guard.values()) == 1


def test_an_order_given_while_the_step_waits_keeps_what_was_declared():
    game = under_fire(salvos=2)
    (spared,) = game.state.salvos.keys() - game["Kite"].used.guard.keys()
    game.do("assign", unit="Kite", guard={spared: {"pds": 1}})
    assert game.state.step == "defence"
    game.do("standing_order", seat="red", order="defence")
    assert game.state.step != "defence"
    assert list(game["Kite"].used.guard) == [spared]


@pytest.mark.parametrize(("standing", "waits"), [((), False), (("pause",), True)])
def test_the_map_moves_ships_without_a_stop_unless_asked(standing, waits):
    game = game_of(*standing).plot(Heron=(10, 20), Kite=(50, 20))
    assert ("move" in steps_of_a_turn(game)) == waits
    assert game.where("Heron") == (14, 20, 90)
    assert "move" in steps_of_a_turn(game_of(*standing))


@pytest.mark.parametrize(("speed", "asked"), [(0, False), (1, True)])
def test_ships_at_rest_raise_no_question_about_boarders_but_can_send_them(speed, asked):
    def alongside():
        return game_of(heron=ship(marines=2)).fix("Heron", speed=speed).fix("Kite", speed=speed)

    assert ("allocate" in steps_of_a_turn(alongside())) == asked
    game = alongside().to("move").do("cross", unit="Heron", target="Kite", marines=2)
    assert [len(party.aboard) for party in game.state.attackers("Kite")] == [2]


def test_the_initiative_rolls_itself_once_every_seat_says_so():
    game = game_of().do("standing_order", seat="blue", order="initiative").do("done")
    assert (game.state.step, game.actions) == ("initiative", ())
    game.do("standing_order", 2, 5, seat="red", order="initiative")
    assert game.state.order == ("blue", "red")
    game.refused("no standing order", "standing_order", order="dance")


@pytest.mark.parametrize("standing", [(), ("repairs",), ("pause",)])
def test_with_closed_sheets_the_waiting_is_the_same_whatever_is_broken(standing):
    def waited(out):
        game = damaged(*standing, out=out).do("permit", sheets="closed")
        return steps_of_a_turn(game)

    assert waited(()) == waited(("gun",)) == waited(("gun", "firecon"))
    assert ("repairs" in waited(())) == ("repairs" not in standing)
