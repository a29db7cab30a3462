"""Stepping through a game, and starting another from a moment of it."""

import re
import threading

import pytest

from tests.games.review.club import words_of


def stops(evening, control, start, who="referee"):
    found = [start]
    while link := re.search(
        rf'id="{control}"[^>]*href="\?at=(\d+)', evening.page("/replay", who, at=found[-1])
    ):
        found.append(int(link[1]))
    return found


def test_a_replay_steps_over_what_was_undone_and_what_its_viewer_was_not_told(club):
    evening = club.begin().do("order_of_play", order=["league"]).do("move", unit="u1").do("undo")
    evening.do("note", text="Hm.", private=True).do("move", unit="u2").do("move", unit="u3")
    assert stops(evening, "on", 0) == stops(evening, "back", 6)[::-1] == [0, 1, 4, 5, 6]
    assert stops(evening, "on", 0, "spectator") == [0, 1, 5, 6]
    assert "stays put. undone" in words_of(evening.page("/replay", at=2))
    assert evening.page("/replay", step=3) == evening.page("/replay", line="5_0")
    assert evening.browser().get(f"{evening.url}/replay?at=7").status_code == 404


@pytest.mark.parametrize(
    ("scenario", "word"), [("terra-boarding", "Round"), ("ft-boarding", "Turn")]
)
def test_a_replay_goes_by_rounds_with_the_sheets_as_they_stood(club, scenario, word):
    evening = club.begin(scenario).play_out()
    *starts, end = stops(evening, "round-on", 0)
    assert (len(starts), end) == (evening.view.round, evening.game.version)
    for number, version in enumerate(starts, 1):
        assert f"{word} {number} · " in words_of(evening.page("/replay", at=version))
    for unit in evening.view.state.units[-3:]:
        for version in (0, end):
            (then,) = (
                u for u in evening.api(at=version).json()["state"]["units"] if u["id"] == unit.id
            )
            page = evening.page("/replay", at=version, sheet=unit.id)
            assert "data-tap='{\"command" not in page
            assert re.search(
                rf"(Hull:|Craft) {then['hull_left']} ", words_of(page.replace("<b>", " "))
            )


def test_looking_back_neither_waits_for_a_command_nor_changes_anything(club):
    evening = club.begin().play(20)
    evening.browser()
    before, held, done = (evening.view, club.rows()), threading.Event(), threading.Event()

    def slow_command():
        with club.store.lock(evening.id), club.store.database.writing():
            held.set()
            assert done.wait(20)

    (thread := threading.Thread(target=slow_command)).start()
    held.wait()
    paths = ("/log", "/replay?at=9", "/report", "/export?file=archive")
    statuses = {club.client.get(evening.url + path).status_code for path in paths}
    assert thread.is_alive()
    done.set()
    thread.join()
    assert (statuses, (evening.view, club.rows())) == ({200}, before)


@pytest.mark.parametrize("scenario", ["terra-boarding", "ft-boarding"])
def test_a_branch_is_the_game_as_it_then_stood_and_goes_its_own_way(club, scenario):
    evening = club.begin(scenario, dice="real").play(30).do("undo").do("undo")
    then, log = evening.view, evening.entries()
    evening.do("redo").do("undo").do("undo").do("undo").play(20, seed=2)
    branch = club.made_by(evening.api("/branch", json={"at": then.version, "name": "What if"}))
    now = evening.view, evening.entries()
    assert (branch.view, branch.entries(), branch.game.name) == (then, log, "What if")
    branch.do("redo").play(30)
    assert club.offer(branch.api("/archive").content).status_code == 201
    assert (evening.view, evening.entries()) == now


def test_a_rematch_is_one_tap_and_keeps_what_was_chosen_in_set_up(club):
    evening = club.made_by(club.client.post("/games", data={"scenario": "terra-skirmish"}))
    evening.do("correct_unit", unit="u1", name="Old Faithful").do("start")
    ready = evening.view.state
    evening.play_out()
    again, double_tap = (club.made_by(evening.post("/rematch")) for _ in range(2))
    assert (again.view.state, again.id) == (ready, double_tap.id)
    third = club.made_by(again.play(3).post("/rematch"))
    assert third.game.name == again.game.name == f"{evening.game.name} (rematch)"
    assert len({evening.id, again.id, third.id}) == 3
