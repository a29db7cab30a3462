"""The lab's second process."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from app import worker
from app.web.routes.lab.asking import WORKER
from tests.lab.reading import words
from tests.support.server import Server


def test_sums_are_done_in_another_process_which_is_replaced_if_it_dies():
    own = worker.Worker()
    where = "__import__('os').getpid()"
    first = own.ask(eval, where)
    with pytest.raises(worker.Unavailable, match="stopped before it answered"):
        own.ask(os._exit, 1)
    assert len({os.getpid(), first, own.ask(eval, where)}) == 3
    own.stop()


def test_stopping_the_server_does_not_wait_for_a_sum():
    own = worker.Worker()
    with ThreadPoolExecutor() as threads:
        asked = threads.submit(own.ask, time.sleep, 600)
        while not wait([asked], timeout=0.05).done:
            own.stop()
    assert isinstance(asked.exception(), worker.Unavailable)


LONG_SUM = """
from app.web.routes.lab import api, asking
endless = "print('begun', flush=True)\\nwhile True: pass"
api._beams = lambda _: asking.asking(exec)(endless)
from app.cli import main
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.thorough
def test_a_server_stopped_in_the_middle_of_a_sum_ends_at_once_and_leaves_no_process(tmp_path, how):
    server = Server(tmp_path, [sys.executable, "-c", LONG_SUM], log=subprocess.PIPE)
    with ThreadPoolExecutor() as threads:
        threads.submit(server.client.get, "/api/v1/odds/beams?dice=1")
        assert "begun\n" in iter(server.process.stdout.readline, "")
        server.process.send_signal(getattr(signal, how))
        # Its children share its output, which ends only when the last of them has gone.
        _, log = server.process.communicate(timeout=5)
    assert log == "" or how == "SIGKILL"
    server.client.close()


def test_a_full_queue_is_turned_away_at_once_and_games_go_on(client, monkeypatch):
    monkeypatch.setattr(WORKER, "_places", threading.Semaphore(0))
    answer = client.get("/api/v1/odds/beams?dice=77")
    assert (answer.status_code, answer.headers["retry-after"]) == (503, "2")
    assert "The lab is busy" in words(client.get("/odds?attackers=17"), 503)
    assert client.post("/api/v1/games", json={"scenario": "ft-boarding"}).status_code == 201
