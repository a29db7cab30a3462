"""Proposals, requests for an undo, overrulings and the pad keep to what was meant."""

import pytest
from fastapi.testclient import TestClient

from tests.support.api_game import ApiGame
from tests.support.game_page import Controls, GamePage


def unit(view, unit_id):
    return next(each for each in view["state"]["units"] if each["id"] == unit_id)


def log(game, who="referee"):
    return [entry["text"] for entry in game.get("/log", who).json()["entries"]]


def page_of(app, game):
    client = TestClient(app)
    client.get(f"/join/{game.tokens['referee']}", follow_redirects=False)
    return GamePage(client, f"/games/{game.made['id']}")


@pytest.fixture
def thrust(client):
    game = ApiGame(client, "ft-boarding")
    game.do("permit", players="propose")
    return game


@pytest.fixture
def terra(client):
    game = ApiGame(client)
    game.do("order_of_play", order=["league"])
    return game


@pytest.mark.parametrize("by", ["player", "referee", "squadron"])
def test_straight_on_for_the_rest_leaves_a_proposed_order_to_be_accepted(thrust, by):
    for ship in ("u1", "u2"):
        thrust.do("correct_unit", unit=ship, squadron="Van")
    (order,) = thrust.do("order", "patrol", unit="u1", order="S1")["requests"]
    if by == "referee":
        view = thrust.do("done", side="patrol")
    else:
        rest = {"type": "done", "seat": "patrol"}
        rest = rest if by == "player" else {"type": "order", "unit": "u2", "squadron": True}
        view = thrust.do("accept", request=thrust.send(rest, "patrol").json()["requests"][1]["id"])
    assert [unit(view, ship)["activity"] for ship in ("u1", "u2")] == ["waiting", "done"]
    thrust.do("accept", request=order["id"])
    assert unit(thrust.view("patrol"), "u1")["order"]["helm"] == "S1"


def test_all_moved_leaves_a_proposed_move_to_be_accepted(terra):
    terra.do("permit", players="propose")
    terra.do("move", "union", unit="u1", legs="2")
    move, rest = terra.do("done", "union", seat="union")["requests"]
    assert terra.do("accept", request=rest["id"])["state"]["turn"] == "union"
    assert terra.do("accept", request=move["id"])["state"]["turn"] == "league"
    assert "Steadfast (U1) moves: 2″." in log(terra)


def test_all_moved_is_not_offered_once_every_move_is_proposed(terra):
    terra.do("permit", players="propose")
    offered = []
    for ship in ("u1", "u2", "u3", "u4"):
        view = terra.do("move", "union", unit=ship, legs="1")
        offered.append(any(each["command"].get("side") for each in terra.view()["offers"]))
    assert (offered, len(view["requests"])) == ([True, True, True, False], 4)


def test_a_step_is_not_ended_over_a_hidden_ships_proposal_without_a_word(thrust):
    thrust.do("hide", unit="u1")
    thrust.do("done", side="reavers")
    thrust.do("order", "patrol", unit="u1", order="S1")
    order, rest = thrust.do("done", "patrol", seat="patrol")["requests"]
    assert "decline this first" in thrust.send({"type": "accept", "request": rest["id"]}).text
    thrust.do("done")
    assert f"Lapsed: {order['text']}" in log(thrust, "patrol")
    assert not any("Lapsed" in line for line in log(thrust, "reavers"))


def test_a_proposed_order_that_has_become_illegal_can_be_accepted_as_written(thrust):
    (order,) = thrust.do("order", "patrol", unit="u1", order="-2")["requests"]
    thrust.do("correct_unit", unit="u1", speed=1)
    assert thrust.send({"type": "accept", "request": order["id"]}).status_code == 409
    thrust.do("accept", request=order["id"], overrule=True, as_written=True)
    assert unit(thrust.view("patrol"), "u1")["order"]["helm"] in ("-2", "−2")


@pytest.mark.parametrize("asks_first", [False, True])
def test_an_undo_for_one_player_leaves_the_other_sides_hidden_move(terra, asks_first):
    terra.do("hide", unit="u7")
    terra.do("move", "union", unit="u1", legs="2")
    steps = [("move", "league", {"unit": "u7", "legs": "3"}), ("ask_undo", "union", {})]
    for kind, who, fields in reversed(steps) if asks_first else steps:
        terra.do(kind, who, **fields)
    (request,) = terra.view("union")["requests"]
    assert request["text"] == "Undo: Steadfast (U1) moves: 2″."
    view = terra.do("accept", request=request["id"])
    assert [unit(view, ship)["activity"] for ship in ("u1", "u7")] == ["waiting", "done"]


def test_a_player_can_ask_to_undo_a_hidden_move_of_their_own(terra):
    terra.do("hide", unit="u7")
    before = terra.do("move", unit="u1", legs="2")["state"]
    terra.do("move", "league", unit="u7", legs="3")
    (request,) = terra.do("ask_undo", "league")["requests"]
    assert terra.do("accept", request=request["id"])["state"] == before


@pytest.mark.parametrize(("fields", "helm"), [([], ""), ([("f.as_written", "true")], "P6")])
def test_the_refusal_of_an_illegal_order_offers_both_meanings(app, thrust, fields, helm):
    page = page_of(app, thrust)
    refusal = page.do("order", unit="u1", order="P6").text.partition("</form>")[0]
    (form,) = Controls(refusal).found
    assert "it counts as none" in refusal
    assert form.fields["f.as_written"] == "true"
    assert page.tap(command=form.meaning["command"], fields=fields).status_code == 200
    assert unit(thrust.view("patrol"), "u1")["order"]["helm"] == helm


def test_the_pad_takes_a_total_that_only_re_rolls_can_reach(app, client, store):
    game = ApiGame(client, "ft-boarding", dice="real")
    game.do("correct_people", unit="u1", side="reavers", trade="marine", count=2)
    game.do("done")
    view = game.do("order_of_play", order=["patrol"])
    while view["state"]["step"] != "fights":
        view = game.do("done")
    asked = next(each for each in game.do("fight", unit="u1")["questions"] if each["count"] == 2)
    page = page_of(app, game)
    page.choices = {"at": "1.fights", "question": asked["id"]}
    (seven,) = (c for c in page.controls() if c.meaning.get("action") == f"score.{asked['id']}:7")
    assert page.press(seven).status_code == 200
    assert store.open(game.made["id"]).current.row.play_name.startswith("7 ")
