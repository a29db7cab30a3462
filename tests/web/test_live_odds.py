"""Odds at the point of decision: there, right, and made only from what the viewer may see."""

import re

import pytest

from app.engine.core.position import SPECTATOR, Viewer
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.combat.fire import Fire as FireBeams
from app.rulesets.full_thrust.odds import boarding_prospects
from app.rulesets.full_thrust.odds import live as ft_odds
from app.rulesets.full_thrust.state.used import Guard
from app.rulesets.sword_of_terra.combat.fire import Fire
from app.rulesets.sword_of_terra.odds import live as terra_odds
from tests.lab.reading import seated, stored
from tests.rulesets.full_thrust.story import (
    PDS,
    SCREEN,
    TELEPORTER,
    Story,
    beam,
    duel,
    hangar,
    part,
    ship,
)
from tests.rulesets.sword_of_terra import story as terra

AT_KITE = {"unit": "Heron", "target": "Kite"}


def terra_kite(secret):
    return terra.ship(
        **{"marines": 1, "target_number": 3, "armor_side": 2} if secret else {"marines": 4}
    )


def thrust_kite(secret, **parts):
    more = {"armour": 3, "p": PDS, "q": PDS, "s": SCREEN} if secret else {}
    return ship(hull=4, crew=3, **more, **parts)


def terra_fire(secret):
    return terra.duel(terra.ship(terra.gun(count=2)), terra_kite(secret)), {"facing": "side"}


def terra_launch(secret):
    return terra.duel(terra.ship(terra.rack()), terra_kite(secret)), {}


def terra_missions(secret):
    return terra.duel(terra.ship(marines=6), terra_kite(secret), boarding="missions"), {
        "tab": "board"
    }


def terra_point_defence(secret):
    story = terra.duel(terra.ship(), terra.ship(terra.rack(salvo_target=2 if secret else 7)))
    story.do("done", side="blue").launch("Kite", "Heron").end_round().to_attack("fore")
    return story, {"target": next(iter(story.state.salvos))}


def beams(secret):
    return duel(ship(a=beam(1)), thrust_kite(secret)).to("fire"), {}


def shuttles(secret):
    return duel(ship(marines=4, h=hangar("shuttle")), thrust_kite(secret)).launch(
        "Heron", marines=4
    ).to("allocate"), {"unit": "Herona"}


def crossing(secret):
    return duel(ship(marines=4), thrust_kite(secret, drive=None, firecon=None)).to("allocate"), {
        "from": "Heron",
        "to": "Kite",
    }


def point_defence(secret):
    story = duel(ship(p=PDS), ship(marines=6, r=part("rack", boarding=True))).to("salvos")
    return story.do("launch", unit="Kite", weapon="r", marines=1 if secret else 6).to(
        "defence", "Heron"
    ), {}


DECISIONS = {
    # Each gun hits on 5 and damages on 5, so does 0.6 × 0.6 of a Hull Point.
    terra_fire: "84% to hit, and 1.2 hits on average "
    "Struck Damaged Hull lost Effect Killed Side 59% 0.7 0% 0%",
    terra_launch: "Fore 88% 1.5 0% 0% Side 97% 2.1 0% 0% Aft >99% 2.7 0% 0%",
    terra_missions: "Party 1 2 3 4 5 6 Capture 0% 0% 10% 20% 30% 40% Sabotage 10% 20%",
    terra_point_defence: "2.5 missiles left on average, and 0% to stop them all",
    beams: "Any damage 50% On average 0.8 Threshold 47% Kill 3%",
    shuttles: "4.0 BFs land · none 0%",
    crossing: "Held 19% Both lost 19% Taken 62%",
    # A d6 locks on, and a beam die kills none half the time, and one a third of it.
    point_defence: "2.8 BFs land · none 13%",
}


@pytest.fixture
def look(client, store):
    def page(story, picks, who="blue", **switches):
        game = stored(store, story.ruleset, story.state.but(**switches))
        at = f"{story.state.round}.{story.state.step}"
        return seated(client, store, game, who).read(at=at, **AT_KITE | picks)

    return page


@pytest.mark.parametrize("decision", DECISIONS, ids=lambda each: each.__name__)
def test_odds_are_shown_unless_they_are_off_or_would_give_away_a_closed_sheet(look, decision):
    plain, secret, figures = decision(False), decision(True), DECISIONS[decision]
    assert figures in look(*plain)
    assert figures not in look(*secret)
    assert figures in look(*plain, "referee", sheets="closed")
    assert look(*plain, sheets="closed") == look(*secret, sheets="closed")
    assert not re.search(r"\d%", look(*plain, odds=False))


def test_a_hidden_ship_gives_no_odds_and_alters_none(look):
    def attacked(guard):
        escort = ship(p=PDS, a=part("adfc"))
        story = Story(
            blue={"Heron": ship(p=PDS), "Tern": escort}, red={"Kite": ship(r=part("rack"))}
        )
        story.to("salvos").do("launch", unit="Kite", weapon="r").to("defence", "Heron")
        (salvo,) = story.state.salvos.values()
        tern = story["Tern"].but(hidden=True, used=story["Tern"].used.but(guard={salvo.id: guard}))
        return story.state.with_piece(tern), salvo

    red = Viewer(role="seat", seat="red")
    (idle, salvo), (covering, _) = attacked(Guard()), attacked(Guard(pds=1))
    arriving = ft_odds.after_point_defence
    assert arriving(idle, red, salvo) == arriving(covering, red, salvo)
    assert ft_odds.volley(idle, red, FireBeams(unit="Kite", target="Tern")) is None
    story = terra.duel().do("hide", unit="Kite")
    command = Fire(**AT_KITE, shots=[{"weapon": "w1"}])
    assert terra_odds.volley(story.state, red, command)
    assert terra_odds.volley(story.state, SPECTATOR, command) is None


def test_a_secret_order_alters_no_odds():
    seen = []
    for launch in ([], [{"group": "Kitea", "marines": 3}]):
        story = duel(ship(), ship(marines=3, h=hangar("shuttle"))).put("Kite", "blue", marines=4)
        story.do("order", unit="Kite", launch=launch)
        seen.append(
            boarding_prospects.fight(story.state, Viewer(role="seat", seat="blue"), "Kite", 0)
        )
    assert seen[0] == seen[1] is not None


def boarded(client, store, who="referee", boarders=5, crew=5, **switches):
    systems = {f"s{n}": PDS for n in range(7)}
    story = duel(ship(), ship(crew=crew, drive=None, firecon=None, **systems))
    story.put("Kite", "blue", marines=boarders).to("fights")
    return seated(client, store, stored(store, story.ruleset, story.state.but(**switches)), who)


def test_the_defender_sees_the_odds_move_as_it_picks_systems(client, store):
    page = boarded(client, store)
    assert "5 defenders against 5 boarders giving up its 7 systems" in page.read()
    assert "97% of at least 1 casualty, and 4.0 on average" in page.do("fight", unit="Kite")
    page.answer([4, 1, 1, 1, 1], [4, 4, 4, 4, 1])
    at, picked = "1.fights", f"picked.{page.question}"
    assert "That leaves 1 defender against 4 boarders" in page.read(at=at)
    # This is the rules' own example: 4 against 3, with 5 systems.
    shown = page.read(at=at, **{picked: "s0,s1"})
    assert "3 defenders against 4 boarders giving up its 5 systems" in shown
    assert "Held 59% Both lost 9% Taken 32%" in shown
    shown = page.read(at=at, **{picked: "bridge"})
    assert "3 defenders against 4 boarders giving up its 7" in shown


def test_boarders_can_count_heads_but_not_a_closed_sheets_systems(client, store):
    page = boarded(client, store, sheets="closed")
    state = store.open(page.url.rpartition("/")[2]).state
    fight = boarding_prospects.fight
    assert fight(state, Viewer(role="seat", seat="blue"), "Kite", 0).fight[:3] == (5, 5, None)
    assert fight(state, Viewer(role="seat", seat="red"), "Kite", 0).fight[:3] == (5, 5, 7)
    assert fight(state, SPECTATOR, "Kite", 0) is None


def test_a_fight_too_large_to_work_out_while_screens_wait_links_to_the_lab(client, store):
    page = boarded(client, store, boarders=40, crew=40)
    assert "/odds?attackers=40&amp;defenders=40&amp;systems=7" in client.get(page.url).text
    assert "too large a fight" in boarded(client, store, boarders=1, crew=400).read()


def test_the_odds_follow_who_is_picked_to_teleport(client, store):
    story = duel(ship(marines=4, t=TELEPORTER), thrust_kite(False, drive=None, firecon=None))
    page = seated(client, store, stored(store, story.ruleset, story.to("fire").state), "blue")
    page.do("teleport", **AT_KITE)
    assert "Held 19% Both lost 19% Taken 62%" in page.answer([6], [6], [1])
    assert "against 1 boarder " in page.read(at="1.fire", **{f"picked.{page.question}": "Heron.1"})


def test_loading_shuttles_shows_what_would_land():
    story = duel(ship(marines=2, h=hangar("shuttle", heavy=True)))
    last_two, shuttling = story["Herona"].but(craft=2), ft_odds.shuttling
    # Against heavy craft, one system kills none on 1 to 4, one on a 5, and both on a 6.
    assert shuttling(story.state, SPECTATOR, last_two, 2)[1] == pytest.approx((9 / 6, 5 / 6))
    assert shuttling(story.state.but(sheets="closed"), SPECTATOR, last_two, 2) is None


def plotted(story, distance):
    """Heron is dead astern of Kite."""
    for name, x in (("Heron", 10), ("Kite", 10 + distance)):
        story.state = story.state.with_unit(story[name].but(place=Place(x=x, y=20, heading=90)))
    story.state = story.state.but(settings=story.state.settings.but(table="plotted"))
    return story


def test_on_the_map_the_odds_are_for_its_range_and_side(look):
    far = plotted(duel(ship(a=beam(3))).to("fire"), 30)
    assert "Any damage 50% On average 0.8" in look(far, {})
    assert "Killed Aft 48% 0.5 0% 0% " in look(plotted(terra.duel(), 5), {})


def test_a_paper_target_gets_no_odds_that_its_own_sheet_would_decide(look):
    for story in (terra.duel(theirs=terra.ship(hull_points=99, threshold=99)), beams(False)[0]):
        story.state = story.state.with_unit(story["Kite"].but(paper=True))
        assert re.search(r"(Hull lost Fore 24% 0.2 Side|On average 0.8 ←)", look(story, {}))
