"""A second process for long sums. A thread would share the interpreter lock with live games.

It starts when first asked, runs at low priority, and ends when the server's end of its pipe closes.
"""

import atexit
import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

Q = TypeVar("Q")
A = TypeVar("A")

MOST_WAITING = 8
"""Each of these holds one of the server's threads, and games need the rest."""
_START = "import sys; sys.path[:] = sys.argv[1:]; from app.lab.worker import work; work()"


class Unavailable(Exception):
    """Carries one sentence. The same question can be asked again."""


class Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._places = threading.Semaphore(MOST_WAITING)
        self._turn = threading.Lock()
        self._interruptions = 0
        atexit.register(self.stop)

    def ask(self, function: Callable[[Q], A], question: Q) -> A:
        """Blocks until it has the answer, without holding the interpreter lock."""
        if not self._places.acquire(blocking=False):
            raise Unavailable("The lab is busy with other people’s sums. Try again in a moment.")
        interruptions = self._interruptions
        try:
            with self._turn:
                if interruptions != self._interruptions:
                    raise Unavailable("The server is stopping.")
                answer: A = self._exchange((function, question))
                return answer
        finally:
            self._places.release()

    def _exchange(self, asked: object) -> Any:
        try:
            if self._process is None or self._process.poll() is not None:
                self.stop()
                self._process = subprocess.Popen(
                    [sys.executable, "-c", _START, *sys.path],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                )
            to, back = self._process.stdin, self._process.stdout
            assert to is not None
            assert back is not None
            pickle.dump(asked, to)
            to.flush()
            return pickle.load(back)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self.stop()
            raise Unavailable("The lab’s process stopped before it answered. Try again.") from error

    def interrupt(self) -> None:
        """Turns away all who are waiting, or their threads would keep the server from stopping."""
        self._interruptions += 1
        if self._turn.locked() and (process := self._process):
            process.kill()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with contextlib.suppress(OSError), process:  # This closes its pipes, and reaps it.
                pass


def work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches us too, and wants no traceback.
    if sys.platform != "win32":
        os.nice(10)
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            function, question = pickle.load(sys.stdin.buffer)
            pickle.dump(function(question), sys.stdout.buffer)
            sys.stdout.buffer.flush()
