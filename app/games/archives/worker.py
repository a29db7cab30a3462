"""Checking an upload in a process of its own, which cannot take a server's memory or its time.

The process reads the file on its standard input, and writes pickled parts to its standard
output. It ends at its next part if the server has gone.
"""

import os
import pickle
import pkgutil
import signal
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import IO, TypeVar

from app.engine.core.refusals import Malformed

MOST_MEMORY_BYTES = 220_000_000
MOST_BYTES_CHECKED_IN_A_SERVER = 100_000
"""Starting a process takes a second, and a file this small can do no harm."""
STOPPED = "Checking it took more memory than a server can spare, or was stopped."

Part = TypeVar("Part")
Reader = Callable[[IO[bytes], str], Iterator[Part]]
"""A module's own function of a file, and the id that it is to have."""


def checked(
    read: Reader[Part], file: IO[bytes], new_id: str, if_stopped: Malformed
) -> Generator[Part, None, None]:
    is_small = file.seek(0, os.SEEK_END) <= MOST_BYTES_CHECKED_IN_A_SERVER
    file.seek(0)
    yield from read(file, new_id) if is_small else _from_worker(read, file, new_id, if_stopped)


def _from_worker(
    read: Reader[Part], file: IO[bytes], new_id: str, if_stopped: Malformed
) -> Iterator[Part]:
    descriptor = file.fileno()  # This moves a spooled file to the disk.
    file.flush()
    reader = f"{read.__module__}:{read.__name__}"
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, reader, new_id, str(MOST_MEMORY_BYTES)],
        stdin=descriptor,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # A traceback would quote the file's secrets.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    ) as process:
        assert process.stdout
        try:
            while (part := pickle.load(process.stdout)) is not None:
                if isinstance(part, Exception):
                    raise part
                yield part
        except (EOFError, pickle.UnpicklingError, MemoryError):
            raise if_stopped from None
        finally:
            process.kill()


def _main(reader: str, new_id: str, most_bytes: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server hears Ctrl-C too, and says why.
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (int(most_bytes), int(most_bytes)))
    out = sys.stdout.buffer
    try:
        sys.stdin.buffer.seek(0)
        for part in pkgutil.resolve_name(reader)(sys.stdin.buffer, new_id):
            pickle.dump(part, out)
            out.flush()
        pickle.dump(None, out)
    except (Malformed, MemoryError) as error:
        pickle.dump(error, out)
    except Exception as error:
        pickle.dump(RuntimeError(f"Checking an upload raised {type(error).__name__}."), out)


if __name__ == "__main__":
    _main(*sys.argv[1:])
