"""The shipyard's pages, worked as a browser would work them."""

import re
from html.parser import HTMLParser
from random import Random

import pytest
from fastapi.testclient import TestClient

from app.engine.core.commands import Command
from app.engine.shipyard.staging import stage
from app.fleets import library
from app.fleets.files import read_by_game
from app.rulesets import RULESETS
from tests.fleets.ship_files import SQUADRON, as_bytes, built, read
from tests.rulesets.test_ways_to_win import CONVOY, RELAY, SINK_TWO, written
from tests.support.api_game import ApiGame

TICKED = ("checkbox", "radio")


class Page(HTMLParser):
    """The fields that a page's form would send, and its buttons."""

    def __init__(self, answer):
        super().__init__()
        self.answer, self.text = answer, answer.text
        self.fields, self.actions, self._open = {}, [], None
        self.feed(self.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag == "input" and name and (given.get("type") not in TICKED or "checked" in given):
            self.fields.setdefault(name, []).append(given.get("value") or "")
        elif tag in ("select", "textarea"):
            self._open, self.fields[name] = (tag, name), []
        elif tag == "option" and ("selected" in given or not self.fields[self._open[1]]):
            self.fields[self._open[1]] = [given["value"]]
        elif tag == "button" and name == "do":
            self.actions.append(given["value"])

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.fields[self._open[1]], self._open = [data.removeprefix("\n")], None


class Visitor(TestClient):
    def open(self, url):
        return Page(self.get(url))

    def tap(self, page, do, **typed):
        typed = {name.replace("__", "."): value for name, value in typed.items()}
        fields = page.fields | typed | {"do": do}
        return Page(self.post("/shipyard/draft", data=fields, headers={"HX-Request": "true"}))

    def offer(self, written, url="/shipyard/fleet-file", **fields):
        file = {"file": ("ships.txt", as_bytes(written))}
        return Page(self.post(url, data={"ruleset": "full-thrust"} | fields, files=file))

    def keep(self, written):
        return Page(self.post("/shipyard/fleet-file", data=self.offer(written).fields))

    def document(self, page):
        return read(self.get(f"/shipyard/papers/{page.fields['paper'][0]}/file").content).documents[
            0
        ]

    def holdings(self, ruleset="full-thrust"):
        answer = self.get(f"/shipyard/everything/{ruleset}")
        files = read_by_game(answer.content) if answer.status_code == 200 else []
        return [d for file in files if file.shipyard.ruleset == ruleset for d in file.documents]


@pytest.fixture
def visitor(app):
    with Visitor(app) as client:
        yield client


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


def test_opening_and_saving_changes_nothing(visitor):
    for document_id, shipyard, document, _ in library.built_in().values():
        if "fleet-action" not in document_id:
            saved = visitor.document(
                visitor.tap(visitor.open(f"/shipyard/papers/{document_id}"), "save")
            )
            if document.kind == "scenario":
                saved, document = (stage(shipyard, plan, "") for plan in (saved, document))
            assert saved == document


def test_a_changed_design_refits_fleets_and_never_a_game(visitor, store):
    design = visitor.tap(visitor.open("/shipyard/new?ruleset=full-thrust&kind=design"), "save")
    plan = visitor.open(
        f"/shipyard/new?ruleset=full-thrust&kind=scenario&using={design.fields['paper'][0]}"
    )
    plan = visitor.tap(plan, "save")
    game_id = visitor.post(f"/shipyard/papers/{plan.fields['paper'][0]}/play").url.path.split("/")[
        -1
    ]
    assert "refitted in 1 fleet or scenario" in visitor.tap(design, "save", f__hull="20").text
    assert visitor.document(plan).ships[0].design.hull == 20
    assert store.open(game_id).state.units["u1"].hull == 12


def test_an_illegal_design_warns_and_is_saved_but_an_unreadable_one_keeps_what_was_typed(visitor):
    new = visitor.open("/shipyard/new?ruleset=full-thrust&kind=design")
    refused = visitor.tap(new, "save", f__mass="forty", f__design="Moth")
    assert "Not saved. Mass must be a whole number, not “forty”." in refused.text
    assert (refused.fields["f.design"], refused.fields["f.mass"], visitor.holdings()) == (
        ["Moth"],
        ["forty"],
        [],
    )
    assert "overweight" in visitor.tap(refused, "save", f__mass="10").text
    assert visitor.holdings()[0].design.mass == 10


def test_waiting_taps_name_rows_as_they_were_on_the_screen(visitor):
    page = visitor.open("/shipyard/new?ruleset=full-thrust&kind=fleet")
    page = visitor.tap(page, ["add ships full-thrust-frigate"] * 3)
    taps = ['type ships.1.name "B"', "remove ships.0", "remove ships.0", "copy ships.0"]
    taps += ["copy ships.1", 'type ships.2.name "C"', 'type ships.2.objectives.0 "Plans"', "save"]
    for _ in range(2):
        ships = visitor.document(visitor.tap(page, taps)).ships
        assert [(s.name, s.objectives) for s in ships] == [
            ("B", ()),
            ("B 2", ()),
            ("C", ("Plans",)),
        ]


def test_a_save_that_arrives_late_does_not_undo_a_later_one(visitor):
    page = visitor.open("/shipyard/new?ruleset=full-thrust&kind=design")
    visitor.tap(page, ["save tab 1", "step hull 1 1", "save tab 2"])
    visitor.tap(page, ["save tab 1"])
    assert visitor.document(page).design.hull == 13
    visitor.tap(page, ["save another-tab 1"])
    assert visitor.document(page).design.hull == 12


@pytest.mark.parametrize(
    "do",
    [
        "type hull {",
        "type hull []",
        'type parts "x"',
        "step parts 1 1",
        "copy hull",
        "clear parts.0",
    ],
)
def test_an_edit_that_makes_no_sense_is_refused_and_the_rest_are_made(visitor, do):
    page = visitor.open("/shipyard/new?ruleset=full-thrust&kind=design")
    page = visitor.tap(page, [do, "step hull -1 1", "save"])
    assert "cannot be read" in page.text
    assert visitor.document(page).design.hull == 11


def test_an_editor_limits_its_waiting_taps_and_its_rows(visitor, monkeypatch):
    page = visitor.open("/shipyard/new?ruleset=sword-of-terra&kind=design")
    assert visitor.tap(page, ["step thrust 1 0"] * 501).answer.status_code == 422
    monkeypatch.setattr("app.fleets.drafts.edits.MOST_ROWS", 2)
    full = visitor.tap(page, ["add systems"] * 3)
    assert "at most 2 rows" in full.text
    assert [name for name in full.fields if "systems" in name] == [
        f"f.systems.{n}.name" for n in (0, 1)
    ]


def test_removing_a_ship_removes_the_way_to_win_that_names_it(visitor):
    page = visitor.tap(
        visitor.open("/shipyard/papers/terra-boarding"), "remove sides.1.seats.0.ships.0"
    )
    assert [win.goal for win in visitor.document(visitor.tap(page, "save")).sides[0].wins] == [
        "last_side",
        "otherwise",
    ]


@pytest.mark.parametrize(
    "document_id",
    [
        "full-thrust-assault-ship",
        "sword-of-terra-destroyer",
        "terra-boarding",
        "ft-boarding",
        "ft-convoy",
    ],
)
def test_no_run_of_taps_and_typing_breaks_an_editor(visitor, document_id):
    random, page = Random(document_id), visitor.open(f"/shipyard/papers/{document_id}")
    for _ in range(25):
        name = random.choice([*page.fields, "f.parts.9", "f.sides.0", "f.a.b[]"])
        typed = {name: random.choice(["", "x", "-1", "3", "1e99", "<b>", "bridge"])}
        after = visitor.tap(
            page, random.choice([*page.actions, "remove parts", "add x y"]), **typed
        )
        assert after.answer.status_code in (200, 422)
        page = after if after.answer.status_code == 200 and random.random() < 0.5 else page


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_editor_keeps_every_way_to_win_and_every_reinforcement(visitor, ruleset):
    ways = [CONVOY | {"ftl": False}, RELAY | {"points": 5}, {"goal": "break", "share": 30}]
    due = {"hidden": True, "due": {"round": 3, "after": "Kite", "delay": 2, "edge": "west"}}
    page = visitor.keep(written(ways, [SINK_TWO], {"Owl": due}, plays_on=True, ruleset=ruleset))
    before, after = visitor.document(page), visitor.document(visitor.tap(page, "save"))
    assert before.plays_on
    shipyard = RULESETS[ruleset].shipyard
    assert stage(shipyard, after, "") == stage(shipyard, before, "")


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
