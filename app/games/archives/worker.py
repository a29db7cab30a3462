"""Checking an archive in a process of its own, which cannot take a server's memory or its time.

The process reads the archive on its standard input, and writes pickled parts to its standard
output. It ends at its next part if the server has gone.
"""

import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from typing import IO

from app.engine.core.refusals import Malformed
from app.games.archives.rows import Ending, Parts, parts_of
from app.games.archives.schema import unreadable

MOST_MEMORY_BYTES = 220_000_000
_STOPPED = (
    "Checking it took more memory than a server can spare, or was stopped. "
    "Take it in with `starboard import`, on the server’s machine."
)


def parts_from_worker(file: IO[bytes], game_id: str) -> Parts:
    descriptor = file.fileno()  # This moves a spooled file to the disk.
    file.flush()
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, game_id, str(MOST_MEMORY_BYTES)],
        stdin=descriptor,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # A traceback would quote the archive's secrets.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    ) as process:
        assert process.stdout
        try:
            part = None
            while not isinstance(part, Ending):
                if isinstance(part := pickle.load(process.stdout), Exception):
                    raise part
                yield part
        except (EOFError, pickle.UnpicklingError, MemoryError):
            raise unreadable(_STOPPED) from None
        finally:
            process.kill()


def _main(game_id: str, most_bytes: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server hears Ctrl-C too, and says why.
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (int(most_bytes), int(most_bytes)))
    out = sys.stdout.buffer
    try:
        for part in parts_of(sys.stdin.buffer, game_id):
            pickle.dump(part, out)
            out.flush()
    except (Malformed, MemoryError) as error:
        pickle.dump(error, out)
    except Exception as error:
        pickle.dump(RuntimeError(f"Checking an archive raised {type(error).__name__}."), out)


if __name__ == "__main__":
    _main(*sys.argv[1:])
