"""Space held back in the data folder, since even deleting a game takes some."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

RESERVE_NAME = "starboard.reserve"
RESERVE_BYTES = 6_000_000
"""Enough to take in a `-wal` file, which SQLite lets grow to about 4 MB."""
_CHANGING = threading.RLock()


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def top_up(folder: Path) -> None:
    """It never takes more than half of the space that there is."""
    with _CHANGING, suppress(OSError), (folder / RESERVE_NAME).open("ab") as file:
        held = file.tell()
        wanted = min(RESERVE_BYTES, (held + free_bytes(folder)) // 2)
        file.write(os.urandom(max(wanted - held, 0)))  # A disk may compress zeros to nothing.


@contextmanager
def released(folder: Path) -> Iterator[None]:
    """Gives the reserve up for a while, if the disk is nearly full."""
    needed = False
    with _CHANGING, suppress(OSError):
        if needed := free_bytes(folder) < RESERVE_BYTES:
            (folder / RESERVE_NAME).unlink()
    try:
        yield
    finally:
        if needed:
            top_up(folder)
