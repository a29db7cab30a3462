"""A captain that fails, or thinks for too long."""

import threading
import time

import pytest

from app.engine.battle.turns import Done
from app.engine.captain.decisions import Decision
from app.engine.captain.record import Captain
from app.games.captains import runner as running
from app.rulesets.full_thrust.movement.orders import GiveOrder
from app.worker import Unavailable, Worker


def crash(known):
    raise ZeroDivisionError


def illegal(known):
    return Decision(GiveOrder(unit=known.free[0].id, order="+99"), "")


def not_its_own(known):
    return Decision(Done(side="concord"), "")


def in_circles(known):
    own = (u for u in known.battle.units.values() if u.seat == known.seat)
    return Decision(GiveOrder(unit=next(own).id, change=True), "")


@pytest.mark.parametrize("act", [crash, illegal, not_its_own, in_circles])
def test_a_failing_captain_neither_loops_nor_strands_the_game(new, use_captain, monkeypatch, act):
    monkeypatch.setattr(running, "MOST_COMMANDS", 2)
    use_captain(Captain(act))
    game = new("ft-skirmish")
    assert game.do("captain", seat="dominion")["version"] <= 10
    assert game.waiting() == {"concord"}


def test_a_tap_does_not_wait_for_its_thinking_and_a_stale_thought_is_dropped(new, use_captain):
    thinking, go_on = threading.Event(), threading.Event()

    def slowly(known):
        thinking.set()
        go_on.wait(30)
        return Decision(Done(unit=known.free[0].id), "")

    use_captain(Captain(slowly))
    game = new("ft-skirmish")
    game.send({"type": "captain", "seat": "dominion"})
    assert thinking.wait(30)
    assert game.send({"type": "captain", "seat": "dominion", "on": False}).status_code == 200
    go_on.set()
    assert game.do("note", text="Over")["version"] == 3


def test_a_process_that_never_answers_is_ended():
    worker = Worker()
    with pytest.raises(Unavailable, match="too long"):
        worker.ask(time.sleep, 600, 0.01)
