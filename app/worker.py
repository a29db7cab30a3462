"""A second process for long sums. A thread would share the interpreter lock with live games."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from typing import TypeVar

Q = TypeVar("Q")
A = TypeVar("A")

MOST_WAITING = 8
"""Each of these holds one of the server's threads, and games need the rest."""
NICENESS = 5
"""Sharing a core with the server, it gets a quarter."""


class Unavailable(Exception):
    """Carries one sentence. The same question can be asked again."""


class Worker:
    """It starts when first asked, and again if it has died."""

    def __init__(self, name: str = "The worker") -> None:
        self._name = name
        """What its refusals call it."""
        self._places = threading.Semaphore(MOST_WAITING)
        self._lock = threading.RLock()
        self._pool: ProcessPoolExecutor | None = None
        self._open = ExitStack()

    def ask(self, function: Callable[[Q], A], question: Q, seconds: float | None = None) -> A:
        """Blocks until it has the answer, without holding the interpreter lock."""
        if not self._places.acquire(blocking=False):
            raise Unavailable(
                f"{self._name} is busy with other people’s sums. Try again in a moment."
            )
        try:
            return self._submit(function, question).result(seconds)
        except TimeoutError as error:
            self.stop()
            raise Unavailable("That took too long to work out.") from error
        except (BrokenExecutor, CancelledError, OSError) as error:
            stopped = f"{self._name}’s process stopped before it answered. Try again."
            raise Unavailable(stopped) from error
        finally:
            self._places.release()

    def _submit(self, function: Callable[[Q], A], question: Q) -> Future[A]:
        with self._lock:
            with suppress(BrokenExecutor):
                if self._pool:
                    return self._pool.submit(_at_low_priority, function, question)
            self.stop()
            context = multiprocessing.get_context("spawn")
            theirs, ours = context.Pipe(duplex=False)
            pool = ProcessPoolExecutor(1, context, initializer=_begin, initargs=(theirs,))
            self._pool = self._open.enter_context(pool)
            self._open.callback(ours.close)
            return pool.submit(_at_low_priority, function, question)

    def stop(self) -> None:
        """Turns away all who are waiting, or their threads would keep the server from stopping."""
        with self._lock:
            self._open.close()
            self._pool = None


def _begin(server: Connection) -> None:
    """A pool would finish its sum before stopping, and would outlive a server that is killed.

    So its process ends itself as soon as the server's end of this pipe closes.
    """

    def end_with_the_server() -> None:
        wait([server])
        os._exit(0)

    threading.Thread(target=end_with_the_server, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches us too, and wants no traceback.


def _at_low_priority(function: Callable[[Q], A], question: Q) -> A:
    """Its priority drops only once it has loaded, which on a busy machine would take a minute."""
    if sys.platform != "win32":
        os.nice(max(0, NICENESS - os.nice(0)))
    return function(question)
