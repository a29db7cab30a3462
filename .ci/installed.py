"""Installs a wheel, then the last commit by its git URL, outside the checkout, and plays each."""

import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import httpx2

ROOT = Path(__file__).resolve().parent.parent


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


def play(client):
    game = client.post("/api/v1/games", json={"scenario": "terra-skirmish"}).json()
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
    python = folder / "venv/bin/python"
    pip("--python", python, "uninstall", "--quiet", "--yes", "starboard-referee")
    pip("--python", python, "install", source)
    flags = [
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--no-browser",
        "--data",
        tempfile.mkdtemp(dir=folder),
    ]
    command = [python.with_name("starboard"), *flags]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            with httpx2.Client(base_url=url, trust_env=False, timeout=30) as client:
                return play(client)
        finally:
            server.terminate()


with tempfile.TemporaryDirectory() as name:
    outside = Path(name)
    venv.create(outside / "venv", symlinks=True)
    pip(
        "--python",
        outside / "venv/bin/python",
        "install",
        "--no-compile",
        "-r",
        ROOT / "requirements.lock",
    )
    pip("wheel", "--no-deps", "--wheel-dir", outside, ROOT)
    for kind, source in (
        ("wheel", next(outside.glob("*.whl"))),
        ("git URL", f"git+{ROOT.as_uri()}"),
    ):
        print(f"Installed from a {kind}: a game ended after {check(outside, source)} commands.")
