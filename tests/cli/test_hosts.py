"""Other people's computers, each stood in for by a mock."""

import io
import mimetypes
import os
import runpy
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import ifaddr
import pytest
from fastapi import FastAPI, Request
from fastapi.testclient import TestClient

from app import network
from app.cli import console, serving
from app.resources import STATIC
from app.settings import Settings
from app.web.application import create_app
from app.web.http.visitors import link_base
from tests.support.api_game import ApiGame
from tests.support.server import STARBOARD, Server
from tests.support.thorough import further

ROOT = Path(__file__).parents[2]

# An adapter is its address, its description, and on Windows its name in the settings.
WIFI = "192.168.1.20/24", "Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi"
HALL_WIFI = "10.20.3.77/16", "Qualcomm Atheros QCA9377", "WLAN"
CABLE = "10.0.0.23/24", "Realtek PCIe GbE Family Controller", "Ethernet"
WSL = "172.22.16.1/20", "Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)"
HYPER_V = "172.17.80.1/20", "Hyper-V Virtual Ethernet Adapter #2", "vEthernet (Default Switch)"
EXTERNAL_SWITCH = "192.168.178.31/24", "Hyper-V Virtual Ethernet Adapter #3", "vEthernet (Outside)"
VIRTUALBOX = "192.168.56.1/24", "VirtualBox Host-Only Ethernet Adapter", "Ethernet 2"
VMWARE = "192.168.40.1/24", "VMware Virtual Ethernet Adapter for VMnet8", "VMnet8"
WIREGUARD = "192.168.9.2/24", "WireGuard Tunnel", "home"
OPENVPN = "192.168.8.6/24", "TAP-Windows Adapter V9", "Local Area Connection"
HOTSPOT = "192.168.137.1/24", "Microsoft Wi-Fi Direct Virtual Adapter", "Local Area Connection* 2"
UNREACHABLE = ("127.0.0.1/8", "lo"), ("169.254.3.3/16", "en1")


@pytest.fixture
def plug_in(monkeypatch):
    def adapter(address, description, name=None):
        (ip, prefix), name = address.split("/"), name or description
        ips = [ifaddr.IP(("fe80::1", 0, 2), 64, name), ifaddr.IP(ip, int(prefix), name)]
        return ifaddr.Adapter(description, description, ips)

    return lambda *all_: monkeypatch.setattr(
        ifaddr, "get_adapters", lambda: [adapter(*each) for each in (*UNREACHABLE, *all_)]
    )


MACHINES = {
    "Windows on Wi-Fi": (WIFI, WSL, HYPER_V, VIRTUALBOX, VMWARE, WIREGUARD, HOTSPOT, CABLE),
    "Windows on a hall's Wi-Fi": (HALL_WIFI, WSL, VIRTUALBOX, HOTSPOT),
    "Windows on a cable": (CABLE, WSL, HYPER_V, VIRTUALBOX, VMWARE, WIREGUARD, OPENVPN),
    "Windows behind Hyper-V's switch": (EXTERNAL_SWITCH, WSL, HYPER_V, VIRTUALBOX),
    "Windows as the hotspot": (HOTSPOT, WSL, VIRTUALBOX),
    "Linux on Wi-Fi": (("192.168.1.20/24", "wlp3s0"), ("10.0.0.2/24", "wg0"), ("10.0.0.9/8", "e0")),
    "Linux on a cable": (
        ("172.20.0.14/16", "enp2s0"),
        ("10.0.0.2/24", "wg0"),
        ("172.17.0.1/16", "docker0"),
        ("192.168.122.1/24", "virbr0"),
    ),
    "WireGuard under any name": (("172.20.0.14/16", "eth0"), ("10.2.0.2/32", "office")),
    "a router's usual range": (("192.168.1.20/24", "eth0"), ("10.2.0.2/24", "office")),
    "a public address": (("131.111.8.40/24", "eth0"), ("172.17.0.1/16", "docker0")),
    "macOS": (("172.20.10.2/28", "en0"), ("10.8.0.2/24", "utun4"), ("10.9.0.1/24", "bridge100")),
}


@pytest.mark.parametrize("adapters", MACHINES.values(), ids=MACHINES)
def test_the_address_that_a_tablet_can_reach_comes_first_and_none_is_left_out(plug_in, adapters):
    plug_in(*reversed(adapters))
    found = [address.host for address in network.local_addresses()]
    hosts = [adapter[0].partition("/")[0] for adapter in adapters]
    assert (found[0], sorted(found)) == (hosts[0], sorted(hosts))


def base_for(settings, host, chosen=""):
    app = FastAPI()
    app.state.settings = settings
    scope = {"type": "http", "app": app, "path": "/", "headers": [(b"host", host.encode())]}
    return link_base(Request(scope), chosen)


def test_a_link_can_take_any_address_of_this_machine_and_no_other(plug_in):
    plug_in(WSL, CABLE, WIFI)
    assert network.link_addresses(Settings()) == [
        ("192.168.1.20", "Wi-Fi"),
        ("10.0.0.23", "Ethernet"),
        ("172.22.16.1", "vEthernet (WSL)"),
    ]
    for used, chosen, base in (
        ("localhost:9000", "", "http://192.168.1.20:9000"),
        ("localhost:9000", "10.0.0.23", "http://10.0.0.23:9000"),
        ("table.test:9000", "10.0.0.23", "http://10.0.0.23:9000"),
        ("localhost:9000", "elsewhere.test", "http://192.168.1.20:9000"),
        ("table.test:9000", "elsewhere.test", "http://table.test:9000"),
    ):
        assert base_for(Settings(), used, chosen) == base


def test_a_flag_that_names_the_address_leaves_no_choice(plug_in):
    plug_in(CABLE, WIFI)
    for settings, base in (
        (Settings(host="127.0.0.1"), "http://localhost:9000"),
        (Settings(public_url="https://games.test"), "https://games.test"),
    ):
        assert network.link_addresses(settings) == []
        assert base_for(settings, "localhost:9000", "10.0.0.23") == base


@pytest.mark.parametrize(("encoding", "square"), [("utf-8", "█"), ("cp1252", "\x1b[7m")])
def test_it_prints_the_wifi_address_first_with_a_qr_code(plug_in, tmp_path, encoding, square):
    plug_in(WSL, WIFI)
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as output:
        console.escape_what_cannot_be_encoded()
        assert serving._announce(Settings(), 8740, tmp_path) == "http://localhost:8740"
    output.seek(0)
    printed = output.read()
    assert "open http://192.168.1.20:8740 or http://172.22.16.1:8740," in printed
    assert printed.count(square) > 50


def test_with_no_network_it_says_that_nobody_can_reach_it(plug_in, tmp_path, capsys):
    plug_in()
    serving._announce(Settings(host="::"), 8740, tmp_path)
    assert "No other device can reach it" in capsys.readouterr().out


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_ipv6_address_includes_the_ipv4_ones_that_are_advertised(monkeypatch):
    create_server = socket.create_server

    def on_loopback(address, **options):
        """An IPv6 socket can have this address only if it takes IPv4 too."""
        return create_server(("::ffff:127.0.0.1", address[1]), **options)

    monkeypatch.setattr(socket, "create_server", on_loopback)
    with serving._listen(Settings(host="::", port=0)) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1]), 5).close()
        assert listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY) == 0


@pytest.fixture
def wrong_registry():
    suffixes = {path.suffix for path in STATIC.rglob("*.*")}
    for suffix in suffixes:
        mimetypes.add_type("text/plain" if suffix == ".js" else "application/x-wrong", suffix)
    yield
    for suffix in suffixes:
        mimetypes.add_type(mimetypes.MimeTypes().guess_type(f"a{suffix}")[0], suffix)


def test_files_have_their_own_types_whatever_the_registry_says(wrong_registry, store):
    client, types = TestClient(create_app(store, Settings())), {}
    for path in STATIC.rglob("*.*"):
        answer = client.get(f"/static/{path.relative_to(STATIC).as_posix()}")
        types[path.suffix] = answer.headers["content-type"].partition(";")[0]
    assert (types[".js"], types[".css"]) == ("text/javascript", "text/css")
    assert "application/x-wrong" not in types.values()


@pytest.mark.parametrize("command", ["recover", further("games")])
def test_output_redirected_on_windows_takes_any_name(client, database, command):
    client.post("/api/v1/games", json={"scenario": "ft-skirmish", "name": "Łódź"})
    done = subprocess.run(
        [*STARBOARD, command, "--data", database.path.parent],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        encoding="cp1252",
        timeout=60,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert r"\u0141ód\u017a" in done.stdout


RUN_PY_ON_WINDOWS = f"""
import os, sys
sys.path.insert(0, {str(ROOT)!r})
import run
os.setsid()
run.WINDOWS, run.PYTHON, run.install = True, sys.executable, lambda lock: None
run.main(sys.argv[1:])
"""


@pytest.mark.skipif(os.name == "nt", reason="a process group stands in for Windows' console")
@pytest.mark.thorough
def test_ctrl_c_through_run_py_on_windows_stops_the_server_quietly(tmp_path):
    command, errors = [sys.executable, "-c", RUN_PY_ON_WINDOWS], tmp_path / "errors"
    with errors.open("w") as log, Server(tmp_path, command, log) as server:
        game = ApiGame(server.client)
        with server.client.stream("GET", f"{game.url}/events", headers=game.headers()) as stream:
            os.killpg(server.process.pid, signal.SIGINT)
            stream.read()  # A cut stream would raise.
        assert server.process.wait(30) == 0
    assert errors.read_text() == ""


def test_ctrl_c_while_run_py_installs_gives_a_sentence(monkeypatch, tmp_path):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    clone = tmp_path / "clone"
    clone.mkdir()
    for name in ("run.py", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, clone)
    monkeypatch.setattr(subprocess, "call", interrupted)
    monkeypatch.setattr(sys, "argv", ["run.py"])
    with pytest.raises(SystemExit, match="Stopped"):
        runpy.run_path(str(clone / "run.py"), run_name="__main__")
