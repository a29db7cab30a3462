"""Who is let in to a campaign, and what stays secret from them."""

import re

import pytest
from fastapi.testclient import TestClient

from app.engine.core.position import REFEREE
from app.engine.core.refusals import Forbidden
from app.fleets.shipyards import SHIPYARDS
from app.games.access import seat_viewer
from tests.support.linked_games import Battle

GAMES = [
    ("terra-skirmish", "union", "league"),
    pytest.param("ft-skirmish", "concord", "dominion", marks=pytest.mark.thorough),
]


def page_of(battle):
    return f"/campaigns/{battle.campaign()['id']}"


def link_on(page):
    return re.search(r"/campaigns/link/[\w-]+", page.text)[0]


def told(battles, who):
    """All that they are sent, without what differs between any two campaigns."""
    last = battles[-1]
    seen = last.get("/campaign", who).text + last.browser(who).get(page_of(last)).text
    return re.sub(r"[0-9a-f]{16}|/link/[\w-]+", "", seen)


@pytest.mark.parametrize(("scenario", "own", "other"), GAMES)
def test_closed_sheets_and_hidden_ships_show_outsiders_nothing(client, scenario, own, other):
    def campaign(hull, design):
        first = Battle(client, scenario, sheets="closed")
        first.do("correct_unit", unit="u1", hull_left=hull)
        first.do("add_unit", seat=own, design=design, name=f"Lurking {design}", hidden=True)
        first.won_by(own).order("spend", side=own)
        between = [told([first], who) for who in (other, "spectator")]
        second = first.next()
        assert "Lurking" not in second.get("", other).text
        during = [told([second], who) for who in (other, "spectator")]
        return between + during + [told([second.won_by(own)], other)], told([second], own)

    (outside, inside), (twin, twin_inside) = campaign(7, "frigate"), campaign(6, "cruiser")
    assert outside == twin
    assert ("Lurking frigate" in inside, "Lurking cruiser" in twin_inside) == (True, True)


def test_a_hidden_ship_stays_out_of_open_sheets_and_the_chart(client):
    first = Battle(client)
    first.do("hide", unit="u2")
    first.won_by().begun()
    assert "Halberd" not in told([first], "league")
    assert first.campaign("league")["strength"]["by_side"]["union"] == [250, 250]
    assert first.campaign("union")["strength"]["by_side"]["union"] == [335, 335]


def test_players_keep_their_seats_and_an_old_seat_no_longer_speaks_for_a_side(client):
    first = Battle(client).won_by()
    player = first.browser("union")
    second = first.next().won_by()
    assert player.get(f"/games/{second.made['id']}").status_code == 200
    assert player.get(f"{page_of(first)}/refit/union").status_code == 200
    assert first.browser("union").get(f"{page_of(first)}/refit/union").status_code == 403


def test_a_sides_link_refits_it_and_seats_it_until_the_link_is_replaced(client):
    first = Battle(client).won_by().order("add_side", name="Corsairs", fleet="terra-boarding/2")
    referee, page, phone = first.browser("referee"), page_of(first), TestClient(client.app)
    link = link_on(referee.get(f"{page}/share", params={"link": "side:corsairs"}))
    assert "Refit" in phone.post("/join", data={"code": f"http://club{link}"}).text
    assert phone.get(f"{page}/refit/union").status_code == 403
    first.next(sides=["corsairs", "union"], options={"sheets": "closed"})
    assert "11 of 11" in phone.get(f"{page}/battles/2").text  # Red Tithe's closed sheet.
    onlooker = TestClient(client.app)
    onlooker.get(old := link_on(referee.get(f"{page}/share")))
    referee.post(f"{page}/share", data={"link": "spectator"})
    assert (onlooker.get(page).status_code, onlooker.get(old).status_code) == (404, 404)


def test_a_campaign_is_on_the_home_page_and_moves_with_a_browsers_belongings(client):
    first = Battle(client).won_by()
    old, new = first.browser("referee"), TestClient(client.app)
    old.post(f"/games/{first.made['id']}/campaign")
    page = page_of(first)
    for deed in ("bin", "erase"):
        old.post(f"/past/{first.made['id']}", data={"do": deed})
    home = new.post(re.search(r"/browser/[\w-]+", old.post("/browser").text)[0]).text
    assert "In 1 campaign: Picket at Tannis Gap campaign" in home
    assert f'href="{page}"' in home
    assert new.post(f"{page}/delete").status_code == 200
    assert old.get(page).status_code == 404


@pytest.mark.parametrize(("scenario", "own", "_"), GAMES)
def test_a_player_cannot_bring_free_ships_to_a_later_battle(client, scenario, own, _):
    first = Battle(client, scenario).won_by().begun()
    referee, player = first.browser("referee"), first.browser(own)
    sides = list(first.made["tokens"]["seats"])
    game = referee.post(f"{page_of(first)}/next", data={"side": sides}).url.path
    assert "Bring a fleet" not in player.get(game).text
    refused = player.get(f"{game}/bring")
    assert (refused.status_code, "buy ships in the refit" in refused.text) == (403, True)
    assert referee.get(f"{game}/bring").status_code == 200

    store = client.app.state.store
    frigate = SHIPYARDS[first.campaign()["ruleset"]].catalogue["frigate"]
    gift = {"name": "Gift", "design": frigate.model_dump(mode="json", exclude_defaults=True)}
    seat = store.access.room(game.split("/")[-1]).link_for(seat_viewer(own))
    with pytest.raises(Forbidden, match="buy ships in the refit"):
        store.command(seat, "k", {"type": "bring_fleet", "seat": own, "ships": [gift]})


def test_a_page_that_asks_again_gets_nothing_until_what_it_shows_has_changed(client):
    first = Battle(client).correct("Steadfast", hull_left=5).won_by().begun()
    page, referee, league = page_of(first), first.browser("referee"), first.browser("league")
    watching = [(referee, page), (referee, f"{page}/next"), (league, page)]
    shown = [re.search(r'data-shown="(\w+)"', who.get(url).text)[1] for who, url in watching]

    def answers():
        asked = zip(watching, shown, strict=True)
        return [who.get(url, params={"shown": s}).status_code for (who, url), s in asked]

    assert answers() == [204, 204, 204]
    assert "+0" not in league.get(page).text
    first.order("spend", side="union")
    assert answers() == [200, 200, 204]
    first.do("reopen")
    assert answers() == [200, 200, 200]


def set_up_next(first, scenario=""):
    """As a browser does, so that it waits in set-up. Gives its id, and a way to send commands."""
    form = {"side": list(first.made["tokens"]["seats"]), "scenario": scenario}
    game = (
        first.browser("referee").post(f"{page_of(first)}/next", data=form).url.path.split("/")[-1]
    )
    store = first.client.app.state.store
    link = store.access.room(game).link_for(REFEREE)
    return game, lambda kind, **more: store.command(link, kind, {"type": kind, **more})


def test_a_new_ship_is_a_secret_for_as_long_as_it_can_be_hidden_unseen(client):
    first = Battle(client).won_by().order("overrule", side="union", unlimited=True)
    first.order("buy", side="union", design="frigate", name="Surprise")
    league, union = first.browser("league"), first.browser("union")
    game, do = set_up_next(first, "terra-boarding")
    pages = (page_of(first), f"/games/{game}?panel=briefing")
    assert "the liner Halcyon’s drive" in league.get(pages[1]).text
    assert ["Surprise" in union.get(page).text for page in pages] == [True, True]
    assert ["Surprise" in league.get(page).text for page in pages] == [False, False]
    do("start", dice="app")
    assert ["Surprise" in league.get(page).text for page in pages] == [True, True]


def test_a_side_that_is_taken_out_in_set_up_earns_nothing(client):
    first = Battle(client).won_by().begun()
    _, do = set_up_next(first)
    do("add_side", name="Pirates"), do("add_unit", seat="side3", design="frigate")
    do("remove_side", side="league"), do("start", dice="app"), do("end_game", winners=["side3"])
    assert [first.refit(side)["budget"] for side in ("union", "league")] == [33 + 33, 33]


def test_the_home_page_lists_a_battle_under_way_before_its_campaign(client):
    first = Battle(client).won_by().begun()
    player = first.browser("union")
    game, _ = set_up_next(first)
    player.get(page_of(first))
    home = player.get("/").text
    assert home.index(f'href="/games/{game}"') < home.index(f'href="{page_of(first)}"')
