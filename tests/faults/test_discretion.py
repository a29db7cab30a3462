"""Every answer has the strict policy, and no secret reaches the console, even in a failure."""

import re
import sys

import pytest

from tests.faults.asks import NOT_HTTP, Ask, send
from tests.support.api_game import ApiGame
from tests.support.server import Server

PASSCODE = "open sesame"
# A server with a bug in it, whose exceptions quote all that the request holds.
BUGGY = """
import asyncio
from app.cli import main
from app.games.access import Access
from app.web import routes

def choke(*secrets):
    try:
        raise KeyError(secrets)
    except KeyError as error:
        error.add_note(repr(secrets))
        raise ExceptionGroup(repr(secrets), [ValueError(secrets)]) from error

async def choke_later(request):
    choke(request.headers)

def admit_command(visit):
    asyncio.ensure_future(choke_later(visit.request))
    choke(visit.request.headers, visit.link)

Access.by_code = Access.by_token = choke
routes.api.admit_command = admit_command
routes.home.admit_new_game = choke
main()
"""


def is_strict(answer):
    (policy,) = answer.headers.get_all("content-security-policy")
    return "default-src 'self'" in policy and not re.search(r"unsafe|\*|https?:|data:", policy)


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (Ask("GET", "/"), 200),
        (Ask("GET", "/static/js/live/taps.js"), 200),
        (Ask("GET", "/static/js/live/taps.js", headers={"If-None-Match": "*"}), 304),
        (Ask("GET", "/past/"), 307),
        (Ask("POST", "/games", form=(("name", "x"),) * 1001), 400),
        (Ask("POST", "/games", headers={"Origin": "null"}), 403),
        (Ask("GET", "/nowhere"), 404),
        (Ask("PUT", "/"), 405),
        (Ask("POST", "/games", headers={"Content-Length": "9999999"}), 413),
        (Ask("GET", "/" + "x" * 64_000), 431),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_every_kind_of_answer_has_the_strict_policy(server, sent, status):
    answer = send(server.port, sent.on_the_wire(), sent.method)
    assert (answer.status, is_strict(answer)) == (status, True)


def test_what_is_not_http_gets_a_bare_400_that_quotes_nothing(server):
    answer = send(server.port, Ask("GET", "/", headers={"Content-Length": "many"}).on_the_wire())
    assert (answer.status, answer.body) == (400, NOT_HTTP)


def test_a_bug_gets_a_sentence_and_a_traceback_that_quotes_no_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("STARBOARD_PASSCODE", PASSCODE)
    console, cookie, code = tmp_path / "console", "c00kie".ljust(43, "x"), "ACD347"
    with console.open("w") as log, Server(tmp_path, [sys.executable, "-c", BUGGY], log) as server:
        server.client.headers["X-Passcode"] = PASSCODE
        game = ApiGame(server.client)
        token, headers = game.tokens["referee"], game.headers() | {"Cookie": f"starboard={cookie}"}
        for ask in (
            Ask("POST", f"{game.url}/commands", json={"key": "k", "command": {}}, headers=headers),
            Ask("GET", f"/join/{token}"),
            Ask("POST", "/join", form=(("code", code),)),
            Ask("POST", "/games", form=(("scenario", "ft-skirmish"), ("passcode", PASSCODE))),
        ):
            answer = send(server.port, ask.on_the_wire())
            assert (answer.status, is_strict(answer)) == (500, True)
            assert b"a fault of its own" in answer.body
        assert game.view()["version"] == 0
    printed = console.read_text()
    assert printed.count("in choke\n") >= 4
    assert ("KeyError" in printed, 'links.py", line' in printed) == (True, True)
    assert not [each for each in (token, cookie, code, PASSCODE) if each[:6] in printed]
