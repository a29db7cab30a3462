"""Installs Starboard outside the checkout, and plays both games: installed.py [PYTHON]

It installs a wheel, and then the last commit by its git URL. Another Python gets only the wheel.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx2

ROOT = Path(__file__).resolve().parent.parent
SCENARIOS = ("terra-skirmish", "ft-skirmish")


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def pip(folder, *arguments):
    run(folder / "venv/bin/python", "-m", "pip", "--quiet", *arguments)


def play(client, scenario):
    game = client.post("/api/v1/games", json={"scenario": scenario}).json()
    page = client.get(game["links"]["referee"], follow_redirects=True).raise_for_status().text
    files = re.findall(r'"(/static/[^"]+)"', page)
    assert any(name.endswith(".css") for name in files)
    for name in files:
        client.get(name).raise_for_status()
    url = f"/api/v1/games/{game['id']}"
    client.headers["Authorization"] = f"Bearer {game['tokens']['referee']}"
    view = client.get(url).json()
    while not view["finished"]:
        body = {"key": str(view["version"]), "command": view["offers"][0]["command"]}
        view = client.post(f"{url}/commands", json=body).raise_for_status().json()
    assert "Reopen the game" in client.get(f"/games/{game['id']}").text
    return view["version"]


def check(folder, source):
    """The dependencies are installed once, and Starboard itself afresh each time."""
    pip(folder, "uninstall", "--quiet", "--yes", "starboard-referee")
    pip(folder, "install", source)
    flags = ["--host", "127.0.0.1", "--port", "0", "--no-browser"]
    command = [folder / "venv/bin/starboard", *flags, "--data", tempfile.mkdtemp(dir=folder)]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            with httpx2.Client(base_url=url, trust_env=False, timeout=30) as client:
                return [play(client, scenario) for scenario in SCENARIOS]
        finally:
            server.terminate()


with tempfile.TemporaryDirectory() as name:
    outside, python = Path(name), sys.argv[1] if sys.argv[1:] else sys.executable
    run(python, "-m", "venv", outside / "venv")
    version = run(outside / "venv/bin/python", "--version")
    pip(outside, "install", "--no-compile", "-r", ROOT / "requirements.lock")
    pip(outside, "wheel", "--no-deps", "--wheel-dir", outside, ROOT)
    sources = {"wheel": next(outside.glob("*.whl")), "git URL": f"git+{ROOT.as_uri()}"}
    if sys.argv[1:]:  # How it is installed does not depend on the Python.
        del sources["git URL"]
    for kind, source in sources.items():
        print(f"{version}, from a {kind}: the games ended after {check(outside, source)} commands.")
