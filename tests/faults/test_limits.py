"""Each limit holds at its figure, and the manual gives that figure."""

import json
import socket
import sys
from contextlib import ExitStack

import pytest

from app.cli.serving import raise_open_file_limit
from app.games.seats import MOST_BROWSERS
from app.web.http import guard, limits
from app.web.live import stream as streams
from tests.faults.asks import Ask, send
from tests.faults.oddities import nested, written
from tests.support.api_game import ApiGame
from tests.support.game_page import outbox
from tests.test_docs import page


def test_the_manual_gives_each_figure():
    rows = [line for line in page("limits.md").splitlines() if line.startswith("|")]
    for name, figure in {
        "Commands": f"{limits.COMMANDS_PER_MINUTE:,} a minute",
        "New games": f"{limits.NEW_GAMES_PER_HOUR:,} an hour",
        "Wrong join codes": f"{limits.WRONG_GUESSES_PER_MINUTE} a minute",
        "A request's body": f"{guard.MOST_BODY_BYTES // 1000} kB",
        "A request's address": f"{guard.MOST_HEAD_BYTES // 1000} kB",
        "have not ended": f"{guard.MOST_UNFINISHED_HEAD_BYTES // 1000} kB",
        "Browsers": f"{MOST_BROWSERS:,}",
        **{where.split()[-1]: f"{most:,}" for where, most in streams.MOST_STREAMS.items()},
    }.items():
        assert any(name in row and f"| {figure}" in row for row in rows), name


def test_commands_are_limited_by_link_on_the_api_and_the_pages_together(app, client):
    app.state.commands.most, note = 3, {"type": "note", "text": "Again"}
    game, other = ApiGame(client), ApiGame(client)
    tap = client.get(game.made["links"]["referee"]).url.path + "/taps"
    form = {"json": outbox(command=note)}
    answers = [game.send(note), client.post(tap, **form), game.send(note)]
    answers += [game.send(note, key="late"), client.post(tap, **form)]
    assert [each.status_code for each in answers] == [200, 200, 200, 429, 429]
    assert 0 < int(answers[-1].headers["retry-after"]) <= 60
    assert game.view()["version"] == 3
    assert (game.send(note, "union").status_code, other.send(note).status_code) == (403, 200)
    app.state.commands._ends = 0
    assert game.send(note, key="late").json()["version"] == 4


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a thousand open files itself")
def test_a_crowd_of_streams_stops_at_the_limit_and_shuts_nobody_else_out(server):
    raise_open_file_limit()
    game, most = ApiGame(server.client), streams.MOST_STREAMS["through this link"]

    def stream(who):
        return Ask("GET", f"{game.url}/events", headers=game.headers(who)).on_the_wire()

    with ExitStack() as opened:
        address = "127.0.0.1", server.port
        crowd = [
            opened.enter_context(socket.create_connection(address, 30)) for _ in range(most + 9)
        ]
        for each in crowd:
            each.sendall(stream("spectator"))
        assert sorted(each.recv(12)[9:] for each in crowd) == [b"200"] * most + [b"429"] * 9
        assert send(server.port, stream("referee")).status == 200
        assert game.do("initiative")["version"] == 1
    assert any(send(server.port, stream("spectator")).status == 200 for _ in range(1000))


@pytest.mark.parametrize("where", streams.MOST_STREAMS)
def test_each_limit_on_streams_says_which_it_is(client, app, monkeypatch, where):
    monkeypatch.setitem(streams.MOST_STREAMS, where, 0)
    app.state.store.watchers.close()  # Or a stream that was let in would never end.
    answer = ApiGame(client).get("/events")
    assert (answer.status_code, where in answer.json()["detail"]) == (429, True)
    assert not app.state.streams


def test_the_address_and_headers_are_limited_even_if_they_never_end(server):
    def head(size, ending=b"\r\n\r\n"):
        start = b"GET /healthz?a=b HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Padding: "
        return start.ljust(size - len(ending), b"x") + ending

    most = guard.MOST_HEAD_BYTES
    sent = head(most), head(most + 1), head(guard.MOST_UNFINISHED_HEAD_BYTES + 1, b"")
    assert [send(server.port, each).status for each in sent] == [200, 431, 400]
    padded = {"X-Padding": "x" * (most - 1000)}
    assert [server.client.get("/healthz", headers=padded).status_code for _ in range(3)] == [
        200
    ] * 3


def test_a_body_is_limited_whether_or_not_it_says_its_size(server):
    game = ApiGame(server.client)

    def post(size, chunked):
        body = json.dumps({"key": "k", "command": {"type": "initiative"}}).encode().ljust(size)
        headers = game.headers() | {"Content-Type": "application/json"}
        content = iter([body]) if chunked else body
        return server.client.post(f"{game.url}/commands", content=content, headers=headers)

    for chunked in (False, True):
        assert "256 kB at most" in post(guard.MOST_BODY_BYTES + 1, chunked).json()["detail"]
        assert post(guard.MOST_BODY_BYTES, chunked).status_code == 200


@pytest.mark.parametrize("depth", [10, 201, 900, 40_000])
def test_a_command_is_no_deeper_than_its_model(client, depth):
    game = ApiGame(client)
    command = {"type": "settings", "settings": {"turns": nested(depth)}}
    body, kind = written({"key": "k", "command": command}), {"Content-Type": "application/json"}
    called = client.post(f"{game.url}/commands", content=body, headers=game.headers() | kind)
    tap = client.get(game.made["links"]["referee"]).url.path + "/taps"
    tapped = client.post(tap, content=written(outbox(command=command)), headers=kind)
    assert (called.status_code, tapped.status_code, game.view()["version"]) == (422, 422, 0)
