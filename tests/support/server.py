"""A real `starboard serve` process, on loopback, with its own data folder."""

import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx2

from app.storage.database import FILE_NAME

STARBOARD = [sys.executable, "-m", "app"]


class Server:
    def __init__(self, folder: Path, command=STARBOARD, log=None):
        """`log` is a file for its standard error."""
        self._command, self._log = command, log
        self.database = SimpleNamespace(path=folder / FILE_NAME)
        self.port = 0
        self.start()

    def start(self):
        flags = ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        self.process = subprocess.Popen(
            [*self._command, "serve", *flags, "--data", self.database.path.parent],
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )
        self.port = int(re.search(r":(\d+)$", self.process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.client = httpx2.Client(base_url=self.url, trust_env=False, verify=False, timeout=30)
        assert self.client.get("/healthz").status_code == 200

    def kill(self):
        self.client.close()
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
