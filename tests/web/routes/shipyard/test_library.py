"""Importing to a browser’s own shipyard, and its limits."""

from app.fleets import library
from tests.fleets.ship_files import SQUADRON, built
from tests.web.routes.shipyard.visiting import Page, Visitor


def test_a_preview_stores_nothing_and_keeping_twice_keeps_once(visitor):
    preview = visitor.offer({"name": "Flock", "ships": [built({"name": "ram"}, points=120)] * 2})
    assert "played by hand: Ram" in preview.text
    assert "104 points here, and the file says 120" in preview.text
    assert visitor.holdings() == []
    for _ in range(2):
        visitor.post("/shipyard/fleet-file", data=preview.fields)
    assert [(p.kind, p.name) for p in visitor.holdings()] == [
        ("fleet", "Flock"),
        ("design", "Sparrow (Sloop)"),
    ]


def test_a_refused_paste_is_still_in_its_box(visitor):
    pasted = SQUADRON.replace(",8,3,6,", ",eight,3,6,")
    page = Page(
        visitor.post("/shipyard/fleet-file", data={"ruleset": "sword-of-terra", "pasted": pasted})
    )
    assert (page.answer.status_code, page.fields["pasted"]) == (422, [pasted])
    assert "Row 2, column Hull Points" in page.text
    assert visitor.holdings("sword-of-terra") == []


def test_a_shipyard_is_one_browsers_own(app, visitor):
    page = visitor.keep(built())
    url, stranger = f"/shipyard/papers/{page.fields['paper'][0]}", Visitor(app)
    assert [stranger.get(url + end).status_code for end in ("", "/file", "/print")] == [404] * 3
    stranger.post(f"{url}/delete")
    stranger.tap(
        stranger.open("/shipyard/new?ruleset=full-thrust&kind=fleet"),
        "save",
        document=page.fields["paper"],
    )
    assert len(visitor.document(page).ships) == 1
    visitor.post(f"{url}/delete")
    assert [document.kind for document in visitor.holdings()] == ["design"]


def test_names_stay_text_in_pages_and_in_file_names(visitor):
    name = '<img src=x>"\r\n/é'
    page = visitor.keep({"name": name, "ships": [built({"name": name}, name=name, notes=name)]})
    url = f"/shipyard/papers/{page.fields['paper'][0]}"
    for each in (page, visitor.open(f"{url}/print"), visitor.open("/shipyard")):
        assert "&lt;img" in each.text
        assert "<img src=x" not in each.text
    assert visitor.get(f"{url}/file").headers["content-disposition"] == (
        "attachment; filename=\"img src x _.json\"; filename*=UTF-8''img%20src%20x%20%C3%A9.json"
    )


def test_a_full_shipyard_and_a_busy_address_are_refused(app, visitor, monkeypatch):
    monkeypatch.setattr(library, "MOST_DOCUMENTS", 2)
    fleets = [{"name": name, "ships": [built()]} for name in ("One", "Two", "Three")]
    assert "would overfill it" in visitor.keep(fleets).text
    assert visitor.holdings() == []
    app.state.saves.most = 2
    assert visitor.offer(built()).answer.status_code == 429
