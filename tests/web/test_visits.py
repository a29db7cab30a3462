"""Two players take turns at one game, each doing all that they can before the other looks."""

from collections import Counter

import pytest

from tests.support.api_game import ApiGame
from tests.support.thorough import further


def visits_by_turn(game, seats):
    """A visit that runs on into the next turn counts in both."""
    visits, view = Counter(), game.view()
    while not view["finished"]:
        before = view["version"]
        for seat in seats:
            turns, view = set(), game.view(seat)
            while view["offers"] and not view["finished"]:
                turns.add(view["round"])
                view = game.send(view["offers"][0]["command"], seat).json()
            visits.update((turn, seat) for turn in turns)
        assert view["version"] > before
    return visits


@pytest.mark.parametrize("seed", [1, *map(further, range(2, 21))])
def test_a_turn_on_the_map_takes_three_visits_at_most(client, seed):
    game = ApiGame(client, "ft-skirmish", table="plotted", free_fire=True, seed=seed)
    seats = list(game.made["tokens"]["seats"])
    for seat in seats:
        for order in ("defence", "repairs", "initiative"):
            game.do("standing_order", seat, seat=seat, order=order)
    visits = visits_by_turn(game, seats)
    print(f"seed {seed}: turns by their visits {sorted(Counter(visits.values()).items())}")
    kinds = {entry["kind"] for entry in game.get("/log").json()["entries"]}
    assert {"launch", "damage"} <= kinds
    assert max(visits.values()) <= 3


@pytest.mark.parametrize("scenario", ["ft-skirmish", "terra-skirmish"])
def test_a_seat_gives_only_its_own_standing_orders_and_they_can_be_undone(client, scenario):
    game, order = ApiGame(client, scenario), {"type": "standing_order", "order": "initiative"}
    one, other = game.made["tokens"]["seats"]
    assert game.send(order, one).status_code == 403
    assert game.send(order | {"seat": other}, one).status_code == 403
    seats = game.send(order | {"seat": one}, one).json()["state"]["seats"]
    assert [seat["standing"] for seat in seats] == [["initiative"], []]
    view = game.send(order | {"seat": other}, other).json()
    assert view["phase"] == {"ft-skirmish": "orders", "terra-skirmish": "movement"}[scenario]
    assert [seat["standing"] for seat in game.do("undo")["state"]["seats"]] == [["initiative"], []]
