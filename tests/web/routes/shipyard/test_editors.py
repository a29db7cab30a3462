"""What every editor of the shipyard does with taps, typing and saves."""

from random import Random

import pytest

from app.engine.shipyard.staging import stage
from app.fleets import library
from app.rulesets import RULESETS
from tests.rulesets.scenarios.convoy import CONVOY, RELAY, SINK_TWO, written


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
