import json
from random import Random

import pytest

from app.games import logs
from app.rulesets.sword_of_terra.reference import REFERENCE
from tests.faults import failing_saves
from tests.support.api_game import ApiGame


def refused(answer, status, words):
    assert (answer.status_code, words in answer.json()["detail"]) == (status, True), answer.text


def test_health(client):
    assert client.get("/healthz").status_code == 200


@pytest.mark.thorough
def test_every_listed_value_of_every_option_makes_a_game(client):
    scenarios = client.get("/api/v1/scenarios").json()
    assert [each["id"] for each in scenarios] == [
        "terra-skirmish",
        "terra-boarding",
        "terra-fleet-action",
        "terra-convoy",
        "ft-skirmish",
        "ft-boarding",
        "ft-fleet-action",
        "ft-first-contact",
        "ft-convoy",
    ]
    assert [each["ruleset"] for each in scenarios] == ["sword-of-terra"] * 4 + ["full-thrust"] * 5
    for scenario in scenarios[:5:4]:
        for name, option in scenario["options"].items():
            assert option["default"] in option["values"]
            for value in option["values"]:
                state = ApiGame(client, scenario["id"], **{name: value}).view()["state"]
                assert (state | state["settings"])[name] == value


def test_a_new_game_is_ready_for_its_first_command(client):
    game = ApiGame(client, "terra-fleet-action")
    assert len(game.made["tokens"]["seats"]) == len(game.made["links"]["seats"]) == 8
    tokens = [token for token in game.tokens.values() if isinstance(token, str)]
    assert (len(set(tokens)), min(map(len, tokens))) == (10, 32)
    view = game.view()
    assert set(view) == {
        "version",
        "round",
        "phase",
        "finished",
        "result",
        "state",
        "questions",
        "offers",
        "requests",
    }
    assert (view["round"], view["phase"], view["finished"], view["result"]) == (
        1,
        "initiative",
        False,
        None,
    )
    assert set(view["state"]["units"][0]) >= {
        "id",
        "name",
        "side",
        "seat",
        "hull_left",
        "destroyed",
    }
    assert [set(offer) for offer in view["offers"]] == [{"label", "kind", "unit", "command"}]
    refused(game.send({"type": "undo"}), 409, "nothing to undo")
    refused(game.send({"type": "redo"}), 409, "nothing to redo")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"scenario": "chess"}, "no scenario “chess”"),
        ({}, "Scenario is missing"),
        ({"options": {"gravity": 1}}, "no option “gravity”"),
        ({"options": {"boarding": "chess"}}, "ratio or missions, not “chess”"),
        ({"options": {"table": "felt"}}, "tape"),
        ({"options": {"dice": ["app"]}}, "app or real"),
        ({"options": {"raid_difficulty": 99}}, "not 99"),
        ({"options": {"edge_limit": True}}, "edge_limit"),
        ({"options": {"effect_8": "x" * 201}}, "200 characters"),
        ({"options": {"seed": {}}}, "seed"),
        ({"name": "x" * 10_000}, "Name is too long"),
    ],
)
def test_a_game_that_cannot_be_made(client, body, words):
    body = {"scenario": "terra-skirmish"} | body if body else body
    refused(client.post("/api/v1/games", json=body), 422, words)


def test_equal_positions_compare_equal_and_show_no_seed(client):
    one, other = ApiGame(client, seed="sesame"), ApiGame(client, seed="sesame")
    assert one.do("initiative") == other.do("initiative")
    everything = one.get().text + one.get("/log").text
    assert not any(
        secret in everything for secret in ("sesame", one.made["id"], one.tokens["referee"])
    )


def test_a_token_is_needed_and_opens_only_its_own_game(client):
    game, other = ApiGame(client), ApiGame(client)
    for path in ("", "/log", "/events"):
        assert client.get(game.url + path).status_code == 401
        assert client.get(game.url + path, headers=other.headers()).status_code == 404
    undo = {"key": "k", "command": {"type": "undo"}}
    assert client.post(f"{game.url}/commands", json=undo).status_code == 401
    assert (
        client.post(f"{game.url}/commands", json=undo, headers=other.headers()).status_code == 404
    )


@pytest.mark.parametrize(
    ("who", "command"),
    [
        ("spectator", {"type": "done", "side": "union"}),
        ("league", {"type": "move", "unit": "u1"}),
        ("league", {"type": "done", "side": "union"}),
        ("league", {"type": "concede", "side": "union"}),
        ("union", {"type": "done"}),
        ("union", {"type": "undo"}),
        ("union", {"type": "move", "unit": "u1", "legs": "99", "overrule": True}),
        ("union", {"type": "correct_unit", "unit": "u1", "marines": 50}),
        ("union", {"type": "end_game", "winners": ["union"]}),
    ],
)
def test_a_command_that_is_not_the_viewers_to_give(client, who, command):
    game = ApiGame(client)
    before = game.do("order_of_play", order=["league"])
    assert game.send(command, who).status_code == 403
    assert game.view() == before


def test_a_question_is_answered_by_its_own_seat(client):
    game = ApiGame(client, dice="real")
    union, league = game.do("initiative")["questions"]
    assert [union[field] for field in ("kind", "seat", "count", "sides")] == [
        "dice",
        "union",
        1,
        10,
    ]
    assert (
        game.send({"type": "answer", "question": union["id"], "dice": [3]}, "league").status_code
        == 403
    )
    game.do("answer", "league", question=league["id"], dice=[3])
    refused(
        game.send({"type": "answer", "question": league["id"], "dice": [9]}), 409, "no longer open"
    )
    assert game.do("answer", "union", question=union["id"], dice=[9])["state"]["turn"] == "league"


@pytest.mark.thorough
def test_the_seats_alone_can_play_a_game_to_its_end(client):
    game, random = ApiGame(client, "terra-boarding", seed=1, dice="real"), Random(1)
    while not game.view("spectator")["finished"]:
        offers = [
            (seat, offer) for seat in ("patrol", "corsairs") for offer in game.view(seat)["offers"]
        ]
        seat, offer = random.choice(offers)
        assert game.send(offer["command"], seat).status_code == 200
        assert game.view("spectator")["offers"] == []
    assert set(game.view()["result"]["winners"]) <= {"patrol", "corsairs"}
    entries = game.get("/log").json()["entries"]
    assert {rule for entry in entries for rule in entry["rules"]} <= set(REFERENCE)
    assert all(entry["text"].isprintable() for entry in entries)
    assert game.do("undo")["finished"] is False


def test_a_request_sent_twice_acts_once(client):
    game = ApiGame(client)
    first = game.send({"type": "initiative"}, key="tap").json()
    again = game.send({"type": "initiative"}, key="tap")
    assert (again.status_code, again.json()) == (200, first)


def test_a_key_belongs_to_one_token_and_a_refusal_does_not_use_it_up(client):
    game = ApiGame(client)
    assert game.send({"type": "undo"}, key="tap").status_code == 409
    assert (
        game.send({"type": "order_of_play", "order": ["league"]}, key="tap").json()["version"] == 1
    )
    assert game.send({"type": "done", "unit": "u1"}, "union", key="tap").json()["version"] == 2


def test_a_double_tap_with_two_keys_cannot_end_two_phases(client):
    game = ApiGame(client)
    all_moved = game.do("order_of_play", order=["league"])["offers"][-1]["command"]
    game.do("note", text="The version rises, and the offer stays good.")
    assert game.send(all_moved).status_code == 200
    assert game.do("done", side="league")["phase"] == "attack"
    refused(game.send(all_moved), 409, "moved on")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ({"type": "answer", "dice": [11]}, "A d10 shows 1 to 10, not 11."),
        ({"type": "board", "unit": "u1", "target": "u5", "marines": -3}, "1 or more, not -3"),
        ({"type": "correct_unit", "unit": "u1", "marines": -3}, "0 or more, not -3"),
        ({"type": "correct_unit", "unit": "u1", "name": "x" * 10_000}, "too long"),
        ({"type": "teleport"}, "no command of type “teleport”"),
        (["undo"], "an object with a type"),
    ],
)
def test_a_malformed_command_is_named_and_changes_nothing(client, command, words):
    game = ApiGame(client, dice="real")
    before = game.do("initiative")
    if "dice" in command:
        command = command | {"question": before["questions"][0]["id"]}
    refused(game.send(command), 422, words)
    assert game.view() == before


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 422),
        (b"{not json", 422),
        (b"\xff\xfe\x00", 422),
        (b"[" * 100_000, 422),
        (b'{"key": "k", "command": ' + b"[" * 900 + b"]" * 900 + b"}", 422),
        (b'{"key": "\\ud800", "command": {"type": "undo"}}', 422),
        (b'{"key": "k", "command": {"type": "note", "text": "\\ud800"}}', 422),
        (b'{"key": "k", "command": {"type": "\\ud800"}}', 422),
        (b'{"key": "k", "command": {"type": "undo", "\\ud800": 1}}', 422),
        (
            b'{"key": "k", "command": {"type": "fire", "unit": "u", "target": "u", "range": NaN}}',
            422,
        ),
        (json.dumps({"key": "k" * 201, "command": {"type": "initiative"}}).encode(), 422),
        (b" " * 300_000, 413),
    ],
    ids=range(12),
)
def test_a_body_that_cannot_be_read(client, body, status):
    game = ApiGame(client)
    headers = game.headers() | {"Content-Type": "application/json"}
    answer = client.post(f"{game.url}/commands", content=body, headers=headers)
    assert (answer.status_code, answer.json()["detail"][-1]) == (status, ".")
    assert game.view()["version"] == 0


def test_a_body_too_large_is_refused_even_with_no_length_given(client):
    chunks = iter([b" " * 100_000] * 3)
    answer = client.post(
        "/api/v1/games", content=chunks, headers={"Content-Type": "application/json"}
    )
    refused(answer, 413, "256 kB")


def test_an_earlier_version_has_no_offers_and_a_later_one_is_not_found(client):
    game = ApiGame(client)
    first = game.view()
    game.do("initiative")
    assert game.view(at=0) == first | {"offers": []}
    assert [game.get(at=at).status_code for at in (2, 10**30, -1)] == [404, 404, 422]


def test_the_log_only_grows_and_marks_what_is_undone(client):
    game = ApiGame(client)
    game.do("note", text="One")
    game.do("undo")

    def log(**params):
        return [
            (e["version"], e["text"], e["undone"])
            for e in game.get("/log", **params).json()["entries"]
        ]

    assert log() == [(1, "Note: One", True), (2, "Undone: Note: One", False)]
    game.do("redo")
    assert log()[0] == (1, "Note: One", False)
    assert log(after=2) == [(3, "Redone: Note: One", False)]


def test_a_page_of_the_log_never_splits_a_version(client, monkeypatch):
    monkeypatch.setattr(logs, "LINES_PER_PAGE", 2)
    game = ApiGame(client)
    game.do("note", text="One")
    game.do("settings", settings={"turns": "unit", "batteries": False, "boarding": "missions"})
    game.do("settings", settings={"turns": "fleet", "batteries": True})
    pages = [game.get("/log", after=after).json() for after in (0, 2)]
    assert [([e["version"] for e in page["entries"]], page["more"]) for page in pages] == [
        ([1, 2, 2, 2], True),
        ([3, 3], False),
    ]


def test_a_save_that_fails_is_no_success(client, database):
    game = ApiGame(client)
    with failing_saves(database):
        refused(game.send({"type": "initiative"}), 503, "not saved")
    assert game.view()["version"] == 0


def test_new_games_are_rate_limited(client, app):
    app.state.new_games.most = 2
    answers = [client.post("/api/v1/games", json={"scenario": "terra-skirmish"}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]


def test_openapi_describes_the_commands(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert "marines" in schemas["Board"]["properties"]
    assert "NextStep" not in schemas
