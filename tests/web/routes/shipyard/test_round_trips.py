"""Whatever a shipyard or a game accepts can be exported, and that export can be imported."""

import json
from urllib.parse import urlencode

import pytest

from app.engine.core.refusals import Malformed
from app.fleets import exports, library
from app.rulesets import RULESETS
from app.web.http import guard
from tests.fleets.ship_files import SQUADRON, built, read
from tests.support.api_game import ApiGame
from tests.web.routes.shipyard.visiting import Page, Visitor


def fleet(name, ships):
    listed = [{"name": f"Ship {n}", "design": design()} for n in range(ships)]
    heading = {"format": "starboard-fleet", "version": 2, "ruleset": "full-thrust"}
    return heading | {"name": name, "ships": listed}


def design(ruleset="full-thrust"):
    """The built-in one that has the most parts."""
    catalogue = RULESETS[ruleset].shipyard.catalogue
    return max(catalogue, key=lambda key: len(repr(catalogue[key])))


def moved(app, old):
    """To a new browser, by the shipyard page's own button."""
    assert (
        'href="/shipyard/everything/full-thrust"' in old.get("/shipyard?ruleset=full-thrust").text
    )
    (new := Visitor(app)).keep(old.get("/shipyard/everything/full-thrust").content)
    return new


def test_everything_is_every_game_even_from_the_page_of_one_that_is_empty(app):
    (old := Visitor(app)).keep(SQUADRON)
    assert moved(app, old).holdings("sword-of-terra") == old.holdings("sword-of-terra") != []
    old.keep(built())
    new = moved(app, old)
    for ruleset in RULESETS:
        assert new.holdings(ruleset) == old.holdings(ruleset) != []


@pytest.mark.thorough
def test_76_fleets_of_40_ships(app):
    (old := Visitor(app)).keep([fleet(f"Fleet {n}", 40) for n in range(76)])
    assert [len(each.ships) for each in moved(app, old).holdings()] == [40] * 76


def test_a_full_shipyard_fits_another_though_its_fleets_designs_were_deleted(app, monkeypatch):
    monkeypatch.setattr(library, "MOST_DOCUMENTS", 1)
    (old := Visitor(app)).keep(built())
    assert [each.kind for each in moved(app, old).holdings()] == ["fleet"]


def test_a_shipyard_is_measured_in_bytes_as_a_file_is(app, monkeypatch):
    written = fleet("艦" * 60, 0)
    monkeypatch.setattr(library, "MOST_BYTES", len(json.dumps(written, ensure_ascii=False)) + 60)
    assert "would overfill it" in Visitor(app).keep(written).text


def test_an_export_is_not_indented_past_what_can_be_imported(monkeypatch):
    parsed = read(fleet("Flock", 40))
    plain = exports.as_json(parsed.shipyard, parsed.documents, indent=None)
    monkeypatch.setattr(exports, "MOST_BYTES", len(plain))
    assert exports.as_json(parsed.shipyard, parsed.documents) == plain


def test_no_csv_is_written_that_could_not_be_read(app):
    page = (visitor := Visitor(app)).keep(fleet("Empty", 0) | {"ruleset": "sword-of-terra"})
    answer = visitor.get(f"/shipyard/papers/{page.fields['paper'][0]}/file?form=csv")
    assert (answer.status_code, "so export JSON" in answer.text) == (422, True)


def saved(app, game):
    """The game as a scenario, after it has been through its editor, a file and another browser."""
    (referee := Visitor(app)).get(f"/join/{game.tokens['referee']}")
    page = Page(referee.post(f"/games/{game.made['id']}/scenario"))
    assert page.answer.status_code == 200, page.text
    again = referee.tap(page, "save")
    assert (again.answer.status_code, "Not saved" in again.text) == (200, False)
    file = referee.get(f"/shipyard/papers/{page.fields['paper'][0]}/file").content
    return (other := Visitor(app)).document(other.keep(file))


@pytest.mark.thorough
def test_a_game_of_500_ships_is_saved_as_a_scenario(app, client):
    game = ApiGame(client, "ft-boarding")
    state = game.view()["state"]
    (ship,) = read(fleet("One", 1)).documents[0].ships
    room = 500 - sum("hull" in unit for unit in state["units"])
    for count in (200, 200, room - 400):
        for first in range(0, count, 50):
            ships = [ship.model_dump(exclude_defaults=True)] * min(50, count - first)
            game.do("bring_fleet", seat=state["seats"][0]["id"], ships=ships)
    assert len(saved(app, game).ships) == 500


@pytest.mark.parametrize("rating", [0, 12])
def test_a_beam_that_the_referee_rated_beyond_any_design_is_saved(app, client, rating):
    game = ApiGame(client, "ft-boarding")
    fitted = {"unit": "u1", "kind": "beam", "rating": rating, "label": "Odd"}
    assert game.send({"type": "correct_system", **fitted}).status_code == 200
    ship = saved(app, game).ships[0]
    (key,) = (key for key, part in ship.design.parts.items() if part.label == "Odd")
    assert ship.damage.systems[key].rating == rating


def test_a_ship_with_60_objectives_is_saved(app, client):
    game = ApiGame(client, "terra-boarding")
    ship = read(SQUADRON).documents[0].ships[0].model_dump(exclude_defaults=True)
    ship["design"]["objectives"] = [f"Built in {n}" for n in range(30)]
    ship["objectives"] = [f"Carried {n}" for n in range(30)]
    game.do("bring_fleet", seat=game.view()["state"]["seats"][0]["id"], ships=[ship])
    assert max(len(each.objectives) for each in saved(app, game).ships) == 60


@pytest.mark.thorough
def test_a_fleet_with_long_names_can_be_previewed_and_saved_in_its_editor(app):
    written = fleet("Armada", 420)
    for number, ship in enumerate(written["ships"]):
        ship["name"] = f"{'艦' * 56}{number}"
    page = (visitor := Visitor(app)).keep(written)
    assert len(urlencode(page.fields, doseq=True)) > guard.MOST_BODY_BYTES
    assert visitor.post("/shipyard/preview", data=page.fields).status_code == 200
    assert visitor.document(visitor.tap(page, "save", f__name="Renamed")).name == "Renamed"


def test_a_shipyard_that_was_filled_under_a_looser_limit_can_be_edited_and_moved(
    store, monkeypatch
):
    old = read(fleet("艦" * 60, 1))
    (key,) = store.library.add("old", list(old.with_shipyard), with_designs=False)
    monkeypatch.setattr(library, "MOST_BYTES", 100)
    store.library.save("old", old.shipyard, key, old.documents[0].but(name="艦" * 59))
    store.library.merge("old", "new")
    assert [item.document.name for item in store.library.everything("new")] == ["艦" * 59]
    with pytest.raises(Malformed, match="overfill"):
        store.library.save("new", old.shipyard, library.new_id(), old.documents[0])
