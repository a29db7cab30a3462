"""Who comes back, where they stand, and what the table says."""

import pytest

from app.games.scenarios import SCENARIOS
from tests.support.linked_games import Battle

rule = pytest.mark.rule


def ways(battle, side):
    (own,) = (each for each in battle.view()["state"]["sides"] if each["id"] == side)
    return [way["text"] for way in own["conditions"]]


def notes(battle, number, who="referee"):
    return " ".join(battle.campaign(who)["battles"][number - 1]["notes"])


@rule("terra.campaign")
def test_survivors_come_back_unmended_with_their_prizes_and_full_magazines(client):
    first = Battle(client, dice="real", table="plotted")
    first.correct("Steadfast", hull_left=5, marines=4).correct("Lapwing", hull_left=0)
    first.correct("Thistle", captor="union", marines=1).correct("Halberd", fate="left")
    first.do("correct_weapon", unit="u5", weapon="w1", salvos=0)
    second = first.won_by("union").next()
    ships, view = second.ships(), second.view()
    assert {name for name, ship in ships.items() if ship["side"] == "union"} == {
        *("Steadfast", "Halberd", "Sabre Flight", "Thistle")
    }
    assert (ships["Steadfast"]["hull_left"], ships["Steadfast"]["marines"]) == (5, 4)
    assert (ships["Thistle"]["marines"], ships["Long Winter"]["weapons"]["w1"]["salvos"]) == (1, 3)
    assert (ships["Thistle"]["place"]["x"], ships["Thistle"]["place"]["y"]) == (23, 3)  # Lapwing's.
    assert (view["round"], view["state"]["dice"], view["state"]["plotted"]) == (1, "real", True)
    assert [side["score"] for side in view["state"]["sides"]] == [0, 0]
    assert [each["status"] for each in first.campaign()["battles"]] == ["finished", "under_way"]
    assert second.table() == [("Union", 1, 0, 0, 3), ("League", 0, 0, 1, 0)]


@rule("ft.campaign")
@pytest.mark.parametrize(("winner", "marines"), [("patrol", 6), ("reavers", 4)])
def test_boarders_left_on_an_enemy_come_home_only_if_their_side_won(client, winner, marines):
    first = Battle(client, "ft-boarding")
    first.do("correct_people", unit="u1", side="patrol", trade="marine", count=4)
    first.do("correct_people", unit="u5", side="patrol", trade="marine", count=2)
    ships = first.won_by(winner).next().ships()
    assert sum(bf["trade"] == "marine" for bf in ships["Argent"]["aboard"]) == marines
    assert {bf["side"] for bf in ships["Gallows"]["aboard"]} == {"reavers"}


def test_a_tie_goes_to_points_scored_less_points_given_up(client):
    first = Battle(client).correct("Lapwing", hull_left=0).won_by("union")
    second = first.next().won_by("league")
    third = second.next().won_by("union", "league")
    assert third.table() == [("League", 1, 1, 1, 4), ("Union", 1, 1, 1, 4)]
    assert [(row["scored"], row["given_up"]) for row in third.campaign()["standings"]] == [
        (60, 0),
        (0, 60),
    ]
    assert third.order("settings", rules={"win": 2, "loss": 1}).table()[0][-1] == 2 + 1 + 1
    assert third.campaign()["strength"]["by_side"]["union"] == [335, 275, 275, 275]


def test_sides_keep_their_names_and_colours_whichever_part_they_play(client):
    second = Battle(client).won_by().next(scenario="terra-boarding", sides=["league", "union"])
    state = second.view()["state"]
    assert [(s["id"], s["name"], s["colour"]) for s in state["sides"]] == [
        ("league", "League", 1),
        ("union", "Union", 0),
    ]
    # Steadfast's 140 points are the nearest to Red Tithe's 160, and Thistle's 60 to Halcyon's.
    assert "destroy or capture Steadfast" in ways(second, "league")
    assert second.ships()["Thistle"]["objectives"] == ["the Envoy"]
    assert "League plays Patrol and Union plays Corsairs." in state["briefing"]
    third = second.won_by().next(scenario="terra-skirmish")
    assert not any(ship["objectives"] for ship in third.ships().values())


def test_survivors_take_over_a_convoys_freighters_terrain_and_reinforcements(client):
    first = Battle(client).correct("Halberd", hull_left=0).correct("Sabre Flight", hull_left=0)
    second = first.won_by().next(scenario="terra-convoy")
    state = second.view()["state"]
    assert ways(second, "union")[0] == "get Lapwing and Steadfast off the east edge"
    assert state["terrain"] == Battle(client, "terra-convoy").view()["state"]["terrain"]
    (late,) = (u["name"] for u in state["units"] if u["id"] == state["due"][0]["unit"])
    assert late not in second.get("/campaign", "union").text
    assert late in second.won_by().next(scenario="terra-skirmish").ships("union")


@pytest.mark.parametrize(
    "scenario",
    [k if "convoy" in k else pytest.param(k, marks=pytest.mark.thorough) for k in SCENARIOS],
)
def test_few_ships_or_many_can_take_the_places_of_any_scenario(client, scenario):
    terra = scenario.startswith("terra")
    first = Battle(client, "terra-skirmish" if terra else "ft-skirmish", table="plotted")
    few, many = first.made["tokens"]["seats"]
    for ship in list(first.ships().values())[1:]:
        if ship["side"] == few:
            first.do("correct_unit", unit=ship["id"], hull_left=0)
    first.won_by(many).order("overrule", side=many, unlimited=True)
    for _ in range(4):
        first.order("buy", side=many, design="frigate")
    second = first.next(scenario=scenario)
    ships = [ship for ship in second.ships().values() if not ship.get("stowed")]
    assert [sum(s["side"] == side for s in ships) for side in (few, many)] == [1, 8 if terra else 7]
    places = [(s["place"]["x"], s["place"]["y"]) for s in ships if not s.get("hidden")]
    assert len(set(places)) == len(places)
    for side in second.view()["state"]["sides"]:
        for way in (each["condition"] for each in side["conditions"]):
            assert way["count"] <= len(way["units"]) or way["unit"]
    assert second.view()["offers"]


def test_a_league_has_more_sides_than_a_battle_and_fights_two_at_once(client):
    first = Battle(client).won_by("union")
    first.order("add_side", name="The Free Traders", fleet="terra-boarding/1")
    first.order("add_side", name="Corsairs", fleet="terra-boarding/2")
    second = first.next(sides=["union", "free_traders"])
    third = first.next(sides=["corsairs", "league"])
    assert [side["colour"] for side in third.view()["state"]["sides"]] == [3, 1]
    refused = first.post("/next-battle", {"sides": ["union", "league"]})
    assert refused.json()["detail"] == "Union is still fighting battle 2."
    second.won_by("free_traders"), third.won_by()
    assert [(row[0], row[-1]) for row in first.table()] == [
        *(("Union", 3), ("The Free Traders", 3), ("League", 1), ("Corsairs", 1))
    ]
    assert first.refit("corsairs")["budget"] == 31  # A tenth of 160 + 65 + 85.
    assert first.ask("remove_side", side="corsairs").status_code == 409


def test_what_cannot_begin_is_refused_and_makes_no_campaign(client):
    first = Battle(client)

    def refusal(who="referee", **body):
        answer = first.post("/next-battle", body, who)
        return answer.status_code, answer.json()["detail"]

    assert refusal() == (409, "This game is not over yet. The next battle follows its result.")
    for name in ("Long Winter", "Jackdaw", "Thistle", "Anvil Flight"):
        first.correct(name, hull_left=0)
    first.won_by("union")
    assert refusal("union")[0] == 403
    assert "no scenario “ft-skirmish” for Sword of Terra" in refusal(scenario="ft-skirmish")[1]
    assert refusal(sides=["union", "union"]) == (422, "Union cannot fight on two sides.")
    assert refusal() == (409, "League has no ships left. Give it one in its refit first.")
    assert first.get("/campaign").status_code == 404
    first.order("overrule", side="league", granted=13).order(
        "buy", side="league", design="corvette"
    )
    second = first.next(key="once")
    assert "Corvette 1" in second.ships()
    assert first.next(key="once").made == second.made
    assert refusal() == (409, "Battle 2 has followed this one already. Go on from that.")


def test_a_correction_moves_the_standings_and_leaves_a_later_battle_as_it_is(client):
    first = Battle(client).correct("Lapwing", hull_left=0).won_by("union")
    second = first.next()
    assert notes(second, 2) == ""
    first.do("reopen")
    assert second.table() == [("Union", 0, 0, 0, 0), ("League", 0, 0, 0, 0)]
    assert "Battle 1 has been reopened" in notes(second, 2)
    first.correct("Lapwing", hull_left=2).correct("Jackdaw", hull_left=0)
    first.correct("Steadfast", hull_left=1).won_by("league")
    assert second.table()[0] == ("League", 1, 0, 0, 3)
    for sentence in (
        "Lapwing is missing from this battle. Union has it for the next.",
        "Jackdaw is in this battle, though League no longer had it.",
        "Steadfast began this battle as it stood before the correction.",
    ):
        assert sentence in notes(second, 2)
    hulls = {name: s["hull_left"] for name, s in second.won_by().next().ships().items()}
    assert (hulls["Lapwing"], hulls["Jackdaw"], hulls["Steadfast"]) == (2, 5, 8)
    assert notes(second, 3) == ""


def test_reopening_a_battle_does_not_bring_its_wrecks_to_a_later_one(client):
    first = Battle(client).correct("Lapwing", hull_left=0).won_by("union")
    second = first.next().won_by()
    first.do("reopen")
    third = second.next()
    assert set(third.ships()) == set(second.ships())
    first.correct("Lapwing", hull_left=2).won_by("union")
    assert third.won_by().next().ships()["Lapwing"]["hull_left"] == 2


def test_a_prize_stays_with_its_captor_while_the_battle_that_took_it_is_reopened(client):
    first = Battle(client).correct("Thistle", captor="union", marines=1).won_by("union")
    first.order("add_side", name="Corsairs", fleet="terra-boarding/2")
    first.next(sides=["union", "corsairs"]).won_by()
    third = first.next(sides=["league", "corsairs"]).won_by()
    first.do("reopen")
    assert "Thistle" in third.next(sides=["union", "corsairs"]).ships()


def test_calling_a_battle_off_gives_back_the_refit(client):
    first = Battle(client).correct("Steadfast", hull_left=5).won_by("union")
    second = first.order("spend", side="union").next()
    first.order("call_off", game=second.made["id"])
    assert second.get().status_code == 404
    assert (first.refit("union")["spent"], len(first.campaign()["battles"])) == (27, 1)
    assert first.order("clear", side="union").next().ships()["Steadfast"]["hull_left"] == 5


def test_deleting_every_game_leaves_the_campaign_whole(client):
    first = Battle(client).won_by("union")
    second = first.next().correct("Steadfast", hull_left=3)
    referee, player = second.browser("referee"), second.browser("union")
    page = referee.get(f"/games/{second.made['id']}/campaign").url.path
    referee.get(f"{page}/battles/1")
    second.won_by("union")  # Nobody looks at the campaign between this and the deleting.
    for battle in (second, first):
        for deed in ("bin", "erase"):
            assert referee.post(f"/past/{battle.made['id']}", data={"do": deed}).status_code == 200
    assert referee.get(page).text.count("deleted, and the result stands") == 2
    assert "Steadfast" in player.get(f"{page}/refit/union").text
    third = referee.post(f"{page}/next", data={"side": ["union", "league"]})
    assert "3 of 8" in third.text
    assert player.get(f"{page}/battles/3").url.path == third.url.path


def test_a_ships_record_adds_up_over_its_battles(client):
    battle = Battle(client, play="sheets")
    for amount in (1, 2):
        battle.do("damage", unit="u5", target="u1", amount=amount)  # Short of her Threshold.
        battle = battle.won_by().next()
    steadfast, long_winter = (battle.fleet(side)["ships"][0] for side in ("union", "league"))
    assert (long_winter["name"], long_winter["tally"]["Damage dealt"]) == ("Long Winter", 3)
    assert [each["tally"] for each in steadfast["battles"]] == [
        {"Damage taken": 1},
        {"Damage taken": 2},
    ]


@pytest.mark.parametrize(("ready", "hull"), [(False, "8 of 8"), (True, "5 of 8")])
def test_the_computer_refits_its_side_unless_somebody_has(client, ready, hull):
    first = Battle(client, table="plotted").correct("Steadfast", hull_left=5).won_by()
    first.do("captain", seat="union", on=True)
    first.correct("Jackdaw", hull_left=4).order("ready", side="union", ready=ready)
    referee, page = first.browser("referee"), f"/campaigns/{first.campaign()['id']}/next"
    assert ("The computer will refit Union," in referee.get(page).text) is not ready
    second = referee.post(page, data={"side": ["union", "league"]}).text
    assert (hull in second, "4 of 5" in second) == (True, True)  # 3 boxes at 9, out of 33.


def test_a_seat_stays_as_it_was_in_its_own_sides_last_battle(client):
    first = Battle(client, table="plotted").won_by()
    first.do("captain", seat="league", on=True)
    first.order("add_side", name="Corsairs", fleet="terra-boarding/2")
    second = first.next(sides=["union", "corsairs"]).won_by()
    seats = second.next(sides=["union", "league"]).view()["state"]["seats"]
    assert [(seat["id"], seat["captain"]) for seat in seats] == [
        ("union", None),
        ("league", "steady"),
    ]


def test_the_briefing_names_the_ships_that_are_there(client):
    first = Battle(client).correct("Halberd", hull_left=0).won_by()
    state = first.next(scenario="terra-boarding", sides=["league", "union"]).view()["state"]
    for words in ("the liner Thistle’s drive", "Long Winter lies 6″ ahead", "taking Steadfast."):
        assert words in state["briefing"]
    gone = ("Halcyon", "Warden", "Vigil", "Constable", "Red Tithe", "Magpie", "Gallowglass")
    assert [name for name in gone if name in state["briefing"]] == []


def test_the_briefing_reads_the_same_for_a_hidden_ship_as_for_none(client):
    hidden, sunk = Battle(client, "ft-boarding"), Battle(client, "ft-boarding")
    hidden.do("hide", unit="u2")
    sunk.correct("Tern", hull_left=0)
    first, second = (each.won_by().next().view()["state"]["briefing"] for each in (hidden, sunk))
    assert first == second
    assert "[no ship] and Plover 4 MU to either side of Argent" in first


@rule("terra.campaign")
def test_a_wing_never_stands_in_for_a_ship_that_a_way_to_win_names(client):
    first = Battle(client).correct("Halberd", hull_left=0).correct("Lapwing", hull_left=0)
    second = first.won_by().next(scenario="terra-convoy")
    assert ways(second, "union")[0] == "get Steadfast off the east edge"
    assert ways(second, "league")[0] == "destroy or capture Steadfast"
    assert "Sabre Flight" in second.ships()


@rule("terra.campaign")
def test_a_station_is_never_asked_to_escape(client):
    first = Battle(client).correct("Halberd", hull_left=0).won_by()
    first.order("overrule", side="union", unlimited=True).order("buy", side="union", design="fort")
    second = first.next(scenario="terra-convoy")
    assert ways(second, "union")[0] == "get Lapwing and Steadfast off the east edge"


def test_locked_seats_stay_locked(client):
    first, access = Battle(client).won_by(), client.app.state.store.access
    access.change_settings(first.made["id"], locked=True)
    assert access.room(first.next().made["id"]).settings.locked


@rule("ft.campaign")
def test_a_merchant_takes_a_merchants_place_when_there_are_too_few_ships(client):
    first = Battle(client, "ft-convoy")
    for name in ("Barley", "Tallow", "Petrel"):
        first.correct(name, hull_left=0)
    briefing = first.won_by().next(scenario="ft-boarding").view()["state"]["briefing"]
    assert "the freighter Saffron 18 MU in from the left edge, with Lantern 5 MU ahead" in briefing
