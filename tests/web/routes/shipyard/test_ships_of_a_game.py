"""Ships that are brought to a game, printed from it, and kept after it."""

import re

import pytest

from app.engine.core.commands import Command
from app.rulesets import RULESETS
from tests.fleets.ship_files import SQUADRON, built
from tests.support.api_game import ApiGame
from tests.web.routes.shipyard.visiting import Page, Visitor


def joined(app, game, who):
    (browser := Visitor(app)).get(f"/join/{game.tokens[who]}")
    return browser


def test_a_player_brings_the_ticked_ships_of_a_file_once(app, visitor, store):
    game_id = visitor.post("/games", data={"scenario": "terra-skirmish"}).url.path.split("/")[-1]
    link = next(each for each in store.access.room(game_id).links if each.viewer.seat == "league")
    (player := Visitor(app)).get(f"/join/{link.token}")
    url = f"/games/{game_id}/fleet-file"
    assert "Bring a fleet of your own" in player.get(f"/games/{game_id}").text
    assert "Those are Full Thrust ships" in player.offer(built(), url).text
    assert player.offer(SQUADRON, url, seat="union").answer.status_code == 403
    preview = player.offer(SQUADRON, url)
    for _ in range(2):
        player.post(url, data=preview.fields | {"ship": ["0", "2"], "do": "replace"})
    game = store.open(game_id)
    assert [u.name for u in game.state.units.values() if u.seat == "league"] == [
        "Écuyer",
        "Hornets",
    ]
    assert game.version == 1


@pytest.mark.parametrize("play", ["guided", "sheets"])
def test_survivors_are_kept_with_their_damage_and_can_be_repaired(app, visitor, play):
    game = ApiGame(visitor, "ft-boarding", play=play)
    game.do("correct_unit", unit="u5", hull_left=20)
    game.do("correct_unit", unit="u6", hull_left=0)
    game.do("end_game", winners=["patrol"])
    player, url = joined(app, game, "reavers"), f"/games/{game.made['id']}"
    assert player.get(url).text.count("Keep the survivors") == 1
    page = Page(player.post(f"{url}/survivors", data={"side": "reavers"}))
    damage = [(s.name, s.damage and s.damage.hull_lost) for s in player.document(page).ships]
    assert damage == [("Gallows", 4), ("Burr", None)]
    repaired = player.tap(player.tap(page, "clear ships.0.damage"), "save")
    assert player.document(repaired).ships[0].damage is None


def test_layers_of_armour_are_printed_and_kept_by_the_survivors(app, visitor):
    game = ApiGame(visitor, "ft-boarding")
    game.do("correct_armour", unit="u5", layer=1, boxes=5, regrowing=2, left=3, dead=1)
    game.do("correct_armour", unit="u5", layer=2, boxes=3, left=0)
    game.do("end_game", winners=["patrol"])
    player, url = joined(app, game, "reavers"), f"/games/{game.made['id']}"
    printed = player.get(f"{url}/print", params={"damage": "present"}).text
    assert "0 of 3 outer armour, 3 of 5 inner armour" in printed
    page = Page(player.post(f"{url}/survivors", data={"side": "reavers"}))
    kept = player.document(page).ships[0]
    assert [(layer.boxes, layer.regrowing) for layer in kept.design.layers] == [(5, 2), (3, 0)]
    assert [(w.lost, w.healing, w.dead) for w in kept.damage.layers] == [(2, 1, 1), (3, 0, 0)]


@pytest.mark.parametrize("scenario", ["terra-boarding", "ft-boarding"])
def test_a_viewer_prints_only_the_sheets_that_they_can_see_clean_or_damaged(app, visitor, scenario):
    game = ApiGame(visitor, scenario, sheets="closed")
    game.do("correct_unit", unit="u1", hull_left=5)
    url, player = f"/games/{game.made['id']}/print", joined(app, game, "patrol")
    present, clean = (player.get(url, params={"damage": d}).text for d in ("present", "clean"))
    assert [page.count('class="ship-sheet') for page in (present, clean)] == [4, 4]
    assert [bool(re.search(r'class="[\w -]*lost', page)) for page in (present, clean)] == [
        True,
        False,
    ]
    assert "no sheets here" in joined(app, game, "spectator").get(url).text


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_the_tools_ask_for_all_that_a_ship_on_paper_can_have(visitor, ruleset):
    url = visitor.post("/games", data={"scenario": next(iter(ruleset.scenarios))}).url.path
    tools = visitor.get(f"{url}?panel=tools").text
    asked = set(re.findall(r'id="paper-\w+" name="f\.(\w+)"', tools))
    fields = ruleset.commands["add_paper_target"].model_fields
    assert asked == fields.keys() - {"seat", *Command.model_fields}
