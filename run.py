"""Run Starboard from a clone, with nothing installed but Python.

    python3 run.py [FLAGS]        start it; the flags are those of `starboard`
    python3 run.py test [ARGS]    run the tests; the arguments are pytest's
    python3 run.py sweep [ARGS]   play many random games
    python3 run.py bench          measure its speed and size against their targets
    python3 run.py rehearse       play and check every screen in a browser

The first run installs the locked dependencies into .venv. Later runs need no network.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
TASKS = {
    # Browser tests spend much of their time waiting, so this is more than two cores' worth.
    "test": ["-m", "pytest", "--numprocesses", "4", "--dist", "worksteal"],
    "sweep": ["-m", "tests.sweep"],
    "rehearse": ["-m", "tests.rehearsal"],
    "bench": ["-m", "benchmarks"],
}


def succeeds(*command: object, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else None
    try:
        return subprocess.call([str(part) for part in command], stdout=output, stderr=output) == 0
    except OSError:
        return False


def find_pip() -> "list[object]":
    """Make .venv if need be, and give the command of a pip that installs into it."""
    own: list[object] = [PYTHON, "-m", "pip"]
    if succeeds(*own, "--version", quiet=True):
        return own
    if succeeds(sys.executable, "-m", "venv", VENV, quiet=True):
        return own
    # Debian and Ubuntu leave out the part of venv that brings pip, but may have a pip outside.
    outside: list[object] = [sys.executable, "-m", "pip", "--python", PYTHON]
    bare = succeeds(sys.executable, "-m", "venv", "--without-pip", VENV, quiet=True)
    if bare and succeeds(*outside, "--version", quiet=True):
        return outside
    sys.exit(
        f"Python could not make a virtual environment in {VENV}. Check that the folder can be "
        "written to. On Debian or Ubuntu, run: sudo apt install python3-venv"
    )


def install(lock: Path) -> None:
    wanted = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = VENV / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Installing what Starboard needs into .venv. This happens once.", flush=True)
    pip = [*find_pip(), "install", "--quiet", "--disable-pip-version-check"]
    if not (succeeds(*pip, "-r", lock) and succeeds(*pip, "--no-deps", "--editable", ROOT)):
        sys.exit("The installation failed, as shown above. The first run needs the internet.")
    stamp.touch()


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must explain itself to an old Python)
        sys.exit(f"Starboard needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments and arguments[0] in TASKS:
        install(ROOT / "requirements-dev.lock")
        os.chdir(ROOT)
        command = [str(PYTHON), *TASKS[arguments[0]], *arguments[1:]]
    else:
        install(ROOT / "requirements.lock")
        command = [str(PYTHON), "-P", "-m", "app", *arguments]
    if WINDOWS:
        # It has no exec. Ctrl-C reaches both processes, and this one waits for the other to stop.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped. The installation goes on at the next run.")
