"""Prices and budgets, with every figure worked out from the rule."""

from random import Random

import pytest

from app.games.campaigns.ships import listed_ship, ships_in
from app.rulesets import RULESETS
from tests.support.linked_games import Battle
from tests.support.random_play import Sitting, pick

rule = pytest.mark.rule


def bill(battle, side):
    return {r["label"]: (r["lost"], r["price"]) for r in battle.refit(side)["repairs"]}


def mended(battle, side):
    return {r["label"]: r["mended"] for r in battle.refit(side)["repairs"] if r["mended"]}


@pytest.fixture
def battered(client):
    battle = Battle(client).correct("Steadfast", hull_left=4, marines=5, thrust=3, accuracy=-1)
    battle.do("correct_weapon", unit="u1", weapon="w2", lost=2)
    return battle.correct("Sabre Flight", hull_left=4).won_by("union").begun()


@rule("terra.refit")
def test_a_side_mends_what_its_tenth_will_pay_for_and_keeps_the_rest(battered):
    prices = bill(battered, "union")
    assert prices.pop("Thrust")[1] == 3
    assert prices == {
        "Laser turret": (2, 3),
        "Accuracy": (1, 3),
        "Marines": (1, 3),
        "Hull Points": (4, 9),  # Half of 140, over 8, is 8.75.
        "Craft": (1, 3),
    }
    mend = {"who": "union", "side": "union", "ship": "1.u1"}
    refused = battered.ask("mend", **mend, loss="hull", count=4)
    assert refused.json()["detail"] == "That costs 36, and Union has 33 left."
    battered.order("mend", **mend, loss="hull", count=2).order("mend", **mend, loss="marines")
    second = battered.order("mend", **mend, loss="weapon-w2", count=1).next()
    ship = second.ships()["Steadfast"]
    assert (ship["hull_left"], ship["marines"], ship["weapons"]["w2"]["lost"]) == (6, 6, 1)
    assert second.ask("spend", side="union").status_code == 409
    second.won_by()
    assert [second.refit(side)["budget"] for side in ("union", "league")] == [33 - 24 + 33, 66]
    assert second.ask("spend", side="union", after=1).status_code == 409


@rule("ft.refit")
def test_boxes_share_half_a_ships_points_and_ammunition_is_free(client):
    first = Battle(client, "ft-boarding")
    first.correct("Gallows", armour_left=2, hull_left=22)
    first.do("correct_system", unit="u5", system="s3", loads=0)
    first.do("correct_system", unit="u5", system="s10", hits=2, lasting=2)
    first.do("correct_people", unit="u5", side="reavers", trade="marine", count=7)
    first.do("correct_people", unit="u5", side="reavers", trade="crew", count=4)
    first.won_by("patrol").begun()
    assert list(bill(first, "reavers").values()) == [
        (1, 3),
        (2, 6),  # Half of 333, over 24 + 4 boxes, is 5.95.
        (2, 6),
        (1, 3),
        (5, 3),
    ]
    refit = first.order("spend", side="reavers").refit("reavers")
    assert (refit["budget"], refit["spent"]) == (60, 3 + 12 + 12 + 3 + 15)
    new, after = (each.ships()["Gallows"] for each in (Battle(client, "ft-boarding"), first.next()))
    for field in ("hull_left", "armour_left", "systems"):
        assert after[field] == new[field]
    assert len(after["aboard"]) == 12 + 5


def test_one_tap_mends_systems_first_and_then_the_worst_hull(client):
    battle = Battle(client).correct("Steadfast", hull_left=7, marines=1)
    battle.correct("Lapwing", hull_left=1, accuracy=-1).won_by().order("spend", side="union")
    repairs = [(r["ship"], r["loss"], r["mended"]) for r in battle.refit("union")["repairs"]]
    # 3 for Accuracy, 8 and 8 for Lapwing, and 8 for her last quarter: Steadfast lacks an eighth.
    assert repairs == [
        *(("1.u1", "marines", 2), ("1.u1", "hull", 0), ("1.u3", "accuracy", 1), ("1.u3", "hull", 3))
    ]


def test_a_slip_is_undone_and_a_command_sent_twice_is_done_once(battered):
    battered.order("mend", side="union", ship="1.u1", loss="hull", count=1)
    battered.order("spend", side="union")
    for _ in range(2):
        battered.order("undo", side="union", key="again")
    assert mended(battered, "union") == {"Hull Points": 1}


def test_only_the_referee_overrules_and_a_side_refits_only_itself(battered):
    assert battered.ask("spend", "league", side="union").status_code == 403
    assert battered.ask("overrule", "union", side="union", granted=99).status_code == 403
    assert battered.ask("buy", "union", side="union", design="1.u3").status_code == 409
    battered.order("overrule", side="union", unlimited=True)
    battered.order("buy", "union", side="union", design="1.u3", name="Lapwing II")
    assert battered.refit("union")["left"] == 33 - 60
    battered.order("overrule", side="union", unlimited=False)
    assert "27 over its budget" in battered.post("/next-battle", {}).json()["detail"]
    second = battered.order("overrule", side="union", granted=30).next()
    assert second.ships()["Lapwing II"]["hull_left"] == 4
    assert second.won_by().refit("union")["budget"] == 3 + 33


def test_every_price_is_a_setting(battered):
    rules = {"budget": 20, "boxes": 100, "system": 1, "marines": 2, "craft": 4, "new_ship": 50}
    battered.order("settings", rules=rules).order("buy", side="union", design="corvette")
    assert [price for _, price in bill(battered, "union").values()] == [1, 1, 1, 2, 18, 4]
    assert battered.refit("union")["left"] == 67 - 23
    refused = battered.ask("settings", rules={"budget": -1})
    assert refused.json()["detail"] == "Budget must be 0 or more, not -1."


def test_what_a_correction_mends_is_not_paid_for(battered):
    battered.order("mend", side="union", ship="1.u1", loss="hull", count=3)
    assert battered.correct("Steadfast", hull_left=7).refit("union")["spent"] == 9


@pytest.mark.parametrize(
    "scenario",
    [
        *("terra-boarding", "ft-first-contact"),
        *(
            pytest.param(each, marks=pytest.mark.thorough)
            for each in ("ft-boarding", "ft-skirmish")
        ),
    ],
)
def test_after_any_play_mending_some_leaves_the_rest_and_mending_all_leaves_nothing(
    store, scenario
):
    sitting, random = Sitting(store, scenario, seed=2), Random(2)
    while (view := sitting.view).round <= 3 and not view.finished:
        sitting.send(pick(view, random)[1])
    state, ruleset = sitting.game.state, RULESETS[sitting.game.ruleset.id]
    ships, faults = ships_in(ruleset, state, {k: k for k, u in state.units.items() if not u.lost})
    refit, listed = ruleset.refit, [listed_ship(ruleset, ship) for ship in ships.values()]
    assert not faults
    assert any(map(refit.losses, listed))
    for ship in listed:
        lost = {loss.key: loss.number for loss in refit.losses(ship)}
        some = {key: random.randint(0, number) for key, number in lost.items()}
        left = sum(loss.number for loss in refit.losses(refit.mended(ship, some)))
        assert left == sum(lost.values()) - sum(some.values())
        assert refit.losses(refit.mended(ship, lost)) == []
