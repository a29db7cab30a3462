import os
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from typer.testing import CliRunner

from app import cli
from app.cli import serving
from tests.support.api_game import ApiGame
from tests.support.server import STARBOARD


def events(response):
    lines = (line.split(": ")[1] for line in response.iter_lines() if line)
    return zip(lines, lines, strict=False)


def test_the_stream_tells_the_version_on_connecting_and_after_a_change_and_beats(shared_server):
    game = ApiGame(shared_server.client)
    with game.client.stream(
        "GET", f"{game.url}/events", headers=game.headers("spectator")
    ) as stream:
        heard = events(stream)
        assert next(heard) == ("changed", "0")
        game.do("initiative")
        assert next(event for event in heard if event[0] == "changed") == ("changed", "1")
        assert list(islice(heard, 1)) == [("heartbeat", "1")]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_open_streams_and_exits_cleanly(own_server):
    game = ApiGame(own_server.client)
    with game.client.stream("GET", f"{game.url}/events", headers=game.headers()) as stream:
        heard = events(stream)
        next(heard)
        own_server.process.send_signal(signal.SIGINT)
        assert all(name == "heartbeat" for name, _ in heard)  # A cut stream would raise.
    assert own_server.process.wait(30) == 0


@pytest.mark.thorough
def test_bad_input_gives_one_message_and_no_traceback(shared_server, tmp_path):
    (tmp_path / "file").touch()
    for flags, words in (
        (["--port", str(shared_server.port)], "Cannot listen"),
        (["--port", "70000"], "Port must be 65535 or less"),
        (["--port", "many"], "valid integer"),
        (["--port", "0", "--data", tmp_path / "file"], "Cannot keep games in"),
    ):
        command = [*STARBOARD, "--host", "127.0.0.1", "--data", tmp_path, *flags]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert (done.returncode > 0, words in done.stderr, "Traceback" in done.stderr) == (
            True,
            True,
            False,
        )


def settings_from(monkeypatch, arguments, **variables):
    served = []
    monkeypatch.setattr(serving, "_serve", served.append)
    assert CliRunner().invoke(cli.cli, arguments, env=variables).exit_code == 0
    return served[0]


def test_it_listens_on_the_local_network_by_default(monkeypatch):
    assert settings_from(monkeypatch, []).host == "0.0.0.0"


@pytest.mark.parametrize("command", [[], ["serve"]])
def test_each_flag_has_a_variable_and_the_flag_wins(monkeypatch, tmp_path, command):
    variables = {"HOST": "127.0.0.2", "PORT": "1", "DATA": str(tmp_path), "NO_BROWSER": "1"}
    variables = {f"STARBOARD_{name}": value for name, value in variables.items()}
    settings = settings_from(monkeypatch, [*command, "--port", "0"], **variables)
    assert dict(settings) == {
        "host": "127.0.0.2",
        "port": 0,
        "data": tmp_path,
        "no_browser": True,
        "public_url": "",
        "passcode": "",
    }


def test_a_passcode_that_would_guard_nothing_is_refused(monkeypatch):
    assert settings_from(monkeypatch, ["--passcode", " sesame "]).passcode == "sesame"
    refused = CliRunner().invoke(cli.cli, ["--passcode", "  "])
    assert (refused.exit_code > 0, "more than spaces" in refused.output) == (True, True)


def test_recover_gives_a_referee_their_games_back(own_server, tmp_path):
    game = ApiGame(own_server.client)
    arguments = [
        "recover",
        "--port",
        str(own_server.port),
        "--data",
        str(own_server.database.path.parent),
    ]
    printed = CliRunner().invoke(cli.cli, arguments, env={"STARBOARD_HOST": "127.0.0.1"}).output
    assert "Picket at Tannis Gap" in printed
    own_server.client.get(printed.split()[-1])
    assert game.made["id"] in own_server.client.get("/").text
    assert CliRunner().invoke(cli.cli, ["recover", "--data", str(tmp_path / "none")]).exit_code == 1


def test_eight_players_in_the_same_instant_each_act_once_or_are_told_why_not(shared_server):
    game = ApiGame(shared_server.client, "terra-fleet-action", seed=1)
    game.do("order_of_play", order=["league"])
    units = {unit["seat"]: unit for unit in game.view()["state"]["units"]}
    together = threading.Barrier(16)

    def move(seat):
        together.wait()
        return game.send({"type": "move", "unit": units[seat]["id"]}, seat, key="the same tap")

    with ThreadPoolExecutor(16) as pool:
        answers = dict(zip([*units] * 2, pool.map(move, [*units] * 2), strict=True))
    moved = [entry["units"][0] for entry in game.get("/log", after=1).json()["entries"]]
    assert sorted(moved) == sorted(unit["id"] for unit in units.values() if unit["side"] == "union")
    for seat, answer in answers.items():
        assert (
            answer.status_code == 200
            if "union" in seat
            else "turn of Union" in answer.json()["detail"]
        )
